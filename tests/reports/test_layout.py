"""Every view of the report with long names, on a phone and on a desktop."""

from fractions import Fraction
from pathlib import Path

import pytest

from arena.config.championship import Member
from arena.rating.championship import combine
from arena.reports.championship import ChampionshipReport, Column
from arena.reports.championship_page import championship_page
from arena.reports.report import read_report
from arena.store.reader import open_results
from tests.reports.cups import LONG_NAMES, data_of, page_of, show

# Only the heat map and the bracket, which are as wide as the field, may scroll sideways.
FAULTS = """() => {
  const spills = (node) => node.scrollWidth > node.clientWidth + 1;
  const isCut = (node) => node.checkVisibility() && (spills(node) || node.scrollHeight > node.clientHeight + 3);
  const boxes = document.querySelectorAll("html, .panel, .match, .seat-card, .scroll:not(:has(.heat, .bracket))");
  const coversNext = (cell) => {
    const [own, next] = [cell, cell.nextElementSibling].map((node) => node.getBoundingClientRect());
    return next.width > 0 && own.right > next.left + 1 && own.bottom > next.top + 1;
  };
  const faults = [
    ...[...boxes].filter(spills),
    ...[...document.querySelectorAll(".name, .entry")].filter(isCut),
    ...[...document.querySelectorAll("td:has(+ td)")].filter(coversNext),
  ];
  return [...faults, ...document.querySelectorAll(".empty")].map((node) => `${node.className}: ${node.innerText}`);
}"""
WIDTHS = (390, 1280)


@pytest.mark.parametrize("tournament", ["whole_class", "swiss", "knockout"])
def test_no_name_is_cut_nothing_overflows_and_nothing_is_fetched(visit, request, tournament):
    folder = request.getfixturevalue(tournament)
    data = data_of(page_of(folder))
    replay, overview = data["replays"][0], data["overview"]
    one, other = (player["bot"] for player in replay["players"])
    match = next(at for at, match in enumerate(overview["waves"][0]["matches"], 1) if match["points"])
    views = ["pairs", "waves", f"game/{replay['id']}/2"]
    if tournament == "whole_class":
        views += [f"bot/{LONG_NAMES[7]}", f"pair/{one}/{other}", f"match/1/{match}", "games", "run", "leaderboard"]
    for width in WIDTHS:
        page = visit(folder, "games/forfeits", width)
        for view in views:
            show(page, view)
            assert page.evaluate(FAULTS) == [], (view, width)
    assert [url for url in page.requested if not url.startswith(folder.as_uri())] == []


def test_a_championships_page_shows_long_names_whole(visit, whole_class, tmp_path):
    with open_results(whole_class) as results:
        report = read_report(results)
    names = [f"cs101-autumn-2026-qualifying-tournament-{number}" for number in (1, 2, 3)]
    columns = tuple(Column(Member(Path(), name, Path(), Fraction(1)), "1.html", report) for name in names)
    standings = combine([(column.member.weight, column.standings) for column in columns], [])
    text = championship_page(tmp_path, ChampionshipReport("CS101", columns, standings))
    (tmp_path / "index.html").write_text(text, encoding="utf-8")
    for width in WIDTHS:
        page = visit(tmp_path, width=width)
        assert page.evaluate(FAULTS) == []
    assert page.locator("th.tournament bdi").all_inner_texts() == names
