"""The one interface of every game: turn-based, simultaneous or with hidden information."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from arena.games.chance import Chance
from arena.games.options import Option, Options
from arena.games.protocol_text import MAX_MOVE_BYTES
from arena.games.scene import Scene, scene_picture
from arena.games.scene_method import draws_scenes
from arena.games.solver import Solver
from arena.text import quoted, shorten, size

MAX_SEATS = 100


class Secret(NamedTuple):
    """An event that only one seat sees. The other seats get `others`, or nothing."""

    seat: int
    line: str
    others: str | None = None


class State(ABC):
    """One game in progress."""

    termination = ""
    """Why the game ended, in a few words such as `checkmate`. Set it in the step that ends it, if the rules tell."""

    def __init__(self, seats: int) -> None:
        self.scores: list[float] = [0] * seats
        self.events: list[str | Secret] = []
        """All that has happened, as protocol lines. Append to it; the referee sends each seat its share."""

    @abstractmethod
    def to_move(self) -> Sequence[int]:
        """The seats that must act now, ascending. Empty once the game is over."""

    @abstractmethod
    def legal(self, seat: int) -> Sequence[str] | None:
        """The moves open to a seat that must act, one word each. None makes the move free-form: see `parse`."""

    def parse(self, seat: int, text: str) -> str:
        """The plain form of a free-form move, or a ValueError that tells the bot's author what is wrong with it."""
        raise NotImplementedError("`legal` gave None, so the state needs `parse(seat, text)`")

    def sample(self, seat: int, chance: Chance) -> str:
        """Some legal free-form move, made only from what `seat` may see and from draws on this `chance`."""
        raise NotImplementedError("`legal` gave None, so the state needs `sample(seat, chance)`")

    @abstractmethod
    def view(self, seat: int) -> Sequence[str]:
        """The whole state as `seat` may see it, as protocol lines."""

    @abstractmethod
    def apply(self, moves: Mapping[int, str]) -> None:
        """Take one step. `moves` is known to hold a legal move from each seat of `to_move`, and no more."""

    def play(self, moves: Mapping[int, str]) -> None:
        """Check one step's moves and apply them. Anything but a legal step is a ValueError, and changes nothing."""
        seats = self.to_move()
        if not seats:
            raise ValueError("the game is over")
        if moves.keys() != set(seats):
            raise ValueError(f"the seats to move are {list(seats)}, not {list(moves)}")
        self.apply({seat: accept_move(self, seat, move) for seat, move in moves.items()})

    def forfeit(self, seats: Sequence[int]) -> bool:
        """Take `seats` out while two or more others remain. Return whether the game can go on without them.

        They are seats of `to_move`, or any seats before the first step. `events` already tells of it.
        """
        return False

    def merit(self, seat: int) -> float:
        """What the seats that did not forfeit are ranked by, highest first."""
        return self.scores[seat]

    def events_for(self, seat: int | None, start: int = 0) -> list[str]:
        """The events from number `start` on, as `seat` sees them. None sees everything."""
        lines = []
        for event in self.events[start:]:
            if isinstance(event, str):
                lines.append(event)
            elif seat is None or seat == event.seat:
                lines.append(event.line)
            elif event.others is not None:
                lines.append(event.others)
        return lines


class CommentedState(State):
    """A state whose rules read the words after a move, as chess does to adjudicate by the engines' scores."""

    @abstractmethod
    def read_comments(self, comments: Mapping[int, str]) -> None:
        """Take each seat's comment on the step that `apply` is about to get."""


