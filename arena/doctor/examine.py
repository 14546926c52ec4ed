"""The doctor's checks, in the order in which they are told."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from arena.config.championship import Championship
from arena.config.model import Config
from arena.doctor.finding import Finding
from arena.doctor.languages import examine_languages
from arena.doctor.machine import (
    MIN_FREE,
    examine_cores,
    examine_folder,
    examine_guards,
    examine_output,
    examine_temporary,
)
from arena.doctor.results import examine_results
from arena.errors import MachineError, SettingError
from arena.folders import cache_folder
from arena.hosting.guards import find_guards
from arena.league.deadline import why_unfinished
from arena.runners.run import open_run
from arena.text import counted
from arena.tournament.qualifiers import SourceNotFinished, with_qualifiers


def examine_machine(config: Config) -> Iterator[Finding]:
    yield from examine_guards(find_guards("off" if config.sandbox == "off" else "auto"))
    yield examine_cores(config.workers)
    yield from examine_temporary(config.worker_count * config.seats)
    yield examine_folder("Build cache", cache_folder(), MIN_FREE, "$XDG_CACHE_HOME")
    try:
        yield from examine_languages(config)
    except (MachineError, OSError) as error:
        cure = "Cure the problems above, if there are any, and run this again."
        yield Finding("Languages", f"no bot can be started: {error}", cure)


def examine_tournament(config: Config, repair: bool, pending: Collection[Path] = ()) -> Iterator[Finding]:
    """A source that is unfinished is no problem if its file is among the `pending`, which will be played first."""
    # A repair comes first, since the results say who the qualifiers are.
    results = list(examine_output_folder(config.output, repair))
    config, qualifiers = _examine_qualifiers(config, pending) if config.sources else (config, None)
    yield from chain(examine_machine(config), [qualifiers] if qualifiers else [], results)


def _examine_qualifiers(config: Config, pending: Collection[Path]) -> tuple[Config, Finding]:
    """The finding, after the settings with the qualifiers' entries if they can be entered."""
    try:
        entered = with_qualifiers(config, league_check=why_unfinished)
        with open_run(replace(entered, sandbox="off")) as run:
            run.add({one.name: one for one in entered.entries if one.origin and one.name not in config.disqualified})
    except SettingError as error:
        if isinstance(error, SourceNotFinished) and any(source.config.path in pending for source in config.sources):
            return config, Finding("Qualifiers", "they will be known when the tournaments above are played")
        return config, Finding("Qualifiers", "they cannot be entered", str(error))
    found = f"{counted(len(run.snapshots), 'bot')} unchanged since qualifying"
    return entered, Finding("Qualifiers", "\n".join([found, *entered.file_warnings[len(config.file_warnings) :]]))


def examine_championship(championship: Championship, with_files: bool, repair: bool) -> Iterator[Finding]:
    """Each tournament in turn, less what is said already. Without their files, only their results are checked."""
    configs = championship.load_tournaments(league=True) if with_files else []
    said: set[Finding] = set()
    for place, member in enumerate(championship.members):
        yield Finding("Tournament", member.name)
        pending = [config.path for config in configs[:place]]
        for finding in (
            examine_tournament(configs[place], repair, pending) if configs else [examine_results(member.output, repair)]
        ):
            if finding not in said or finding.subject in ("Results", "Qualifiers"):
                said.add(finding)
                yield finding
    yield from examine_output(championship.output)


def examine_output_folder(folder: Path, repair: bool) -> Iterator[Finding]:
    yield from examine_output(folder)
    yield examine_results(folder, repair)
