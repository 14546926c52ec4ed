"""Every figure on the page is the JSON's, in a Swiss of three seats with double forfeits and a disqualification."""

import json
import re
from pathlib import Path

import pytest

from arena.rating.result import Result
from arena.rating.standing import WinDrawLoss
from arena.reports.figures import show_share
from arena.reports.game_rows import game_row
from arena.reports.game_text import replay_lines
from arena.reports.render import render_results
from arena.store.reader import open_results
from tests.reports.cups import BOTS, document_of, play_cup, random_bots, show

CELLS = """([rows, cells]) => [...document.querySelectorAll(rows)].map((row) =>
  [...row.querySelectorAll(cells)].map((cell) => cell.textContent.trim().replaceAll("−", "-").replaceAll("–", "-")))"""


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    bots = [*random_bots("abcd"), *({"name": name, "path": str(BOTS / "cheat.py")} for name in "xy")]
    settings = {"game": str(Path(__file__).with_name("bids.py")), "players": 3, "format": "swiss", "rounds": 5}
    play_cup(folder, bots=bots, **settings)
    return play_cup(folder, bots=bots, disqualified=["d"], anchor={"a": 1000}, **settings)


def cells(page, rows, inside):
    return page.evaluate(CELLS, [rows, inside])


def fixed(value, sign=""):
    return "-" if value is None else f"{value:{sign}z.1f}"


def chance(value):
    return "-" if value is None else ">99%" if value > 0.99 else "<1%" if value < 0.01 else f"{value:.0%}"


def record_cells(wins, draws, losses):
    games = wins + draws + losses
    return [f"{wins} - {draws} - {losses}", f"{(wins + draws / 2) / games:.0%}" if games else "-"]


def outcome(game, bot):
    seat = next(seat for seat in game["players"] if seat["bot"] == bot)
    if seat["forfeit"] or seat["rank"] > 1:
        return "lost"
    return "won" if [seat["rank"] for seat in game["players"]].count(1) == 1 else "drawn"


def check_leaderboard(page, document):
    assert cells(page, ".page-header .facts", "span") == [["5 bots", f"{document['games']} games", "complete"]]
    assert page.locator(".findings li").all_inner_texts() == document["findings"]
    assert cells(page, ".standings tbody tr", "td:not(.chart)") == [
        [
            *(f"{row['rank']}{'?' * row['provisional']}", row["bot"], fixed(row["mu"]), f"{row['elo']:z.0f}"),
            *(chance(row["better_than_next"]), str(row["games"]), f"{row['wins']} - {row['draws']} - {row['losses']}"),
            *(str(row["forfeits"]), fixed(row["margin"], "+")),
        ]
        for row in document["standings"]
    ]


def check_heat_map(page, document):
    show(page, "pairs")
    bots = [row["bot"] for row in document["standings"]]
    met = [[document["head_to_head"][bot].get(other) for other in bots] for bot in bots]
    assert cells(page, ".heat tbody tr", "td") == [
        [f"{record_cells(*record)[1]}{'-'.join(map(str, record))}" if record else "" for record in row] for row in met
    ]


def check_bot(page, document, games):
    [row], bot = document["standings"], document["bot"]
    show(page, f"bot/{bot}")
    figures = {label: rest for label, *rest in cells(page, ".figures > div", "dt, b, span")}
    assert re.findall(r"\d+(?![\d%])", " ".join(figures.pop("Rank"))) == list(
        map(str, [row["rank"], 5, *sorted({row["rank_low"], row["rank_high"]})])
    )
    assert figures.pop("Margin", ["-"])[0] == fixed(row["margin"], "+")
    assert figures == {
        "Rating": [fixed(row["mu"]), f"95% interval {fixed(row['low'])} to {fixed(row['high'])}"],
        "Elo": [f"{row['elo']:z.0f}", "with a at 1,000"],
        "Won": [f"{row['wins'] / row['games']:.0%}", f"{row['wins']} - {row['draws']} - {row['losses']}"],
    }
    records = [*(seat.values() for seat in document["by_seat"]), *document["head_to_head"][bot].values()]
    assert cells(page, ".records tbody tr", "td.number") == [record_cells(*record) for record in records]
    forfeits = [[f"illegal {row['forfeits']} games"]] if row["forfeits"] else []
    assert cells(page, ".facts-list", "dt") == forfeits
    own = [game for game in games if bot in [seat["bot"] for seat in game["players"]]]
    assert sorted(cells(page, ".games tbody tr", "td.wide, .score, code")) == sorted(
        [str(game["round"]), outcome(game, bot), *(f"{seat['score']:g}" for seat in game["players"]), game["id"]]
        for game in own
    )


