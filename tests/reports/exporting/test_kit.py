"""Kits of each kind of game: what is in them, what is not, and that they run with the original gone."""

import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from arena.config.load import load_config

TRON = Path(__file__).parents[3] / "examples" / "tron"
SEED = "918273645546372819918273"
REFEREE = """
import subprocess, sys
size = len(open(f"maps/{sys.argv[1]}.txt").read())
said = [subprocess.run(bot, shell=True, capture_output=True, input=b"").stdout for bot in sys.argv[2:]]
print(*[len(one) % size for one in said], sep="\\n")
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def everything_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return "\n".join(f"{path.relative_to(folder)}\n{path.read_text()}" for path in files)


def test_a_game_folders_kit_has_only_what_is_listed_and_runs_elsewhere(tmp_path, export, arena):
    home = Path(shutil.copytree(TRON, tmp_path / "organiser"))
    (home / "maps" / "rooms.txt").rename(home / "maps" / "hush-map.txt")
    write(home, {"entries/ada.py": "# hush-code", "class.csv": "Name,Email\nAda,hush@example.org\n"})
    file = home / "tournament.yaml"
    file.write_text(
        f"game: ./\nseed: {SEED}\nplayers: 3\noptions: {{map: hush-map}}\nroster: class.csv\n"
        "limits: {move: 2500ms, memory: 300MB, output: 100KB}\nlanguages: {.py: {env: {KEY: hush-key}}}\n"
        "bots: [entries/ada.py, builtin:territory]\n"
    )
    assert "kit: {options: {map:" in export("--kit", file, tmp_path / "kit", code=2)
    assert not (tmp_path / "kit").exists()

    file.write_text(file.read_text() + "kit: {bots: builtin:careful, options: {map: open}}\n")
    limits = load_config(file).limits
    export("--kit", file, tmp_path / "kit")
    shutil.rmtree(home)
    text = everything_in(tmp_path / "kit")
    assert [word for word in ("hush", "pillars", "territory", SEED, str(tmp_path), "/tmp") if word in text] == []
    kit = (tmp_path / "kit").rename(tmp_path / "at home")
    assert load_config(kit / "practice.yaml").limits == limits
    (kit / "practice.yaml").write_text((kit / "practice.yaml").read_text() + "rounds: 1\n")
    arena("tournament", "practice.yaml", cwd=kit, env={"XDG_CACHE_HOME": str(tmp_path / "cache")})
    board = (kit / "results" / "leaderboard.csv").read_text()
    assert all(f",{bot}," in board for bot in ("my_bot", "careful", "random-1"))


def test_a_referees_kit_leaves_out_other_maps_and_what_lies_among_its_files(tmp_path, export, arena):
    home = tmp_path / "organiser"
    maps = {f"ref/maps/{name}.txt": name for name in ("practice", "hush-final", "hush-spare")}
    private = {"ref/in/ada.py": "# hush", "ref/bots/best.py": "# hush", "ref/tokens.csv": "hush,ada@example.org"}
    write(home, {"ref/play.py": REFEREE, "class.csv": "Name,Email\nAda,ada@example.org\n", **maps, **private})
    file = home / "cup.yaml"
    file.write_text(
        "game: {path: ref, referee: '/usr/bin/python3 play.py {map} {bot0} {bot1}'}\nroster: class.csv\n"
        "options: {map: hush-final}\nbots: ref/in/*.py\nkit: {options: {map: practice}}\n"
    )
    assert "no bot to practise with" in export("--kit", file, tmp_path / "kit", code=2)
    write(home, {"ref/starters/start.py": "print('hello')"})
    export("--kit", file, tmp_path / "kit")
    shutil.rmtree(home)
    assert not any(word in everything_in(tmp_path / "kit") for word in ("hush", "/usr/bin"))
    practice = tmp_path / "kit" / "practice.yaml"
    practice.write_text(practice.read_text() + "rounds: 1\n")
    arena("tournament", practice)
    assert '"void_games": 0' in (tmp_path / "kit" / "results" / "leaderboard.json").read_text()


def test_a_finals_kit_has_no_file_of_an_earlier_stage(tmp_path, export):
    game = "game: {path: ref, referee: 'python3 play.py {bot0} {bot1}'}\n"
    files = {
        "ref/play.py": REFEREE,
        "ref/starters/start.py": "print('hello')",
        "ref/class.csv": "Name,Email\nAda,hush@example.org\n",
        "ref/tokens.csv": "abc,hush@example.org",
        "ref/in/ada.py": "# hush",
        "league.yaml": f"{game}roster: ref/class.csv\nbots: ref/in/*.py\n",
        "semi.yaml": f"{game}bots: [{{from: league.yaml}}]\n",
        "final.yaml": f"{game}bots: [{{from: semi.yaml}}]\n",
    }
    write(tmp_path, files)
    export("--kit", tmp_path / "final.yaml", tmp_path / "kit")
    assert (tmp_path / "kit/game/play.py").exists()
    assert "hush" not in everything_in(tmp_path / "kit")


def test_a_bot_whose_folder_holds_the_roster_is_not_handed_out(tmp_path, export):
    settings = "game: remainder\nroster: course/class.csv\nkit: {bots: [course]}\n"
    write(tmp_path, {"course/main.py": "print('ready')", "course/class.csv": "Name\nAda\n", "league.yaml": settings})
    assert "holds the roster" in export("--kit", tmp_path / "league.yaml", tmp_path / "kit", code=2)


def test_a_book_is_left_out_unless_the_kit_lists_one(tmp_path, export, need):
    need(find_spec("chess"), "the chess extra")
    line = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -\n"
    settings = "game: chess\noptions: {openings: hush.epd}\nlimits: {time: 10+0.1}\n"
    write(tmp_path, {"hush.epd": line, "books/open.epd": line, "a.yaml": settings})
    write(tmp_path, {"b.yaml": settings + "kit: {options: {openings: books/open.epd order=random}}"})
    for name in "ab":
        export("--kit", tmp_path / f"{name}.yaml", tmp_path / name)
        assert "hush" not in everything_in(tmp_path / name)
        assert (
            load_config(tmp_path / name / "practice.yaml").limits
            == load_config(tmp_path / "a.yaml", league=True).limits
        )
    assert load_config(tmp_path / "b" / "practice.yaml").settings["openings"]["order"] == "random"


@pytest.mark.parametrize(
    ("kit", "message"),
    [
        ("[a.py]", "kit must be true, false"),
        ("{bots: '*.py'}", "a glob may match"),
        ("{bots: {from: other.yaml}}", "would hand out entrants' bots"),
        ("{bots: {path: a.py, env: {KEY: x}}}", "can have no grants"),
        ("{bots: {path: a.py, args: --net=/home/me/net}}", "a path of this machine"),
        ("{options: {nonsense: 1}}", "unknown key"),
    ],
)
def test_a_kit_that_could_give_something_away_is_refused(tmp_path, export, kit, message):
    write(tmp_path, {"a.py": "print()", "cup.yaml": f"game: remainder\nkit: {kit}\n"})
    assert message in export("--kit", tmp_path / "cup.yaml", tmp_path / "kit", code=2)
    assert not (tmp_path / "kit").exists()
