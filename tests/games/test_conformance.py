"""Every shipped game passes the conformance check, and each of its checks fails on a game broken on purpose."""

import itertools

import pytest

from arena.games import Game, State, WholeNumber
from arena.games.builtin.twoormore import TwoOrMore
from arena.games.builtin.twoormore.rules import TwoOrMoreState
from arena.games.conformance import ConformanceError, check_game
from arena.games.registry import game_names, load_game


def twoormore_public_state(state, seat):
    """All that every seat may see: no face-down tile, and no cell of a shift."""
    shown = state.faceup, state.missed, sorted(state.board), state.kept, state.tokens, state.aside
    return shown, state.token, state.phase, state.mover, state.shifts_left, state.playing


def everything_played(state, seat):
    return state.events


MAY_KNOW = {"modulo": everything_played, "remainder": everything_played, "twoormore": twoormore_public_state}


@pytest.mark.parametrize("name", MAY_KNOW)
def test_each_shipped_game_conforms(name):
    assert name in game_names()
    checked = check_game(load_game(name), may_know=MAY_KNOW[name], games=5)
    assert checked.steps > 20
    assert (checked.lookalikes > 100) == (name == "twoormore")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("remainder", {"target": "1..1000000", "divisors": "2..60"}),
        ("remainder", {"target": "1", "divisors": "1"}),
        ("modulo", {"rounds": "1"}),
        ("twoormore", {"shifts": "0", "patience": "1"}),
        ("twoormore", {"shifts": "36", "patience": "12"}),
    ],
)
def test_the_games_conform_at_the_edges_of_their_options(name, options):
    assert check_game(load_game(name), options, may_know=MAY_KNOW[name], games=3).steps >= 3


class Race(State):
    """Seats take one or two counters in turn, until none is left."""

    def __init__(self, options, seats, chance):
        super().__init__(seats)
        self.options, self.chance = options, chance
        self.left = options["counters"]
        self.queue = list(range(seats))

    def to_move(self):
        return self.queue[:1] if self.left > 0 else []

    def legal(self, seat):
        return ["1", "2"]

    def view(self, seat):
        return [f"left {self.left}"]

    def apply(self, moves):
        seat = self.queue.pop(0)
        self.queue.append(seat)
        self.left -= int(moves[seat])
        self.scores[seat] += int(moves[seat])
        self.events.append(f"took {seat} {moves[seat]}")

    def forfeit(self, seats):
        self.queue = [seat for seat in self.queue if seat not in seats]
        return True


def race(state=None, **members):
    """The game of Race, with some members of its state or of itself replaced."""
    kind = type("BrokenRace", (Race,), state or {})
    usual = {"name": "race", "seats": range(3, 5), "options": {"counters": WholeNumber(30, "", least=1, most=99)}}
    return type("RaceGame", (Game,), usual | {"start": lambda self, *given: kind(*given)} | members)()


def after_each_move(change):
    def apply(self, moves):
        Race.apply(self, moves)
        change(self)

    return {"apply": apply}


def change_on_refusal(self, moves):
    self.scores[0] += 1
    State.play(self, moves)


def refuse_the_last_of_many(self, moves):
    if "40" in moves.values() and not self.events:
        raise KeyError("40")
    Race.apply(self, dict.fromkeys(moves, "2"))


def count_views(self, seat):
    self.scores[seat] += 1
    return ["left"]


