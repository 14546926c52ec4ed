"""Seats are called by their players' names."""

from arena.games.seat_names import with_named_labels, with_names


def test_a_name_is_put_in_as_it_is_and_an_unknown_seat_stays():
    assert with_names("Seat 0 beats seat 1, not seat 2.", ["seat 1", r"\1"]) == r"seat 1 beats \1, not seat 2."


def test_a_drawing_keeps_its_columns():
    drawing = ["Seat 0: 5", "Seat 1: 7", "| seat 0 |"]
    assert with_named_labels(drawing, ["al", "greedy"]) == ["al:     5", "greedy: 7", "| seat 0 |"]
