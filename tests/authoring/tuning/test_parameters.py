import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.authoring.tuning.parameters import Parameter, check_parameters, parse_parameter, with_values
from arena.errors import SettingError


@pytest.mark.parametrize(
    ("text", "read", "whole"),
    [
        ("depth=3:1..8", ("depth", 3, 1, 8), True),
        (" Skill Level = -3 : -10 .. +8 ", ("Skill Level", -3, -10, 8), True),
        ("risk=0:0..1.0", ("risk", 0, 0, 1), False),
        ("a=b=.5:1e-3..2", ("a=b", 0.5, 0.001, 2), False),
    ],
)
def test_a_parameter_is_whole_unless_a_number_is_written_as_real(text, read, whole):
    parameter = parse_parameter(text)
    assert (parameter, parameter.whole) == (Parameter(*read), whole)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        *(
            (text, "NAME=START:LOW..HIGH")
            for text in ("x", "=1:0..2", "x=0..2", "x=1:0...5", "x=nan:0..1", "x=1,5:0..2")
        ),
        ("x=1:2..0", "LOW must be below"),
        ("x=1:1..1", "LOW must be below"),
        ("x=3:0..2", "START must be"),
        ("x=0:0..1e99", "10\\^15"),
        ("x=0:0..1e-99", "too narrow"),
        ("x\ny=1:0..2", "one line"),
    ],
)
def test_a_wrong_parameter_is_refused(text, problem):
    with pytest.raises(SettingError, match=problem):
        parse_parameter(text)


def test_a_name_may_be_tuned_only_once():
    with pytest.raises(SettingError, match="twice"):
        check_parameters([Parameter("x", 1, 0, 2), Parameter("x", 1, 0, 3)])


@given(st.integers(-(10**9), 10**9), st.integers(1, 10**9), st.sampled_from([1, 1e-9, 0.37]), st.floats(-1, 2))
def test_every_value_is_in_its_range_and_reaches_the_bot_as_plain_digits(low, width, scale, share):
    parameter = Parameter("x", low * scale, low * scale, (low + width) * scale)
    value = parameter.value(share)
    assert parameter.low <= value <= parameter.high
    assert type(scale)(parameter.text(value)) == value
    assert "e" not in parameter.text(value).lower()


def test_tuned_values_replace_the_bots_own_and_leave_the_others():
    params = with_values((("x", "9"), ("style", "bold")), [Parameter("x", 1, 0, 2)], [2])
    assert params == (("x", "2"), ("style", "bold"))
