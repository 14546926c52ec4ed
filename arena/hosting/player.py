"""A bot's process as a player in one game."""

from collections.abc import Iterable
from contextlib import suppress

from arena.folders import empty_folder
from arena.hosting import faults
from arena.hosting.clock import MS
from arena.hosting.output import BotOutput, Trace
from arena.hosting.pool import HostedBot, ProcessPool
from arena.hosting.process import Process
from arena.hosting.scratch import MAX_SCRATCH_FILES
from arena.hosting.soundness import PassingFailure
from arena.protocols.interface import Protocol, Unsuited
from arena.referee.fault import Fault
from arena.referee.limits import Limits
from arena.referee.player import Ending, Greeting, Player, Reply, Turn

_GRACE = 100 * MS
# However busy the machine, no answer is awaited for longer than this many times its limit, and this much more.
_CAP_FACTOR, _CAP_EXTRA = 30, 10_000 * MS


class BotPlayer(Player):
    """Passes the referee's messages through a protocol to a process, and times its answers."""

    def __init__(self, pool: ProcessPool, bot: HostedBot, protocol: type[Protocol], trace: Trace | None) -> None:
        self.startup_ms = 0.0
        self.peak_memory = 0
        self._pool = pool
        self._bot = bot
        self._trace = trace
        self._keep_others_frozen = pool.keep_others_frozen
        self.protocol = protocol()
        self._output = BotOutput(self.protocol, trace, bot.folder)
        self._process: Process | None = None
        self._can_be_kept = False

    def own_limits(self, limits: Limits) -> Limits:
        return self._bot.limits

    def greet(self, greeting: Greeting) -> None:
        if self._bot.params:
            greeting = greeting._replace(params=self._bot.params)
        if kept := self._pool.take_kept(self._bot):
            try:
                return self._greet(kept, greeting, self.protocol.greet_again(greeting))
            except (Fault, PassingFailure) as fault:
                # It owed nothing after its last game, so it gets a new process rather than a forfeit.
                kept.release()
                self.protocol = type(self.protocol)()
                self._output = BotOutput(self.protocol, self._trace, self._bot.folder)
                if isinstance(fault, Fault) and fault.reason == "timeout":
                    self._bot.reuse = False
        try:
            process = self._pool.start(self._bot)
        except OSError as error:
            self._bot.check_machine(Fault("crash", str(error)))
            raise
        return self._greet(process, greeting, self.protocol.greet(greeting))

    def move(self, turn: Turn) -> Reply:
        process, answers = self._process, self._output.answers
        assert process
        process.poll_pipes(0)
        if answers:
            raise faults.unasked(self.protocol, answers[0].move or "", starting=False)
        ms = self._ask(process, self.protocol.ask(turn), turn.move_ms / 1000, turn)
        move, comment = answers.pop(0)
        return tuple.__new__(Reply, (move or "", ms, comment))  # Quicker than the class itself.

    def explain_illegal(self, move: str) -> str:
        return self.protocol.explain_illegal(move)

    def confirm_fault(self, fault: Fault) -> None:
        if self._process:
            self._process.end()
        self._bot.check_machine(fault, self._process)

    def finish(self, ending: Ending) -> None:
        """Send the ending, and give the bot a moment to deal with it. Nothing that it does now is a fault."""
        process = self._process
        assert process
        self._bot.files.check()
        text = self.protocol.finish(ending) + ("" if self._bot.reuse else self.protocol.farewell)
        if self._trace:
            _trace_sent(self._trace, text)
        with suppress(Fault, OSError):
            process.send(text.encode())
            if self._bot.reuse:
                self._can_be_kept = self._prepare_to_keep(process)
                return
            if self._trace:  # Only a bot that is traced has its peak memory shown.
                process.usage.measure()
            if not process.unsent:
                process.close_input()
            process.await_exit(_GRACE)

    def leave(self) -> str:
        process, self._process = self._process, None
        self._pool.preempt(True)
        if process:
            self.peak_memory = process.usage.peak_memory
            if self._can_be_kept:
                self._pool.keep(self._bot, process)
            else:
                process.release()
        return self._output.debug_output()

    def _greet(self, process: Process, greeting: Greeting, requests: Iterable[str]) -> None:
        self._process, self.startup_ms = process, 0.0
        process.output = self._output
        try:
            for request in requests:
                self.startup_ms += self._ask(process, request, greeting.limits.startup - self.startup_ms / 1000, None)
                early = self._output.answers.pop(0).move
                if early is not None:
                    raise faults.unasked(self.protocol, early, starting=True)
        except Unsuited as error:
            reason, *detail = error.args
            raise Fault("illegal", f"It {reason}.", *detail) from error

    def _ask(self, process: Process, request: str, limit: float, turn: Turn | None) -> float:
        """Send `request`, and return the milliseconds charged once an answer is waiting."""
        nanoseconds = int(limit * 1e9)
        cap = _CAP_FACTOR * nanoseconds + _CAP_EXTRA
        if self._trace:
            _trace_sent(self._trace, request)
        pool, has_progress = self._pool, self.protocol.has_progress
        if pool.preempts == (has_progress and turn is not None):  # An engine is let write many lines at once.
            pool.preempt(not pool.preempts)
        if has_progress:
            process.send(request.encode())
            used = process.run(process.has_answered, nanoseconds, cap, self._keep_others_frozen)
        else:
            used = process.ask(request.encode(), nanoseconds, cap, self._keep_others_frozen)
        if process.woke_itself:
            raise faults.ran_while_frozen()
        if used is None:
            raise faults.timeout(process, self.protocol, limit, turn)
        if not self._output.answers:
            # Its output closes a moment before it is seen to exit.
            with suppress(Fault):
                process.await_exit(_GRACE)
            raise faults.crash(process, self.protocol, turn, self._bot)
        return used // 10_000 / 100

    def _prepare_to_keep(self, process: Process) -> bool:
        """Let the bot deal with the ending, and return whether it can play another game."""
        if not process.run_until_idle(_GRACE) or process.output_closed or self._output.answers:
            return False
        if process.usage.has_leaked():
            return False
        # A bot that wakes itself can make this fail, and is then not kept.
        empty_folder(process.usage.scratch, 2 * MAX_SCRATCH_FILES)
        return not self._output.unfinished


def _trace_sent(trace: Trace, text: str) -> None:
    for line in text.splitlines():
        trace(">", line)
