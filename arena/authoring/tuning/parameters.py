"""A parameter to tune, as it is typed and as a bot is given it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from arena.config.params import param_problem
from arena.errors import SettingError
from arena.referee.player import Params
from arena.text import quoted

Values: TypeAlias = tuple[float, ...]
"""A value for each parameter, in their order."""

MAX_PARAMETERS = 200
MAX_MAGNITUDE = 10**15
_MIN_WIDTH = 1e-12
_DIGITS = 4
"""A real value is rounded to about this many digits of its range."""
_NUMBER = r"\s*([+-]?(?:[0-9]{1,40}(?:\.[0-9]{1,40})?|\.[0-9]{1,40})(?:[eE][+-]?[0-9]{1,2})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}:{_NUMBER}\.\.(?!\.){_NUMBER}")


@dataclass(frozen=True, slots=True)
class Parameter:
    """A parameter with its start and its range, ends included. It is whole if all three numbers are of type int."""

    name: str
    start: float
    low: float
    high: float

    def __post_init__(self) -> None:
        if problem := param_problem(self.name, ""):
            raise SettingError(f"--param: {problem}")
        sizes = [abs(self.start), abs(self.low), abs(self.high)]
        if not all(size <= MAX_MAGNITUDE for size in sizes):
            problem = "each number must be from -10^15 to 10^15"
        elif self.low >= self.high:
            problem = "LOW must be below HIGH"
        elif not self.whole and self.width < _MIN_WIDTH * max(1, *sizes):
            problem = "the range is too narrow to tune in"
        elif not self.low <= self.start <= self.high:
            problem = "START must be from LOW to HIGH"
        if problem:
            raise SettingError(f"--param {quoted(f'{self.name}={self.start}:{self.low}..{self.high}')}: {problem}")

    @property
    def whole(self) -> bool:
        return all(isinstance(number, int) for number in (self.start, self.low, self.high))

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def range_text(self) -> str:
        return f"{self.text(self.low)}..{self.text(self.high)}"

    def share(self, value: float) -> float:
        """Where `value` lies in the range, from 0 to 1."""
        return (value - self.low) / self.width

    def value(self, share: float, rounding: float = 0.5) -> float:
        """The allowed value at `share` of the range. A whole one is rounded down after `rounding` is added."""
        if self.whole:
            return min(max(self.low + math.floor(share * self.width + rounding), self.low), self.high)
        rounded = round(self.low + share * self.width, _DIGITS - math.ceil(math.log10(self.width)))
        return min(max(rounded, self.low), self.high) + 0.0

    def text(self, value: float) -> str:
        """`value` as a bot gets it: never with an exponent, and with a decimal point unless it is whole."""
        return str(value) if self.whole else f"{Decimal(repr(float(value))):f}"


def parse_parameter(text: str) -> Parameter:
    """`NAME=START:LOW..HIGH`. A decimal point or an exponent in any of the numbers makes it real."""
    name, _, numbers = text.rpartition("=")
    found = _RANGE.fullmatch(numbers)
    if not (found and name.strip()):
        raise SettingError(
            f"--param must be NAME=START:LOW..HIGH, such as depth=3:1..8 or risk=0.5:0..1, not {quoted(text)}"
        )
    whole = all(word.lstrip("+-").isdecimal() for word in found.groups())
    return Parameter(name.strip(), *(int(word) if whole else float(word) for word in found.groups()))


def check_parameters(parameters: Sequence[Parameter]) -> None:
    if not 1 <= len(parameters) <= MAX_PARAMETERS:
        raise SettingError(f"give --param from 1 to {MAX_PARAMETERS} times, not {len(parameters):,}")
    names = [parameter.name for parameter in parameters]
    if twice := [name for name in names if names.count(name) > 1]:
        raise SettingError(f"--param has {quoted(twice[0])} twice. Keep one")


def with_values(params: Params, parameters: Sequence[Parameter], values: Sequence[float]) -> Params:
    """A bot's `params` with these values, in the place of any that it has for them."""
    tuned = {one.name: one.text(value) for one, value in zip(parameters, values, strict=True)}
    return tuple((dict(params) | tuned).items())


def show_values(parameters: Sequence[Parameter], values: Sequence[float]) -> str:
    return ", ".join(f"{name}={text}" for name, text in with_values((), parameters, values))
