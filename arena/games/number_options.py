"""The usual kinds of option: a whole number, a number that changes by round, and a set of numbers."""

import re
import unicodedata
from collections import Counter
from typing import Any

from arena.games.chance import Chance
from arena.games.options import Option, Typed, in_turn
from arena.text import quoted

MAX_ITEMS = 10_000
MAX_CHARACTERS = 200_000

_NUMBER = re.compile(r"([+-]?)([0-9]+)")
_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")


class _Numbers(Option):
    """An option made of whole numbers from `least` to `most`."""

    example: str

    def __init__(self, default: int | str, help: str, *, least: int, most: int) -> None:
        super().__init__(str(default), help)
        self.least = least
        self.most = most

    def _read(self, typed: Typed) -> int | list[int] | range:
        """Tell apart `20`, `2..12` and a list, which is `[2, 3]` or `2,3`."""
        if isinstance(typed, list):
            return self._list(typed)
        if len(typed) > MAX_CHARACTERS:
            raise ValueError(f"the value is over {MAX_CHARACTERS:,} characters long; write {self.example}")
        text = unicodedata.normalize("NFKC", typed).strip()
        if text.startswith("[") and text.endswith("]"):
            return self._list(text[1:-1].strip().removesuffix(",").split(","))
        if _THOUSANDS.fullmatch(text) and ",0" in text:
            raise ValueError(f"a comma makes a list; for one number write {quoted(text.replace(',', ''))}")
        if "," in text:
            return self._list(text.removesuffix(",").split(","))
        if text.count("..") == 1 and "..." not in text:
            low, high = map(self._number, text.split(".."))
            if low > high:
                raise ValueError(f"a range goes upwards: write {high}..{low}")
            return range(low, high + 1)
        return self._number(text)

    def _list(self, words: list[str]) -> list[int]:
        if len(words) > MAX_ITEMS:
            raise ValueError(f"a list may have at most {MAX_ITEMS:,} items, and this one has {len(words):,}")
        if words in ([], [""]):
            raise ValueError(f"the list is empty; write {self.example}")
        return [self._number(word) for word in words]

    def _number(self, word: str) -> int:
        word = word.strip().strip("\"'")
        match = _NUMBER.fullmatch(word)
        if match is None:
            raise ValueError(f"{quoted(word)} is not a whole number; write {self.example}")
        sign, digits = match[1], match[2].lstrip("0") or "0"
        # Python refuses to convert thousands of digits, so their count is judged first.
        too_long = len(digits) > len(f"{self.least}{self.most}")
        if too_long or not self.least <= int(sign + digits) <= self.most:
            raise ValueError(f"{quoted(word)} is out of range; use a number from {self.least:,} to {self.most:,}")
        return int(sign + digits)


class WholeNumber(_Numbers):
    """One number. Its setting and its value are that number."""

    @property
    def example(self) -> str:  # type: ignore[override]
        return f"one number from {self.least:,} to {self.most:,}"

    def parse(self, typed: Typed) -> int:
        numbers = self._read(typed)
        if isinstance(numbers, int):
            return numbers
        if len(numbers) > 1:
            raise ValueError(f"a list or a range will not do here; write {self.example}")
        return numbers[0]


class NumberPerRound(_Numbers):
    """A number, a list that is taken in turn, or a range that is drawn from. Its value is one number a round.

    The setting is `100`, `[60, 80]` or `{"from": 60, "to": 150}`.
    """

    example = "a number, a list such as [60, 80] or a range such as 60..150"

    def parse(self, typed: Typed) -> int | list[int] | dict[str, int]:
        numbers = self._read(typed)
        if isinstance(numbers, int):
            return numbers
        if isinstance(numbers, range):
            return {"from": numbers[0], "to": numbers[-1]} if len(numbers) > 1 else numbers[0]
        return numbers if len(set(numbers)) > 1 else numbers[0]

    def draw(self, setting: Any, round: int, chance: Chance) -> Any:
        if isinstance(setting, dict):
            return setting["from"] + chance.below(setting["to"] - setting["from"] + 1)
        return in_turn(setting, round)

    def show(self, setting: Any) -> str:
        return f"{setting['from']}..{setting['to']}" if isinstance(setting, dict) else super().show(setting)


class NumberSet(_Numbers):
    """Up to `size` distinct numbers: a list, a range, or a number for all up to it. Its value is an ascending list."""

    example = "a number for all up to it, a list such as [2, 3, 5] or a range such as 2..12"

    def __init__(self, default: int | str, help: str, *, least: int, most: int, size: int) -> None:
        super().__init__(default, help, least=least, most=most)
        self.size = size

    def parse(self, typed: Typed) -> list[int]:
        numbers = self._read(typed)
        alone = ""
        if isinstance(numbers, int):
            alone = f" (for that one number, write [{numbers}])"
            numbers = range(self.least, numbers + 1)
        if len(numbers) > self.size:
            raise ValueError(f"that makes {len(numbers):,} numbers, and the most is {self.size:,}{alone}")
        [(commonest, times)] = Counter(numbers).most_common(1)
        if times > 1:
            raise ValueError(f"{commonest} is in the list more than once; give each number once")
        return sorted(numbers)

    def show(self, setting: Any) -> str:
        unbroken = len(setting) > 2 and setting[-1] - setting[0] == len(setting) - 1
        return f"{setting[0]}..{setting[-1]}" if unbroken else super().show(setting)
