"""Which version of a bot each stored wave means, in a format that takes new and changed bots.

A wave holds only names. The metadata's `arrivals` say from which wave on a name stands for which version.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from arena.formats import FORMATS
from arena.formats.adaptive import PLACEMENT
from arena.formats.interface import Groups
from arena.store.metadata import Arrival, TournamentMetadata
from arena.store.reader import Results
from arena.text import listed, quoted, shorten


def first_arrivals(
    metadata: TournamentMetadata, drawn: Sequence[Groups], known: Iterable[tuple[str, str]]
) -> tuple[Arrival, ...]:
    """The arrivals of a store that lists none, whose bots were all there from the start. `known` has every version."""
    named = {bot for groups in drawn for group in groups for bot in group}
    versions = {name: version for name, version in sorted(known) if name in named}
    versions |= {bot.name: bot.version for bot in metadata.bots}
    return tuple(Arrival(name, version, 0) for name, version in versions.items())


def with_arrivals(
    metadata: TournamentMetadata, before: TournamentMetadata | None, results: Results
) -> TournamentMetadata:
    """`metadata` with an arrival for each bot of its field that was not in the field `before`.

    A version that returns gets its games back. It is a newcomer again only if none of them counts, or if it was a
    newcomer before and too few of them do.
    """
    if not FORMATS[metadata.format].takes_newcomers:
        return metadata
    drawn = results.drawn_waves()
    if before is None or not drawn:
        return replace(metadata, arrivals=tuple(Arrival(bot.name, bot.version, 0) for bot in metadata.bots))
    stayed = {(bot.name, bot.version) for bot in before.bots}
    arrived = [(bot.name, bot.version) for bot in metadata.bots if (bot.name, bot.version) not in stayed]
    if not arrived:
        return metadata
    present = {bot.name for bot in metadata.bots}
    counting = [group for groups in current_waves(metadata, drawn) for group in groups if present.issuperset(group)]
    games = Counter(bot for group in counting for bot in group for _ in group)
    placed = {(one.bot, one.version) for one in metadata.arrivals if one.newcomer}
    new = [Arrival(*bot, len(drawn), games[bot[0]] < (PLACEMENT if bot in placed else 1)) for bot in arrived]
    return replace(metadata, arrivals=(*metadata.arrivals, *new))


def current_waves(metadata: TournamentMetadata, drawn: Sequence[Groups]) -> list[Groups]:
    """The stored waves, with every version that is out of the field under a name that no bot can have."""
    field = {bot.name: bot.version for bot in metadata.bots}
    changes: dict[int, list[Arrival]] = defaultdict(list)
    for arrival in metadata.arrivals:
        changes[arrival.wave].append(arrival)
    renamed: dict[str, str] = {}
    waves: list[Groups] = []
    for number, groups in enumerate(drawn):
        for arrival in changes[number]:
            renamed.pop(arrival.bot, None)
            if field.get(arrival.bot) != arrival.version:
                renamed[arrival.bot] = _former(arrival)
        waves.append([tuple([renamed.get(bot, bot) for bot in group]) for group in groups] if renamed else groups)
    return waves


def newcomers(metadata: TournamentMetadata) -> list[tuple[str, int]]:
    """Each newcomer, named as in `current_waves`, and the number of waves that were drawn before it."""
    field = {(bot.name, bot.version) for bot in metadata.bots}
    return [
        (one.bot if (one.bot, one.version) in field else _former(one), one.wave)
        for one in metadata.arrivals
        if one.newcomer
    ]


def arrival_notes(metadata: TournamentMetadata, waves: int) -> Iterator[str]:
    """Name the newcomers and the changed bots that have arrived since the last of the `waves` was drawn."""
    field = {(bot.name, bot.version) for bot in metadata.bots}
    before = {one.bot: one.version for one in metadata.arrivals if one.wave < waves}
    arrived = {one.bot: one for one in metadata.arrivals if one.wave >= waves and (one.bot, one.version) in field}
    if new := [name for name, one in arrived.items() if one.newcomer]:
        yield f"{'Newcomer' if len(new) == 1 else 'Newcomers'}: {_named(new)}."
    if changed := [name for name, one in arrived.items() if before.get(name, one.version) != one.version]:
        yield f"Changed: {_named(changed)}. The games of an earlier version stay stored, and do not count."


def _named(bots: Sequence[str]) -> str:
    return shorten(listed([quoted(name) for name in bots]), 400)


def _former(arrival: Arrival) -> str:
    return f"{arrival.bot}\0{arrival.version}"
