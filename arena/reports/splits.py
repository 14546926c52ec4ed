"""Splits a tournament's rounds into groups by the value that an option of the game had: a map, or a start."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from arena.games import Options
from arena.rating.result import Result
from arena.store.reader import Results
from arena.text import shorten

_MAX_NUMBERS = 8
"""More numbers than this are put in ranges."""
_RANGES = 5


class RoundGroup(NamedTuple):
    """The rounds in which an option had one of `values`."""

    label: str
    values: list[Any]
    rounds: list[int]


class RoundOptions:
    """The options of each round. All the games of a round share them, so one record a round is read, and only once."""

    def __init__(self, max_rounds: float = float("inf")) -> None:
        self.max_rounds = max_rounds
        self.is_partial = False
        """Whether there are rounds after `max_rounds`, which are left out."""
        self._examples: dict[int, tuple[int, str]] = {}
        self._by_start: dict[int, Options] = {}

    def add(self, result: Result) -> None:
        if result.round > self.max_rounds:
            self.is_partial = True
        elif result.round not in self._examples:
            self._examples[result.round] = result.start_hash, result.id

    def groups(self, results: Results, option: str, max_groups: int) -> list[RoundGroup]:
        values = {}
        for round, (start, id) in sorted(self._examples.items()):
            if start not in self._by_start:
                self._by_start[start] = results.record(id).options
            values[round] = self._by_start[start].get(option)
        return group_rounds(values, max_groups)


def group_rounds(values: Mapping[int, Any], max_groups: int) -> list[RoundGroup]:
    """A group for each value. Many numbers go in ranges of similar size; of many others, the rarest share one."""
    rounds: dict[str, list[int]] = defaultdict(list)
    for round, value in values.items():
        rounds[json.dumps(value, sort_keys=True)].append(round)
    groups = [RoundGroup(_label(values[each[0]]), [values[each[0]]], each) for each in rounds.values()]
    if all(type(value) in (int, float) for value in values.values()):
        groups.sort(key=lambda group: group.values)
        return groups if len(groups) <= _MAX_NUMBERS else _ranges(groups, len(values))
    groups.sort(key=lambda group: group.label)
    if len(groups) <= max_groups:
        return groups
    common = dict(Counter(dict(enumerate(len(group.rounds) for group in groups))).most_common(max_groups - 1))
    rest = [group for place, group in enumerate(groups) if place not in common]
    return [*(groups[place] for place in sorted(common)), _joined(f"{len(rest):,} others", rest)]


def _ranges(groups: list[RoundGroup], total: int) -> list[RoundGroup]:
    ranges: dict[int, list[RoundGroup]] = defaultdict(list)
    before = 0
    for group in groups:
        ranges[int((before + len(group.rounds) / 2) * _RANGES / total)].append(group)
        before += len(group.rounds)
    return [
        _joined(f"{each[0].label} to {each[-1].label}" if len(each) > 1 else each[0].label, each)
        for each in ranges.values()
    ]


def _joined(label: str, groups: list[RoundGroup]) -> RoundGroup:
    values = [value for group in groups for value in group.values]
    return RoundGroup(label, values, [round for group in groups for round in group.rounds])


def _label(value: Any) -> str:
    return shorten(" ".join(map(str, value)) if isinstance(value, list) else str(value))