TICKS = itertools.count()
BROKEN = {
    "never ends": (race(after_each_move(lambda self: setattr(self, "left", 9))), "did not end in 500 steps"),
    "two words": (race({"legal": lambda self, seat: ["take 1"]}), "one word, not 'take 1'"),
    "numbers for moves": (race({"legal": lambda self, seat: [1, 2]}), "one word, not 1"),
    "a move twice": (race({"legal": lambda self, seat: ["1", "1"]}), "lists a move twice"),
    "no move": (race({"legal": lambda self, seat: []}), "must be a list of moves"),
    "listed but refused": (race({"legal": lambda self, seat: ["1", "many"]}), "listed move .*many.* was not accepted"),
    "one rare move refused": (
        race({"legal": lambda self, seat: [str(n) for n in range(41)], "apply": refuse_the_last_of_many}),
        "listed move .*40.* was not accepted",
    ),
    "unlisted but accepted": (race({"play": Race.apply}), "`play` accepted|its code raised"),
    "sloppy about spaces": (
        race({"play": lambda self, moves: State.play(self, {seat: move.strip() for seat, move in moves.items()})}),
        "`play` accepted",
    ),
    "changed by a refusal": (race({"play": change_on_refusal}), "a refused move changed the state"),
    "shared between games": (
        race(after_each_move(lambda self: self.events.append(f"tick {next(TICKS)}"))),
        "gave another game",
    ),
    "changed by a view": (race({"view": count_views}), "gave another game"),
    "changed by drawing": (race(draw=lambda self, state, viewer: count_views(state, 0)), "showing a position changed"),
    "undeclared chance": (race(after_each_move(lambda self: self.chance.below(6))), "must set `hidden_deal"),
    "changed options": (race(after_each_move(lambda self: self.options.update(counters=1))), "changed its `options`"),
    "rewritten events": (race(after_each_move(lambda self: self.events.reverse())), "may only be appended to"),
    "a forfeited seat moves": (race({"forfeit": lambda self, seats: True}), "but the seats in the game are"),
    "a forfeit raises": (race({"forfeit": lambda self, seats: 1 / 0}), "forfeit of seat . was not accepted"),
    "two lines in one": (race({"view": lambda self, seat: ["left 1\nleft 2"]}), "must be one line of text"),
    "the referee's word": (race({"view": lambda self, seat: ["go on"]}), "belongs to the referee"),
    "no finite score": (race({"merit": lambda self, seat: float("nan")}), "finite number"),
    "too low a bound": (race(most_moves=lambda self, options, seats: 3), "`most_moves` is 3"),
    "a picture of objects": (race(picture=lambda self, state, viewer: {"at": {1}}), "`picture` must be plain JSON"),
    "a drawing that raises": (race(draw=lambda self, state, viewer: state.board), "its code raised AttributeError"),
    "a name of two words": (race(name="the race"), "`name` must be one word"),
}


def test_a_small_game_needs_no_checks_of_its_own_to_conform():
    assert check_game(race()).games == 10


@pytest.mark.parametrize("problem", BROKEN)
def test_a_broken_game_fails_with_a_message_that_names_its_problem(problem):
    game, message = BROKEN[problem]
    with pytest.raises(ConformanceError, match=message):
        check_game(game, most_steps=500)


def leaky(state=None, **members):
    """TwoOrMore, with some members of its state or of itself replaced."""
    kind = type("LeakyState", (TwoOrMoreState,), state or {})
    start = {"start": lambda self, options, seats, chance: kind(seats, 3, 30, chance)}
    return type("Leaky", (TwoOrMore,), start | members)()


def view_with_a_checksum(self, seat):
    return [*TwoOrMoreState.view(self, seat), f"check {sum(list(self.board.values())[::2])}"]


def legal_in_order_of_face(self, seat):
    legal = TwoOrMoreState.legal(self, seat)
    return sorted(legal, key=self.board.get) if self.phase == "flip" else legal


LEAKS = {
    "view": leaky({"view": view_with_a_checksum}),
    "events": leaky({"events_for": lambda self, seat, start=0: State.events_for(self, None, start)}),
    "legal": leaky({"legal": legal_in_order_of_face}),
    "draw": leaky(draw=lambda self, state, viewer: TwoOrMore.draw(self, state, None)),
    "narrate": leaky(narrate=lambda self, state, viewer, since: TwoOrMore.narrate(state, None, since)),
    "picture": leaky(picture=lambda self, state, viewer: {"faces": state.board}),
    "advise": leaky(advise=lambda self, state, seat: f"Try {max(state.board, key=state.board.get)}."),
}


@pytest.mark.parametrize("method", LEAKS)
def test_a_leak_of_a_tile_or_a_shift_is_found_wherever_it_is(method):
    with pytest.raises(ConformanceError, match=f"`{method}` tells seat . something that it may not know"):
        check_game(LEAKS[method], may_know=twoormore_public_state)


@pytest.mark.parametrize("method", ["draw", "narrate", "picture"])
def test_showing_a_person_more_than_a_bot_is_sent_is_found_with_nothing_declared(method):
    with pytest.raises(ConformanceError, match=f"`{method}` tells seat"):
        check_game(LEAKS[method])


def test_numbers_of_seats_that_the_game_refuses_are_skipped():
    started = set()

    class Pairs(TwoOrMore):
        def check(self, settings, seats):
            if seats % 2 or settings["shifts"] == 9:
                raise ValueError("bring a partner")

        def start(self, options, seats, chance):
            started.add(seats)
            return super().start(options, seats, chance)

    check_game(Pairs(), {"patience": "1"}, games=4)
    assert started == {2, 4, 6}
    with pytest.raises(ConformanceError, match="at every number of seats: bring a partner"):
        check_game(Pairs(), {"shifts": "9"})
