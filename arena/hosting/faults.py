"""Words a bot's time-outs and crashes so that its author can act on them."""

import signal
from collections.abc import Sequence

from arena.hosting.output import BotOutput
from arena.hosting.process import Process
from arena.referee.player import Fault
from arena.text import duration, quoted

_SANDBOX = (
    "The sandbox may have refused something: a bot reads only its own files, writes only in $TMPDIR, has no network, "
    "and starts no process unless limits.processes allows it."
)
_CAUSES = (
    ((b"EOFError", b"NoSuchElementException"), "It read past the end of its input."),
    ((b"ModuleNotFoundError", b"Cannot find module"), "It imports something that is not installed where it plays."),
    ((b"RecursionError", b"StackOverflow", b"stack overflow"), "Its recursion went too deep."),
    ((b"No such file", b"ENOENT", b"NoSuchFile"), "A file was not found: a bot with data files must be a folder."),
)
_REFUSALS = (b"Permission denied", b"not permitted", b"PermissionError", b"EACCES", b"EPERM", b"AccessDenied")
_OUT_OF_MEMORY = (b"MemoryError", b"bad_alloc", b"out of memory", b"memory allocation of")


def timeout(process: Process, limit: float, legal: Sequence[str] | None) -> Fault:
    """`legal` is None at start-up."""
    output = process.output
    wanted = "`ready`" if legal is None else "`move`"
    hint = f"It gave no {wanted} within the {duration(limit)} allowed. "
    if process.unsent:
        hint += "It was not reading its input."
    elif output.unfinished.strip():
        hint += "It wrote a line with no line end: end each answer with one, and flush."
    elif legal is not None and output.last_line.strip().decode(errors="replace") in legal:
        hint += "It wrote a move alone on a line: put the word `move` before it."
    elif not process.clock.mostly_idled():
        hint += "It was still computing: think less, or watch the time that `go` gives."
    else:
        hint += (
            f"It seemed idle. Was its output never flushed? Write {wanted} and a line end after "
            f"`{'start' if legal is None else 'go'}`, flush, and read input a line at a time."
        )
    return Fault("timeout", hint, _evidence(output, legal))


def crash(process: Process, legal: Sequence[str] | None, sandboxed: bool) -> Fault:
    """Ends the process, to learn how it went."""
    exited, code, output = process.exited, process.end(), process.output
    if not exited and code == -signal.SIGKILL:
        how = "closed its standard output"
    elif code < 0:
        how = f"was ended by signal {_signal_name(-code)}"
    else:
        how = f"exited with status {code}"
    hint = f"It {how} while it owed {'`ready`' if legal is None else 'a move'}."
    errors = output.last_errors
    if code and any(sign in errors for sign in _OUT_OF_MEMORY):
        return Fault("memory", f"{hint} It ran out of memory: see limits.memory.", _evidence(output, legal))
    causes = [cause for signs, cause in _CAUSES if any(sign in errors for sign in signs)]
    if sandboxed and any(sign in errors for sign in _REFUSALS):
        causes = [_SANDBOX]
    elif not causes and code == 0:
        causes = ["A bot must keep reading and answering until `end`."]
    return Fault("crash", " ".join([hint, *causes[:1]]), _evidence(output, legal))


def unasked(move: str, starting: bool) -> Fault:
    when = "before `ready`" if starting else "that answered no `go`"
    hint = f"It wrote a `move` {when}. Write one `move` for each `go`, and start no other line with that word."
    return Fault("illegal", hint, f"The move was {quoted(move)}.")


def ran_frozen() -> Fault:
    return Fault("timeout", "It woke itself and used more than its time while it was not its turn.")


def _evidence(output: BotOutput, legal: Sequence[str] | None) -> str:
    parts = []
    if last := (output.unfinished or output.last_line).strip()[:200].decode(errors="replace"):
        cure = f", where {quoted('move ' + last)} was needed" if legal and last in legal else ""
        parts.append(f"The last that it wrote was {quoted(last)}{cure}.")
    if errors := output.harmless(output.last_errors[-1000:]).strip():
        parts.append(f"Its standard error ends:\n{errors}")
    return " ".join(parts)


def _signal_name(number: int) -> str:
    try:
        return f"{signal.Signals(number).name} ({signal.strsignal(number)})"
    except ValueError:
        return str(number)
