"""An OpenSpiel game's parameters as options."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from arena.games.chance import Chance
from arena.games.number_options import WholeNumber
from arena.games.options import Option, Typed, in_turn, split_list
from arena.text import quoted

SEAT_KEYS = ("players", "num_players", "numPlayers")
SEED_KEYS = ("seed", "rng_seed")
"""The parameters that Arena fills in itself, from the number of seats and from the deal."""
SHUFFLE_KEY = "chess960"

MAX_VARIANTS = 32
"""The most items in a list, and the most different sets of values that all lists together may give."""

_MAX_TEXT_LENGTH = 10_000
_NUMBER = re.compile(r"[-+.\d]+")
_WORDS = re.compile(r"\w \w")
"""In a default, the sign of a parameter that takes any number of words, as `blind: [100, 50]` does."""
_PARTS = re.compile(r"(^|[;,\[\0])\s*\0|\0\s*([;,\]]|$)")
"""Between two items, the sign that they are parts of one value, as in `["1;", "3"]`."""
_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def options_of(defaults: Mapping[str, Any]) -> dict[str, Option]:
    """An option for each parameter, but none for a file, which would be neither versioned nor sent to a cluster."""
    return {
        name: _PerRound(_Shuffled(str(default), "true or false") if name == SHUFFLE_KEY else _option(default))
        for name, default in sorted(defaults.items())
        if name not in SEAT_KEYS + SEED_KEYS
        and not name.endswith(("file", "filename"))
        and not isinstance(default, dict)
    }


def draw_seed(chance: Chance) -> int:
    return 1 + chance.below(2**31 - 1)


def _option(default: bool | int | float | str) -> Option:
    if isinstance(default, bool):
        return _Boolean(str(default), "true or false")
    if isinstance(default, int):
        return WholeNumber(default, "a whole number", least=-(2**31), most=2**31 - 1)
    return _Number(str(default), "a number") if isinstance(default, float) else _Text(default, "text")


class _PerRound(Option):
    """One value of `inner`, or a list of them that is taken in turn."""

    def __init__(self, inner: Option) -> None:
        super().__init__(inner.default, inner.help)
        self._inner = inner

    def parse(self, typed: Typed) -> Any:
        words = self._items(typed)
        if len(words) < 2:
            return self._inner.parse(typed)
        if len(words) > MAX_VARIANTS:
            raise ValueError(f"a list may have at most {MAX_VARIANTS} items, and this one has {len(words):,}")
        values = [self._inner.parse(word) for word in words]
        return values if len(set(values)) > 1 else values[0]

    def draw(self, setting: Any, round: int, chance: Chance) -> Any:
        return self._inner.draw(in_turn(setting, round), round, chance)

    def show(self, setting: Any) -> str:
        if isinstance(setting, list):
            return f"[{', '.join(map(self._inner.show, setting))}]"
        return self._inner.show(setting)

    def _items(self, typed: Typed) -> list[str]:
        """The values that take turns. There are none if OpenSpiel could read the items, joined, as one text."""
        if type(self._inner) is not _Text:
            with suppress(ValueError):
                self._inner.parse(typed)
                return []
            return typed if isinstance(typed, list) else [] if re.search(r",0\d\d\b", typed) else split_list(typed)
        default = str(self.default)
        if not default or _WORDS.search(default):
            return []
        if isinstance(typed, str):
            typed = split_list(typed) if typed.startswith("[") and not set(default) & set("[,\n") else []
        return [] if all(map(_NUMBER.fullmatch, typed)) or _PARTS.search("\0".join(typed)) else typed


class _Text(Option):
    """Any text. A line end, as in the map of a grid game, may be typed `\\n`."""

    def parse(self, typed: Typed) -> Any:
        text = " ".join(typed) if isinstance(typed, list) else typed
        if len(text) > _MAX_TEXT_LENGTH:
            raise ValueError(f"the value is over {_MAX_TEXT_LENGTH:,} characters long")
        return text.replace("\\n", "\n")

    def show(self, setting: Any) -> str:
        return str(setting).replace("\n", "\\n")


class _Boolean(_Text):
    def parse(self, typed: Typed) -> bool:
        word = super().parse(typed).strip()
        if word.lower() not in _BOOLEANS:
            raise ValueError(f"write true or false, not {quoted(word)}")
        return _BOOLEANS[word.lower()]

    def show(self, setting: Any) -> str:
        return str(setting).lower()


class _Shuffled(_Boolean):
    """Whether chess starts shuffled. It has no hidden deal, so the option's value is a seed, drawn once a round."""

    def draw(self, setting: Any, round: int, chance: Chance) -> Any:
        return setting and draw_seed(chance)


class _Number(_Text):
    def parse(self, typed: Typed) -> float:
        text = super().parse(typed)
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise ValueError(f"{quoted(text)} is not a number; write one such as {self.default}")
        return number
