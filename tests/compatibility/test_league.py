"""A league of any release is served again with its bots and their keys, on the same routes."""

import os
import re
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from tests.compatibility import visiting
from tests.compatibility.fixtures import assert_kept, each, read, unpack

ROSTERS = [store for store in each("stores/*") if store.values[0].name == "roster"]
OTHER_STARTER = re.compile(r"\.starters\.\.(?!py$)\w+")
SERVE = ("fastapi", "uvicorn", "websockets", "httpx")


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {what}")


@pytest.fixture(scope="module", params=each("stores/league"))
def league(request, tmp_path_factory):
    need(all(map(find_spec, SERVE)), "the serve extra")
    arena = unpack(request.param, tmp_path_factory.mktemp("league"))
    with arena.serving("cup.yaml") as http:
        yield SimpleNamespace(
            arena=arena,
            http=http,
            bots=read(request.param / "submissions.json"),
            recorded=request.param.parents[1] / "league",
        )


def recorded_answers(file):
    """Without the starters of other languages than Python, which a league offers only if the machine has them."""
    answers = read(file)
    for answer in answers.values():
        answer["keys"] = {key: kinds for key, kinds in answer["keys"].items() if not OTHER_STARTER.fullmatch(key)}
    return answers


def assert_same_answers(league, part):
    keys = {name: bot["key"] for name, bot in league.bots.items()}
    answers = visiting.visit(league.arena, league.http, keys, part)
    assert_kept(recorded_answers(league.recorded / f"{part}.json"), answers)


def test_each_key_still_opens_its_bots_state_and_newest_source(league):
    for name, bot in league.bots.items():
        request = {"params": {"name": name}, "headers": {"Arena-Key": bot["key"]}}
        assert_kept([bot["entry"]], league.http.get("/bots", **request).json())
        source = (league.arena.folder / "bots" / bot["file"]).read_bytes()
        assert league.http.get("/bots/source", **request).content == source


def test_every_route_is_described_with_its_parameters_and_keys(league):
    assert_kept(read(league.recorded / "routes.json"), visiting.routes(league.http))


def test_routes_answer_with_the_same_status_and_keys(league):
    assert_same_answers(league, "read")


def test_a_live_game_has_the_same_messages(league):
    assert_same_answers(league, "play")


def test_an_old_key_replaces_its_bot_and_a_new_bot_gets_one(league):
    """It comes last, since it changes the field."""
    need(not league.http.get("/league.json").json()["closed"], "the full sandbox")
    assert_same_answers(league, "submit")


@pytest.mark.parametrize("store", ROSTERS)
def test_personal_tokens_and_extensions_still_hold(store, tmp_path):
    need(all(map(find_spec, SERVE)), "the serve extra")
    arena = unpack(store, tmp_path)
    with arena.serving("cup.yaml") as http:
        answers = visiting.visit(arena, http, read(store / "tokens.json"), "roster")
    assert_kept(recorded_answers(store.parents[1] / "league/roster.json"), answers)
