import signal
import time

import pytest

from arena.games import Chance
from arena.games.builtin.twoormore import GAME
from arena.games.settings import default_settings
from arena.tournament.seeds import Seeds
from tests.reports.cups import CHANCE_ONLY, SECRETS_ONLY
from tests.terminal.keyboard import WIPE, Terminal

PLAY = ("-m", "arena", "play")
HIDDEN = "(typing is hidden): "


def dealt(seed):
    setup = Seeds(seed, GAME, default_settings(GAME)).single(["a", "b"])
    return GAME.start(setup.options, 2, Chance(setup.deal))


def pair(state, *, winning):
    cells = ((one, other) for one in state.board for other in state.board if one < other)
    return next(two for two in cells if (abs(sum(map(state.board.get, two))) == state.token) == winning)


def test_two_peoples_cards_are_typed_unseen_and_shown_together_and_no_clock_runs_for_them(tmp_path):
    cup = tmp_path / "cup.yaml"
    cup.write_text("game: modulo\nlimits: {move: 10ms, game: 10ms}\nbots: [builtin:random]\n")
    with Terminal(*PLAY, cup, "human", "human", "--option", "rounds=1", "--seed", "1") as terminal:
        terminal.wait_for(HIDDEN)
        time.sleep(0.1)
        terminal.answer(HIDDEN, "2 5 9")
        assert "2 5 9" not in terminal.wait_for(f"human 2, lay three cards {HIDDEN}")
        terminal.answer(HIDDEN, "6,7,8")
        assert "Round 1 scores 4 for human and 2 for human 2." in terminal.wait_for("human wins.")
        assert terminal.process.wait() == 0
        assert terminal.echoes
        assert b"\x1b[1;32m[2]" in terminal.written


def test_ctrl_c_while_typing_unseen_gives_the_echo_back_and_no_color_leaves_plain_text():
    with Terminal(*PLAY, "modulo", "human", "human", NO_COLOR="1") as terminal:
        terminal.wait_for(HIDDEN)
        assert not terminal.echoes
        terminal.process.send_signal(signal.SIGINT)
        terminal.wait_for("Interrupted.")
        assert terminal.process.wait() == 130
        assert terminal.echoes
        assert b"\x1b" not in terminal.written


def test_cards_that_are_typed_while_a_hint_is_worked_out_stay_unseen():
    with Terminal(*PLAY, "modulo", "human", "human", "--option", "rounds=1") as terminal:
        terminal.answer(HIDDEN, "hint")
        terminal.answer("Working it out...", "9 4 6")
        page = terminal.wait_for(f"human 2, lay three cards {HIDDEN}")
        assert "Perfect play" in page
        assert "9 4 6" not in page


def test_missed_tiles_are_wiped_after_a_look_and_shifts_are_never_shown():
    state = dealt(3)
    missing, winning = pair(state, winning=False), pair(state, winning=True)
    faces = [f"[{state.board[cell]:>3}]" for cell in missing]
    with Terminal(*PLAY, "twoormore", "human", "human", "--seed", "3") as terminal:
        terminal.answer("flip tile 1 of 2: ", missing[0])
        terminal.answer("flip tile 2 of 2: ", missing[1])
        assert all(face in terminal.wait_for("press Enter. ") for face in faces)
        terminal.answer("press Enter. ", "")
        page = terminal.wait_for("human 2, flip tile 1 of 2: ")
        assert not any(trace in page for trace in [*faces, *missing, "misses"])
        terminal.answer("flip tile 1 of 2: ", winning[0])
        terminal.answer("flip tile 2 of 2: ", winning[1])
        terminal.answer("): ", f"{state.board[winning[0]]} {winning[1]}")
        terminal.wait_for(HIDDEN)
        before = len(terminal.written)
        terminal.answer(HIDDEN, "f5 f4")
        assert "human makes a shift." in terminal.wait_for(HIDDEN)
        terminal.answer(HIDDEN, "quit")
        terminal.wait_for("left unfinished")
        assert b"f5" not in terminal.written[before:]
        assert b"\x1b[?1049l" in terminal.written[before:], "the first screen comes back"


def test_in_a_game_with_hidden_hands_each_person_gets_the_screen_alone():
    with Terminal("-m", "tests.terminal.high_card") as terminal:
        terminal.answer("human, press Enter when nobody else is looking. ", "")
        page = terminal.wait_for("(Bet quit): ")
        assert "dealt queen" in page
        assert "card queen \\x1b[31m" in page
        assert b"king" not in terminal.written.replace(b"looking", b"")
        terminal.answer("(Bet quit): ", "hint")
        terminal.answer("no hints.\nhuman, choose a move (Bet quit): ", "bet")
        assert "queen" not in terminal.wait_for("human 2, press Enter when nobody else is looking. ")
        terminal.answer("looking. ", "")
        assert "card king" in terminal.wait_for("(Bet quit): ")
        terminal.answer("(Bet quit): ", "quit")
        assert "chose 1 quit" in terminal.wait_for("human wins.")


def test_the_first_secret_of_a_plug_in_without_chance_is_typed_where_nobody_can_scroll_back():
    with Terminal(*PLAY, SECRETS_ONLY, "human", "human") as terminal:
        terminal.wait_for("(left right): ")
        assert b"\x1b[?1049h" in terminal.written, "the second screen is in use"
        terminal.answer("(left right): ", "left")
        assert "left" not in terminal.wait_for("human 2, press Enter when nobody else is looking. ")


@pytest.mark.parametrize(
    ("game", "prompt", "paged"), [(SECRETS_ONLY, "(left right): ", True), (CHANCE_ONLY, "(heads tails): ", False)]
)
def test_one_persons_screen_is_paged_for_secrets_and_not_for_chance(game, prompt, paged):
    with Terminal(*PLAY, game, "builtin:random", "human") as terminal:
        terminal.wait_for(prompt)
        assert (WIPE.encode() in terminal.written) == paged
