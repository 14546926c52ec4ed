"""Derives every draw from one seed by keyed hashes, so that the order of play changes no game."""

import secrets
import struct
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

from arena.games import Chance, Game, Options
from arena.games.settings import draw_options
from arena.referee.record import Setup
from arena.store.metadata import BotVersion


def draw_seed() -> int:
    """A seed that no bot can guess."""
    return secrets.randbits(128)


class Seeds:
    """The draws of one seed. A stored tournament is continued by repeating them, so they must never change."""

    def __init__(self, seed: int, game: Game, settings: Options) -> None:
        self._keyed = blake2b(key=blake2b(b"%d" % seed).digest())
        self._game = game
        self._settings = settings
        self.options = lru_cache(maxsize=256)(self._draw_options)

    def chance(self, *purpose: str) -> Chance:
        """A stream of draws that depends on the seed and `purpose` alone."""
        return Chance(self._number(*purpose))

    def game_id(self, round: int, seating: Sequence[BotVersion], redo: int = 0) -> str:
        """The id of a tournament's game, after it has been set aside `redo` times."""
        return self._digest("id", str(round), str(redo), *_identities(seating))[:8].hex()

    def setup(self, round: int, seating: Sequence[BotVersion], redo: int = 0) -> Setup:
        """A tournament's game. Playing it again changes its id and nothing else."""
        # A bot that remembers one seating's deal must not meet it again from another seat.
        dealt_to = seating if any(bot.reuse for bot in seating) else sorted(seating)
        deal = self._number("deal", str(round), *_identities(dealt_to)) if self._game.hidden_deal else 0
        seeds = self._bot_seeds(len(seating), str(round), *_identities(seating))
        names = tuple([bot.name for bot in seating])
        return Setup(self.game_id(round, seating, redo), round, self.options(round), deal, names, seeds)

    def single(self, bots: Sequence[str], round: int = 1, number: int = 0, reuse: bool = False) -> Setup:
        """A game outside a tournament, whose draws do not depend on who plays.

        The games of one round share options and deal; `number` tells them apart, and gives each its own bot seeds.
        With `reuse`, each gets its own deal too, since a kept process could remember another's.
        """
        deal = self._number("single deal", str(round), *[str(number)] * reuse) if self._game.hidden_deal else 0
        seeds = self._bot_seeds(len(bots), "single", str(round), str(number))
        id = self._digest("single id", str(round), str(number), *bots)[:8].hex()
        return Setup(id, round, self.options(round), deal, tuple(bots), seeds)

    def _draw_options(self, round: int) -> Options:
        return draw_options(self._game, self._settings, round, self.chance("options", str(round)))

    def _bot_seeds(self, seats: int, *game: str) -> tuple[int, ...]:
        digest = b"".join([self._digest("seeds", str(first), *game) for first in range(0, seats, 16)])
        return tuple([word >> 1 for word in struct.unpack_from(f"<{seats}I", digest)])

    def _number(self, *words: str) -> int:
        return int.from_bytes(self._digest(*words)[:16])

    def _digest(self, *words: str) -> bytes:
        keyed = self._keyed.copy()
        keyed.update("\0".join(words).encode(errors="surrogatepass"))
        return keyed.digest()


def _identities(bots: Sequence[BotVersion]) -> list[str]:
    return [f"{bot.name}\0{bot.version}" for bot in bots]
