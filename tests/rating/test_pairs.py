from arena.rating.pairs import PairCount
from tests.rating.results import game


def pair(start_hash=0, moves_hash=1, **more):
    return [
        game("no", start_hash=start_hash, moves_hash=moves_hash, **more),
        game("on", start_hash=start_hash, moves_hash=99),
    ]


def test_a_deterministic_pair_counts_once_for_each_start():
    count = PairCount()
    for round_ in range(30):
        count.add(pair(start_hash=round_ % 3), 4)
    assert (count.counts, count.repeats, count.exhausted) == ([0, 0, 0, 0, 3], 27, False)
    for round_ in range(30):
        count.add(pair(start_hash=round_ % 3), 4)
    assert count.exhausted


def test_pairs_that_were_alike_count_once_another_from_their_start_differs():
    count = PairCount()
    for line, half_points in [(1, 4), (1, 4), (1, 4), (2, 0), (1, 4)]:
        count.add(pair(moves_hash=line), half_points)
    assert (count.counts, count.repeats) == ([1, 0, 0, 0, 4], 0)


def test_pairs_with_a_forfeit_always_count():
    count = PairCount()
    for _ in range(5):
        count.add(pair(forfeits=(None, "crash")), 4)
    assert count.counts[4] == 5
