"""`init`, `new`, `check` and `submit`, as an author runs them."""

import json

import yaml


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_bot_dropped_into_a_new_project_plays_in_the_next_run(arena, tmp_path):
    assert "arena tournament 'my cup/tournaments/demo.yaml'" in arena("init", "my cup").stdout
    project = tmp_path / "my cup"
    demo = project / "tournaments/demo.yaml"
    assert (demo.parent / demo.read_text().split("$schema=")[1].split()[0]).is_file()
    arena("new", "remainder", project / "bots/mine.py")
    arena("tournament", demo, "--workers", "1")
    standings = json.loads((project / "reports/demo/leaderboard.json").read_text())["standings"]
    assert [standing["bot"] for standing in standings[:2]] == ["lookahead", "greedy"]
    assert {standing["bot"] for standing in standings[2:]} == {"mine", "random_moves"}
    assert not any(standing["forfeits"] for standing in standings)


def test_init_and_new_overwrite_nothing(arena, tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/greedy.py").write_text("mine")
    assert "Kept  bots/greedy.py" in arena("init").stdout
    assert "already there" in arena("new", "modulo", "bots/greedy.py", code=2).stderr
    assert (tmp_path / "bots/greedy.py").read_text() == "mine"
    assert (tmp_path / "reports").is_dir()


def test_a_wrong_place_or_language_is_refused(arena, tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write" in arena("init", "file", code=2).stderr
    assert ".java" in arena("new", "modulo", "sub/bot.kt", code=2).stderr
    assert not (tmp_path / "sub").exists()


def test_check_takes_a_tournament_files_settings_under_its_flags(arena, tmp_path):
    (tmp_path / "cup.yaml").write_text("game: twoormore\nplayers: 3\nbots: [gone.py]\nlimits: {memory: 200}")
    done = arena("check", "cup.yaml", "builtin:random", "--option", "patience=1", "--move-time", "3s")
    assert all(words in done.stdout for words in ("Passed", "of 3 s", "of 200 MB"))
    assert "2 to 6 players, not 7" in arena("check", "cup.yaml", "builtin:random", "--players", "7", code=2).stderr


def test_submit_enters_a_sound_bot_and_a_failed_check_changes_nothing(arena, tmp_path):
    cup = tmp_path / "cup.yaml"
    cup.write_text("game: modulo  # the game\nbots:\n  - builtin:greedy\n")
    arena("new", "modulo", "mine.py")
    done = arena("submit", "mine.py", "cup.yaml", "--name", "no")
    assert "entries/no.py" in done.stdout
    assert "arena tournament cup.yaml" in done.stdout
    assert yaml.safe_load(cup.read_text())["bots"] == ["builtin:greedy", "entries/no.py"]
    assert (tmp_path / "entries/no.py").read_text() == (tmp_path / "mine.py").read_text()

    (tmp_path / "no.py").write_text((tmp_path / "mine.py").read_text().replace("random.choice(legal)", "'1,1,1'"))
    before = files(tmp_path)
    assert "illegal" in arena("submit", "no.py", "cup.yaml", "--replace", code=1).stdout
    assert files(tmp_path) == before
