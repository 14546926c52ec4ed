from functools import partial

import pytest

from arena.authoring.tuning.parameters import Parameter
from arena.authoring.tuning.spsa import Spsa
from arena.authoring.tuning.tune import SearchPlan
from benchmarks.tune import NEAR, PARAMETERS, simulate, strength


def test_four_parameters_regain_most_of_a_known_loss():
    elo, called_a_gain = simulate(PARAMETERS, partial(strength, NEAR, (1, 1, 1, 1)), seed=1)
    assert elo > -10
    assert called_a_gain


@pytest.mark.parametrize(("start", "high", "best"), [(0, 1, 1), (1, 1, 0), (0, 3, 2), (0, 100, 100)])
def test_a_whole_parameter_finds_its_best_value_even_in_a_short_range_or_at_its_end(start, high, best):
    spsa = Spsa([Parameter("x", start, 0, high)], 300, seed=1)
    for step in range(300):
        (plus,), (minus,), _ = spsa.planned[step]
        assert {plus, minus} <= set(range(high + 1))
        spsa.update((abs(plus - best) < abs(minus - best)) - (abs(plus - best) > abs(minus - best)))
    assert spsa.best == (best,)
    assert not spsa.planned


@pytest.mark.parametrize("games", [20, 21, 23, 101, 4000, 2_000_000])
@pytest.mark.parametrize("opponents", [0, 2])
def test_the_search_and_the_comparison_keep_within_the_budget(games, opponents):
    steps, size, rule = SearchPlan.of(games, opponents)
    assert games - 1 <= steps * size + rule.max_games <= games
    assert rule.max_games >= games / 5
