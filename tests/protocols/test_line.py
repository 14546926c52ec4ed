"""How the referee reads a bot's lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.hosting.output import KEPT_BYTES, BotOutput
from arena.protocols.interface import Answer
from arena.protocols.line import MAX_COMMENT, LineProtocol

gaps = st.text(" \t", max_size=3)
words = st.text(st.characters(categories=["L", "N", "P"]), min_size=1, max_size=8)
pieces = st.sampled_from([b"move", b"MOVE", b"ready", b" ", b"\n", b"\r\n", b"17", b"\xef\xbb\xbf", b"\xff", b"\x1b"])


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        (b"ready", Answer(None)),
        (b"\xef\xbb\xbf Ready\t\r", Answer(None)),
        (b"MOVE 17", Answer("17")),
        (b"move\t2,5,9  high  risk \r", Answer("2,5,9", "high  risk")),
        (b"move", Answer("")),
        (b"move \r", Answer("")),
        (b"move 1 " + b"x" * 5000, Answer("1", "x" * MAX_COMMENT)),
        (b"moves left: 4", None),
        (b"already moved", None),
        (b"ready or not", None),
        (b"move: 17", None),
        (b"17", None),
        (b"", None),
    ],
)
def test_a_line_is_an_answer_or_debug_output(line, answer):
    assert LineProtocol().read(line) == answer


@given(
    st.sampled_from(["", "\ufeff"]), gaps, st.sampled_from(["move", "Move", "MOVE"]), gaps, words, gaps, st.booleans()
)
def test_no_spelling_of_a_move_changes_its_word(mark, before, keyword, between, word, after, crlf):
    line = f"{mark}{before}{keyword} {between}{word}{after}" + "\r" * crlf
    assert LineProtocol().read(line.encode()) == Answer(word)


@given(st.lists(st.lists(pieces | st.binary(max_size=4), max_size=6).map(b"".join), max_size=12))
def test_how_the_bytes_are_cut_up_changes_nothing(chunks):
    whole, cut = BotOutput(LineProtocol()), BotOutput(LineProtocol())
    whole.add_stdout(b"".join(chunks))
    for chunk in chunks:
        cut.add_stdout(chunk)
    for output in (whole, cut):
        output.end_stdout()
    assert (cut.answers, cut.debug_output(), cut.written_by_answer) == (
        whole.answers,
        whole.debug_output(),
        whole.written_by_answer,
    )
    assert "\x1b" not in cut.debug_output()


def test_long_debug_output_keeps_its_start_and_its_end():
    output = BotOutput()
    for data in (b"first", b"x" * 10 * KEPT_BYTES, b"last"):
        output.add_stderr(data)
    assert output.debug_output() == f"first{'x' * (KEPT_BYTES - 5)}\n[16 KB left out]\n{'x' * (KEPT_BYTES - 4)}last"
