"""The main paths through the pages, in Firefox."""

import shutil

from tests.waiting import wait_for
from tests.web.firefox import open_firefox
from tests.web.leagues import BOTS, TOKEN


def watch_a_replay_of(tab, bot):
    tab.click(".standings a", bot)
    tab.click("a.watch")
    tab.find(".board .remainder")


def test_a_person_submits_reads_the_standings_watches_a_replay_plays_and_opens_the_report(league, need, tmp_path):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox")
    with open_firefox(program, tmp_path) as tab:
        tab.go(f"{league.url}#/submit")
        tab.choose_file(BOTS / "honest" / "plain.py")
        tab.type("form [type=text]", "fox")
        tab.type("form [type=password]", TOKEN)
        tab.click("button", "Check and submit")
        tab.find(".receipt h2", "fox is in the league")
        league.wait_for_rating("fox")
        tab.click("nav a", "Leaderboard")
        watch_a_replay_of(tab, "fox")
        tab.find("p", "It wrote nothing but its answers.")

        tab.click("nav a", "Play")
        tab.click("button", "Start the game")
        tab.click(".live[data-state=yours] .board button:enabled")
        tab.find(".taken ~ .taken")

        report = league.output / "index.html"
        wait_for(lambda: report.exists() and "fox</td>" in report.read_text())
        tab.go(report.as_uri())
        watch_a_replay_of(tab, "fox")
    assert tab.errors == []
