"""Bots are sent the very lines that any release sent them."""

import pytest

from tests.compatibility import observing
from tests.compatibility.fixtures import each, read, unpack


@pytest.mark.parametrize("match", each("lines/*.json"))
def test_each_seat_reads_the_same_bytes(match, tmp_path, warm):
    assert observing.heard(unpack(match, tmp_path, warm), match.stem) == read(match)
