"""Each bot's results by the options that differ between rounds, and where it is weakest."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

from arena.rating.standing import MIN_GAMES, WinDrawLoss
from arena.reports.summary import ResultSummary
from arena.store.reader import Results

_MAX_GROUPS = 12
_LEVEL = 0.05


class OptionRecords(NamedTuple):
    """One bot's record for each value, or range of values, of one option."""

    option: str
    records: list[tuple[str, WinDrawLoss]]
    note: str


def records_by_option(results: Results, summary: ResultSummary) -> dict[str, list[OptionRecords]]:
    """For each bot, an item for each option that had more than one value in its games."""
    from arena.rating.arrays import copy_to_arrays
    from arena.rating.counts import count_in_rounds

    options = summary.round_options
    splits = {option: options.groups(results, option, _MAX_GROUPS) for option in results.metadata.settings}
    splits = {option: groups for option, groups in splits.items() if len(groups) > 1}
    by_bot: dict[str, list[OptionRecords]] = defaultdict(list)
    if not splits:
        return by_bot
    arrays = copy_to_arrays(summary.tally)
    informative = [games.informative() for games in arrays.parts]
    partial = f" Only the first {options.max_rounds:,} rounds are counted here." * options.is_partial
    for option, groups in splits.items():
        every, telling = (
            [count_in_rounds(parts, len(arrays.bots), group.rounds) for group in groups]
            for parts in (arrays.parts, informative)
        )
        for number, bot in enumerate(arrays.bots):
            played = [place for place, records in enumerate(every) if records[number].games]
            if len(played) > 1:
                records = [(groups[place].label, every[place][number]) for place in played]
                note = _weakest(option, records, [telling[place][number] for place in played])
                by_bot[bot].append(OptionRecords(option, records, note + partial))
    return by_bot


def _weakest(option: str, records: list[tuple[str, WinDrawLoss]], informative: list[WinDrawLoss]) -> str:
    shares = [record.share or 0 for _, record in records]
    if min(shares) == max(shares):
        return f"It does equally well with every {option}."
    worst = shares.index(min(shares))
    rest = _others([record for _, record in records], worst).share
    where = f"{option} {records[worst][0]}: {shares[worst]:.0%} of the points, against {rest:.0%} elsewhere"
    if _is_clearly_lower(informative[worst], _others(informative, worst), len(records)):
        return f"It is weak with {where}."
    return f"It did worst with {where}. That may be luck."


def _others(records: Sequence[WinDrawLoss], left_out: int | None) -> WinDrawLoss:
    return WinDrawLoss(*map(sum, zip(*(each for place, each in enumerate(records) if place != left_out), strict=True)))


def _is_clearly_lower(record: WinDrawLoss, rest: WinDrawLoss, groups: int) -> bool:
    """A test of two shares, at a level divided among the groups, since any of them could have been the worst."""
    if record.share is None or rest.share is None or min(record.games, rest.games) < MIN_GAMES:
        return False
    both = _others([record, rest], None)
    variance = (both.wins + both.draws / 4) / both.games - (both.share or 0) ** 2
    error = math.sqrt(max(variance, 0) * (1 / record.games + 1 / rest.games))
    return rest.share - record.share > NormalDist().inv_cdf(1 - _LEVEL / groups) * error
