import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.decoding import decode, is_code_page, text_stream

SAVED_AS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("codec", [*SAVED_AS, "cp1252"])
def test_every_encoding_gives_the_same_text(codec):
    text = "name: “Zoë’s cup” €5\r\n" * 400
    data = text.encode(codec)
    assert decode(data) == text
    assert text_stream(io.BytesIO(data)).read() == text.replace("\r\n", "\n")
    assert is_code_page(data) == (codec == "cp1252")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=10), st.sampled_from(SAVED_AS))
def test_any_name_survives_any_unicode_encoding(name, codec):
    text = f'{{"players": [{{"rank": 1, "bot": "{name}"}}]}}\n'
    assert decode(text.encode(codec)) == text


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"x" * 4095]), st.binary())
def test_the_stream_agrees_with_the_whole_and_neither_fails(start, rest):
    whole = decode(start + rest).replace("\r\n", "\n").replace("\r", "\n")
    assert text_stream(io.BytesIO(start + rest)).read() == whole


def test_a_stream_is_read_only_as_far_as_needed():
    source = io.BytesIO(b"line\n" * 1_000_000)
    assert text_stream(source).readline() == "line\n"
    assert source.tell() < 100_000
