"""A person picks moves on each game's view, in a real browser."""

import random

import pytest
from playwright.sync_api import expect

from arena.games import Chance, Game
from arena.games.registry import load_game
from arena.games.settings import default_settings

SHOW = """([game, shown]) => {
  window.played = [];
  Arena.showBoard(document.querySelector("main"), game, { ...shown, play: (word) => played.push(word) });
}"""


@pytest.fixture
def table(open_page):
    """`table(folder)` opens a report for the sake of its game's view, and gives the page."""

    def open_one(folder):
        page = open_page((folder / "index.html").as_uri(), viewport={"width": 360, "height": 700}, has_touch=True)
        expect(page.locator(".standings")).to_be_visible()
        return page

    return open_one


def start(name):
    game = load_game(name)
    return game, game.start(default_settings(game), 2, Chance(1))


def offer(page, game, state, seat, picture=None, **more):
    shown = {"picture": picture or game.picture(state, seat), "names": ["you", "me"], "viewer": seat} | more
    page.evaluate(SHOW, ["plug-in" if picture else game.name, shown | {"legal": list(state.legal(seat))}])


def tap(page, *keys):
    for key in keys:
        page.locator(f'main [data-key="{key}"]').tap()
    return page.evaluate("played")


def test_remainder_offers_only_unused_divisors(table, cup):
    page, (game, state) = table(cup), start("remainder")
    state.play({0: "17"})
    offer(page, game, state, 1)
    assert page.locator("main button[aria-disabled=false]").all_inner_texts() == list(state.legal(1))
    assert tap(page, 20) == ["20"]


def test_modulo_lays_three_cards_in_the_order_picked_and_lets_one_be_taken_back(table, swiss):
    page, (game, state) = table(swiss), start("modulo")
    offer(page, game, state, 0)
    expect(page.locator('[data-key="11"]')).to_have_count(0)
    assert tap(page, 9, 3, 2, 3) == []
    expect(page.locator('[data-key="lay"]')).to_be_disabled()
    assert tap(page, 5, "lay") == ["9,2,5"]
    for cards in ("2,3,4", "5,6,7", "8,9,2"):
        state.play({0: cards, 1: "2,3,4"})
    offer(page, game, state, 0)
    assert tap(page, 11, 2, 3, "lay") == ["11,2,3"]


def test_twoormore_flips_returns_and_shifts(table, knockout):
    page, (game, state), chance = table(knockout), start("twoormore"), random.Random(1)
    offer(page, game, state, 0)
    page.locator('[data-key="a1"]').focus()
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("played") == ["b3"]

    while state.phase != "return":
        state.play({state.mover: chance.choice(state.legal(state.mover))})
    offer(page, game, state, state.mover)
    move = state.legal(state.mover)[-1]
    tile, cell = move.split("@")
    expect(page.locator(".grid .up")).to_have_count(len(state.faceup))
    assert tap(page, tile, cell) == [move]

    state.play({state.mover: move})
    offer(page, game, state, state.mover)
    expect(page.locator(f'[data-moved] [data-key="{cell}"]')).to_have_text(tile.replace("-", "−"))
    move = state.legal(state.mover)[0]
    first, second = move.split("-")
    tap(page, second)
    expect(page.locator(".grid :is([aria-pressed=true], [data-moved])")).to_have_count(1)
    assert tap(page, first, "done") == [move, "done"]


@pytest.mark.parametrize(("name", "folder"), [("remainder", "cup"), ("modulo", "swiss"), ("twoormore", "knockout")])
def test_a_game_that_a_forfeit_has_ended_is_drawn_as_ended(table, request, name, folder):
    page, (game, state) = table(request.getfixturevalue(folder)), start(name)
    status = {"results": [{"forfeit": {"reason": "crash"}}, {"forfeit": None}], "ending": "The game ended: a crash."}
    offer(page, game, state, 0, status=status)
    expect(page.locator("main")).to_contain_text(status["ending"])
    expect(page.locator(".seat-card[data-active]")).to_have_count(0)
    expect(page.locator(".seat-card[data-out]")).to_have_attribute("data-seat", "0")


def test_a_screen_reader_is_not_told_that_the_winner_of_twoormore_is_to_move(table, knockout):
    page, (game, state) = table(knockout), start("twoormore")
    offer(page, game, state, 0)
    expect(page.locator(".seat-card .visually-hidden")).to_have_text(["to move"])

    state.phase, state.champion = "over", 1
    offer(page, game, state, 0)
    expect(page.locator(".instruction")).to_have_text("me reaches zero, and wins.")
    expect(page.locator(".seat-card .visually-hidden")).to_have_count(0)
    expect(page.locator(".seat-card[data-active] .name")).to_have_text(["me"])


def test_a_game_with_no_view_is_text_with_a_button_or_a_list_for_its_moves(table, cup):
    page, (game, state) = table(cup), start("remainder")
    offer(page, game, state, 0, Game.picture(game, state, 0))
    expect(page.locator("pre")).to_contain_text("Target 100")
    assert tap(page, 7) == ["7"]
    game, state = start("modulo")
    offer(page, game, state, 0, Game.picture(game, state, 0))
    page.get_by_label("Your move").select_option("9,8,7")
    page.get_by_role("button", name="Play").tap()
    assert page.evaluate("played") == ["9,8,7"]