def check_pair(page, document, one, other):
    show(page, f"pair/{one}/{other}")
    (above, level, below), back = document["head_to_head"][one][other], document["head_to_head"][other][one]
    both = f" · {below - back[0]} forfeited by both" * (below > back[0])
    middle = f"times above the other · {level} level{both}"
    assert cells(page, ".versus", ".big, .versus > p") == [[str(above), middle, str(back[0])]]
    tags = page.locator(".games td.wide .tag").all_inner_texts()
    assert [tags.count(word) for word in ("above", "level", "below")] == [above, level, below]


def check_round(page, round, games):
    """Each match has its own games' points, and leads to just those games."""
    show(page, f"waves/{round}")
    own = [game for game in games if game["round"] == round]
    points = {}
    for game in own:
        for seat in game["players"]:
            others = [other["rank"] for other in game["players"] if other is not seat]
            tied = 0 if seat["forfeit"] else others.count(seat["rank"]) / 2
            points[seat["bot"]] = points.get(seat["bot"], 0) + sum(rank > seat["rank"] for rank in others) + tied
    assert dict(cells(page, "a.match .side", "span")) == {bot: f"{total:g}" for bot, total in points.items()}
    assert cells(page, "[data-void]", "small") == [["Void: d is disqualified"]]
    show(page, page.locator("a.match").get_attribute("href").removeprefix("#/"))
    assert sorted(page.locator(".games code").all_inner_texts()) == sorted(game["id"] for game in own)
    assert page.locator(".games :is(.tag.won, .tag.drawn, .tag.lost)").count() == 0, "a match is no one bot's"


def test_every_figure_on_the_page_is_the_jsons(visit, field):
    document, page = document_of(field), visit(field)
    with open_results(field) as results:
        games = [record.to_json() for record in results.records()]
        by_bot = [json.loads(render_results(results, row["bot"], "json")) for row in document["standings"]]
    assert document["head_to_head"]["x"]["y"] == document["head_to_head"]["y"]["x"] != [0, 0, 0]
    check_leaderboard(page, document)
    check_heat_map(page, document)
    for own in by_bot:
        check_bot(page, own, games)
        for other in own["head_to_head"][own["bot"]]:
            check_pair(page, document, own["bot"], other)
    for round in range(1, 6):
        check_round(page, round, games)
    game = next(game for game in games if any(seat["score"] for seat in game["players"]))
    show(page, f"game/{game['id']}")
    assert cells(page, ".seats-list .player", "a, b") == [[one["bot"], f"{one['score']:g}"] for one in game["players"]]


def test_a_replays_steps_have_the_terminals_numbers(visit, field):
    with open_results(field) as results:
        whole, cut_short = (next(one for one in results.records() if bool(one.moves) == has) for has in (True, False))
        game = results.game
    for record in (whole, cut_short):
        numbers = re.findall(r"^ +(\d+)\. ", "\n".join(replay_lines(game, record, counts=True)), re.M)
        steps = cells(visit(field, f"game/{record.id}"), ".moves li", ".step, .movers > *, .fault")
        assert numbers == [step for step, *acts in steps for _ in acts] != []


def test_two_seats_that_forfeit_together_both_lose():
    assert game_row(Result("1", 1, ("a", "b"), (1, 1), forfeits=("crash", "crash")))["outcomes"] == ("l", "l")


def test_a_share_on_the_edge_is_rounded_in_one_way():
    assert show_share(WinDrawLoss(23, 0, 17)) == "57%"
