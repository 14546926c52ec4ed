import os
from importlib.util import find_spec

import pytest

if not find_spec("chess") and not os.environ.get("CI"):
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="session")
def installed(need):
    """`installed("stockfish")` is the path of one of Debian's engines."""
    return lambda name: need(os.path.exists(path := f"/usr/games/{name}") and path, name)
