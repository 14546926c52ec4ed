"""The HTML report in a real browser."""

import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from arena.config.load import load_config
from arena.formats.interface import Meeting, Wave
from arena.reports.files import write_files, write_reports
from arena.reports.sample import Occasion
from arena.reports.summary import ResultSummary
from arena.store.reader import open_results
from arena.tournament.coordinator import Coordinator
from tests.hosting.referee_program.contests import write_contest
from tests.reports.cups import (
    CHANCE_ONLY,
    COMMENT,
    LONG_NAMES,
    ODD_NAMES,
    SECRETS_ONLY,
    data_of,
    document_of,
    page_of,
    play_cup,
    random_bots,
    show,
    standings_of,
)

NAMES = "td.bot"


def longest_game(folder, bot=None):
    with open_results(folder) as results:
        return max(results.records(bot), key=lambda record: len(record.moves))


def test_without_javascript_the_standings_and_findings_are_there(open_page, cup):
    page = open_page((cup / "index.html").as_uri(), java_script_enabled=False)
    assert page.locator("tbody td:nth-child(2)").all_inner_texts() == standings_of(cup)
    assert "cheat forfeited 14 times" in page.locator(".findings").inner_text()
    assert page.locator("h1").inner_text() == "<i>Cup</i>"


def test_the_policy_stops_a_script_that_got_in_somehow(visit, cup):
    page = visit(cup)
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate("document.body.append(Arena.el('script', 'document.title = `ran`'))")
    assert page.title() != "ran"
    page.errors.clear()


def test_the_leaderboard_sorts_by_keyboard_and_keeps_its_order_after_back(visit, cup):
    page = visit(cup)
    expect(page.locator(NAMES)).to_have_text(standings_of(cup))
    page.get_by_role("button", name="Rating").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(NAMES).first).to_have_text("cheat")
    page.locator(f"{NAMES} a").first.click()
    expect(page.locator(".facts-list")).to_contain_text("not one of the words of the legal line")
    page.go_back()
    expect(page.locator(f".standings {NAMES}").first).to_have_text("cheat")


def test_every_odd_name_leads_to_its_own_page(visit, cup):
    page = visit(cup)
    for name in ODD_NAMES:
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("h2.title")).to_have_text(name)
        expect(page.locator(".histogram")).to_contain_text("limit 1 s")
        page.go_back()


def test_a_cell_of_the_heat_map_leads_to_its_games_and_their_replays(visit, cup):
    page = visit(cup, "pairs")
    page.get_by_label("007 against cheat: 2 won, 0 drawn, 0 lost").click()
    expect(page.locator(".games tbody tr")).to_have_count(2)
    page.get_by_role("link", name="Replay").first.click()
    expect(page.locator("h2.title")).to_have_text("007 wins by forfeit")
    expect(page.locator(".moves .fault")).to_contain_text("cheat forfeits: illegal")


def test_the_arrow_keys_move_through_the_heat_map_and_skip_its_diagonal(visit, cup):
    page = visit(cup, "pairs")
    page.locator('[data-key="0 1"]').press("ArrowDown")
    page.keyboard.press("ArrowLeft")
    expect(page.locator('[data-key="2 0"]')).to_be_focused()


def test_a_replay_steps_scrubs_plays_and_links_to_a_move(visit, cup):
    record = longest_game(cup, "heckler")
    page = visit(cup, f"game/{record.id}")
    target, last = page.locator(".target b"), len(record.moves)
    expect(target).to_have_text("30")
    page.keyboard.press("ArrowRight")
    expect(target).to_have_text(str(30 - 30 % int(record.moves[0].move)))
    expect(page.locator(".divisor s")).to_have_text([record.moves[0].move])
    page.get_by_role("slider").fill(str(last - 2))
    expect(page).to_have_url(re.compile(f"{record.id}/{last - 2}$"))
    page.reload()
    expect(page.locator(".divisor s")).to_have_count(last - 2)
    page.get_by_role("button", name="Play").dblclick()
    expect(page.locator(".counter")).to_have_text(f"{last} / {last}")
    expect(page.locator(".seat-card .score")).to_have_text([str(seat.score) for seat in record.players])
    expect(page.locator(".moves q").first).to_have_text(COMMENT)
    expect(page.locator("img")).to_have_count(0)


def test_the_solvers_marks_stand_by_their_moves(visit, cup):
    replays = data_of(page_of(cup))["replays"]
    replay = next(replay for replay in replays if re.search(r"every move, and found \d", replay["review"] or ""))
    with open_results(cup) as results:
        record = results.record(replay["id"])
        review = results.game.solver().review(record.options, [move.move for move in record.moves], 10**6)
    page = visit(cup, f"game/{record.id}")
    expect(page.locator(".moves .mistake")).to_have_count(len(review.mistakes))
    expect(page.locator(".marks button")).to_have_count(len(review.mistakes))
    for mistake in review.mistakes:
        expect(page.locator(".moves li").nth(mistake.index + 1)).to_contain_text(f"The best move was {mistake.best}.")


