"""A command's BOT as a name in its tournament file."""

import shutil
from pathlib import Path

import pytest

from arena.config.overrides import config_for, entries_for
from arena.errors import SettingError
from arena.terminal.play import seat_players
from tests.repositories import commit

CUP = """game: remainder
bots:
  - {name: deep, path: mine.py, args: [--fast], params: {depth: 9}, limits: {move: 3s}}
  - {name: legacy, command: ruby old.rb}
  - {name: broken, path: mine.py, params: [1]}
  - {name: nosy, path: mine.py, read: .}
  - {name: twin, path: mine.py}
  - {name: twin, path: old.rb}
  - gone.py
  - engine/
"""


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("engine").mkdir()
    for name, text in {"cup.yaml": CUP, "mine.py": "", "old.rb": "", "engine/main.py": ""}.items():
        Path(name).write_text(text)

    def entries(*words):
        return entries_for(config_for("cup.yaml"), words, entries.warnings.append)

    entries.warnings = []
    return entries


def test_a_name_brings_its_settings_whatever_is_wrong_with_other_bots(find):
    deep, again, legacy, plain, _ = find("deep", "bot:deep", "legacy", "mine.py", "engine")
    assert (deep.args, deep.params, dict(deep.grants.limits)) == (("--fast",), (("depth", "9"),), {"move": 3})
    assert (again.name, again.params, legacy.command, plain.params) == ("deep-2", deep.params, ("ruby", "old.rb"), ())
    assert find.warnings == []
    assert seat_players(config_for("cup.yaml"), ["human", "deep"]) == [None, deep]


def test_a_path_comes_before_a_name_with_a_warning(find, tmp_path):
    Path("deep").mkdir()
    assert [entry.path for entry in find("deep", "bot:deep")] == [tmp_path / "deep", tmp_path / "mine.py"]
    [warning] = find.warnings
    assert warning.endswith("write bot:deep")


@pytest.mark.parametrize(
    ("word", "error"),
    [
        ("broken", "cup.yaml:5: params must be"),
        ("nosy", "exposes the tournament file"),
        ("twin", "two bots are named"),
        ("gone", r'(?s)has mistakes.*"gone.py" does not exist'),
        ("bot:depe", 'did you mean "deep"'),
        ("legacy@v1", "has only a `command`"),
    ],
)
def test_a_name_with_a_mistake_never_plays(find, word, error):
    with pytest.raises(SettingError, match=error):
        find(word)


def test_a_name_at_a_revision_keeps_its_settings(find, need, tmp_path):
    need(shutil.which("git"), "git")
    commit(tmp_path, {}, "v1")
    now, then = find("deep", "deep@v1")
    assert (then.name, then.params, then.revision.name, now.revision) == ("deep@v1", now.params, "mine.py", None)
