import pytest

from tests.compatibility.driving import WarmServer


@pytest.fixture(scope="module")
def warm():
    with WarmServer() as server:
        yield server
