"""The README and the docs: their commands run, their links lead somewhere, and they list the whole interface."""

import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from arena.cli import COMMANDS
from arena.cli import arena as group
from arena.config.keys import BotKeys, FileKeys, LimitKeys

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# tests/games/adapters/plugin/test_guide.py runs that page, and looks at what it prints.
RUNNABLE = [page for page in PAGES if "```sh" in page.read_text() and page.name != "writing-rules.md"]
BIN = Path(sys.executable).parent


def shell(script, folder):
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=folder,
        env=os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{script}\n{done.stdout}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_a_pages_commands_run_in_a_new_project(page, tmp_path):
    text = page.read_text()
    for name, code in re.findall(r"Save this as `(\S+)`.*?```\w+\n(.*?)```", text, re.S):
        (tmp_path / name).write_text(code)
    blocks = [block for block in re.findall(r"```sh\n(.*?)```", text, re.S) if not block.startswith("make ")]
    if "tournaments/demo.yaml" in "".join(blocks):
        shell("arena init", tmp_path)
        demo = tmp_path / "tournaments/demo.yaml"
        demo.write_text(demo.read_text().replace("rounds: 20", "rounds: 1").replace("60..150", "20..30"))
    shell("".join(blocks), tmp_path)


def test_make_demo_prints_the_readmes_leaderboard(tmp_path):
    shell(f"mkdir tournaments && cp '{ROOT}/tournaments/demo.yaml' tournaments", tmp_path)
    printed = shell(f"make -f '{ROOT}/Makefile' --old-file .venv/installed BIN='{BIN}' demo", tmp_path)
    assert re.search(r"```text\n(.*?)```", PAGES[0].read_text(), re.S)[1] in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_readme_leads_to_every_page():
    assert set(re.findall(r"\]\(docs/([\w-]+\.md)", PAGES[0].read_text())) == {page.name for page in PAGES[1:]}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_an_example_and_exactly_its_listed_flags(name):
    command = group.get_command(click.Context(group), name)
    assert f"arena {name} " in command.help.partition("Example:")[2]
    row = re.search(rf"^\| `arena {name} .*", (ROOT / "docs/interface.md").read_text(), re.M)[0]
    flags = [flag.opts[0] for flag in command.params if isinstance(flag, click.Option) and not flag.hidden]
    assert sorted(re.findall(r"`(--[\w-]+)`", row)) == sorted(flags)


def test_every_key_of_the_tournament_file_is_listed():
    page = (ROOT / "docs/tournament-file.md").read_text()
    assert set(re.findall(r"^\| `(\w+)` \|", page, re.M)) == {*FileKeys.model_fields, *LimitKeys.model_fields}
    assert all(f" {key}: " in page for key in BotKeys.model_fields)


def test_the_tournament_files_first_example_is_accepted(tmp_path):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/tournament-file.md").read_text(), re.S)[1]
    for name, text in {"tournaments/cup.yaml": example, "bots/mine.py": "print('ready')"}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    assert "Bots: champion, mine" in shell("arena tournament tournaments/cup.yaml --dry-run", tmp_path)


def test_the_shell_completes_commands_and_flags(tmp_path):
    complete = "_ARENA_COMPLETE=bash_complete COMP_WORDS='{}' COMP_CWORD={} arena"
    assert shell(complete.format("arena tou", 1), tmp_path).split() == ["plain,tournament"]
    assert shell(complete.format("arena tournament --fr", 2), tmp_path).split() == ["plain,--fresh"]
