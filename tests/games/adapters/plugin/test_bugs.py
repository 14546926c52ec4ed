"""Whatever is wrong in a game ends the command with exit 3, and is no bot's forfeit."""

import pytest

from arena.errors import GameError, SettingError
from arena.games import Chance
from arena.games.adapters.plugin import bugs, state
from arena.games.adapters.plugin.loading import version_of
from arena.games.registry import load_game
from arena.games.settings import default_settings, parse_option
from arena.games.stored_rules import load_stored_game
from arena.referee.fault import Fault
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.player import Player, Reply
from arena.referee.record import Setup
from arena.store.reader import open_results
from tests.games.adapters.plugin.guide import AUCTION, edited, write_cup

STEP = "self.lots -= 1"
LEGAL = "[str(bid) for bid in range(self.coins[seat] + 1)]"
VIEW = 'f"lots {self.lots}", '
TO_MOVE = "self.bidders if self.lots else []"
DEAL = "hidden_deal = True"

BUGS = {
    "an exception": (STEP, "1 / 0", r'auction.py", line \d+, in apply\n +1 / 0.*ZeroDivisionError'),
    "a ValueError": (STEP, "int('x')", "ValueError: invalid literal"),
    "an exit": (STEP, "raise SystemExit(0)", "SystemExit: 0"),
    "no Exception": (STEP, "raise GeneratorExit", "GeneratorExit"),
    "a player's fault": (STEP, "from arena.referee.player import Fault; raise Fault('crash', '')", "Fault"),
    "endless recursion": (STEP, "self.apply(dict.fromkeys(moves, 0))", "RecursionError"),
    "an endless loop": (STEP, "while True: pass", "in apply.*has not returned"),
    "an endless game": (STEP, "pass", "has not ended after 50 steps"),
    "no moves": (LEGAL, "[]", "in legal\na seat must act"),
    "numbers for moves": (LEGAL, "range(3)", "one word.*not 0"),
    "a move of two words": (LEGAL, "['bid 1']", "not 'bid 1'"),
    "a long move": (LEGAL, "['1' * 201]", "200 characters"),
    "too many moves": (LEGAL, "[f'{n:0199}' for n in range(5001)]", "the most is 1,000,000"),
    "a move twice": (LEGAL, "['1', '1']", "twice"),
    "a set of moves": (LEGAL, "{'1', '2'}", "must give a list"),
    "a generator that raises": (LEGAL, "(str(1 / n) for n in [0])", "ZeroDivisionError"),
    "an empty line": (VIEW, "'', ", "in view\n.*one line of text"),
    "two lines in one": (VIEW, "'a\\nb', ", "one line of text"),
    "a line of the referee's": (VIEW, "'go left', ", "belongs to the referee"),
    "a huge view": (VIEW, "'x' * 10**6, ", "the most is 1,000,000"),
    "a bad event": (STEP, f"{STEP}; self.events.append(7)", "in apply\n.*not 7"),
    "a bad secret": ('others=f"sold {buyer}"', "others='end'", "belongs to the referee"),
    "a secret for no seat": ("Secret(buyer,", "Secret('buyer',", "a seat's number"),
    "events taken back": (STEP, f"{STEP}; self.lots or self.events.clear()", "only be appended"),
    "one seat for a list": (TO_MOVE, "0", "`to_move` must give a list"),
    "a seat too many": (TO_MOVE, "[3]", "the seats in the game are"),
    "seats out of order": (TO_MOVE, "[1, 0]", "ascending"),
    "a seat that is out": ("if seat not in seats]", "]", "the seats in the game are"),
    "a score that is no number": (STEP, "self.scores[0] = float('nan')", "not nan"),
    "too few scores": (STEP, "self.scores.pop()", "one number for each seat"),
    "no call of super": ("super().__init__(seats)", "pass", r"call `super\(\).__init__"),
    "no state": ("return Sale(", "Sale(", "`start` must give a State, not None"),
    "a missing method": ("def view(", "def veiw(", "abstract.*view"),
    "chance with no hidden deal": (DEAL, "pass", "must set `hidden_deal = True`"),
    "bad syntax": (DEAL, "hidden deal", "SyntaxError"),
    "no name": ('name = "auction"', "pass", "`name` must be one word"),
    "a number for seats": ("range(2, 5)", "2", "`seats` must be a range"),
    "a number for an option": ('{"lots": ', '{"coins": 12, "lots": ', "`options` must map"),
    "a default out of range": ("WholeNumber(5", "WholeNumber(0", "out of range"),
    "a bad colour": (DEAL, f"{DEAL}; colours = {{'(': 'red'}}", "unterminated"),
    "a drawing of numbers": (DEAL, f"{DEAL}; draw = lambda *_: [1]", "must give lines of text"),
    "a narration that raises": (DEAL, f"{DEAL}; narrate = lambda *_: [][0]", "IndexError"),
}


class FirstMove(Player):
    def move(self, turn):
        return Reply(turn.legal[0])


class Quitter(Player):
    def move(self, turn):
        raise Fault("crash", "It left.")


def play_file(path, source):
    path.write_text(source)
    game = load_game(str(path))
    setup = Setup("", 1, default_settings(game), 1, ("a", "b", "c"), (0, 0, 0))

    def watch(step):
        game.draw(step.state, None), game.narrate(step.state, None, step.since)

    return play(game, setup, [FirstMove(), FirstMove(), Quitter()], Limits(), watch)


def test_without_a_bug_the_others_play_on_after_a_forfeit(tmp_path):
    record = play_file(tmp_path / "auction.py", AUCTION)
    assert (len(record.moves), record.players[2].rank) == (10, 3)


