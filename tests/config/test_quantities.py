from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.config.quantities import MAX_SEED, parse_duration, parse_seed, parse_size, parse_whole

MB = 2**20


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("250ms", 0.25),
        ("0.5s", 0.5),
        ("2 min", 120),
        ("3", 3),
        (".1", 0.1),
        ("0,5 S", 0.5),
        ("1,000 ms", 1),
        ("1h", 3600),
    ],
)
def test_durations_are_read_in_seconds(typed, seconds):
    assert parse_duration(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("512MB", 512 * MB),
        ("512 MiB", 512 * MB),
        ("1g", 1024 * MB),
        ("64", 64 * MB),
        ("0.5 GB", 512 * MB),
        ("4k", 4096),
    ],
)
def test_sizes_are_read_in_bytes(typed, count):
    assert parse_size(typed, 1, 2**40) == count


@pytest.mark.parametrize("typed", ["1000", " 01000", "+1000", "1,000", "1 000", "1_000", "1e3", "1000.0", "0x3E8"])
def test_a_whole_number_may_be_spelt_in_many_ways(typed):
    assert parse_whole(typed, 1, 1000) == 1000


@pytest.mark.parametrize(
    "typed", ["", "0", "1001", "2.5", "1:30", "nan", ".inf", "1e99", "9" * 9000, "10 games", "1,2"]
)
def test_what_is_no_whole_number_in_range_is_refused(typed):
    with pytest.raises(ValueError, match="must be a whole number from 1 to 1,000"):
        parse_whole(typed, 1, 1000)


@pytest.mark.parametrize("typed", ["0", "-1s", "0.1ms", "25h", "1:30", "inf", "1 mb", "1s 500ms"])
def test_what_is_no_duration_in_range_is_refused(typed):
    with pytest.raises(ValueError, match="must be"):
        parse_duration(typed)


@given(st.integers(0, MAX_SEED))
def test_a_seed_keeps_every_digit(seed):
    assert parse_seed(str(seed)) == parse_seed(hex(seed)) == seed


@given(st.integers(1, 3_600_000))
def test_equal_durations_are_equal_however_typed(ms):
    assert parse_duration(f"{ms}ms") == parse_duration(f"{ms / 1000} s")


@given(st.text("0123456789.,_ '+-exmsgb", max_size=12))
def test_a_quantity_is_in_range_or_refused(typed):
    with suppress(ValueError):
        assert 0.001 <= parse_duration(typed) <= 86_400
    with suppress(ValueError):
        assert 1 <= parse_size(typed, 1, MB) <= MB
