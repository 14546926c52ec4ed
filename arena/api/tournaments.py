"""`tournament`: play the missing games and write the reports."""

import shlex
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.api.arguments import (
    Duration,
    PathArgument,
    Source,
    read_cluster,
    read_optional,
    read_output,
    read_word,
    several_words,
    with_workers,
)
from arena.api.calls import api_call, reserving
from arena.api.progress import RunProgress
from arena.config.championship import load_championship
from arena.config.load import load_config
from arena.config.mapping import load_mapping
from arena.config.model import Config
from arena.config.quantities import parse_duration
from arena.errors import SettingError
from arena.games.embedding import is_embedded
from arena.league.saved_uploads import SavedUploads
from arena.reports.interrupted import write_reports_if_quick
from arena.reports.progress import games_done
from arena.text import listed, printable, quoted, shorten
from arena.tournament import game_change
from arena.tournament.coordinator import Coordinator
from arena.tournament.qualifiers import with_qualifiers

if TYPE_CHECKING:
    from arena.api.stored import StoredResults
    from arena.reports.report import Report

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
    """Play the missing games of a tournament or a championship, as a file or a mapping, and write the reports."""
    with api_call(), RunProgress(quiet, deadline := _deadline(for_)) as progress:
        names, address, folder = several_words("--redo", redo), read_cluster(cluster), read_output(output)
        check_flags(fresh, accept_game_change, bool(names or redo_forfeits))
        given = config if isinstance(config, Mapping) else Path(read_word("the tournament", config))
        if championship := load_championship(given, folder):
            check_no_redo(names)
        loaded = championship.load_tournaments() if championship else [_load(given, folder)]
        loaded = [with_workers(one, workers) for one in loaded]
        if address and address.warning:
            progress.warn(address.warning)
        if address and workers not in (None, "auto"):
            progress.warn("--workers does not limit a cluster, whose workers play one game on each of their threads.")
        again = ["arena", "tournament", str(config), *(["--output", str(output)] if output else [])]
        again += ["--cluster", str(address)] if address else []

        def play(one: Config, afresh: bool, begun: Callable[[], None] = lambda: None) -> "Report":
            progress.next_tournament()
            with reserving(one.output):
                if accept_game_change and (accepted := game_change.accept_game_change(one, write=True)):
                    progress.tell(accepted)
                with Coordinator(ready_to_play(one, afresh), progress, fresh=afresh, cluster=address) as coordinator:
                    begun()
                    coordinator.redo(names, redo_forfeits)
                    return _play(coordinator, progress, deadline)

        try:
            if championship:
                from arena.api.championships import play_championship

                results, complete = play_championship(championship, loaded, fresh, deadline, play, progress)
            else:
                report = play(loaded[0], fresh)
                results, complete = _results(loaded[0].output, report, progress), report.complete
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(_how_to_continue(progress, again, bool(championship)))
            raise
        if not complete:
            progress.note(f"The time is up. {_how_to_continue(progress, again, bool(championship))}")
        return results


def ready_to_play(config: Config, fresh: bool) -> Config:
    """`config` with its qualifiers, none from a league that is still open, and a warning of unchecked uploads."""
    if waiting := sorted({upload.name for upload in SavedUploads(config.output).waiting()}):
        names = shorten(listed([quoted(name) for name in waiting]), 400)
        warning = f"the last uploads of {names} are not checked, and do not play. To check them, run `arena serve`"
        config = replace(config, file_warnings=(*config.file_warnings, warning))
    if not config.sources:
        return config
    from arena.league.deadline import why_unfinished

    return with_qualifiers(config, fresh, why_unfinished)


def check_no_redo(names: Collection[str]) -> None:
    if names:
        raise SettingError("--redo is for one tournament. Give it that one's file, then run the championship again")


def check_flags(fresh: bool, accept_game_change: bool, redo: bool) -> None:
    if fresh and redo:
        raise SettingError("--fresh plays every game again, so leave out --redo and --redo-forfeits")
    if fresh and accept_game_change:
        raise SettingError("--fresh keeps no stored game, so leave out --accept-game-change")


def _load(config: Path | Mapping[str, Any], output: Path | None) -> Config:
    if isinstance(config, Mapping):
        return load_mapping(config, output=output)
    return load_config(config, output=output)


def _deadline(for_: Duration | None) -> float:
    if (seconds := read_optional("--for", parse_run_time, for_)) is None:
        return inf
    kept = min(max(_MIN_REPORTS_SECONDS, _REPORTS_SHARE * seconds), _MAX_REPORTS_SECONDS, seconds / 3)
    return time.monotonic() + seconds - kept


def _how_to_continue(progress: RunProgress, again: list[str], in_championship: bool) -> str:
    stored = f"{games_done(progress.plan, progress.played)} are stored" if progress.plan else "No game was played"
    if in_championship:
        stored = f"In {printable(progress.plan.metadata.name)}, {stored}" if progress.plan else "No game is lost"
    if is_embedded():
        return f"{stored}. To continue, call it again without fresh and redo."
    has_begun = progress.plan or progress.earlier_plans
    return f"{stored}. To continue, run{f': {shlex.join(again)}' if has_begun else ' the same command again.'}"


def _play(coordinator: Coordinator, progress: RunProgress, deadline: float) -> "Report":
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
    # This is slow to import, and play need not wait for it.
    from arena.reports.files import write_reports

    return write_reports(folder)


def _results(folder: Path, report: "Report", progress: RunProgress) -> "StoredResults":
    from arena.api.stored import RatedResults, StoredResults

    if is_embedded():
        return StoredResults(folder, progress.warnings)
    return RatedResults(folder, progress.warnings, report)
