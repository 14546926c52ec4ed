"""Scenes and long moves in replays, and clicks on a scene in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from arena.games import Game, State
from arena.games.boards.chess import chess_scene
from arena.games.scene import Scene, scene_picture
from arena.reports import frames
from arena.reports.replays import replay_data
from tests.games import raid
from tests.games.orders import Orders
from tests.games.playing import AtRandom, Scripted, referee
from tests.reports.cups import data_of, play_cup
from tests.reports.test_boards import SHOW
from tests.reports.test_replays import changed

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


def unpacked(differences):
    frame = None
    return [frame := changed(frame, change) for change in json.loads(json.dumps(differences))]


def raid_replay(**options):
    game, pictures = raid.Raid(), []

    def watch(step):
        pictures.append(json.loads(json.dumps(game.picture(step.state, 0))))

    return replay_data(game, referee(game, [AtRandom(1), AtRandom(2)], watch=watch, **options)), pictures


def test_a_replay_has_every_scene_of_a_seat_in_far_less_room_and_without_clicks():
    replay, pictures = raid_replay(size=15, turns=30)
    shown = [picture for picture, _ in unpacked(replay["seats"][0])]
    assert [picture["things"] for picture in shown] == [picture["things"] for picture in pictures]
    assert not any(picture["clicks"] or picture["drawn_at"] for picture in shown)
    assert len(json.dumps(replay["seats"][0])) < len(json.dumps(pictures)) / 5


@pytest.mark.parametrize(("limit", "most"), [("MAX_THINGS", 15_000), ("MAX_BYTES", 5_000)])
def test_a_game_too_large_is_drawn_at_some_steps_and_says_which(monkeypatch, limit, most):
    monkeypatch.setattr(frames, limit, most)
    replay, pictures = raid_replay(size=15, turns=60)
    shown = [picture for picture, _ in unpacked(replay["seats"][0])]
    steps = [step if picture["drawn_at"] is None else picture["drawn_at"] for step, picture in enumerate(shown)]
    assert [picture["things"] for picture in shown] == [pictures[step]["things"] for step in steps]
    assert 3 < len(set(steps)) < 30
    assert steps[-1] == 60


@pytest.mark.parametrize(
    ("event", "told"),
    [
        ("crashed 1", ["Seat 0 plays n.", "Seat 1 plays s."]),
        ("went n", ["Seat 0 plays n.", "Seat 1 plays s."]),
        ("went n s", []),
    ],
)
def test_an_event_stands_in_place_of_listed_moves_only_if_it_tells_them_all(event, told):
    class Race(State):
        def to_move(self):
            return [] if self.events else [0, 1]

        def legal(self, seat):
            return ["n", "s"]

        def view(self, seat):
            return [f"you {seat}"]

        def apply(self, moves):
            self.events.append(event)

    class Races(Game):
        name = "races"

        def start(self, options, seats, chance):
            return Race(seats)

    replay = replay_data(Races(), referee(Races(), [Scripted("n"), Scripted("s")]))
    assert unpacked(replay["whole"])[1][1] == [*told, event]
    assert "plays s" not in json.dumps(replay["seats"][0])


def test_free_form_moves_are_told_to_the_onlooker_and_their_own_seat_within_a_bound():
    class Secretive(Orders):
        def start(self, options, seats, chance):
            state = super().start(options, seats, chance)
            state.sample = lambda seat, chance: "u0"
            return state

        def draw(self, state, viewer):
            return [str(viewer)]

    game, long = Secretive(), " ".join(["u1"] * 20_000)
    replay = replay_data(game, referee(game, [Scripted(long), Scripted("")], units=20_000, turns=1))
    assert unpacked(replay["whole"])[1][1][:2] == [f"Seat 0 plays: {long}", "Seat 1 plays an empty move."]
    assert "u1" not in json.dumps(replay["seats"][1])
    players = [Scripted(*[long] * 28, "rest", long) for _ in range(2)]
    replay = replay_data(game, referee(game, players, units=20_000, turns=30))
    assert unpacked(replay["whole"])[1][1][1].endswith(" more characters)")
    assert len(json.dumps(replay)) < 1_600_000


@pytest.fixture(scope="module")
def raid_cup(tmp_path_factory):
    options, bots = {"size": 12, "units": 60}, [{"name": name, "path": "builtin:random"} for name in "ab"]
    return play_cup(tmp_path_factory.mktemp("raid"), game=raid.__file__, options=options, rounds=1, bots=bots)


@pytest.fixture
def page(open_page, raid_cup):
    return open_page((raid_cup / "index.html").as_uri(), **PHONE)


def offer(page, scene, legal):
    expect(page.locator(".standings")).to_be_visible()
    page.evaluate(
        SHOW, ["plug-in", {"picture": scene_picture(scene), "names": ["a", "b"], "viewer": 0, "legal": legal}]
    )


def tap(page, *keys):
    for key in keys:
        page.locator(f'main [data-key="{key}"]').tap()
    return page.evaluate("played")


def test_a_report_replays_scenes_with_their_text_as_text_and_says_why_the_game_ended(page, raid_cup):
    replay = data_of((raid_cup / "index.html").read_text())["replays"][0]
    page.goto(f"{page.url.partition('#')[0]}#/game/{replay['id']}/3/1")
    expect(page.locator(".board-note")).to_have_text([f"0 turns left {raid.MARKUP}", "The game ended: nightfall."])
    things = unpacked(replay["seats"][1])[3][0]["things"]
    expect(page.locator(".things > :not(.ground)")).to_have_count(len(things))
    expect(page.locator(".moves .folded")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_chess_move_is_two_clicks_or_keys_and_a_promotion_asks_which_piece(page):
    moves = {move: move for move in ("a1a2", "a1b1", "e7e8q", "e7e8n")}
    offer(page, chess_scene("k7/4P3/8/8/8/8/8/K7 w - - 0 1", 0, moves=moves), [*moves, "resign"])
    assert tap(page, "0,7", "4,1", "4,0") == []
    expect(page.locator(".choices button")).to_have_text(["Queen", "Knight", "Cancel"])
    assert tap(page, "e7e8n", "resign") == ["e7e8n", "resign"]
    page.locator('.target[tabindex="0"]').focus()
    for key in ("Enter", "Escape", "ArrowDown", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("played")[2:] == ["a1b1"]


def test_a_small_cell_takes_two_taps_and_a_click_that_is_illegal_or_off_the_board_is_left_out(page):
    scene = Scene(25, 25)
    for x in range(3):
        scene.circle(x, 0, move=f"m{x}")
    scene.click("off", (-1, 0))
    offer(page, scene, ["m0", "m1", "off"])
    expect(page.locator(".choices button")).to_have_text(["off"])
    expect(page.locator(".target")).to_have_count(2)
    assert tap(page, "0,0", "1,0") == []
    assert tap(page, "1,0") == ["m1"]


def test_the_keyboard_stays_near_the_last_click_and_a_long_button_fits_a_phone(page):
    scene = Scene(9, 9)
    scene.click("far", (0, 0), (0, 1))
    scene.click("near", (8, 8), (8, 7))
    scene.click("pass", label="W" * 200)
    offer(page, scene, ["far", "near", "pass", "x" * 200])
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.locator('.target[data-key="8,8"]').focus()
    for key in ("Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("[played, document.activeElement.dataset.key]") == [["near"], "8,8"]


def test_a_text_view_says_who_moves_first_and_only_an_engines_score_counts_as_one(page):
    expect(page.locator(".standings")).to_be_visible()
    status = {"first": [1], "evaluations": ["+0.31/12"]}
    page.evaluate(SHOW, ["plug-in", {"picture": {"text": ["x.o"]}, "names": ["a", "b"], "status": status}])
    expect(page.locator(".seat-facts")).to_have_text(["Seat 0+0.31/12", "Seat 1 · moves first"])
    labelled = {"picture": {"text": ["Seat 0: xx", "seat 1: o"]}, "names": ["<b>ada", "bo"], "status": status}
    page.evaluate(SHOW, ["plug-in", labelled])
    assert page.locator(".text-view pre").text_content() == "<b>ada: xx\nbo:     o"
    expect(page.locator(".seat-facts")).to_have_text(["+0.31/12", "moves first"])
    comments = ["-M3/20", "0.00/1", "13/7", "+0.31/12 and more"]
    assert page.evaluate("(all) => all.map(Arena.isEvaluation)", comments) == [True, True, False, False]
    results = [{"score": 1}, {"score": 0, "forfeit": {"reason": "timeout"}}]
    endings = page.evaluate("(all) => ['forfeit', ''].map((why) => Arena.endingText(why, ['a', 'b'], all))", results)
    assert endings == [
        "The game ended: b forfeited (timeout).",
        "Final scores: 1 for a, 0 for b; b forfeited (timeout).",
    ]
