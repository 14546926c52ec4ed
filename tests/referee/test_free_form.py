"""Moves that cannot be listed, from the bot's line to the store and back."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import GameError
from arena.games.adapters.plugin.game import Plugin
from arena.games.builtin.bots import builtin_bot
from arena.games.conformance import ConformanceError, check_game
from arena.games.protocol_text import MAX_MOVE_BYTES
from arena.hosting.output import BotOutput
from arena.protocols.line import LineProtocol
from arena.referee.player import Turn
from arena.referee.replay import replay
from arena.store.codec import pack, unpack_record
from tests.games import orders
from tests.games.orders import March, Orders
from tests.games.playing import AtRandom, Scripted, referee


def variant(**members):
    """The game with some members of its state replaced."""
    state = type("Changed", (March,), members)
    return type("Variant", (Orders,), {"start": lambda self, options, seats, chance: state(seats, options, chance)})()


def checked(game):
    return Plugin(game, "orders.py", "1")


def read(*chunks):
    protocol = LineProtocol()
    protocol.ask(Turn([], [], (), "u1", 1000, None, ()))
    output = BotOutput(protocol)
    for chunk in chunks:
        output.add_stdout(chunk)
    return output.answers[0].move


def test_a_record_has_the_plain_forms_and_replays_from_the_store():
    game = checked(Orders())
    record = referee(game, [Scripted("U1\t u2 ", "", "rest", "u4"), AtRandom(0)])
    assert [move.move for move in record.moves if move.seat == 0] == ["u1 u2", "", "rest", "u4"]
    stored = unpack_record(record.id, record.round, record.setup.bots, pack(record).record)
    assert (stored, stored.termination) == (record, "nightfall")
    lines = LineProtocol().transcript(replay(game, stored)[1]).splitlines()
    offers = [line.partition(" ") for line in lines if line.startswith(("example", "legal"))]
    assert [word for word, _, _ in offers] == ["example", "example", "legal", "example"]
    assert [move for _, _, move in offers] == [move.move for move in record.moves if move.seat == 1]


def test_examples_leave_the_games_own_draws_alone():
    def winds(game):
        steps = []
        referee(game, [AtRandom(0), AtRandom(1)], deal=7, watch=steps.append)
        return steps[-1].state.events

    assert winds(Orders()) == winds(variant(legal=lambda self, seat: ["u1"]))


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("u1 u9", "u9 is no order"),
        ("u1 u1 u1 u1", "there are only 3 units"),
        ("u1\x1b[2J", "has the character"),
        ("u" * (MAX_MOVE_BYTES + 1), "longer than 64 KB"),
    ],
    ids=["order", "count", "control", "long"],
)
def test_a_refusal_reaches_the_author_and_not_the_public(move, words):
    record = referee(checked(Orders()), [Scripted(move), AtRandom(0)])
    forfeit = record.players[0].forfeit
    assert (forfeit.reason, record.termination) == ("illegal", "forfeit")
    assert words in forfeit.detail
    assert forfeit.detail.isprintable()
    assert forfeit.hint == "The game refused its move."
    assert len(replay(checked(Orders()), record)) == 2


def test_a_move_too_deep_for_json_is_the_bots_forfeit():
    game = variant(parse=lambda self, seat, text: json.loads(text) if "[" in text else text)
    forfeit = referee(checked(game), [Scripted("[" * 60_000), AtRandom(0)]).players[0].forfeit
    assert forfeit.reason == "illegal"
    assert "nested too deeply" in forfeit.detail


@given(st.text())
def test_no_text_of_a_bots_stops_a_game_that_takes_any(text):
    game = checked(variant(parse=lambda self, seat, text: text, apply=lambda self, moves: setattr(self, "turns", 0)))
    record = referee(game, [Scripted(text), AtRandom(0)])
    assert record.players[0].forfeit or record.moves[0].move.split() == text.split()
    assert unpack_record(record.id, record.round, record.setup.bots, pack(record).record) == record


@pytest.mark.parametrize(
    ("line", "move"), [(b"move a  b #c\r\n", "a  b #c"), (b"MOVE\n", ""), (b"move \n", ""), (b" move\tx\n", "x")]
)
def test_the_move_is_all_of_the_line(line, move):
    assert read(b"movement\n", line) == move


def test_the_longest_move_arrives_whole_and_a_longer_one_is_never_cut_to_fit():
    assert read(b"move ", b"a" * 40_000, b"b" * (MAX_MOVE_BYTES - 40_000), b"\r\n").endswith("b" * 25_536)
    assert len(read(b"move a", b" " * 100_000, b"b" * 10, b"\n")) > MAX_MOVE_BYTES


BUGS = {
    "refuses the sample": {"sample": lambda self, seat, chance: "u7"},
    "must give a move as a string": {"sample": lambda self, seat, chance: ["u1"]},
    "belongs to the referee": {"view": lambda self, seat: ["example 1"]},
    "plain move": {"parse": lambda self, seat, text: f"{text} u0".strip()},
}


@pytest.mark.parametrize("words", BUGS)
def test_a_bug_of_the_game_is_nobodys_forfeit_and_conformance_finds_it(words):
    with pytest.raises(GameError, match=words):
        referee(checked(variant(**BUGS[words])), [AtRandom(0), AtRandom(1)])
    with pytest.raises(ConformanceError, match=words):
        check_game(variant(**BUGS[words]))


@pytest.mark.parametrize(
    ("words", "members"),
    [
        ("raise ValueError", {"parse": lambda self, seat, text: " ".join(f"u{int(o[1])}" for o in text.split())}),
        ("`apply` raised", {"parse": lambda self, seat, text: text}),
        ("own chance", {"sample": lambda self, seat, chance: f"u{self.chance.below(5)}"}),
        (
            "`sample` tells seat",
            {"sample": lambda self, seat, chance: f"u{(self.scores[1 - seat] + chance.below(5)) % 5}"},
        ),
    ],
)
def test_conformance_finds_what_a_strangers_bot_would(words, members):
    def may_know(state, seat):
        return state.events

    assert check_game(Orders(), may_know=may_know, games=3).lookalikes
    with pytest.raises(ConformanceError, match=words):
        check_game(variant(**members), may_know=may_know)


def test_a_listed_game_keeps_its_own_example_parse_sample_and_random_bot():
    def unrelated(self):
        raise AssertionError

    members = {"legal": lambda self, seat: ["u1"], "view": lambda self, seat: ["example 1"]}
    game = variant(parse=unrelated, sample=unrelated, **members)
    assert len(referee(checked(game), [AtRandom(0), AtRandom(1)]).moves) == 8
    assert check_game(game, games=1).steps == 4
    assert builtin_bot(checked(game), "random").name == "random_moves.py"
    assert builtin_bot(checked(Orders()), "random").name == "random_examples.py"


def test_real_bots_play_many_units_and_a_person_types_orders(arena, tmp_path):
    game = Path(orders.__file__)
    (tmp_path / "all.py").write_text(
        "from arena.bot import run\n"
        "run(lambda view: view.legal[0] if view.example is None else ' '.join(['U4'] * view.number('option units')))\n"
    )
    bots = "[builtin:random, all.py]"
    (tmp_path / "cup.yaml").write_text(
        f"game: {game}\noptions: {{units: 20000}}\nrounds: 1\nlimits: {{move: 9}}\nbots: {bots}"
    )
    arena("tournament", "cup.yaml")
    records = [json.loads(line) for line in arena("games", "cup.yaml", "--format", "jsonl").stdout.splitlines()]
    assert [seat["score"] for one in records for seat in one["players"] if seat["bot"] == "all"] == [240_000] * 2
    assert not any(seat["forfeit"] for one in records for seat in one["players"])
    played = arena("play", game, "human", "builtin:random", input="u9\nhelp\nU1 u2\n\nrest\nu4\n").stdout
    assert "u9 is no order" in played
    assert "An example of a move" in played