@pytest.mark.parametrize("bug", BUGS)
def test_each_kind_of_bug_is_told_as_the_games(tmp_path, monkeypatch, bug):
    old, new, account = BUGS[bug]
    monkeypatch.setattr(state, "MAX_STEPS", 50)
    if bug == "an endless loop":
        monkeypatch.setattr(bugs, "MAX_CALL_SECONDS", 0.5)
    with pytest.raises(GameError, match=f"(?s)has a bug, and no bot is blamed for it:.*{account}") as caught:
        play_file(tmp_path / "auction.py", edited(old, new))
    assert caught.value.exit_code == 3


@pytest.mark.parametrize(
    ("new", "account"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit(0)", "SystemExit"),
        ("self.events.append('')", "one line of text"),
        ("resource.setrlimit(resource.RLIMIT_CORE, (0, 0)) or os.abort()", "Aborted"),
    ],
    ids=["exception", "exit", "nonsense", "crash"],
)
def test_a_bug_stops_a_tournament_and_keeps_the_games_before_it(arena, tmp_path, new, account):
    source = edited(STEP, f"{STEP}; self.lots < 8 or {new}").replace("WholeNumber", "NumberPerRound")
    (tmp_path / "auction.py").write_text(f"import os, resource, sys\n{source}")
    write_cup(tmp_path, "auction.py", format="swiss", rounds=2, options={"lots": [2, 9]})
    errors = arena("tournament", "cup.yaml", code=3).stderr
    assert account in errors
    assert f'File "{tmp_path / "auction.py"}", line' in errors
    assert "no bot is blamed" in errors.lower()
    with open_results(tmp_path / "out") as results:
        assert [(game.round, game.forfeits) for game in results.results()] == [(1, None), (1, None)]


@pytest.mark.parametrize(
    "words", [["match", "builtin:random"], ["check"], ["compare", "builtin:random"], ["play"]], ids=lambda w: w[0]
)
def test_a_bug_stops_each_command_that_plays(arena, tmp_path, words):
    (tmp_path / "auction.py").write_text(edited(STEP, "1 / 0"))
    done = arena(words[0], "auction.py", "builtin:random", *words[1:], input="0\n", code=3)
    assert "in apply\n    1 / 0" in done.stderr
    assert "forfeit" not in done.stdout + done.stderr


def test_a_bug_in_a_drawing_is_told_once_the_reports_are_written(arena, tmp_path):
    (tmp_path / "auction.py").write_text(edited(DEAL, f"{DEAL}; draw = lambda *_: 1 / 0"))
    write_cup(tmp_path, "auction.py")
    assert "ZeroDivisionError" in arena("tournament", "cup.yaml", code=3).stderr
    assert "2 games" in (tmp_path / "out/index.html").read_text()
    with open_results(tmp_path / "out") as results:
        id = next(results.results()).id
    assert "ZeroDivisionError" in arena("replay", "out", id, code=3).stderr


def test_a_value_that_the_game_refuses_is_the_users_mistake(tmp_path):
    refusing = f"{DEAL}\n    def check(self, settings, seats): raise ValueError('too few lots')"
    (tmp_path / "auction.py").write_text(edited(DEAL, refusing))
    game = load_game("auction.py", tmp_path)
    with pytest.raises(ValueError, match="too few lots"):
        game.check(default_settings(game), 2)
    with pytest.raises(ValueError, match=r"option lots: .* out of range"):
        parse_option(game, "lots", "0")


def test_the_game_cannot_change_the_options_that_a_round_shares(tmp_path):
    (tmp_path / "auction.py").write_text(edited('options["lots"]', 'options.pop("lots")'))
    options = {"lots": 3}
    load_game("auction.py", tmp_path).start(options, 2, Chance(0))
    assert options == {"lots": 3}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "there is no game file"),
        ("open(__file__ + '.ran', 'w')", "Is it a bot?"),
        ("from arena.games import Game", "no subclass of Game"),
        (f"{AUCTION}\nclass Other(Auction): pass", "several subclasses"),
        (AUCTION + "#" * 2**22, "is over 4 MB"),
    ],
    ids=["missing", "a bot", "no game", "two games", "huge"],
)
def test_a_file_that_is_no_game_is_a_wrong_setting(tmp_path, source, message):
    if source:
        (tmp_path / "game.py").write_text(source)
    with pytest.raises(SettingError, match=message):
        load_game("game.py", tmp_path)
    assert not (tmp_path / "game.py.ran").exists()


def test_a_file_with_several_games_names_one(tmp_path):
    (tmp_path / "game.py").write_text(f"{AUCTION}\nclass Other(Auction): name = 'other'\nGAME = Other()")
    assert load_game("game.py", tmp_path).name == "other"


def test_a_file_that_imports_its_neighbour_is_told_to_become_a_folder(tmp_path):
    (tmp_path / "prices.py").touch()
    (tmp_path / "game.py").write_text(f"import prices\n{AUCTION}")
    with pytest.raises(GameError, match="Name its folder as the game"):
        load_game("game.py", tmp_path)


def test_results_cannot_name_a_game_file_that_came_with_them(tmp_path, monkeypatch):
    source = f"{AUCTION}\nopen('ran', 'w').close()"
    (tmp_path / "game.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    for spec in ("game.py", "./game.py", "/proc/self/cwd/game.py"):
        with pytest.raises(SettingError, match="has changed or is gone"):
            load_stored_game(spec, version_of([source.encode()]))
    assert not (tmp_path / "ran").exists()
    assert load_stored_game(str(tmp_path.resolve() / "game.py"), version_of([source.encode()])).name == "auction"
