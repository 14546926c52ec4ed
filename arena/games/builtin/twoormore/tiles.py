"""The pieces of TwoOrMore, and which sums a number of tiles can make."""

from collections.abc import Iterable, Sequence

CELLS = tuple(column + row for column in "abcdef" for row in "123456")
TILES = tuple(value for value in range(-18, 19) if value)
TOKENS = (1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29)
TOKENS_TO_WIN = 6
MAX_FLIPS = TOKENS_TO_WIN + 1

# Taking a tile moves a bit up by its value plus _STEP, which is wide enough that no two counts share a bit.
_STEP = 512
_IN_USE = (1 << (_STEP * MAX_FLIPS + _STEP // 2)) - 1


class Sums:
    """Every sum of exactly k of some tiles, for k up to a whole turn's flips, as the bits of one number."""

    def __init__(self, tiles: Iterable[int]) -> None:
        bits = 1
        for tile in tiles:
            bits |= (bits << (_STEP + tile)) & _IN_USE
        self._bits = bits

    def has(self, count: int, total: int) -> bool:
        """Whether `count` of the tiles, one or more, sum to `total`."""
        return bool(self._bits >> (_STEP * count + total) & 1)


def group_summing_to(tiles: Sequence[int], count: int, total: int) -> list[int]:
    """Exactly `count` of `tiles` that sum to `total`, or none if there is no such group."""
    if not Sums(tiles).has(count, total):
        return []
    group = []
    for index, tile in enumerate(tiles):
        if count and not Sums(tiles[index + 1 :]).has(count, total):
            group.append(tile)
            count, total = count - 1, total - tile
    return group
