"""Fixtures for tests that play real bots. tests/conftest.py loads them."""

import os

import pytest

from arena.hosting import launcher
from arena.hosting.guards import find_guards
from arena.hosting.workspace import Workspace
from tests.hosting.hosted import HostedGames, processes_in


@pytest.fixture
def root():
    with Workspace() as workspace:
        yield workspace.root
    assert not workspace.root.exists()


@pytest.fixture
def hosted(root, need):
    """Makes Tables, and checks afterwards that they left no process, scratch file or open file behind."""
    need(find_guards("auto").complete, "the full sandbox (Landlock and libseccomp)")
    tables, open_files = [], len(os.listdir("/proc/self/fd"))

    def make(**settings):
        tables.append(HostedGames(root, **settings))
        return tables[-1]

    yield make
    for made in tables:
        made.host.close()
    assert processes_in(root) == []
    assert list((root / "scratch").iterdir()) == []
    assert len(os.listdir("/proc/self/fd")) <= open_files


@pytest.fixture
def no_compiler(monkeypatch):
    """Fork servers are pure Python, as on a machine that cannot build a native one."""
    monkeypatch.setattr(launcher, "start_native_server", lambda *_: None)


@pytest.fixture(params=["new", "reused", "executed"])
def start(request):
    """The settings for each way to start a bot. One that is reused also comes from a fork server in pure Python."""
    if request.param == "new":
        return {}
    if request.param == "reused":
        request.getfixturevalue("no_compiler")
        return {"reuse": True}
    return {"python": "-SE"}


@pytest.fixture(params=[False, True], ids=["new", "reused"])
def reuse(request):
    return request.param
