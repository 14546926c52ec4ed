"""Who plays: the file's bots and a league's, less the disqualified, the withdrawn and the unfit."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from arena.config.model import Config
from arena.entries.entry import CannotPlay, Entry
from arena.entries.snapshot import Snapshot, take_snapshot, unpack
from arena.errors import SettingError
from arena.runners.runner import Runner
from arena.store.metadata import BotInfo, Exclusion, TournamentMetadata
from arena.store.submissions import Submissions
from arena.text import counted, quoted
from arena.tournament.seeds import BotVersion


class Roster:
    """Takes a snapshot of each bot under `root`. `snapshots` is by name, and has those still in the field."""

    def __init__(self, config: Config, root: Path, submissions: Submissions | None) -> None:
        self._config = config
        self._entries = {entry.name: entry for entry in config.entries}
        self._withdrawn: list[str] = []
        self.snapshots: dict[str, Snapshot] = {}
        self.excluded: dict[str, Exclusion] = {}
        self._has_strangers = False
        submitted = self._read_league(submissions, root) if submissions else set()
        for name, entry in self._entries.items():
            if name not in submitted and name not in config.disqualified:
                try:
                    self.snapshots[name] = take_snapshot(entry, root)
                except CannotPlay as failure:
                    self._exclude(name, failure)

    @property
    def entrants(self) -> list[BotVersion]:
        """The field, by name."""
        return [BotVersion(name, self.snapshots[name].version, self._reuse(name)) for name in sorted(self.snapshots)]

    @property
    def warnings(self) -> list[str]:
        withdrawn = [f"{quoted(name)} was withdrawn from the league, and does not play" for name in self._withdrawn]
        warnings = [*replace(self._config, entries=tuple(self._entries.values())).warnings, *withdrawn]
        if self._has_strangers and self._config.sandbox == "off":
            warnings.append("with `sandbox: off`, the bots submitted to the league can do all that you can")
        return warnings

    def admit(self, runner: Runner, greeting: str, progress: Callable[[int, int], None]) -> None:
        """Exclude the bots that do not get to `ready`. Copies of one bot are tried once."""
        distinct = {snapshot.version: snapshot for snapshot in self.snapshots.values()}
        for done, (tried, failure) in enumerate(runner.admit(distinct.values(), greeting), 1):
            if failure:
                for name in [name for name, snapshot in self.snapshots.items() if snapshot.version == tried.version]:
                    self._exclude(name, failure)
            progress(done, len(distinct))

    def enter(self, name: str, snapshot: Snapshot) -> None:
        self.excluded.pop(name, None)
        self._entries.setdefault(name, Entry(name, None, reuse=self._config.reuse))
        if name not in self._config.disqualified:
            self.snapshots = self.snapshots | {name: snapshot}

    def withdraw(self, name: str) -> None:
        self.excluded.pop(name, None)
        self.snapshots = {other: snapshot for other, snapshot in self.snapshots.items() if other != name}

    def check_enough(self) -> None:
        """Raise SettingError unless a game can be played."""
        config, left = self._config, len(self.snapshots)
        out = [f"{quoted(name)} is excluded ({self.excluded[name].reason})" for name in sorted(self.excluded)]
        out += [f"{quoted(name)} is disqualified" for name in self._disqualified]
        why = "".join(f"\n  {line}" for line in out[:20])
        if left < config.seats:
            raise SettingError(
                f"{config.path.name}: too few bots. A game needs {config.seats}, and {counted(left, 'bot')} can "
                f"play. List more under `bots`{', or mend these:' if why else '.'}{why}"
            )
        if config.format == "gauntlet" and self.snapshots.keys().isdisjoint(config.challengers):
            raise SettingError(f"{config.path.name}: none of the `challengers` is a bot that can play.{why}")

    def fill_in(self, metadata: TournamentMetadata, reused: Collection[tuple[str, str]] = ()) -> TournamentMetadata:
        """`metadata` with this field. `reused` has the names and versions that have played with kept processes."""
        bots = [
            BotInfo(name, version, self.snapshots[name].language, (name, version) in reused)
            for name, version, _ in self.entrants
        ]
        excluded = tuple(sorted(self.excluded.values()))
        return replace(metadata, bots=tuple(bots), excluded=excluded, disqualified=self._disqualified)

    @property
    def _disqualified(self) -> tuple[str, ...]:
        return tuple(sorted(self._entries.keys() & set(self._config.disqualified)))

    def _reuse(self, name: str) -> bool:
        return self._entries[name].reuse

    def _exclude(self, name: str, failure: CannotPlay) -> None:
        self.snapshots.pop(name, None)
        self.excluded[name] = Exclusion(name, failure.reason, failure.detail)

    def _read_league(self, submissions: Submissions, root: Path) -> set[str]:
        """Enter the submitted bots, and return the names that the league has settled."""
        settled = set()
        for submission in filter(None, map(submissions.get, submissions.names())):
            name = submission.name
            if submission.snapshot is None:
                if submission.withdrawn and name in self._entries:
                    self._withdrawn.append(name)
                    settled.add(name)
            elif not submission.withdrawn:
                if name in self._entries:
                    raise SettingError(
                        f"two bots are named {quoted(name)}: one in {self._config.path.name}, and one submitted to "
                        f"the league on {submission.submitted}. Give the file's another `name`."
                    )
                settled.add(name)
                self._has_strangers = True
                try:
                    self.enter(name, unpack(submission.snapshot, root))
                except CannotPlay as failure:
                    self._exclude(name, failure)
        return settled
