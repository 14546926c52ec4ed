from arena.games import Chance
from arena.games.conformance import check_game


def test_it_conforms_and_tells_a_slip_only_to_its_player(example):
    def may_know(state, seat):
        return state.played, [moves[seat] for moves in state.meant]

    game = example("dilemma")["Dilemma"]()
    assert check_game(game, {"turns": "5", "noise": "40"}, may_know=may_know).lookalikes


def test_the_payoffs_are_the_usual_ones(example):
    state = example("dilemma")["Match"](3, 0, Chance(0))
    for first, second, scores in (("cooperate", "cooperate", [3, 3]), ("defect", "cooperate", [8, 3])):
        state.play({0: first, 1: second})
        assert state.scores == scores
    state.play({0: "defect", 1: "defect"})
    assert (state.scores, state.to_move()) == ([9, 4], [])


def test_noise_turns_about_its_share_of_moves(example):
    state = example("dilemma")["Match"](1000, 20, Chance(0))
    while state.to_move():
        state.play({0: "cooperate", 1: "cooperate"})
    assert 150 < state.events_for(0).count("slipped 0") == state.events_for(1).count("played 0 defect") < 250


def test_its_tournament_is_ranked_by_score(tournament):
    printed, _ = tournament("dilemma", {"turns": 5})
    assert "The order is by mean score" in printed
