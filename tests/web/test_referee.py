"""A league whose referee is a program."""

from tests.hosting.referee_program.contests import write_contest
from tests.web.leagues import Server


def test_a_league_takes_a_bot_and_goes_on_beside_one_that_breaks_the_referee(tmp_path):
    write_contest(tmp_path, {"abuser": "echo nonsense", "low": "echo 2"}).rename(tmp_path / "league.yaml")
    with Server(tmp_path) as server:
        server.submit("high", b"print(9)\n")
        board = server.wait_for_field("abuser", "high", "low")
        assert [(row["bot"], row["void"]) for row in board["standings"]] == [("high", 2), ("low", 2), ("abuser", 4)]
