"""`tournament`: play the missing games and write the reports."""

import shlex
import time
from collections.abc import Iterable, Mapping
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from arena.api.arguments import (
    Duration,
    PathArgument,
    Source,
    read_cluster,
    read_optional,
    read_output,
    read_word,
    several,
    with_workers,
)
from arena.api.calls import api_call, reserving
from arena.api.progress import RunProgress
from arena.config.load import load_config
from arena.config.mapping import load_mapping
from arena.config.model import Config
from arena.config.quantities import parse_duration
from arena.errors import SettingError
from arena.games.embedding import is_embedded
from arena.reports.interrupted import write_reports_if_quick
from arena.reports.progress import games_done
from arena.tournament import game_change
from arena.tournament.coordinator import Coordinator

if TYPE_CHECKING:
    from arena.api.stored import StoredResults

parse_run_time = partial(parse_duration, least=1.0, most=365 * 86_400.0)
_REPORTS_SHARE, _MIN_REPORTS_SECONDS, _MAX_REPORTS_SECONDS = 0.02, 5.0, 300.0
"""What `--for` keeps for writing the reports."""


def tournament(
    config: Source,
    *,
    output: PathArgument | None = None,
    workers: int | str | None = None,
    fresh: bool = False,
    accept_game_change: bool = False,
    redo: Iterable[str] = (),
    redo_forfeits: bool = False,
    for_: Duration | None = None,
    cluster: str | None = None,
    quiet: bool = True,
) -> "StoredResults":
    """Play the missing games of a tournament file, or of a mapping with its keys, and write the reports."""
    with api_call(), RunProgress(quiet, deadline := _deadline(for_)) as progress:
        names, address, folder = list(map(str, several("--redo", redo))), read_cluster(cluster), read_output(output)
        check_flags(fresh, accept_game_change, bool(names or redo_forfeits))
        loaded = with_workers(_load(config, folder), workers)
        if address and address.warning:
            progress.warn(address.warning)
        if address and workers not in (None, "auto"):
            progress.warn("--workers does not limit a cluster, whose workers play one game on each of their threads.")
        again = ["arena", "tournament", str(config), *(["--output", str(output)] if output else [])]
        again += ["--cluster", str(address)] if address else []
        with reserving(loaded.output):
            if accept_game_change and (accepted := game_change.accept_game_change(loaded, write=True)):
                progress.tell(accepted)
            try:
                with Coordinator(loaded, progress, fresh=fresh, cluster=address) as coordinator:
                    coordinator.redo(names, redo_forfeits)
                    results = _play(coordinator, progress, deadline)
            except KeyboardInterrupt as interrupt:
                interrupt.add_note(_how_to_continue(progress, again))
                raise
        if not coordinator.metadata.complete:
            progress.note(f"The time is up. {_how_to_continue(progress, again)}")
        return results


def check_flags(fresh: bool, accept_game_change: bool, redo: bool) -> None:
    if fresh and redo:
        raise SettingError("--fresh plays every game again, so leave out --redo and --redo-forfeits")
    if fresh and accept_game_change:
        raise SettingError("--fresh keeps no stored game, so leave out --accept-game-change")


def _load(config: Source, output: Path | None) -> Config:
    if isinstance(config, Mapping):
        return load_mapping(config, output=output)
    return load_config(Path(read_word("the tournament", config)), output=output)


def _deadline(for_: Duration | None) -> float:
    if (seconds := read_optional("--for", parse_run_time, for_)) is None:
        return inf
    kept = min(max(_MIN_REPORTS_SECONDS, _REPORTS_SHARE * seconds), _MAX_REPORTS_SECONDS, seconds / 3)
    return time.monotonic() + seconds - kept


def _how_to_continue(progress: RunProgress, again: list[str]) -> str:
    stored = f"{games_done(progress.plan, progress.played)} are stored" if progress.plan else "No game was played"
    if is_embedded():
        return f"{stored}. To continue, call it again without fresh and redo."
    return f"{stored}. To continue, run{f': {shlex.join(again)}' if progress.plan else ' the same command again.'}"


def _play(coordinator: Coordinator, progress: RunProgress, deadline: float) -> "StoredResults":
    """Play, and write the reports while the output folder is still locked."""
    folder = coordinator.config.output
    try:
        coordinator.play() if deadline == inf else coordinator.play_until(deadline)
    except KeyboardInterrupt:
        coordinator.stop()
        if not is_embedded():  # It sets an alarm.
            write_reports_if_quick(folder)
        raise
    coordinator.stop()
    progress.finished()
    # These are slow to import, and play need not wait for them.
    from arena.api.stored import RatedResults, StoredResults
    from arena.reports.files import write_reports

    report = write_reports(folder)
    if is_embedded():
        return StoredResults(folder, progress.warnings)
    return RatedResults(folder, progress.warnings, report)
