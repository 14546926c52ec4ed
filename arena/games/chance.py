"""Seeded draws that stay the same in every version of Python, so that stored games always replay."""

from collections.abc import MutableSequence, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of draws. Seeing some of them tells nothing about the seed or the rest."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._drawn = 0

    def below(self, count: int) -> int:
        """A whole number from 0 to `count - 1`."""
        self._drawn += 1
        digest = blake2b(b"%d %d" % (self._seed, self._drawn), digest_size=16).digest()
        return int.from_bytes(digest) % count

    def choice(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        """One of `items`: all equally likely, or in proportion to `weights`."""
        if weights is None:
            return items[self.below(len(items))]
        point = self.below(2**53) / 2**53 * sum(weights)
        possible = [(item, weight) for item, weight in zip(items, weights, strict=True) if weight > 0]
        for item, weight in possible:
            point -= weight
            if point < 0:
                return item
        return possible[-1][0]

    def shuffle(self, items: MutableSequence[T]) -> None:
        """Put `items` in a random order."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
