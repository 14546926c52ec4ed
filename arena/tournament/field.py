"""Who plays in a tournament: the file's bots and a league's, less the disqualified, withdrawn and excluded."""

from collections.abc import Collection
from dataclasses import replace

from arena.entries.entry import Entry
from arena.entries.identical import IdenticalBots, IdenticalFinder
from arena.entries.snapshot import Snapshot
from arena.errors import SettingError
from arena.runners.run import Run
from arena.store.metadata import BotInfo, BotVersion, Exclusion, TournamentMetadata
from arena.store.submissions import Submissions
from arena.text import counted, quoted
from arena.tournament.resume import PreviousRun


class FieldBuilder:
    """Adds a tournament's bots to `run`, and describes the field that they make. `versions` is for `Run.add`."""

    def __init__(self, run: Run, submissions: Submissions | None, versions: Collection[tuple[str, str]] = ()) -> None:
        self._run = run
        self._config = run.config
        self._entries = {entry.name: entry for entry in run.config.entries}
        self._withdrawn: list[str] = []
        self._has_submissions = False
        self._finder = IdenticalFinder(run.config.game)
        if submissions:
            self._add_submissions(submissions)
        left_out = {*self._withdrawn, *run.config.disqualified}
        listed = {name: entry for name, entry in self._entries.items() if entry.path or entry.command or entry.origin}
        run.add({name: entry for name, entry in listed.items() if name not in left_out}, versions)
        self._finder.add({name: one for name, one in run.snapshots.items() if name in listed})

    @property
    def field(self) -> list[BotVersion]:
        """The bots that play, by name."""
        snapshots, reuses = self._run.snapshots, self._run.reuses
        return [BotVersion(name, snapshots[name].version, reuses(self._entries[name])) for name in sorted(snapshots)]

    @property
    def excluded(self) -> tuple[Exclusion, ...]:
        return tuple(sorted(Exclusion(name, why.reason, why.detail) for name, why in self._run.failures.items()))

    @property
    def identical(self) -> tuple[IdenticalBots, ...]:
        return self._finder.groups({*self._run.snapshots, *self._run.failures}, self._entries)

    def warnings(self, sandbox: str) -> list[str]:
        """`sandbox` is the setting that the games are played with. A dry run's own is always off."""
        withdrawn = [f"{quoted(name)} was withdrawn from the league, and does not play" for name in self._withdrawn]
        warnings = [*replace(self._config, entries=tuple(self._entries.values())).warnings, *withdrawn]
        if self._has_submissions and sandbox == "off":
            warnings.append("with `sandbox: off`, the bots submitted to the league can do all that you can")
        return warnings

    def enter(self, name: str, snapshot: Snapshot | bytes) -> None:
        """Add a league's bot, or a new version of one."""
        self._entries.setdefault(name, Entry(name, None, reuse=self._config.reuse))
        if name not in self._config.disqualified:
            self._run.add({name: snapshot})
            if name in self._run.snapshots:
                self._finder.add({name: self._run.snapshots[name]})

    def exclude_latecomers(self, previous: PreviousRun | None) -> None:
        """Once pairings are drawn, exclude the bots that are new to them but were there before, or are optional."""
        if previous and previous.field_is_closed:
            known, excluded = {name for name, _ in previous.bots}, {one.bot for one in previous.metadata.excluded}
            for name in self._run.snapshots.keys() - known:
                if name in excluded or self._entries[name].optional:
                    self._run.exclude(
                        name, "is not in the pairings, which are drawn already. It can play after --fresh"
                    )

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

    def with_field(self, metadata: TournamentMetadata, reused: Collection[tuple[str, str]] = ()) -> TournamentMetadata:
        """`metadata` with this field. `reused` has the names and versions that have played with kept processes."""
        bots = [
            BotInfo(name, version, self._run.snapshots[name].language_name, (name, version) in reused)
            for name, version, _ in self.field
        ]
        snapshots = self._run.snapshots.values()
        grants = metadata.grants | {one.version: one.grants.public() for one in snapshots if one.grants}
        settings = metadata.bot_settings | {one.version: one.settings for one in snapshots if one.settings}
        metadata = replace(metadata, grants=grants, bot_settings=settings, identical=self.identical)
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
                if name in self._entries and self._entries[name].optional:
                    clashing, refusal = self._entries.pop(name), "has the name of a bot that was submitted. Rename it"
                    spare = f"{name} (in {self._config.path.name})"
                    self._entries[spare] = replace(clashing, name=spare, refusal=refusal)
                if name in self._entries:
                    raise SettingError(
                        f"two bots are named {quoted(name)}: one in {self._config.path.name}, and one submitted to "
                        f"the league on {submission.submitted}. Give the file's another `name`."
                    )
                self._has_submissions = True
                self.enter(name, submission.snapshot)
