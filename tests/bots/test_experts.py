"""The experts: their book and table against the solvers, and their play in the sandbox."""

import json
import time
from functools import cache
from random import Random
from runpy import run_path
from types import SimpleNamespace

import numpy as np
import pytest

from arena.games.builtin.bots import BOTS
from arena.games.builtin.modulo.rules import CARDS
from arena.games.builtin.modulo.solver.best_response import best_response_value
from arena.games.builtin.modulo.solver.equilibrium import EquilibriumFinder
from arena.games.builtin.modulo.solver.position import (
    ALL_MISSING,
    HANDS,
    NO_JOKER,
    ModuloPosition,
    next_missing,
    unless_too_late,
)
from arena.games.builtin.modulo.solver.table import missing_as_text, position_as_text, table_lines
from arena.games.builtin.remainder.solver.book import BOOK_MOVES, book_lines
from arena.games.builtin.remainder.solver.chooser import AnalysisChooser
from arena.games.builtin.remainder.solver.position import RemainderPosition
from arena.games.solver import no_progress

REMAINDER, MODULO, TWOORMORE = (
    SimpleNamespace(**run_path(str(BOTS / path)))
    for path in ("remainder/expert/main.py", "modulo/expert/main.py", "twoormore/expert.py")
)
TABLE = (BOTS / "modulo/expert/table.txt").read_text()


def gauntlet(arena, folder, game, opponents, **settings):
    """Play the expert against `opponents`, and return its seat's result in each game."""
    bots = [f"builtin:{name}" for name in ("expert", *opponents)]
    settings |= {"game": game, "bots": bots, "format": "gauntlet", "challengers": ["expert"], "seed": 2**100}
    (folder / "cup.yaml").write_text(json.dumps(settings | {"workers": 1, "reuse": True}))
    arena("tournament", "cup.yaml", "--quiet")
    records = [json.loads(line) for line in arena("games", "cup.yaml", "--format", "jsonl").stdout.splitlines()]
    assert not any(player["forfeit"] for record in records for player in record["players"])
    return [next(player for player in record["players"] if player["bot"] == "expert") for record in records]


def test_the_book_is_what_its_command_prints():
    assert (BOTS / "remainder/expert/book.txt").read_text().splitlines() == list(book_lines())


@pytest.mark.parametrize("seat", [0, 1])
def test_the_remainder_expert_gives_no_point_away_in_the_default_game(seat):
    start, random = RemainderPosition(100, tuple(range(1, 21))), Random(seat)
    table = default_table(start)
    for _ in range(25):
        position, search = start, REMAINDER.Search(list(start.divisors), 512)
        while position.nontrivial:
            target, legal = position
            played = len(start.divisors) - len(legal)
            if played % 2 != seat:
                move = random.choice([*legal, *list(table.best_moves(position)) * 10])
            elif played < BOOK_MOVES:
                move = REMAINDER.book_move(100, start.divisors, target, legal)
            else:
                move, comment = search.choose(target, legal, time.process_time() + 60)
                assert comment == f"exactly {table.value(position):+}"
            assert played % 2 != seat or move in table.best_moves(position)
            position = position.after(move)


@cache
def default_table(start):
    return AnalysisChooser([start.target], start.divisors, no_progress).table(start.target)


def test_the_book_is_not_used_for_another_game():
    assert REMAINDER.book_move(100, range(1, 21), 100, range(1, 21)) == 17
    assert REMAINDER.book_move(100, range(1, 20), 100, range(1, 20)) is None


def test_with_no_time_the_remainder_expert_takes_the_largest_remainder():
    divisors = list(range(1, 21))
    assert REMAINDER.Search(divisors, 512).choose(150, divisors, 0) == (19, "no time to search")


def test_the_remainder_expert_keeps_to_a_game_clock_in_the_largest_game(arena, tmp_path):
    options = {"target": 1_000_000, "divisors": 1000}
    seats = gauntlet(arena, tmp_path, "remainder", ["random"], rounds=1, options=options, limits={"game": "1500ms"})
    assert [seat["rank"] for seat in seats] == [1, 1]


@cache
def table_mix(position):
    mix = np.zeros(len(next_missing(position.mine, position.rounds_left)))
    for hand, chance in MODULO.look_up(TABLE, position_as_text(position)).items():
        mix[HANDS.index(tuple(map(int, hand.split(","))))] = chance
    return mix / mix.sum()