class Game(ABC):
    """A game's rules. Only `name` and `start` are required; the rest adds options and better views.

    A `viewer` is a seat, or None for an onlooker who may see everything.
    """

    name: str
    summary = ""
    rules = ""
    """The rules and the game's own protocol lines, in Markdown."""
    primer = ""
    """A few lines that tell a person how to play, and how to type a move."""
    seats = range(2, 3)
    hidden_deal = False
    """Whether `start` or a later step draws on chance."""
    runs_bots = False
    """Whether a referee program starts the bots and times them. Arena then sees no move, and `start` is an error."""
    has_secrets: bool | None = None
    """Whether it keeps anything from a seat. A plug-in does not say, so `shows_secrets` finds out in play."""
    rank_by = "rating"
    """The ranking of a tournament whose file names none: `score` suits a game in which winning is not the aim."""
    options: Mapping[str, Option] = MappingProxyType({})
    view_files: Sequence[Path] = ()
    """The JavaScript and CSS that draw `picture` in a browser. Only a shipped game has them."""
    colours: Mapping[str, str] = MappingProxyType({})
    """Patterns in the lines of `draw`, each with the style that a terminal gives it, such as `bold red`."""

    @abstractmethod
    def start(self, options: Options, seats: int, chance: Chance) -> State:
        """Set up a game. The state may keep `chance` and draw on it at any step."""

    def check(self, settings: Options, seats: int) -> None:  # noqa: B027
        """Raise ValueError, saying what to change, if these settings do not go together or with `seats`."""

    def most_moves(self, options: Options, seats: int) -> int | None:
        """The most moves that one game can ask of all its seats together, if that is known."""
        return None

    def draw(self, state: Any, viewer: int | None) -> Sequence[str]:
        """The position as lines of text for a person."""
        if viewer is not None:
            return state.view(viewer)  # type: ignore[no-any-return]
        views = [list(state.view(seat)) for seat in range(len(state.scores))]
        if all(view == views[0] for view in views):
            return views[0]
        return [f"seat {seat}: {line}" for seat, view in enumerate(views) for line in view]

    def narrate(self, state: Any, viewer: int | None, since: int) -> Sequence[str]:
        """Sentences on the step just taken, whose events start at number `since`."""
        return state.events_for(viewer, since)  # type: ignore[no-any-return]

    def scene(self, state: Any, viewer: int | None) -> Scene | None:
        """The position as a drawing for a browser, of only what `viewer` may see. With None it shows `draw`."""
        return None

    def picture(self, state: Any, viewer: int | None) -> Mapping[str, Any]:
        """The position as JSON: what `view_files` draw, or else its scene or text. Only what `viewer` may see."""
        if draws_scenes(self) and (scene := self.scene(state, viewer)) is not None:
            if not isinstance(scene, Scene):
                raise TypeError(f"`scene` must give a Scene or None, not {shorten(repr(scene))}")
            return scene_picture(scene)
        return {"text": list(self.draw(state, viewer))}

    def glimpse(self, state: Any) -> Sequence[str]:
        """A drawing of what the step just taken showed everyone for a moment only. A screen wipes it afterwards."""
        return ()

    def ask(self, state: Any, seat: int) -> str:
        """A few words that ask a person for a move."""
        if (legal := state.legal(seat)) is None:
            example = state.sample(seat, Chance(len(state.events)))
            return f"type a move (for example: {shorten(example, 40)})" if example else "type a move, or only Enter"
        return f"choose a move ({shorten(' '.join(legal), 200)})"

    def read_move(self, state: Any, seat: int, typed: str) -> str:
        """The legal move that a person means by `typed`. A ValueError says why there is none."""
        if (legal := state.legal(seat)) is None:
            return parse_move(state, seat, typed)
        meant: list[str] = (
            [typed] if typed in legal else [move for move in legal if move.casefold() == typed.casefold()]
        )
        if len(meant) != 1:
            raise ValueError(f"{quoted(typed)} is not a legal move.")
        return meant[0]

    def unseen(self, state: Any, seat: int) -> bool:
        """Whether the move that `seat` must make must be kept from other people at the same screen."""
        return len(state.to_move()) > 1

    def advise(self, state: Any, seat: int) -> str | None:
        """A hint from what `seat` has seen, for where no solver has one."""
        return None

    def solver(self) -> Solver | None:
        """The game's exact solver, if it has one. Only a shipped game can."""
        return None


def accept_move(state: State, seat: int, move: str) -> str:
    """A listed or free-form move as `apply` takes it. A ValueError says why it is not legal."""
    if (legal := state.legal(seat)) is None:
        return parse_move(state, seat, move)
    if move not in legal:
        raise ValueError(f"{quoted(str(move))} is not a legal move for seat {seat}")
    return move


def parse_move(state: State, seat: int, text: str) -> str:
    """The plain form of a free-form move. The game sees only one printable line, with no space at either end."""
    if len(text.encode(errors="replace")) > MAX_MOVE_BYTES:
        raise ValueError(f"the move is longer than {size(MAX_MOVE_BYTES)}, the limit")
    text = text.replace("\t", " ").strip(" ")
    if not text.isprintable():
        raise ValueError(f"the move has the character {quoted(next(c for c in text if not c.isprintable()))}")
    try:
        plain = state.parse(seat, text)
    except RecursionError:  # As `json.loads` raises for a line of brackets.
        raise ValueError("the move is nested too deeply") from None
    if len(plain.encode(errors="replace")) > MAX_MOVE_BYTES:
        raise ValueError(f"in its plain form, the move is longer than {size(MAX_MOVE_BYTES)}, the limit")
    return plain


def random_move(state: State, seat: int, chance: Chance) -> str:
    """One of the listed moves, or else a sample."""
    legal = state.legal(seat)
    return parse_move(state, seat, state.sample(seat, chance)) if legal is None else chance.choice(legal)


def shows_secrets(game: Game, state: State, since: int) -> bool:
    """Whether `game` hides information, judged by the step whose events start at `since` if it does not say."""
    if game.has_secrets is not None:
        return game.has_secrets
    if any(isinstance(event, Secret) for event in state.events[since:]) or game.glimpse(state):
        return True
    whole = game.draw(state, None), game.narrate(state, None, since)
    return any((game.draw(state, seat), game.narrate(state, seat, since)) != whole for seat in range(len(state.scores)))
