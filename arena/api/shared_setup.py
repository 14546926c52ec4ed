"""The set-up that `compare` and `tune` share: both try out bots that the caller names."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypedDict

from arena.api.arguments import (
    Duration,
    PathArgument,
    Settings,
    Source,
    read_bots,
    read_cluster,
    read_game,
    read_output,
    read_seed,
    with_flags,
    with_workers,
)
from arena.api.calls import reserving
from arena.api.progress import RunProgress
from arena.config.model import Config
from arena.entries.entry import Entry
from arena.errors import ArenaError
from arena.runners.cluster.address import SchedulerAddress


class RunKeywords(TypedDict):
    """The keywords that both `compare_bots` and `tune_bot` take."""

    seed: int | None
    output: Path | None
    fresh: bool
    cluster: SchedulerAddress | None


class RunArguments(NamedTuple):
    config: Config
    entries: list[Entry]
    keywords: RunKeywords


@contextmanager
def set_up_run(
    game: Source,
    bots: Iterable[Source],
    progress: RunProgress,
    option: Settings,
    seed: int | None,
    move_time: Duration | None,
    time: str | None,
    output: PathArgument | None,
    fresh: bool,
    workers: int | str | None,
    cluster: str | None,
) -> Iterator[RunArguments]:
    """Read the shared arguments, and hold the output folder until the block ends."""
    keywords = RunKeywords(seed=read_seed(seed), output=read_output(output), fresh=fresh, cluster=read_cluster(cluster))
    with reserving(keywords["output"]):
        config = with_workers(with_flags(read_game(game), option, move_time, time), workers)
        yield RunArguments(config, read_bots(config, bots, progress), keywords)


@contextmanager
def noting_result(result: str) -> Iterator[None]:
    """Add `result` to an error or an interrupt in the block, so that it is not lost with the reports."""
    try:
        yield
    except (ArenaError, KeyboardInterrupt) as error:
        error.add_note(result)
        raise
