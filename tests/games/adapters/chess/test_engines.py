import io
import json
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import chess.engine
import chess.pgn
import pytest

from arena.entries.snapshot import pack
from arena.errors import SettingError
from arena.referee.match import play
from arena.reports.game_list import lost_by
from arena.runners.run import open_run
from arena.tournament.seeds import Seeds
from tests.hosting.hosted import BOTS, forfeits

KNIGHT = BOTS / "faulty/uci_engine.py"


@pytest.fixture
def games(load):
    """Plays the file's first two bots in this process, and returns the records."""

    def run(*bots, count=1, **keys):
        config = load(json.dumps({"game": "chess", "bots": bots, "limits": {"move": 20}} | keys, default=str))
        with open_run(config) as run:
            run.add({entry.name: entry for entry in config.entries})
            run.admit()
            run.check_all_can_play()
            setup = Seeds(1, config.game, config.settings).single([entry.name for entry in config.entries])
            return [
                play(config.game, setup, [run.player(e.name, run.reuses(e)) for e in config.entries], config.limits)
                for _ in range(count)
            ]

    return run


def knight(name="a", **keys):
    return {"name": name, "path": KNIGHT} | keys


@pytest.mark.parametrize(
    ("name", "limit", "chess960"),
    [("stockfish", {"nodes": 500}, True), ("ethereal-chess", {"depth": 4}, False), ("toga2", {"depth": 3}, False)],
)
def test_games_equal_those_of_python_chess(games, installed, name, limit, chess960):
    bots = [{"name": side, "command": [installed(name)], "params": {"Hash": 16}} for side in "ab"]
    [record] = games(*bots, limits=limit, options={"chess960": chess960, "maxmoves": 15}, protocol="uci")
    board = chess.Board(record.options["openings"], chess960=True) if chess960 else chess.Board()
    with (
        chess.engine.SimpleEngine.popen_uci(installed(name), timeout=60) as white,
        chess.engine.SimpleEngine.popen_uci(installed(name), timeout=60) as black,
    ):
        for engine in (white, black):
            engine.configure({"Hash": 16})
        while len(board.move_stack) < 30:
            board.push((white if board.turn else black).play(board, chess.engine.Limit(**limit)).move)
    assert [move.move for move in record.moves] == [move.uci() for move in board.move_stack]


def test_an_engine_that_never_frees_its_threads_plays_on(games, installed):
    bots = [{"name": side, "command": [installed("ethereal-chess")]} for side in "ab"]
    records = games(*bots, limits={"depth": 1, "move": 10, "memory": "512MB"}, count=20, protocol="uci")
    assert sum(len(record.moves) for record in records) > 600
    assert {reason for record in records for reason in forfeits(record)} == {None}


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("hang", "timeout"), ("crash", "crash"), ("illegal", "illegal"), ("noise", "output"), ("flood", None)],
)
def test_a_faulty_engine_forfeits_but_not_for_its_info_lines(games, fault, reason):
    limits = {"move": 0.2 if fault == "hang" else 20, "output": "64KB"}
    [record] = games(knight(params={"Fault": fault}, limits=limits), knight("b"), protocol="uci")
    assert forfeits(record) == [reason, None]
    assert record.termination == ("forfeit" if reason else "threefold repetition")
    assert {move.comment for move in record.moves} <= {"+0.07/2"}


@pytest.mark.parametrize(
    ("own", "top", "kept"), [({}, {}, True), ({"reuse": False}, {}, False), ({}, {"reuse": False}, False)]
)
def test_an_engine_is_kept_unless_reuse_is_false(games, own, top, kept):
    first, second = games(knight(**own), knight("b"), count=2, **top)
    assert "process" in first.players[0].debug_output
    assert (first.players[0].debug_output == second.players[0].debug_output) == kept


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"params": {"Thread": 1}}, 'a has no UCI option "Thread".*did you mean "Threads"'),
        ({"params": {"Threads": 0}}, "a whole number from 1 to 8"),
        ({"params": {"Threads": 2}}, "limits.cores is 1"),
        ({"params": {"Net File": "./bots"}}, "Grant it with `read`"),
        ({"params": {"Net File": "lost.nnue"}}, "there is no such file"),
        ({"params": {"A B": 1}, "path": "builtin:random"}, "only an engine's may have spaces"),
        ({"params": {"A B": 1}, "protocol": "arena"}, r"cup\.yaml:1: .* has a space in its name"),
    ],
)
def test_wrong_params_are_an_error(games, keys, message):
    with pytest.raises(SettingError, match=message):
        games(knight(**keys), "builtin:random")


def test_chess960_needs_an_engine_that_knows_it(games):
    with pytest.raises(SettingError, match="a cannot play: it has no option UCI_Chess960"):
        games(knight(), "builtin:random", options={"chess960": True})


def test_uci_is_only_for_chess(load):
    with pytest.raises(SettingError, match="remainder cannot be played by `protocol: uci`"):
        load("game: remainder\nprotocol: uci\nbots: bots/*.py")