@pytest.mark.parametrize("rounds", [1, 4, 5, 7])
def test_no_response_gains_against_the_modulo_expert(rounds):
    assert abs(best_response_value(table_mix, ModuloPosition.start(rounds))) < 0.001


def test_the_modulo_expert_holds_a_joker_chaser_to_the_value_of_the_position():
    # The opponent has paid for the costly cards, and lacks only 8 and 9.
    position = ModuloPosition.start(5)
    for mine, theirs in [((2, 3, 7), (4, 5, 6)), (None, (2, 3, 7))]:
        position = position.after(HANDS.index(mine) if mine else table_mix(position).argmax(), HANDS.index(theirs))
    value = EquilibriumFinder().find(position).value
    assert value < -1
    assert best_response_value(table_mix, position) == pytest.approx(-value, abs=0.001)


def test_the_table_begins_as_its_command_prints_it():
    assert TABLE.splitlines()[:3] == list(table_lines(3))


def test_the_modulo_expert_writes_missing_cards_as_the_table_does():
    for rounds_left in range(1, 6):
        assert MODULO.holding(list("23456789"), "spent", rounds_left) == missing_as_text(NO_JOKER)
        for missing in range(ALL_MISSING + 1):
            used = [str(card) for place, card in enumerate(CARDS) if not missing >> place & 1]
            assert MODULO.holding(used, "locked" if missing else "ready", rounds_left) == missing_as_text(
                unless_too_late(missing, rounds_left)
            )


def test_the_modulo_expert_outscores_random_play_in_a_long_game(arena, tmp_path):
    seats = gauntlet(arena, tmp_path, "modulo", ["random"], rounds=1, options={"rounds": 300})
    assert [seat["rank"] for seat in seats] == [1, 1]


def expert_after(*lines):
    """A TwoOrMore expert in seat 0 that has been sent `lines`."""
    expert = TWOORMORE.Expert()
    for line in ("seat 0", "kept 0", "kept 1", "scores 0 0", "faceup", *lines):
        word, *rest = line.split()
        expert.hear(word, rest)
    return expert


def flip_lines(**tiles):
    """The lines of a missed turn that showed `tiles`, on a board that holds no others."""
    cells = " ".join(tiles)
    return [
        *(f"flipped 1 {cell} {tile}" for cell, tile in tiles.items()),
        "missed 1",
        f"board {cells}",
        f"legal {cells}",
    ]


def test_the_twoormore_expert_prefers_the_tiles_that_reach_zero():
    # Both tiles win the token, but only -9 cancels the kept 9.
    expert = expert_after(
        *flip_lines(a1=1, a2=-9), "kept 0 9", "scores 1 0", "phase flip", "token 5", "need 3", "faceup 10 -6"
    )
    assert expert.choose() == "a2"


def test_the_twoormore_expert_trusts_a_tile_less_after_a_shift():
    lines = [*flip_lines(a1=2, a2=-8), "shifted 1", "flipped 1 a2 -8", "missed 1"]
    assert expert_after(*lines, "phase flip", "token 5", "need 2", "faceup 3").choose() == "a2"


def test_the_twoormore_expert_returns_the_tile_that_would_make_zero():
    legal = "legal 3@a1 -7@a1 9@a1"
    expert = expert_after("kept 1 7", "scores 0 2", "phase return", "winner 1", "faceup 3 -7 9", "board b1", legal)
    assert expert.choose() == "-7@a1"


def test_the_twoormore_expert_shifts_remembered_tiles_and_follows_them():
    expert = expert_after(*flip_lines(a1=2, c3=9), "board a1 b2 c3 d4", "phase shift")
    assert expert.choose() == "a1-c3"
    expert.hear("shifted", ["0", "a1", "c3"])
    assert expert.choose() == "done"
    assert expert.memory.tile == {"a1": 9, "c3": 2}


def test_the_twoormore_expert_beats_greedy_and_random(arena, tmp_path):
    seats = gauntlet(arena, tmp_path, "twoormore", ["greedy", "random"], rounds=15)
    assert sum(seat["rank"] == 1 for seat in seats) >= 55


def test_six_twoormore_experts_finish_a_game(arena):
    record = json.loads(arena("match", "twoormore", *["builtin:expert"] * 6, "--seed", 1, "--format", "json").stdout)
    assert [player["forfeit"] for player in record["players"]] == [None] * 6
