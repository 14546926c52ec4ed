from random import Random

from arena.games.builtin.remainder.solver.kept_table import KeptTable
from arena.games.builtin.remainder.solver.position import RemainderPosition
from tests.games.builtin.remainder.solver import brute_force


def test_a_kept_table_is_right_in_whatever_order_the_targets_come():
    kept, divisors, random = KeptTable(), (2, 3, 5, 7, 9, 11), Random(1)
    for target in random.choices(range(11, 45), k=80):
        position = RemainderPosition(target, divisors)
        table, _ = kept.within(position, 1_000)
        while not position.over:
            assert table.value(position) == brute_force.value(*position)
            position = position.after(random.choice(position.divisors))


def test_a_table_is_paid_for_once_and_not_made_beyond_the_budget():
    kept, start = KeptTable(), RemainderPosition(60, tuple(range(2, 15)))
    assert kept.within(start, 10) == (None, 0)
    table, cost = kept.within(start, 10_000)
    assert 10 < cost < 10_000
    assert kept.within(start, 0) == (table, 0)