def test_an_engine_reads_the_networks_beside_it_and_in_its_params(games, tmp_path):
    (tmp_path / "engine").mkdir()
    for name in ("engine/own.nnue", "engine/unused.nnue", "other.nnue"):
        (tmp_path / name).write_text(f"<{name}>")
    shown = "print(open('own.nnue').read(), len([name for name in os.listdir() if 'unused' in name]))\noptions = {}"
    Path("engine/run").write_text(f"#!{sys.executable}\n{KNIGHT.read_text().replace('options = {}', shown)}")
    bot = {"path": "engine/run", "params": {"net file": str(tmp_path / "other.nnue")}}
    [record] = games(bot, knight("b"))
    assert "<engine/own.nnue> 0" in record.players[0].debug_output
    assert "net <other.nnue>" in record.players[0].debug_output


def test_an_executable_on_arenas_protocol_meets_an_engine(games, installed):
    Path("first").write_text(f"#!{sys.executable}\n{(BOTS.parents[1] / 'bots/random_moves.py').read_text()}")
    [record] = games("first", {"command": ["toga2"]}, limits={"depth": 2}, options={"maxmoves": 5})
    assert installed("toga2")
    assert forfeits(record) == [None, None]


def test_a_leagues_upload_speaks_the_files_protocol(load):
    config = load(f"game: chess\nprotocol: uci\nbots: [{KNIGHT}, 'builtin:random']")
    with open_run(replace(config, sandbox="off")) as run:
        run.add({entry.name: entry for entry in config.entries})
        run.add({"sent": pack(run.snapshots["uci_engine"])})
        protocols = {name: snapshot.protocol for name, snapshot in run.snapshots.items()}
    assert protocols == {"uci_engine": "uci", "random": "arena", "sent": "uci"}


def test_a_tournament_is_exported_continued_and_replayed(arena, installed, tmp_path):
    shutil.copy(installed("toga2"), tmp_path / "toga")
    (tmp_path / "b.pgn").write_text("1. e4 e5 2. Nf3 *")
    keys = {"game": "chess", "rounds": 1, "limits": {"time": "60+1", "depth": 2}}
    keys |= {"options": {"openings": "b.pgn", "resign": "score=500"}}
    keys |= {"bots": [{"path": "toga", "params": {"hash": 8}}, "builtin:random"]}
    (tmp_path / "cup.yaml").write_text(json.dumps(keys))
    assert "The reuse setting was on for toga:" in arena("tournament", "cup.yaml").stdout
    (tmp_path / "b.pgn").write_text("1. d4 *")
    assert "options.openings was b.pgn" in arena("tournament", "cup.yaml", code=2).stderr
    (tmp_path / "b.pgn").unlink()

    text = arena("games", "cup.yaml", "--format", "pgn", "--bot", "random", "--lost").stdout
    file = io.StringIO(text)
    games = {game.headers["White"]: game for game in iter(lambda: chess.pgn.read_game(file), None)}
    assert {white: game.headers["Result"] for white, game in games.items()} == {"toga": "1-0", "random": "0-1"}
    assert not any(game.errors for game in games.values())
    comments = re.findall(r"{ (.*?) }", str(games["toga"]))
    assert comments[:3] == ["book"] * 3
    assert "/2 " in comments[4]
    (tmp_path / "out.pgn").write_text(text)
    assert "toga" in arena("rate", "out.pgn").stdout

    sent = arena("replay", "cup.yaml", games["toga"].headers["GameId"], "--input", 0).stdout.splitlines()
    assert sent[:5] == ["uci", "setoption name hash value 8", "isready", "ucinewgame", "isready"]
    assert sent[5].startswith("position startpos moves e2e4 e7e5 g1f3 ")
    assert sent[6].startswith("go wtime 60000 btime 6")

    (tmp_path / "chess.py").write_text("raise ModuleNotFoundError(\"No module named 'chess'\")\n")
    without = {"PYTHONPATH": str(tmp_path)}
    assert "toga" in arena("report", "cup.yaml", env=without).stdout
    assert "pip install '.[chess]'" in arena("rules", "chess", env=without, code=2).stderr


def test_only_chess_is_exported_as_pgn_and_losses_are_a_bots(arena, tmp_path):
    shutil.copytree(BOTS.parent / "compatibility/releases/1.0.0/stores/round-robin/out", tmp_path / "out")
    assert "--format pgn is for Arena's chess" in arena("games", "out", "--format", "pgn", code=2).stderr
    assert "--lost needs --bot" in arena("games", "out", "--lost", code=2).stderr


def test_the_losses_of_a_bot_leave_out_its_wins_and_draws(games):
    [drawn] = games(knight(), knight("b"), protocol="uci")
    [lost] = games(knight(params={"Fault": "illegal"}), knight("b"), protocol="uci")
    assert [list(lost_by(bot, [drawn, lost])) for bot in "ab"] == [[lost], []]