def test_on_a_phone_a_mark_on_the_slider_shows_its_mistake_above_the_board(visit, cup):
    replay = next(one for one in data_of(page_of(cup))["replays"] if re.search(r"found \d", one["review"] or ""))
    page = visit(cup, f"game/{replay['id']}", width=390)
    page.locator(".marks button").last.click()
    expect(page.locator(".verdict")).to_contain_text("The best move was")
    expect(page.locator(".verdict")).to_be_in_viewport()


def test_on_a_phone_the_legend_explains_no_hidden_column(visit, cup):
    for width, is_shown in ((390, False), (1280, True)):
        legend = visit(cup, width=width).locator(".legend").inner_text()
        assert ("Above next" in legend, "Margin" in legend, "interval" in legend) == (is_shown, is_shown, True)


def test_an_excluded_or_disqualified_bots_page_says_why_it_has_no_standing(visit, cup, whole_class):
    expect(visit(cup, "bot/broken").locator("main")).to_contain_text("excluded, and played no game: has a syntax error")
    [gone] = set(LONG_NAMES) - set(standings_of(whole_class))
    expect(visit(whole_class, f"bot/{gone}").locator("main")).to_contain_text("It is disqualified")


def test_a_double_click_counts_once_and_next_leads_to_the_top_of_the_list(visit, cup):
    page = visit(cup)
    page.get_by_role("button", name="Rating").dblclick()
    expect(page.locator("[aria-sort=descending]")).to_have_text("Rating")
    page.get_by_role("link", name="Games").dblclick()
    page.get_by_role("button", name="Next").dblclick()
    expect(page.locator(".pager .note")).to_have_text("21 to 40")
    expect(page.locator(".games tbody tr").first).to_be_in_viewport()
    page.get_by_label("Only forfeits").dblclick()
    expect(page.locator(".games tbody tr")).to_have_count(14)
    expect(page.locator(".games .fault")).to_have_count(14)


def test_the_theme_and_the_round_are_kept_on_reload(visit, swiss):
    page = visit(swiss, "waves")
    page.get_by_role("button", name="Round 1").dblclick()
    page.get_by_label("Switch between light and dark").dblclick()
    page.reload()
    page.evaluate("localStorage.clear()")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("[aria-pressed=true]")).to_have_text("Round 1")


def test_modulo_shows_the_cards_that_were_laid_place_by_place(visit, swiss):
    record = longest_game(swiss)
    first, second = (move.move.split(",") for move in record.moves[2:4])
    cards = [card for place in zip(first, second, strict=True) for card in place]
    expect(visit(swiss, f"game/{record.id}/2").locator(".place .card b")).to_have_text(cards)


def test_twoormore_is_seen_whole_or_as_one_seat_saw_it(visit, knockout):
    record = longest_game(knockout)
    page = visit(knockout, f"game/{record.id}/1")
    faces = page.locator(".grid .tile").filter(has_text=re.compile(r"\d"))
    expect(faces).to_have_count(36)
    page.get_by_label("Seen by").select_option("1")
    expect(faces).to_have_count(1)
    expect(page.locator(".moves [aria-current]")).to_contain_text(f"{record.players[0].bot} flips")


def test_a_plug_in_with_secrets_and_no_chance_is_seen_as_one_seat_saw_it(visit, tmp_path):
    folder = play_cup(tmp_path, game=str(SECRETS_ONLY), bots=random_bots("ab"), rounds=1)
    record = longest_game(folder)
    page, hand = visit(folder, f"game/{record.id}/1"), record.moves[0].move
    for seat, coin, narration in (("0", hand, f"hid {hand}"), ("1", "unknown", "hid")):
        page.get_by_label("Seen by").select_option(seat)
        expect(page.locator(".board pre")).to_have_text(f"coin {coin}")
        expect(page.locator(".moves [aria-current] p").first).to_have_text(narration)


def test_a_plug_in_with_chance_and_no_secrets_is_only_seen_whole(visit, tmp_path):
    folder = play_cup(tmp_path, game=str(CHANCE_ONLY), bots=random_bots("ab"), rounds=1)
    assert [replay["seats"] for replay in data_of(page_of(folder))["replays"]] == [[], []]
    page = visit(folder, f"game/{longest_game(folder).id}/1")
    expect(page.locator(".moves [aria-current]")).to_contain_text("fell")
    expect(page.get_by_label("Seen by")).to_have_count(0)


