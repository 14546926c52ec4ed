import json
from collections import Counter
from importlib.util import find_spec
from random import Random

import pytest

from arena.errors import SettingError
from arena.games import Chance
from arena.games.conformance import check_game
from arena.games.registry import load_game
from arena.games.settings import default_settings, draw_options, parse_option
from arena.store.reader import open_results
from tests.games.adapters.plugin.guide import write_cup
from tests.games.playing import random_step
from tests.reports.cups import data_of, page_of

RANDOM = "builtin:random"
NAMED = {
    "tic_tac_toe": {},
    "connect_four": {"rows": "5"},
    "kuhn_poker": {},
    "goofspiel": {"num_cards": "4", "imp_info": "true"},
    "liars_dice": {"numdice": "2"},
    "backgammon": {"max_player_turns": "8"},
}


@pytest.fixture(autouse=True)
def extra(need):
    need(find_spec("pyspiel"), "the openspiel extra")


def start(title, seats=2, seed=0, round=1, **typed):
    game = load_game(f"openspiel:{title}")
    settings = default_settings(game) | dict(parse_option(game, *option) for option in typed.items())
    return game.start(draw_options(game, settings, round, Chance(round)), seats, Chance(seed))


def transcript(state):
    random, lines = Random(0), []
    while state.to_move():
        lines += state.view(state.to_move()[0])
        random_step(state, random)
    return lines, state.events_for(None), state.scores


@pytest.mark.parametrize("title", NAMED)
def test_each_named_game_plays_a_tournament_and_replays(arena, tmp_path, title):
    write_cup(tmp_path, f"openspiel:{title}", options={} if title == "backgammon" else NAMED[title])
    arena("tournament", "cup.yaml")
    with open_results(tmp_path / "out") as results:
        games = list(results.results())
    assert [(game.forfeits, sum(game.scores)) for game in games] == [(None, 0), (None, 0)]
    assert len(data_of(page_of(tmp_path / "out"))["replays"]) == 2


@pytest.mark.parametrize("title", NAMED)
def test_each_named_game_conforms_and_adds_nothing_to_what_openspiel_shows_a_seat(title, monkeypatch):
    from benchmarks.openspiel import may_know

    monkeypatch.setattr("arena.games.adapters.openspiel.game.try_in_subprocess", lambda *_: None)
    checked = check_game(load_game(f"openspiel:{title}"), NAMED[title], may_know=may_know, games=2)
    assert checked.lookalikes > 0 or title in ("tic_tac_toe", "connect_four", "backgammon")


def test_parameters_are_options_of_their_own_kinds():
    assert start("connect_four", columns="5").legal(0) == ["x0", "x1", "x2", "x3", "x4"]
    assert start("nim", pile_sizes="1;2").legal(0) == ["pile:1,take:1;", "pile:2,take:1;", "pile:2,take:2;"]
    assert start("goofspiel", imp_info="Yes").hidden
    assert start("pathfinding", grid=r"A..b\nB..a").view(0)[:2] == ["observation ...1", "observation ...0"]
    game = load_game("openspiel:go")
    assert parse_option(game, "komi", "6.5") == ("komi", 6.5)
    for title, key, typed, message in [
        ("go", "komi", "nan", "not a number"),
        ("go", "board_size", "big", "not a whole number"),
        ("goofspiel", "imp_info", "perhaps", "true or false"),
        ("nim", "pile_sizes", "1;" * 5001, "over 10,000 characters"),
        ("kuhn_poker", "players", "3", "no option"),
        ("tarok", "rng_seed", "3", "no option"),
        ("bargaining", "instances_file", "offers.txt", "no option"),
    ]:
        with pytest.raises(ValueError, match=message):
            parse_option(load_game(f"openspiel:{title}"), key, typed)


def test_a_move_is_openspiels_name_for_it_in_one_word():
    assert start("tic_tac_toe").legal(0)[4] == "x(1,1)"
    assert start("goofspiel", num_cards="2").legal(1) == ["Bid:1", "Bid:2"]
    state = start("backgammon")
    [seat] = state.to_move()
    names = [state.spiel.action_to_string(seat, action) for action in state.spiel.legal_actions()]
    assert all(" " in name for name in names)
    assert state.legal(seat) == [name.replace(" - ", "-").replace(" ", "_") for name in names]
    assert state.view(seat)[-1].split()[1:] == list(map(str, state.spiel.legal_actions()))


