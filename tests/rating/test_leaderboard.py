import threading
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import SettingError
from arena.rating.leaderboard import rate
from arena.rating.tally import MAX_BOTS, Tally
from tests.rating.results import board, game, standings


@st.composite
def results(draw):
    bots = draw(st.permutations("abcde"))[: draw(st.integers(2, 4))]

    def by_seat(values):
        return draw(st.tuples(*[values] * len(bots)))

    places = by_seat(st.integers(0, 3))
    return game(
        bots,
        [1 + sum(other < place for other in places) for place in places],
        round=draw(st.integers(1, 2)),
        scores=by_seat(st.floats(-1e6, 1e6)),
        forfeits=tuple("crash" if place == 3 else None for place in places),
        start_hash=draw(st.integers(-1, 0)),
        moves_hash=draw(st.sampled_from([None, 0, -5])),
    )


@pytest.mark.parametrize("method", ["batch", "online"])
@settings(max_examples=30)
@given(st.lists(results(), max_size=12), st.randoms())
def test_the_order_of_games_and_bots_changes_not_one_bit(method, games, rng):
    games *= 2
    shuffled = rng.sample(games, len(games))
    assert repr(board(games, method, bots="abcde")) == repr(board(shuffled, method, bots="edcba"))


def test_a_win_is_first_place_alone_and_a_draw_is_first_place_shared():
    rated = board([game("abc", (1, 2, 2)), game("cab", (1, 1, 3))])
    assert {each.bot: (each.games, each.wins, each.draws, each.losses) for each in rated.standings} == {
        "a": (2, 1, 1, 0),
        "b": (2, 0, 0, 2),
        "c": (2, 0, 1, 1),
    }
    assert rated.by_seat == ((1, 1, 0), (0, 1, 1), (0, 0, 2))
    assert rated.standings[0].by_seat == ((1, 0, 0), (0, 1, 0), (0, 0, 0))
    assert rated.head_to_head["b"] == {"a": (0, 0, 2), "c": (0, 1, 1)}


def test_the_margin_is_over_the_best_other_in_games_with_no_forfeit():
    rated = standings(
        [
            game("abc", scores=(10, 7, 1)),
            game("ba", scores=(2.5, 2.5)),
            game("ad", scores=(0, 90), forfeits=(None, "timeout")),
        ]
    )
    assert {bot: each.margin for bot, each in rated.items()} == {"a": 1.5, "b": -1.5, "c": -9, "d": None}
    assert (rated["d"].forfeits, rated["d"].losses, rated["d"].forfeit_reasons) == (1, 1, {"timeout": 1})


@pytest.mark.parametrize("method", ["batch", "online"])
def test_a_game_that_every_seat_forfeited_is_a_loss_for_each_and_moves_no_rating(method):
    before = standings([game("ab")], method)
    rated = board([game("ab"), game("ab", (1, 1), forfeits=("crash", "timeout"))], method)
    assert [(each.mu, each.sigma) for each in rated.standings] == [(each.mu, each.sigma) for each in before.values()]
    assert [(each.wins, each.draws, each.losses) for each in rated.standings] == [(1, 0, 1), (0, 0, 2)]
    assert rated.head_to_head["a"]["b"] == (1, 0, 1)
    assert rated.forfeits == {"crash": 1, "timeout": 1}


@pytest.mark.parametrize("method", ["batch", "online"])
def test_bots_with_no_games_are_listed_at_the_starting_rating(method):
    assert board([], method).standings == ()
    rated = board([], method, bots="ba")
    assert [(each.rank, each.bot, each.mu, each.games) for each in rated.standings] == [
        (1, "a", 25, 0),
        (1, "b", 25, 0),
    ]
    assert rated.findings == ()


def test_places_from_a_bracket_come_before_the_ratings():
    rated = board([game("ab"), game("bc"), game("cd")], places={"d": 1, "c": 2, "b": 3, "a": 3}, bots="e")
    assert [(each.rank, each.bot) for each in rated.standings] == [(1, "d"), (2, "c"), (3, "a"), (3, "b"), (5, "e")]
    assert rated.order == "the bracket"
    assert not any("first" in finding.lower() for finding in rated.findings)


def test_a_bot_that_won_70_of_100_is_first_even_if_it_lost_the_last_30():
    first, second = board([game("ab", seated=False)] * 70 + [game("ba", seated=False)] * 30).standings
    assert first.bot == "a"
    assert first.better_than_next > 0.999
    assert second.high < first.low
    assert second.better_than_next is None


def test_games_that_repeat_move_for_move_are_rated_once_and_all_counted():
    once = [game("ab", moves_hash=1), game("ba", moves_hash=2), game("ab", moves_hash=3, start_hash=1)]
    rated = board(once * 50)
    assert [(each.mu, each.low) for each in rated.standings] == [(each.mu, each.low) for each in board(once).standings]
    assert (rated.games, rated.repeats, rated.standings[0].wins) == (150, 147, 100)


@pytest.mark.parametrize(
    "games",
    [
        pytest.param([game("ab", moves_hash=1)] * 9 + [game("ab", moves_hash=2)], id="one game differs"),
        pytest.param([game("ab", moves_hash=1)] * 9 + [game("ab", (2, 1), moves_hash=1)], id="one result differs"),
        pytest.param([game("ab", moves_hash=1, forfeits=(None, "crash"))] * 10, id="forfeits"),
        pytest.param([game("ab")] * 10, id="no moves"),
        pytest.param([game("ab", moves_hash=1, start_hash=start) for start in range(10)], id="other starts"),
    ],
)
def test_other_games_that_look_alike_are_not_repeats(games):
    assert board(games).repeats == 0


def test_a_live_tally_stops_taking_games_for_repeats_once_one_differs():
    tally = Tally([game("ab", moves_hash=1)] * 5)
    assert rate(tally).repeats == 4
    tally.add(game("ab", moves_hash=2))
    assert rate(tally).repeats == 0


def test_one_thread_may_add_while_another_rates():
    tally = Tally()
    adder = threading.Thread(target=lambda: [tally.add(game((str(n % 50), "x"))) for n in range(30_000)])
    adder.start()
    while adder.is_alive():
        rated = rate(tally)
        assert sum(each.games for each in rated.standings) == 2 * rated.games
    assert rate(tally).games == len(tally) == 30_000


def test_a_game_of_six_seats_is_kept_in_under_110_bytes():
    tracemalloc.start()
    tally = Tally(
        game([str((n + 7 * seat) % 50) for seat in range(6)], start_hash=n, moves_hash=n) for n in range(10_000)
    )
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept / len(tally) < 110


def test_too_many_bots_are_refused():
    with pytest.raises(SettingError, match="more than 2,000 bots"):
        Tally(game((str(number), "x")) for number in range(MAX_BOTS))
