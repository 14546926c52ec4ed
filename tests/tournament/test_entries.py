"""Nobody goes missing from a tournament, and a newly recognised entry stops none."""

import shutil

import pytest

from tests.entries.projects import LUA, PY, PY_PAIR, C, bot, inside, tarred, write, zipped
from tests.tournament.cups import Cup

PLAIN = {"entries/a.py": bot(PY), "entries/b.py": bot(PY)}


def excluded(cup):
    return {one.bot: one.reason for one in cup.metadata.excluded}


def test_every_match_that_cannot_play_is_in_every_report_with_its_reason(arena, tmp_path):
    broken = {
        "empty.zip": zipped({}),
        "cut.tar.gz": tarred(PY_PAIR)[:60],
        "essay/report.pdf": "",
        "kotlin.kt": "",
        "packed.rar": "Rar!",
        "needy/main.py": "import no_such_package",
        "needy/other.py": "",
        "typo/main.py": "",
        "typo/pyproject.toml": "[project",
        "README.md": "",
    }
    write(tmp_path, PLAIN | inside("entries", broken))
    (tmp_path / "entries/linked").mkdir()
    (tmp_path / "entries/linked/main.py").symlink_to(tmp_path / "entries/a.py")
    cup = Cup(tmp_path, bots="entries/*")
    done = arena("tournament", cup.path)
    reasons = {
        "empty": "has no files",
        "cut": "damaged archive",
        "essay": "has no source file",
        "kotlin": "is in Kotlin",
        "packed": "no archive that Arena can open",
        "needy": "needs the Python module no_such_package",
        "typo": "Its pyproject.toml is not valid TOML",
        "linked": "left out, here main.py",
    }
    assert excluded(cup).keys() == reasons.keys()
    texts = [done.stdout, *((cup.output / name).read_text() for name in ("leaderboard.json", "index.html"))]
    for name, reason in reasons.items():
        assert reason in excluded(cup)[name]
        assert all(reason in text for text in texts)
        assert f"{name}: " in (cup.output / "leaderboard.md").read_text()
    assert "skips 1 match that is no bot: entries/README.md" in done.stderr


def test_the_organiser_and_the_author_are_told_which_file_plays(arena, tmp_path):
    write(tmp_path, PLAIN | inside("entries/c", PY_PAIR | {"main.py": "print('Hi')", "old.py": bot(PY)}))
    write(tmp_path, {"entries/c/package.json": "{", "entries/d/a.py": bot(PY, '"d"'), "entries/d/Cargo.toml": "="})
    told = (
        "c plays bot.py. Its package.json is not valid JSON at line 1, so Arena may miss what it says. "
        "main.py was tried first, but it crashes before it says ready."
    )
    cup = Cup(tmp_path, bots="entries/*")
    warnings = arena("tournament", cup.path, "--quiet").stderr
    assert f"Warning: {told}" in warnings
    assert "Warning: d plays a.py. Its Cargo.toml is not valid TOML at line 1" in warnings
    assert "none to play" in arena("tournament", cup.path, "--dry-run").stdout
    verdict = arena("check", "remainder", "entries/c").stdout
    assert told in verdict
    assert "Other candidates: old.py." in verdict


def test_main_overrides_the_choice_and_a_wrong_one_excludes(tmp_path):
    write(tmp_path, {"c/main.py": bot(PY, '"main"'), "c/v2/fast.py": bot(PY, '"fast"')})
    cup = Cup(
        tmp_path, bots=[{"name": name, "path": "c", "main": name} for name in ("main.py", "v2/fast.py", "man.py")]
    )
    cup.run()
    assert {move.comment for record in cup.records() for move in record.moves} == {"main", "fast"}
    assert excluded(cup) == {"man.py": 'has no file "man.py", which `main` names (did you mean "main.py"?)'}


def test_no_other_file_plays_for_want_of_a_compiler(tmp_path):
    write(tmp_path, PLAIN | inside("entries/c", {"main.xy": "ready", "starter.py": bot(PY), "other.py": ""}))
    cup = Cup(tmp_path, bots="entries/*", languages={".xy": {"run": ["no-such-tool", "{main}"]}})
    cup.run()
    assert excluded(cup)["c"].startswith("needs no-such-tool")


def test_a_new_kind_of_entry_whose_name_is_taken_is_excluded_and_renames_nobody(tmp_path):
    write(tmp_path, PLAIN | {"entries/a.tgz": tarred(PY_PAIR), "entries/late.zip": zipped(PY_PAIR), "late.py": bot(PY)})
    cup = Cup(tmp_path, bots=["entries/*", "late.py"])
    cup.run()
    assert [one.name for one in cup.metadata.bots] == ["a", "b", "late"]
    assert excluded(cup).keys() == {"a.tgz", "late.zip"}
    assert 'has the name "a"' in excluded(cup)["a.tgz"]


def test_a_new_kind_of_entry_that_meets_drawn_pairings_is_excluded(arena, tmp_path):
    cup = Cup(write(tmp_path, PLAIN), bots="entries/*", format="swiss")
    cup.run()
    write(tmp_path, {"entries/c.zip": zipped(PY_PAIR)})
    assert "c is excluded" in arena("tournament", cup.path, "--dry-run").stderr
    for rounds in (2, 3):
        assert len(cup.change(rounds=rounds).run()) == 2
        assert "drawn already" in excluded(cup)["c"]
    cup.run(fresh=True)
    assert excluded(cup) == {}


@pytest.mark.parametrize("row", ['{run: [lua5.4, "{main}"]}', "{run: [lua5.4, {main}]}", "{run: 'lua5.4 {main}'}"])
def test_a_file_adds_a_language(arena, tmp_path, need, row):
    need(shutil.which("lua5.4"), "lua5.4")
    write(tmp_path, {"cup.yaml": f"game: remainder\nlanguages:\n  .lua: {row}\n", "bot.lua": LUA})
    assert "Passed: bot (Lua)" in arena("check", "cup.yaml", "bot.lua").stdout


def test_a_changed_row_builds_again_and_makes_a_new_version(tmp_path, need):
    need(shutil.which("gcc"), "gcc")
    cup = Cup(write(tmp_path, {"c.c": bot(C, "WORD"), **PLAIN}), bots=["c.c", "entries/a.py"])
    for word in ("one", "two"):
        cup.change(languages={".c": {"build": ["gcc", f'-DWORD="{word}"', "-o", "{out}/bot", "{sources}"]}}).run()
        assert {move.comment for record in cup.records() for move in record.moves} == {word, "ok"}


def test_a_runtime_that_cannot_run_the_starter_is_the_machines_fault(arena, tmp_path):
    write(tmp_path, {"bin/ruby": "#!/bin/sh\n[ $1 = -e ] && printf %s $0", "bot.rb": ""})
    (tmp_path / "bin/ruby").chmod(0o755)
    told = arena("check", "remainder", "bot.rb", env={"PATH": f"{tmp_path}/bin:/usr/bin:/bin"}, code=3).stderr
    assert "through no fault of its own: Arena's Ruby starter fails too" in told