def test_a_replay_that_arrives_after_its_page_was_left_does_not_change_the_address(visit, cup):
    page = visit(cup, "run")
    draw_late = """async (replay) => {
      const [overview, source] = [{ game: "remainder", places: new Map() }, { replay: async () => replay }];
      await Arena.pages.get("game").draw({ overview, source, words: [replay.id], signal: AbortSignal.abort() });
      await new Promise((done) => setTimeout(done, 300));
      return location.hash;
    }"""
    assert page.evaluate(draw_late, data_of(page_of(cup))["replays"][0]) == "#/run"


def test_how_it_was_run_names_every_limit(visit, cup):
    labels = visit(cup, "run").locator("section", has_text="Limits and guards").locator("dt")
    expect(labels).to_contain_text(["A move", "Start-up", "Memory", re.compile("^Output$"), "Processes"])


def test_a_swiss_shows_each_round_with_its_bye(visit, swiss):
    page = visit(swiss, "waves")
    page.get_by_role("button", name="Round 1").click()
    assert sorted(page.locator(".match .name").all_inner_texts()) == LONG_NAMES[:5]
    expect(page.locator(".match[data-bye]")).to_have_count(1)


def test_a_knockout_shows_its_bracket_and_its_winner(visit, knockout):
    page = visit(knockout, "waves")
    expect(page.locator(".stage h3")).to_have_text(["Quarter-finals", "Semi-finals", "Final"])
    expect(page.locator(".stage").last.locator("[data-winner] .name")).to_have_text(standings_of(knockout)[0])


def test_an_unfinished_knockout_says_how_it_is_ordered_and_which_match_goes_on(visit, knockout, tmp_path):
    folder = shutil.copytree(knockout, tmp_path / "out")
    with open_results(folder) as results:
        results.metadata = replace(results.metadata, complete=False)
        results.waves = lambda: [Wave("Final", (Meeting(("a", "b"), (1, 0), games=1),))]
        write_files(results, ResultSummary(results.results()), Occasion.INTERRUPT)
    assert document_of(folder)["order"] == "the bracket"
    page = visit(folder)
    expect(page.locator(".legend")).to_contain_text("Among the bots still in, it is by rating.")
    show(page, "waves")
    expect(page.locator(".match small")).to_have_text("Not finished")


def test_the_matches_of_a_disqualified_bot_are_void_and_lead_nowhere(visit, whole_class):
    [gone] = set(LONG_NAMES) - set(standings_of(whole_class))
    page = visit(whole_class, "waves")
    expect(page.locator(".match", has_text=gone).locator("small")).to_have_text([f"Void: {gone} is disqualified"] * 3)
    expect(page.locator("a.match", has_text=gone)).to_have_count(0)
    page.locator("a.match").last.click()
    expect(page.locator(".games tbody tr")).to_have_count(2)


def test_time_outs_are_counted_and_drawn(visit, crowd):
    row = next(row for row in data_of(page_of(crowd))["overview"]["standings"] if row["forfeits"] == 1)
    times = visit(crowd, f"bot/{row['bot']}").locator("section", has_text="Move times")
    expect(times).to_contain_text("It ran out of time in 1 game. Of the moves that came in time,")
    expect(times.locator(".timeouts")).to_have_attribute("title", "Out of time: 1 game")


def test_200_bots_are_searched_and_their_heat_map_is_read_through_a_window(visit, crowd):
    page, bots = visit(crowd), standings_of(crowd)
    page.get_by_label("Find a bot").fill("t-17")
    expect(page.locator(NAMES)).to_have_count(10)
    page.get_by_role("link", name="Head to head").click()
    rows = page.locator(".heat tbody th a")
    expect(rows).to_have_text(bots[:10])
    page.locator(".field").press("ArrowDown")
    expect(rows).to_have_text(bots[5:15])
    page.get_by_label("Go to a bot").select_option(bots[-1])
    expect(rows).to_have_text(bots[-10:])


def test_a_game_outside_the_sample_names_the_command_that_shows_it(visit, crowd):
    data = data_of(page_of(crowd))
    id = min({game[0] for game in data["games"]} - {replay["id"] for replay in data["replays"]})
    expect(visit(crowd, f"game/{id}").locator(".empty")).to_contain_text(f"arena replay RESULTS {id}")


@pytest.mark.parametrize("address", ["%", "nowhere", "bot/nobody", "pair/007", "game"])
def test_a_wrong_address_gets_a_plain_page(visit, cup, address):
    expect(visit(cup, address).locator(".empty h2")).to_be_visible()


def test_a_bot_whose_games_are_all_void_is_told_so(visit, tmp_path):
    config = load_config(write_contest(tmp_path, {"abuser": "echo nonsense", "high": "echo 9", "low": "echo 2"}))
    with Coordinator(config) as coordinator:
        coordinator.play()
    write_reports(config.output)
    expect(visit(config.output, "bot/abuser").locator("main")).to_contain_text("All of its games are void")
