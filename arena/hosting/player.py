"""A bot's process as a player in one game."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from arena.folders import empty_folder
from arena.hosting import faults
from arena.hosting.clock import MS
from arena.hosting.output import BotOutput, Trace
from arena.hosting.process import Process
from arena.referee.player import Fault, Player, Reply

_GRACE = 100 * MS
# However busy the machine, no answer is awaited for longer than this many times its limit, and this much more.
_CAP_TIMES, _CAP_MORE = 30, 10_000 * MS


class Supply(Protocol):
    """Where a player's processes come from, and go back to."""

    folder: str
    sandboxed: bool
    reuse: bool

    def start(self) -> Process: ...

    def take_kept(self) -> Process | None: ...

    def keep(self, process: Process) -> None: ...

    def stop_reusing(self) -> None: ...

    def patrol(self, running: Process) -> None: ...


class BotPlayer(Player):
    def __init__(self, supply: Supply, trace: Trace | None) -> None:
        self.startup_ms = 0.0
        self.peak_memory = 0
        self._supply = supply
        self._trace = trace
        self._output = BotOutput(trace, supply.folder)
        self._process: Process | None = None
        self._fit_to_keep = False

    def greet(self, lines: str, limit: float) -> None:
        if kept := self._supply.take_kept():
            try:
                return self._greet(kept, lines, limit)
            except Fault as fault:
                # It owed nothing after its last game, so it gets a new process rather than a forfeit.
                kept.end()
                self._output = BotOutput(self._trace, self._supply.folder)
                if fault.reason == "timeout":
                    self._supply.stop_reusing()
        return self._greet(self._supply.start(), lines, limit)

    def move(self, lines: str, legal: Sequence[str], limit: float) -> Reply:
        process, answers = self._process, self._output.answers
        assert process
        process.pump(0)
        if answers:
            raise faults.unasked(answers[0].move or "", starting=False)
        ms = self._ask(process, lines, limit, legal)
        move, comment = answers.pop(0)
        return move or "", ms, comment

    def finish(self, lines: str) -> None:
        """Give it its grace after `end`. Nothing that it does now is a fault."""
        process = self._process
        assert process
        with suppress(Fault):
            self._send(process, lines)
            if self._supply.reuse:
                self._fit_to_keep = self._let_settle(process)
                return
            if self._trace:  # Only a bot that is watched has its peak memory shown.
                process.usage.measure()
            if not process.unsent:
                process.close_input()
            process.await_exit(_GRACE)

    def leave(self) -> str:
        process, self._process = self._process, None
        if process:
            self.peak_memory = process.usage.peak_memory
            if self._fit_to_keep:
                self._supply.keep(process)
            else:
                process.release()
        return self._output.debug_output()

    def _greet(self, process: Process, lines: str, limit: float) -> None:
        self._process = process
        process.output = self._output
        self.startup_ms = self._ask(process, lines, limit, None)
        early = self._output.answers.pop(0).move
        if early is not None:
            raise faults.unasked(early, starting=True)

    def _ask(self, process: Process, lines: str, limit: float, legal: Sequence[str] | None) -> float:
        """Send `lines`, and return the milliseconds charged once an answer is waiting."""
        nanoseconds = int(limit * 1e9)
        self._send(process, lines)
        used = process.run(process.has_answered, nanoseconds, _CAP_TIMES * nanoseconds + _CAP_MORE, self._supply.patrol)
        if process.woke_itself:
            raise faults.ran_frozen()
        if used is None:
            raise faults.timeout(process, limit, legal)
        if not self._output.answers:
            # Its output closes a moment before it is seen to exit.
            with suppress(Fault):
                process.await_exit(_GRACE)
            raise faults.crash(process, legal, self._supply.sandboxed)
        return used // 10_000 / 100

    def _send(self, process: Process, lines: str) -> None:
        if self._trace:
            for line in lines.splitlines():
                self._trace(">", line)
        process.send(lines.encode())

    def _let_settle(self, process: Process) -> bool:
        """Let it deal with `end`, and return whether it can play another game."""
        if not process.settle(_GRACE) or process.output_closed or self._output.answers:
            return False
        empty_folder(process.usage.scratch)
        return not self._output.unfinished
