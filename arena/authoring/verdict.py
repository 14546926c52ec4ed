"""What a check found, and the plain text that tells its author."""

import textwrap
from dataclasses import dataclass

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.protocols import PROTOCOLS
from arena.referee.fault import Cause, Forfeit
from arena.referee.limits import Limits
from arena.referee.record import Record
from arena.sandbox.refusals import RULES, explain_refusal
from arena.text import counted, duration, printable, shorten, size

_NEAR_LIMIT_SHARE = 0.8
_DEBUG_LINES = 10


@dataclass(frozen=True)
class Trial:
    """One game of a check. `lines` are the last protocol lines, each after `>` or `<`."""

    seat: int
    move_ms: tuple[float, ...]
    startup_ms: float
    peak_memory: int
    forfeit: Forfeit | None
    debug_output: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class CheckVerdict:
    """The result of a check. A bot with a `failure` could not start, so it has no trials and no snapshot."""

    bot: str
    game: str
    limits: Limits
    sandboxed: bool
    snapshot: Snapshot | None = None
    trials: tuple[Trial, ...] = ()
    failure: CannotPlay | None = None
    main_file_note: str = ""
    refereed: Record | None = None
    """Its game against itself, if a referee program plays the games."""

    @property
    def passed(self) -> bool:
        void = self.refereed and self.refereed.void
        return self.failure is None and not void and not any(trial.forfeit for trial in self.trials)

    def text(self) -> str:
        """The verdict in full. It quotes the bot's output, so is for its author and the organiser alone."""
        if self.failure:
            parts = [
                f"FAILED: {self.bot} cannot play {self.game}: it {self.failure.reason}",
                _quote(self.failure.detail),
            ]
        elif self.refereed:
            parts = [*self._against_itself(self.refereed), self.main_file_note]
        else:
            parts = [self._headline(), self.main_file_note, self._usage(), *self._faults(), *self._notes()]
        return printable("\n\n".join(part for part in parts if part), lines=True)

    def _against_itself(self, record: Record) -> list[str]:
        who = f"{self.bot} ({self.snapshot.language_name})" if self.snapshot else self.bot
        game = f"a game of {self.game} against itself"
        if self.passed:
            return [f"Passed: {who} played {game} cleanly. The referee program keeps the clock, so no move was timed."]
        if record.void:
            parts = [f"FAILED: the referee failed twice when {who} played {game}.", _quote(record.void)]
        else:
            parts = [f"FAILED: {who} forfeited {game}."]
        for trial in self.trials:
            if forfeit := trial.forfeit:
                parts.append(f"Seat {trial.seat}: {forfeit.reason}\n{_quote(forfeit.detail)}")
            elif record.void and (lines := trial.debug_output.strip().splitlines()[-_DEBUG_LINES:]):
                shown = "\n".join(shorten(line, 200) for line in lines)
                parts.append(f"The last debug output of seat {trial.seat}:\n{_quote(shown)}")
        return parts

    def _headline(self) -> str:
        who = f"{self.bot} ({self.snapshot.language_name})" if self.snapshot else self.bot
        games = f"{counted(len(self.trials), 'game')} of {self.game}"
        if self.passed:
            return f"Passed: {who} played {games} cleanly, from every seat."
        return f"FAILED: {who} forfeited {sum(bool(trial.forfeit) for trial in self.trials)} of {games}."

    def _measures(self) -> list[tuple[str, str, str, float]]:
        """Each measure's name, its worst value, its limit, and the share of that limit."""
        trials, limits, budget = self.trials, self.limits, self.limits.budget
        # A clock that is added to sets no one limit on a whole game.
        whole_game = budget.ms / 1000 if budget and not (budget.increment_ms or budget.moves) else None
        times = {
            "slowest move": (max((ms for trial in trials for ms in trial.move_ms), default=None), limits.first_move),
            "longest game": (max(sum(trial.move_ms) for trial in trials), whole_game),
            "start-up": (max(trial.startup_ms for trial in trials), limits.startup),
        }
        measures = [
            (name, duration(ms / 1000), duration(limit), ms / 1000 / limit)
            for name, (ms, limit) in times.items()
            if ms is not None and limit
        ]
        # A bot that crashes early is gone before its memory is first measured.
        if peak := max(trial.peak_memory for trial in trials):
            measures.append(("peak memory", size(peak), size(limits.memory), peak / limits.memory))
        return measures

    def _usage(self) -> str:
        return "\n".join(f"  {name:<13}{worst:>9} of {limit}" for name, worst, limit, _ in self._measures())

    def _faults(self) -> list[str]:
        reports = []
        first_seat: dict[str, int] = {}
        for trial in self.trials:
            if not (forfeit := trial.forfeit):
                continue
            when = f"on its move {len(trial.move_ms) + 1}" if forfeit.step else "at start-up"
            heading = f"Seat {trial.seat}, {when}: {forfeit.reason}"
            if first_seat.setdefault(forfeit.hint, trial.seat) != trial.seat:
                reports.append(f"{heading}, as in seat {first_seat[forfeit.hint]}.")
                continue
            parts = [heading, _quote(forfeit.detail), "  The last lines, to it (>) and from it (<):"]
            parts.append(_quote("\n".join(shorten(line, 110) for line in _last_turn(trial.lines)), 4))
            debug_output = trial.debug_output.strip().splitlines()[-_DEBUG_LINES:]
            if debug_output and debug_output[-1] not in forfeit.detail:
                parts += [
                    "  The last of its other output:",
                    _quote("\n".join(shorten(c, 200) for c in debug_output), 4),
                ]
            reports.append("\n".join(parts))
        return reports

    def _notes(self) -> list[str]:
        # An engine is told to use nearly all of its time.
        is_engine = self.snapshot is not None and PROTOCOLS[self.snapshot.protocol].has_progress
        filled = ("slowest move", "longest game") if is_engine else ()
        notes = [
            f"Note: its {name} is close to the limit, and could pass it on a slower machine or in another position."
            for name, _, _, share in self._measures()
            if share > _NEAR_LIMIT_SHARE and self.passed and name not in filled
        ]
        forfeits = [trial.forfeit for trial in self.trials if trial.forfeit]
        if not self.sandboxed or any(Cause.SANDBOX in forfeit.cause for forfeit in forfeits):
            return notes
        # Playing it again with no sandbox would settle the matter, but the bot may be a stranger's.
        if any(explain_refusal(trial.debug_output) for trial in self.trials):
            notes.append(f"Note: its output mentions something that was refused, most likely by the sandbox. {RULES}")
        elif any(forfeit.reason == "crash" and Cause.NO_ERROR_OUTPUT in forfeit.cause for forfeit in forfeits):
            notes.append(f"Note: if it fails only in Arena, the sandbox may be the cause. {RULES}")
        return notes


def _last_turn(lines: tuple[str, ...]) -> tuple[str, ...]:
    """The lines since the answer before the last request."""
    asked = max((number for number, line in enumerate(lines) if line.startswith(">")), default=0)
    answered = max((number for number, line in enumerate(lines[:asked]) if line.startswith("<")), default=0)
    return lines[answered:]


def _quote(text: str, indent: int = 2) -> str:
    return textwrap.indent(text.strip(), " " * indent)
