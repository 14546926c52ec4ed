"""The words that start a referee program, and the `{names}` in them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arena.games.interface import MAX_SEATS

_NAME = re.compile(r"(?<!\$)\{([A-Za-z_][A-Za-z0-9_-]*)\}")
_BOT = re.compile(r"bot(0|[1-9][0-9]{0,8})")
_RESERVED = ("bots", "seed", "replay")


def seed_of(deal: int) -> int:
    """A game's `{seed}`. It fits a signed 32-bit integer, and is never 0, which many referees take for none."""
    return deal % (2**31 - 1) + 1


@dataclass(frozen=True)
class RefereeCommand:
    """A referee's words. A shell's `${NAME}`, and braces around anything but a name, are left as they are."""

    words: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for word in self.words for name in _NAME.findall(word)))

    @property
    def options(self) -> list[str]:
        return [name for name in self.names if name not in _RESERVED and not _BOT.fullmatch(name)]

    def seats(self) -> range:
        """The numbers of seats that the words allow. A ValueError says what is wrong with them."""
        numbers = sorted(int(found[1]) for name in self.names if (found := _BOT.fullmatch(name)))
        if "bots" in self.names:
            if numbers:
                raise ValueError("has both {bots} and a bot by its number. Keep one kind")
            return range(2, MAX_SEATS + 1)
        if len(numbers) < 2:
            raise ValueError('must name the bots, as "{bot0}" and "{bot1}", or as "{bots}" for all of them')
        if numbers != list(range(len(numbers))):
            missing = min(set(range(len(numbers))) - set(numbers))
            raise ValueError(f"has no {{bot{missing}}}. Seats count from 0, with no gaps")
        if len(numbers) > MAX_SEATS:
            raise ValueError(f"names more than {MAX_SEATS} bots, the limit")
        return range(len(numbers), len(numbers) + 1)

    def fill(self, bots: Sequence[str], deal: int, replay: str, options: Mapping[str, object]) -> list[str]:
        """The words for one game. `{bots}` alone is a word for each bot; within a word, they have spaces between."""
        values = {name: str(value) for name, value in options.items()}
        values |= {f"bot{seat}": word for seat, word in enumerate(bots)}
        values |= {"bots": " ".join(bots), "seed": str(seed_of(deal)), "replay": replay}
        filled: list[str] = []
        for word in self.words:
            filled += bots if word == "{bots}" else [_NAME.sub(lambda found: values[found[1]], word)]
        return filled
