"""A game that a kill has spoiled is played again, and a bot gains little by killing itself."""

from types import SimpleNamespace

import psutil
import pytest

from arena.entries.entry import Entry
from arena.runners import second_tries
from arena.runners.second_tries import MAX_SECOND_TRIES, SecondTries
from tests.hosting.hosted import PLAIN, forfeits, honest, processes_in
from tests.runners.test_local import worker_pids
from tests.tournament.cups import Cup
from tests.waiting import wait_for

WAITS = """"go":
        import os, time
        while not os.path.exists("{}"):
            time.sleep(0.01)
"""


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(second_tries, "SHUTDOWN_SECONDS", 0)


def killing(games, root, entry):
    """A way to play a game, whose bots are killed in its first try. It comes with the list of its tries."""
    tries = []

    def kill(step):
        for bot in processes_in(root) if step.number == 4 and not tries else ():
            bot.kill()

    def play_once():
        tries.append(games.play(entry, watch=kill))
        return tries[-1]

    return play_once, tries


def test_a_bot_that_is_killed_from_outside_does_not_forfeit(hosted, root):
    games, decider = hosted(), SecondTries()
    for _ in range(MAX_SECOND_TRIES):
        play_once, tries = killing(games, root, honest("plain"))
        assert forfeits(decider.play(play_once)) == [None, None]
        assert forfeits(tries[0]) == ["crash", None]


@pytest.mark.parametrize("sign", ["__import__('os')._exit(137)", "__import__('sys').exit('No space left on device')"])
def test_faked_signs_buy_only_a_few_second_tries_and_pauses(hosted, tmp_path, monkeypatch, sign):
    (tmp_path / "bot.py").write_text(PLAIN.read_text().replace("moves[0]", sign))
    games, decider, tries, pauses = hosted(), SecondTries(), [], []
    monkeypatch.setattr(second_tries, "time", SimpleNamespace(sleep=pauses.append))

    def play_once():
        tries.append(games.play(Entry("bot", tmp_path / "bot.py")))
        return tries[-1]

    assert [forfeits(decider.play(play_once)) for _ in range(6)] == [["crash", None]] * 6
    assert len(tries) == 6 + MAX_SECOND_TRIES
    assert len(pauses) <= MAX_SECOND_TRIES


def test_a_bot_that_always_kills_itself_forfeits(hosted, tmp_path):
    suicide = "__import__('os').kill(__import__('os').getpid(), 9)"
    (tmp_path / "bot.py").write_text(PLAIN.read_text().replace("moves[0]", suicide))
    games = hosted()
    assert forfeits(SecondTries().play(lambda: games.play(Entry("bot", tmp_path / "bot.py")))) == ["crash", None]


def test_a_disk_that_was_full_for_a_moment_costs_no_game(hosted, tmp_path):
    full = tmp_path / "full"
    write = f"open('/dev/full' if __import__('os').path.exists('{full}') else '/dev/null', 'wb', 0).write(b'x')"
    (tmp_path / "bot.py").write_text(PLAIN.read_text().replace("moves[0]", f"{write} and moves[0]"))
    games, tries = hosted(sandbox="off"), []

    def play_once():
        full.unlink() if tries else full.touch()
        tries.append(games.play(Entry("bot", tmp_path / "bot.py")))
        return tries[-1]

    assert forfeits(SecondTries().play(play_once)) == [None, None]
    assert forfeits(tries[0]) == ["crash", None]


@pytest.mark.parametrize("victim", ["fork server", "worker"])
def test_a_tournament_outlives_a_process_that_is_killed_in_mid_game(tmp_path, victim):
    (tmp_path / "bot.py").write_text(PLAIN.read_text().replace('"go":\n', WAITS.format(tmp_path / "go on")))
    bots = [{"name": name, "path": "bot.py"} for name in "ab"]
    cup = Cup(tmp_path, bots=bots, sandbox="off", limits={"move": "2 min"})
    with cup.coordinator() as coordinator:
        worker, scratch = psutil.Process(worker_pids(cup)[0]), coordinator.context.root / "scratch"
        wait_for(lambda: coordinator.step() and len(processes_in(coordinator.context.root)) == 2)
        (worker if victim == "worker" else worker.children()[0]).kill()
        (tmp_path / "go on").touch()
        coordinator.play()
        assert list(scratch.iterdir()) == []
    assert [forfeits(record) for record in cup.records()] == [[None, None]] * 2
