"""Stores a large made-up round-robin without starting a bot: a few real games, stored again under many names."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from pathlib import Path

from arena import __version__
from arena.games import Game
from arena.games.registry import load_game
from arena.games.settings import default_settings
from arena.referee.fault import Fault
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.player import Player, Reply, Turn
from arena.referee.record import Setup
from arena.runners.job import FinishedJob, Job
from arena.store.codec import PackedGame, pack
from arena.store.create import create_store
from arena.store.database import FILE
from arena.store.metadata import BotInfo, BotVersion, TournamentMetadata
from arena.store.writer import Store

_VERSION = "0123456789abcdef"
_REAL_GAMES = 60
_FORFEIT_SHARE = 0.01


class _RandomPlayer(Player):
    """Moves at random, and runs out of time when it has no `moves_left`."""

    def __init__(self, chance: random.Random, moves_left: float = math.inf) -> None:
        self.chance = chance
        self.moves_left = moves_left

    def move(self, turn: Turn) -> Reply:
        self.moves_left -= 1
        if self.moves_left < 0:
            raise Fault("timeout", "It did not answer `go` in time.")
        return Reply(self.chance.choice(turn.legal), round(self.chance.lognormvariate(1, 1), 3), "a guess")


def store_made_up(folder: Path, game_name: str, bots: int, games: int) -> None:
    """Write a `results.db` of `games` two-seat games among `bots` bots of unequal skill."""
    game, chance = load_game(game_name), random.Random(1)
    skills = {f"entrant-{number:03}": chance.gauss(0, 1) for number in range(bots)}
    metadata = TournamentMetadata(
        name=folder.name,
        game=game.name,
        game_spec=game_name,
        settings=default_settings(game),
        limits=Limits(),
        seats=2,
        format="round-robin",
        rating="batch",
        rounds=math.ceil(games / (bots * (bots - 1))),
        arena_version=__version__,
        bots=tuple(BotInfo(name, _VERSION, "Python") for name in skills),
        planned=games,
        complete=True,
    )
    folder.mkdir(parents=True)
    create_store(folder, metadata, seed=1, seed_drawn=False)
    store = Store(folder / FILE)
    store.add_bots(BotVersion(name, _VERSION) for name in skills)
    played = islice(_endless_games(game, skills, chance), games)
    while batch := list(islice(played, 50_000)):
        store.add_games((job.setup, job.versions, packed) for job, packed in batch)
    store.close()


def _endless_games(game: Game, skills: dict[str, float], chance: random.Random) -> Iterator[FinishedJob]:
    won_by: dict[tuple[int, ...], list[PackedGame]] = {(1, 2): [], (2, 1): [], (1, 1): []}
    forfeited = []
    blank = Setup("", 1, default_settings(game), 0, ("", ""), (0, 0))
    for deal in range(_REAL_GAMES):
        record = play(game, replace(blank, deal=deal), [_RandomPlayer(chance), _RandomPlayer(chance)], Limits())
        won_by[tuple(seat.rank for seat in record.players)].append(pack(record))
        timing_out = _RandomPlayer(chance, moves_left=chance.randrange(len(record.moves) // 4))
        forfeited.append(pack(play(game, record.setup, [timing_out, _RandomPlayer(chance)], Limits())))
    seatings = list(permutations(skills, 2))
    chance.shuffle(seatings)
    for number in range(2**63):
        first, second = seating = seatings[number % len(seatings)]
        ranks = (1, 2) if chance.gauss(skills[first] - skills[second], 1.4) > 0 else (2, 1)
        packed = chance.choice(forfeited if chance.random() < _FORFEIT_SHARE else won_by[ranks])
        setup = Setup(f"{number:016x}", number // len(seatings) + 1, blank.options, 0, seating, blank.seeds)
        yield FinishedJob(Job(setup, (_VERSION, _VERSION), (False, False)), packed)
