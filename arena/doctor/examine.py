"""The doctor's checks, in the order in which they are told."""

from collections.abc import Iterator
from pathlib import Path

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
from arena.errors import MachineError
from arena.folders import cache_folder
from arena.hosting.guards import find_guards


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


def examine_output_folder(folder: Path, repair: bool) -> Iterator[Finding]:
    yield from examine_output(folder)
    yield examine_results(folder, repair)
