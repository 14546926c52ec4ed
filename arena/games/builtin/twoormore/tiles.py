"""The pieces of TwoOrMore, and which sums a number of tiles can make."""

from collections.abc import Iterable, Sequence

CELLS = tuple(column + row for column in "abcdef" for row in "123456")
TILES = tuple(value for value in range(-18, 19) if value)
TOKENS = (1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29)
TOKENS_TO_WIN = 6
MAX_FLIPS = TOKENS_TO_WIN + 1

# Bit `_BITS_PER_COUNT * k + total` stands for k tiles that sum to total. No sum is large enough to reach another k.
_BITS_PER_COUNT = 512
_USED_BITS = (1 << (_BITS_PER_COUNT * MAX_FLIPS + _BITS_PER_COUNT // 2)) - 1


class SubsetSums:
    """The sums that exactly k of `tiles` can make, for each k up to MAX_FLIPS. They are the bits of one number."""

    def __init__(self, tiles: Iterable[int]) -> None:
        bits = 1
        for tile in tiles:
            bits |= (bits << (_BITS_PER_COUNT + tile)) & _USED_BITS
        self._bits = bits

    def has(self, count: int, total: int) -> bool:
        """Whether `count` of the tiles, one or more, sum to `total`."""
        return bool(self._bits >> (_BITS_PER_COUNT * count + total) & 1)


def group_summing_to(tiles: Sequence[int], count: int, total: int) -> list[int]:
    """Exactly `count` of `tiles` that sum to `total`, or an empty list if there is no such group."""
    if not SubsetSums(tiles).has(count, total):
        return []
    group = []
    for index, tile in enumerate(tiles):
        if count and not SubsetSums(tiles[index + 1 :]).has(count, total):
            group.append(tile)
            count, total = count - 1, total - tile
    return group
