"""All that an export covers: a tournament or a championship, the stages that led to it, and their rosters."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from arena.config.championship import load_championship
from arena.config.load import load_config, output_folder
from arena.config.model import Config
from arena.errors import SettingError
from arena.league.deadline import why_open
from arena.league.entrants import Entrant, Roster, enrolled_names, failed_checks, load_roster
from arena.rating.standing import Standing
from arena.reports.championship import ChampionshipReport, read_championship
from arena.reports.report import Report, read_report
from arena.reports.summary import ResultSummary
from arena.store.database import FILE
from arena.store.reader import Results, open_results
from arena.store.submissions import Submissions
from arena.text import listed, quoted, shorten
from arena.tournament.championship import ChampionshipIndex, check_has_begun, find_championship

RANKED = "ranked"


@dataclass
class Stage:
    """One tournament of a contest. It has no `config` if only its folder was named."""

    results: Results
    config: Config | None
    summary: ResultSummary = field(init=False)
    report: Report = field(init=False)
    roster: Roster | None = field(init=False)
    standings: Mapping[str, Standing] = field(init=False)
    """Those of the bots that have played."""
    failed_checks: Mapping[str, str] = field(init=False)
    """The verdict on each entrant's last upload to a league, if it failed."""
    statuses: Mapping[str, str] = field(init=False)
    """The status of everyone who is known here."""

    def __post_init__(self) -> None:
        self.summary = ResultSummary(self.results.results())
        self.report = read_report(self.results, self.summary.tally)
        self.roster = load_roster(self.config) if self.config and self.config.roster else None
        self.standings = {one.bot: one for one in self.report.leaderboard.standings if one.games}
        store, metadata = Submissions(self.folder), self.results.metadata
        settings, submitted = store.settings(), store.summaries()
        entrants = self.roster.entrants if self.roster else ()
        enrolled = [one.name for one in entrants] if self.roster else enrolled_names(settings)
        self.failed_checks = failed_checks(settings)
        statuses = {name: "excluded" if name in self.failed_checks else "absent" for name in enrolled}
        statuses |= {name: "withdrawn" if info.withdrawn else "not played" for name, info in submitted.items()}
        statuses |= {one.name: one.status for one in entrants if one.status in ("checking", "disqualified")}
        statuses |= {bot.name: RANKED if bot.name in self.standings else "not played" for bot in metadata.bots}
        statuses |= {one.bot: "excluded" for one in metadata.excluded}
        self.statuses = statuses | dict.fromkeys(metadata.disqualified, "disqualified")

    @property
    def name(self) -> str:
        return self.report.name

    @property
    def folder(self) -> Path:
        return self.results.path.parent

    def warnings(self) -> Iterator[str]:
        """Why its grades may be incomplete, or could still change."""
        name, config, metadata = self.name, self.config, self.results.metadata
        if not self.report.complete:
            yield f"{name} is {self.report.status}, so its ranks may change"
        if config is None:
            if metadata.qualifiers or enrolled_names(Submissions(self.folder).settings()):
                yield f"a folder does not lead to the roster or the earlier stages of {name}. For those, give its file"
            return
        if config.bot_errors:
            yield f"{config.path.name} has mistakes, which may hide an earlier stage:\n{config.bot_errors}"
        if (config.closes or config.roster) and (why := why_open(config)):
            yield f"the league {name} is still open: {why}"
        if waiting := [one.name for one in (self.roster.entrants if self.roster else ()) if one.status == "checking"]:
            yield f"`arena serve` has yet to check the uploads of {_names(waiting)} to {name}"
        if late := [bot for bot in config.disqualified if bot in self.standings]:
            yield f"{config.path.name} disqualifies {_names(late)}, whose games still count. Run it, and export again"


@dataclass(frozen=True)
class Contest:
    """`stages` begins with the tournament that was named, or with those of the `championship` that have begun."""

    stages: tuple[Stage, ...]
    championship: ChampionshipReport | None
    outputs: tuple[Path, ...]
    entrants: Mapping[str, tuple[Entrant, Roster]]
    """Each person on a roster, by display name."""
    warnings: tuple[str, ...]


def open_contest(given: Path, output: Path | None, stack: ExitStack) -> Contest:
    """The contest that a file or an output folder stands for. Its results stay open until `stack` closes."""
    is_file = os.path.isfile(given) and given.name != FILE
    championship = load_championship(given, output) if is_file else None
    index = ChampionshipIndex.of(championship) if championship else None if is_file else find_championship(given)
    if output and not is_file:
        raise SettingError("--output goes with a tournament file, and says where its results are")
    if index:
        check_has_begun(index)
        members = index.championship.members
        places = [(one.output, _load(one.file, one.output) if is_file else None) for one in members]
        not_begun = {one.output for one in members if not index.has_begun(one)}
    else:
        config = _load(given, output) if is_file else None
        places, not_begun = [(config.output if config else output_folder(given), config)], set()
    named = len(places)
    for _, later in places:  # The list grows as it is read.
        for source in later.sources if later else ():
            if all(other is None or other.path != source.config.path for _, other in places):
                places.append((source.config.output, source.config))
    not_begun |= {folder for folder, _ in places[named:] if not os.path.isfile(folder / FILE)}
    stages = [Stage(stack.enter_context(open_results(at)), config) for at, config in places if at not in not_begun]
    if stages[0].results.metadata.comparison:
        raise SettingError(f"{stages[0].folder} holds a comparison, which has no grades. Give a tournament's results")
    warnings = [f"there are no results in {folder}, so that tournament is left out" for folder in sorted(not_begun)]
    warnings += [warning for stage in stages for warning in stage.warnings()]
    overall = read_championship(index, {stage.folder: stage.report for stage in stages}) if index else None
    outputs = [*(folder for folder, _ in places), *([index.championship.output] if index else [])]
    return Contest(tuple(stages), overall, tuple(outputs), _entrants(stages), tuple(warnings))


def _load(file: Path, output: Path | None) -> Config:
    return load_config(file, need_bots=False, league=True, output=output)


def _entrants(stages: list[Stage]) -> dict[str, tuple[Entrant, Roster]]:
    entrants: dict[str, tuple[Entrant, Roster]] = {}
    for stage in stages:
        for roster, entrant in ((stage.roster, one) for one in stage.roster.entrants) if stage.roster else ():
            if entrants.setdefault(entrant.name, (entrant, roster))[0].key != entrant.key:
                raise SettingError(
                    f"{quoted(entrant.name)} has one id in the roster of {stage.name} and another in a second roster. "
                    "They may be two people, who must not share a folder. Export each league by itself"
                )
    return entrants


def _names(bots: list[str]) -> str:
    return shorten(listed([quoted(bot) for bot in bots]), 400)
