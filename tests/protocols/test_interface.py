"""Another protocol plays a real bot, with no change to the referee or to hosting."""

import json

import pytest

from arena.entries.entry import Entry
from arena.protocols import PROTOCOLS
from arena.protocols.interface import READY, Answer, Protocol
from tests.hosting.hosted import forfeits

BOT = """\
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    if "legal" in request:
        print("move 0, in another protocol, is only debug output")
        print(json.dumps({"play": MOVE}))
    elif "ranks" not in request:
        print(json.dumps({"ok": True}))
"""


class JsonProtocol(Protocol):
    """Its start takes two exchanges, as UCI's does."""

    ready_word, move_word = "ok", "play"

    def greet(self, greeting):
        return ['{"hello": 1}\n', json.dumps({"seat": greeting.seat}) + "\n"]

    def ask(self, turn):
        return json.dumps({"legal": list(turn.legal)}) + "\n"

    def finish(self, ending):
        return json.dumps({"ranks": ending.ranks}) + "\n"

    def read(self, line):
        if not line.startswith(b"{"):
            return None
        answer = json.loads(line)
        return Answer(answer["play"]) if "play" in answer else READY


@pytest.fixture
def play_json(hosted, tmp_path, reuse, monkeypatch):
    monkeypatch.setitem(PROTOCOLS, "json", JsonProtocol)
    games = hosted(reuse=reuse)

    def play_one(move):
        (tmp_path / "bot.py").write_text(BOT.replace("MOVE", move))
        return games.play(Entry("json", tmp_path / "bot.py", protocol="json"))

    return play_one


def test_a_bot_on_another_protocol_meets_one_on_arenas(play_json):
    for _ in range(2):
        record = play_json('max(request["legal"], key=int)')
        assert forfeits(record) == [None, None]
        assert record.moves[0].move == "7"
        assert record.players[0].debug_output.startswith("move 0, in another protocol")


def test_its_faults_are_told_without_the_words_of_arenas_protocol(play_json):
    forfeit = play_json('"99"').players[0].forfeit
    assert (forfeit.reason, forfeit.hint) == ("illegal", "Its move was not a legal one.")
