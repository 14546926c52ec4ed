"""Warnings about settings that may change between runs, but leave the stored games counting in a surprising way."""

from collections import Counter
from collections.abc import Collection, Iterator

from arena.config.model import Config
from arena.store.metadata import TournamentMetadata
from arena.store.reader import Results
from arena.text import counted, listed, quoted, shorten


def challenger_warnings(earlier: Results, metadata: TournamentMetadata) -> Iterator[str]:
    """Name the bots that stay in the field but stop being challengers. `earlier` has the games that counted before."""
    field, challengers = {bot.name for bot in metadata.bots}, set(metadata.challengers)
    if not (dropped := field.intersection(earlier.metadata.challengers) - challengers):
        return
    lost = Counter(
        frozenset(dropped.intersection(result.bots))
        for result in earlier.results()
        if challengers.isdisjoint(result.bots) and field.issuperset(result.bots) and dropped.intersection(result.bots)
    )
    if lost:
        names = shorten(listed([quoted(name) for name in sorted(frozenset[str]().union(*lost))]), 400)
        yield (
            f"`challengers` has lost {names}, which takes {counted(lost.total(), 'stored game')} out of the ratings. "
            f"Nothing is deleted: to count those games again, put {names} back in `challengers`."
        )


def sandbox_warnings(config: Config, results: Results, redone: Collection[int] = ()) -> Iterator[str]:
    """Point to the forfeits that were played under another `sandbox`. `redone` numbers games about to be set aside."""
    before = results.metadata.sandbox
    if not before or (before == "off") == (config.sandbox == "off"):
        return
    if forfeits := set(results.numbers_to_redo((), forfeits=True)).difference(redone):
        yield (
            f"sandbox was {before}, and is now {config.sandbox}. The ratings still count "
            f"{counted(len(forfeits), 'forfeited game')} from before. If that setting was the cause, "
            "`arena tournament` with --redo-forfeits would play every forfeited game again."
        )
