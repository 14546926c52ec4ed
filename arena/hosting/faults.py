"""Explains a bot's time-outs and crashes, so that its author can act on them."""

import re
import signal

from arena.entries.missing import explain_missing
from arena.entries.snapshot import explain_links
from arena.hosting.output import BotOutput
from arena.hosting.pool import HostedBot
from arena.hosting.process import Process
from arena.protocols.interface import Protocol
from arena.referee.fault import Cause, Fault
from arena.referee.player import Turn
from arena.sandbox.refusals import explain_refusal
from arena.text import duration, quoted

_HINTS = (
    (("EOFError", "NoSuchElementException"), "It read past the end of its input."),
    (("UnsupportedClassVersion",), "It was compiled for a newer Java than this machine's. Hand in its source."),
    (
        ("RecursionError", "StackOverflow", "stack overflow", "call stack", "SystemStack"),
        "Its recursion went too deep.",
    ),
)
NO_SPACE = re.compile("no space left on device|dis[ck] quota exceeded", re.IGNORECASE)
_NOT_FOUND = ("No such file", "no such file", "ENOENT", "NoSuchFile", "Cannot find module", "cannot load such file")
_OUT_OF_MEMORY = ("MemoryError", "bad_alloc", "out of memory", "memory allocation of")
_KILL_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGKILL, signal.SIGTERM)


def timeout(process: Process, protocol: Protocol, limit: float, turn: Turn | None) -> Fault:
    """The fault of a bot that did not answer within `limit` seconds. `turn` is None at start-up."""
    output = process.output
    if process.unsent:
        why = "It was not reading its input."
    elif output.unfinished.strip():
        why = "It wrote a line with no line end: end each answer with one, and flush."
    else:
        last_line = output.last_line.strip().decode(errors="replace")
        idle = process.clock.mostly_idled()
        why = protocol.explain_timeout(turn, last_line, idle)
        if idle and process.waited_for_input is False and not (turn and last_line and last_line in turn.known_moves):
            why = "It was idle: it slept, or waited for something other than a line. That time counts too."
    hint = f"It gave no `{protocol.move_word if turn else protocol.ready_word}` within the {duration(limit)} allowed."
    return Fault("timeout", f"{hint} {why}".strip(), _evidence(output, protocol, turn))


def crash(process: Process, protocol: Protocol, turn: Turn | None, bot: HostedBot) -> Fault:
    """The fault of a bot whose output has closed. This ends the process, to learn its exit code."""
    exited, code, output = process.exited, process.end(), process.output
    errors, cause = output.as_text(output.stderr_tail), Cause.UNKNOWN
    if not exited and code == -signal.SIGKILL:
        how = "closed its standard output"
    else:
        how = f"was ended by signal {_signal_name(-code)}" if code < 0 else f"exited with status {code}"
        if was_killed(code):
            cause |= Cause.KILLED
    if NO_SPACE.search(errors):
        cause |= Cause.NO_SPACE
    if not errors.strip():
        cause |= Cause.NO_ERROR_OUTPUT
    hint = f"It {how} while it owed {'a move' if turn else f'`{protocol.ready_word}`'}."
    evidence = _evidence(output, protocol, turn)
    if code and any(sign in errors for sign in _OUT_OF_MEMORY):
        return Fault("memory", f"{hint} It ran out of memory: see limits.memory.", evidence, cause)
    if bot.launcher.guards.sandboxed and (refusal := explain_refusal(errors)):
        return Fault("crash", f"{hint} {refusal}", evidence, cause | Cause.SANDBOX)
    return Fault("crash", f"{hint} {_explain_crash(errors, code, bot)}".strip(), evidence, cause)


def was_killed(code: int) -> bool:
    """Whether an exit code tells of a signal that may have come from outside. A shell adds 128 to its number."""
    return -code in _KILL_SIGNALS or code - 128 in _KILL_SIGNALS


def _explain_crash(errors: str, code: int, bot: HostedBot) -> str:
    missing, not_found = explain_missing(errors), any(sign in errors for sign in _NOT_FOUND)
    if (missing or not_found) and bot.links_left_out:
        return explain_links(bot.links_left_out)
    if missing:
        return missing
    for signs, why in _HINTS:
        if any(sign in errors for sign in signs):
            return why
    if not_found:
        return "A file was not found. Hand it in with the bot, in a folder or an archive, and use a relative path."
    return "" if code else "A bot must keep reading and answering until the game is over."


def unasked(protocol: Protocol, move: str, starting: bool) -> Fault:
    return Fault("illegal", protocol.explain_unasked(starting), f"The move was {quoted(move)}.")


def ran_while_frozen() -> Fault:
    return Fault("timeout", "It woke itself and used more than its time while it was not its turn.")


def _evidence(output: BotOutput, protocol: Protocol, turn: Turn | None) -> str:
    parts = []
    if last := (output.unfinished or output.last_line).strip()[:200].decode(errors="replace"):
        is_move = turn and last in turn.known_moves
        fix = f", where {quoted(f'{protocol.move_word} {last}')} was needed" if is_move else ""
        parts.append(f"The last that it wrote was {quoted(last)}{fix}.")
    if errors := output.as_text(output.stderr_tail[-1000:]).strip():
        parts.append(f"Its standard error ends:\n{errors}")
    return " ".join(parts)


def _signal_name(number: int) -> str:
    try:
        return f"{signal.Signals(number).name} ({signal.strsignal(number)})"
    except ValueError:
        return str(number)
