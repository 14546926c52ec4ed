"""A game file and an installed package, through the real commands."""

import json
import shutil
import tomllib

import pytest
from playwright.sync_api import expect

from arena.store.reader import open_results
from tests.games.adapters.plugin.guide import AUCTION, block, edited, install, write_cup
from tests.reports.cups import data_of, page_of
from tests.tournament.cups import Cup, bot

RANDOM = "builtin:random"


def as_package(folder):
    entry_points = tomllib.loads(block("toml"))["project"]["entry-points"]["arena.games"]
    files = {"my_games/__init__.py": "", "my_games/auction.py": AUCTION}
    return install(folder / "site", "my_games", entry_points, files)


def records(folder):
    with open_results(folder / "out") as results:
        return list(results.records())


@pytest.mark.parametrize(
    ("keys", "games"),
    [
        ({"format": "round-robin", "players": 3}, 12),
        ({"format": "gauntlet", "challengers": ["a"]}, 6),
        ({"format": "swiss", "rounds": 2}, 8),
        ({"format": "knockout"}, 6),
        ({"format": "adaptive", "games": 16}, 16),
    ],
    ids=lambda value: value["format"] if isinstance(value, dict) else "",
)
def test_a_game_file_plays_in_every_format(arena, tmp_path, keys, games):
    (tmp_path / "auction.py").write_text(AUCTION)
    write_cup(tmp_path, "./auction.py", "abcd", **keys)
    arena("tournament", tmp_path / "cup.yaml", cwd="/")
    board = json.loads((tmp_path / "out" / "leaderboard.json").read_text())
    assert (board["game"], board["complete"], len(board["standings"])) == ("auction", True, 4)
    # A knockout plays more games to break a tie.
    assert board["games"] >= games if keys["format"] == "knockout" else board["games"] == games
    assert not any(standing["forfeits"] for standing in board["standings"])
    assert len(data_of(page_of(tmp_path / "out"))["replays"]) == board["games"]


def test_the_html_report_replays_a_game_as_text_which_stays_text(arena, tmp_path, open_page):
    (tmp_path / "auction.py").write_text(edited("lots {self.lots}", "</script><b>lots {self.lots}"))
    write_cup(tmp_path, "auction.py")
    arena("tournament", "cup.yaml")
    page = open_page(f"{(tmp_path / 'out' / 'index.html').as_uri()}#game/{records(tmp_path)[0].id}")
    expect(page.locator(".text-view pre")).to_contain_text("</script><b>lots 5")
    page.keyboard.press("End")
    expect(page.locator(".text-view pre")).to_contain_text("</script><b>lots 0")


def test_an_installed_package_gets_every_command_until_its_code_changes(arena, tmp_path):
    env = as_package(tmp_path)
    assert "auction    2 to 4 players  Sealed bids" in arena("rules", env=env).stdout
    assert "You have 12 coins" in arena("rules", "Auction", env=env).stdout
    arena("new", "auction", "mine.py", env=env)
    assert arena("check", "auction", "mine.py", "--players", 3, env=env).stdout.startswith("Passed")
    assert "lots 0" in arena("play", "auction", "--option", "lots=1", input="3\n", env=env).stdout
    write_cup(tmp_path, "auction", format="swiss")
    arena("tournament", "cup.yaml", env=env)
    id = records(tmp_path)[0].id
    assert "lots 0" in arena("replay", "out", id, env=env).stdout
    assert len(data_of(page_of(tmp_path / "out"))["replays"]) == 2

    (tmp_path / "site" / "my_games" / "prices.py").write_text("COINS = 13\n")
    assert "the code of the game auction has changed" in arena("tournament", "cup.yaml", env=env, code=2).stderr
    assert "install it as it was" in arena("replay", "out", id, env=env, code=2).stderr
    assert json.loads(arena("report", "out", "--format", "json").stdout)["games"] == 2


def test_a_broken_package_hides_no_other_game_and_none_takes_a_shipped_name(arena, tmp_path):
    files = {"faulty.py": "raise OSError('no licence')\n", "auction.py": AUCTION}
    env = install(tmp_path / "site", "several", {"faulty": "faulty", "bids": "auction", "modulo": "auction"}, files)
    lines = {line.split()[0]: line for line in arena("rules", env=env).stdout.splitlines()}
    assert "does not load" in lines["faulty"]
    assert "Sealed bids" in lines["bids"]
    assert "Sealed bids" not in lines["modulo"]
    assert "OSError: no licence" in arena("rules", "faulty", env=env, code=3).stderr


def test_match_follows_its_seed_keeps_secrets_and_keeps_the_games_prints_out_of_its_json(arena, tmp_path):
    (tmp_path / "auction.py").write_text(edited("self.lots -= 1", "self.lots -= 1; print('debugging')"))
    words = ["match", "auction.py", RANDOM, RANDOM, RANDOM, "--seed", 5, "--format", "json", "--trace"]
    first, again = arena(*words), arena(*words)
    assert json.loads(first.stdout)["players"] == json.loads(again.stdout)["players"]
    assert "debugging" in first.stderr
    sales = [line.split() for line in first.stderr.splitlines() if " > sold " in line]
    assert len(sales) == 15
    assert all((len(sale) == 5) == (sale[0] == sale[3]) for sale in sales), "only the buyer learns the price"


def test_compare_finds_the_better_bidder(arena, tmp_path):
    (tmp_path / "auction.py").write_text(AUCTION)
    arena("new", "auction.py", "one.py")
    starter = (tmp_path / "one.py").read_text()
    (tmp_path / "one.py").write_text(starter.replace("random.choice(legal)", "legal[1]"))
    (tmp_path / "none.py").write_text(starter.replace("random.choice(legal)", "legal[0]"))
    done = arena("compare", "auction.py", "one.py", "none.py", "--elo1", 200, "--seed", 1, "--format", "json")
    assert json.loads(done.stdout)["verdict"] == "stronger"


def test_an_edited_game_file_is_refused_but_its_stored_games_still_replay(arena, tmp_path):
    game, env = tmp_path / "auction.py", {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    game.write_text(AUCTION)
    write_cup(tmp_path, "auction.py")
    arena("tournament", "cup.yaml", env=env)
    id = records(tmp_path)[0].id

    game.write_text(edited("[12] * seats", "[30] * seats"))
    refusal = arena("tournament", "cup.yaml", env=env, code=2).stderr
    assert "the code of the game auction has changed" in refusal
    assert "--fresh" in refusal
    assert "coins 12" in arena("replay", "cup.yaml", id, "--input", 0, env=env).stdout
    shutil.rmtree(tmp_path / "cache")
    assert "has changed or is gone" in arena("replay", "cup.yaml", id, env=env, code=2).stderr

    game.write_bytes(AUCTION.replace("\n", "\r\n").encode())
    arena("tournament", "cup.yaml", env=env)
    assert len(records(tmp_path)) == 2


def test_an_edit_during_a_run_changes_nothing(tmp_path):
    game = tmp_path / "auction.py"
    game.write_text(AUCTION)
    cup = Cup(tmp_path, game="auction.py", seed=None, bots=[bot("a"), bot("b")])
    coordinator = cup.coordinator()
    game.write_text("raise SystemExit")
    with coordinator:
        while coordinator.step():
            pass
    assert [len(record.moves) for record in cup.records()] == [10, 10]


def test_two_people_are_told_how_the_last_secret_step_went(arena, tmp_path):
    (tmp_path / "auction.py").write_text(AUCTION)
    assert "sold 1 7" in arena("play", "auction.py", "human", "human", "--option", "lots=1", input="2\n7\n").stdout
