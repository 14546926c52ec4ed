"""Who plays in a tournament: the file's bots and a league's, less the disqualified, withdrawn and excluded."""

from collections.abc import Collection
from dataclasses import replace

from arena.entries.entry import Entry
from arena.entries.snapshot import Snapshot
from arena.errors import SettingError
from arena.runners.run import Run
from arena.store.metadata import BotInfo, BotVersion, Exclusion, TournamentMetadata
from arena.store.submissions import Submissions
from arena.text import counted, quoted


class Roster:
    """Adds a tournament's bots to `run`, and describes the field that they make."""

    def __init__(self, run: Run, submissions: Submissions | None) -> None:
        self._run = run
        self._config = run.config
        self._entries = {entry.name: entry for entry in run.config.entries}
        self._withdrawn: list[str] = []
        self._has_submissions = False
        if submissions:
            self._add_submissions(submissions)
        left_out = {*self._withdrawn, *run.config.disqualified}
        run.add({entry.name: entry for entry in run.config.entries if entry.name not in left_out})

    @property
    def field(self) -> list[BotVersion]:
        """The bots that play, by name."""
        snapshots = self._run.snapshots
        return [BotVersion(name, snapshots[name].version, self._entries[name].reuse) for name in sorted(snapshots)]

    @property
    def excluded(self) -> tuple[Exclusion, ...]:
        return tuple(sorted(Exclusion(name, why.reason, why.detail) for name, why in self._run.failures.items()))

    @property
    def warnings(self) -> list[str]:
        withdrawn = [f"{quoted(name)} was withdrawn from the league, and does not play" for name in self._withdrawn]
        warnings = [*replace(self._config, entries=tuple(self._entries.values())).warnings, *withdrawn]
        if self._has_submissions and self._config.sandbox == "off":
            warnings.append("with `sandbox: off`, the bots submitted to the league can do all that you can")
        return warnings

    def enter(self, name: str, snapshot: Snapshot | bytes) -> None:
        """Add a league's bot, or a new version of one."""
        self._entries.setdefault(name, Entry(name, None, reuse=self._config.reuse))
        if name not in self._config.disqualified:
            self._run.add({name: snapshot})

    def check_enough(self) -> None:
        """Raise SettingError unless a game can be played."""
        config, playing = self._config, len(self._run.snapshots)
        reasons = [f"{quoted(name)} is excluded ({reason})" for name, reason, _ in self.excluded]
        reasons += [f"{quoted(name)} is disqualified" for name in self._disqualified]
        why = "".join(f"\n  {line}" for line in reasons[:20])
        if playing < config.seats:
            raise SettingError(
                f"{config.path.name}: too few bots. A game needs {config.seats}, and {counted(playing, 'bot')} can "
                f"play. List more under `bots`{', or fix these:' if why else '.'}{why}"
            )
        if config.challengers and self._run.snapshots.keys().isdisjoint(config.challengers):
            raise SettingError(f"{config.path.name}: none of the `challengers` is a bot that can play.{why}")

    def fill_in(self, metadata: TournamentMetadata, reused: Collection[tuple[str, str]] = ()) -> TournamentMetadata:
        """`metadata` with this field. `reused` has the names and versions that have played with kept processes."""
        bots = [
            BotInfo(name, version, self._run.snapshots[name].language, (name, version) in reused)
            for name, version, _ in self.field
        ]
        return replace(metadata, bots=tuple(bots), excluded=self.excluded, disqualified=self._disqualified)

    @property
    def _disqualified(self) -> tuple[str, ...]:
        return tuple(sorted(self._entries.keys() & set(self._config.disqualified)))

    def _add_submissions(self, submissions: Submissions) -> None:
        for submission in filter(None, map(submissions.get, sorted(submissions.summaries()))):
            name = submission.name
            if submission.snapshot is None:
                if submission.withdrawn and name in self._entries:
                    self._withdrawn.append(name)
            elif not submission.withdrawn:
                if name in self._entries:
                    raise SettingError(
                        f"two bots are named {quoted(name)}: one in {self._config.path.name}, and one submitted to "
                        f"the league on {submission.submitted}. Give the file's another `name`."
                    )
                self._has_submissions = True
                self.enter(name, submission.snapshot)
