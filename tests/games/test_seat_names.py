"""Seats are called by their players' names."""

from arena.games.seat_names import has_labels, with_named_labels, with_names


def test_a_name_is_put_in_as_it_is_and_an_unknown_seat_stays():
    assert with_names("Seat 0 beats seat 1, not seat 2.", ["seat 1", r"\1"]) == r"seat 1 beats \1, not seat 2."


def test_a_drawing_keeps_its_columns():
    drawing = ["Seat 0: 5", "Seat 1: 7", "| seat 0 |"]
    assert with_named_labels(drawing, ["al", "greedy"]) == ["al:     5", "greedy: 7", "| seat 0 |"]


def test_a_reader_needs_seat_numbers_unless_a_drawing_has_them_only_in_labels():
    drawings = [["Seat 0: 5", "Seat 1: 7"], ["Seat 0: 5", "seat 1 is ahead"], ["0 1 0"]]
    assert list(map(has_labels, drawings)) == [True, False, False]