def test_a_bot_is_sent_its_own_observation_and_nothing_else(arena):
    import pyspiel

    done = arena("match", "openspiel:kuhn_poker", RANDOM, RANDOM, RANDOM, "--seed", 4, "--trace")
    events = [line.split() for line in done.stdout.splitlines()]
    cards = [int(line.split()[3][0]) for line in done.stderr.splitlines() if " > information " in line][:3]
    spiel, expected = pyspiel.load_game("kuhn_poker(players=3)").new_initial_state(), []
    for card in cards:
        spiel.apply_action(card)
    for _, seat, _, move in (words for words in events if words[2:3] == ["plays"]):
        action = ["Pass.", "Bet."].index(move)
        expected += [
            f"{seat} > observation {spiel.observation_string(int(seat))}",
            f"{seat} > information {spiel.information_state_string(int(seat))}",
        ]
        spiel.apply_action(action)
    assert spiel.is_terminal()
    sent = [line for line in done.stderr.splitlines() if line[1:4] == " > "]
    assert [line for line in sent if line.split()[2] in ("observation", "information")] == expected
    assert not [line for line in sent if line.split()[2] == "chance"]
    assert {(line[0], line.split()[3]) for line in sent if line.split()[2] == "played"} == {(s, s) for s in "012"}


@pytest.mark.parametrize(("title", "seats"), [("backgammon", 2), ("liars_dice", 2), ("negotiation", 2), ("tarok", 3)])
def test_chance_comes_from_the_seed_even_where_openspiel_samples_its_own(title, seats):
    first, other, again = (transcript(start(title, seats, seed)) for seed in (1, 3, 1))
    assert first == again != other


def test_chance_has_openspiels_odds():
    ends = Counter(ends_after_two_offers(seed) for seed in range(300))
    assert 10 <= ends[True] <= 50, "a tenth of 300, where even odds would give 150"


def ends_after_two_offers(seed):
    state = start("bargaining", seed=seed, prob_end="0.1", max_num_instances="5")
    for seat in (0, 1):
        state.play({seat: state.legal(seat)[0]})
    return not state.to_move()


def test_a_shuffled_chess_start_is_drawn_once_a_round():
    first, second, again = (start("chess", round=round, chess960="true").view(0) for round in (1, 2, 1))
    assert first == again != second


def test_the_others_play_on_after_a_forfeit(arena, tmp_path):
    (tmp_path / "cheat.py").write_text(
        "import sys\nfor line in sys.stdin:\n"
        "    print({'start': 'ready', 'go': 'move Bid:99'}.get(line.split()[0], 'hm'))\n"
    )
    words = ["openspiel:goofspiel", RANDOM, "cheat.py", RANDOM, "--option", "num_cards=5", "--format", "json"]
    record = json.loads(arena("match", *words).stdout)
    assert [bool(player["forfeit"]) for player in record["players"]] == [False, True, False]
    assert record["players"][1]["rank"] == 3
    assert [move["seat"] for move in record["moves"]] == [0, 2] * 4


def test_a_person_plays_by_openspiels_names(arena):
    moves = "X(0,0)\no(1,0)\nx(9,9)\nx(0,1)\no(1,1)\nx(0,2)\n"
    said = arena("play", "openspiel:tic_tac_toe", "human", "human", input=moves).stdout
    assert '"x(9,9)" is not a legal move.' in said
    assert "  xxx\n  oo.\n" in said
    assert said.endswith("human wins.\n")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("openspiel:conect_four", 'did you mean "connect_four"'),
        ("openspiel", "write openspiel:NAME; its games are .*tic_tac_toe"),
        ("openspiel:go(komi=5)", "under `options`"),
        ("openspiel:catch", "for one player"),
        ("openspiel:mfg_garnet", "mean-field"),
        ("openspiel:misere", "wraps another game"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(spec, message):
    with pytest.raises(SettingError, match=message):
        load_game(spec)


@pytest.mark.parametrize(
    ("title", "option", "reason"),
    [("goofspiel", "points_order=sideways", "sideways"), ("connect_four", "rows=0", "crashes")],
)
def test_options_that_openspiel_rejects_or_crashes_on_are_a_wrong_setting(arena, title, option, reason):
    errors = arena("match", f"openspiel:{title}", RANDOM, RANDOM, "--option", option, code=2).stderr
    assert f"OpenSpiel cannot play {title}" in errors
    assert reason in errors
    assert "Traceback" not in errors
