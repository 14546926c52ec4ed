"""One OpenSpiel game in progress: its chance drawn from the deal, its actions as words, its observations as lines."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import pyspiel

from arena.games.adapters.openspiel.boards import BoardPosition, termination
from arena.games.chance import Chance
from arena.games.interface import Secret, State
from arena.text import printable

_NOBODY = -1
_NO_ACTION = 0
"""What OpenSpiel takes from a player who has no choice in a simultaneous step."""
_MAX_WORD_LENGTH = 60


class SpielState(State):
    """A State around `spiel`, which is OpenSpiel's own."""

    def __init__(self, game: Any, chance: Chance) -> None:
        super().__init__(game.num_players())
        self.spiel = game.new_initial_state()
        self._kind = game.get_type()
        self.hidden: bool = self._kind.information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
        self._chance = chance
        self._forfeited: set[int] = set()
        self._forfeit_chance = Chance(0)
        self._choices: dict[int, dict[str, int]] = {}
        self._last: tuple[int | None, str] = None, ""
        self._advance()

    def to_move(self) -> Sequence[int]:
        return [seat for seat in self._choices if seat not in self._forfeited]

    def legal(self, seat: int) -> Sequence[str]:
        return list(self._choices[seat])

    def view(self, seat: int) -> Sequence[str]:
        lines = [f"{word} {line}" for word, seen in self.observations(seat).items() for line in seen if line]
        return [*lines, " ".join(["actions", *map(str, self._choices.get(seat, {}).values())])]

    def observations(self, seat: int) -> dict[str, list[str]]:
        """All that OpenSpiel lets `seat` see, by the word that its protocol lines begin with."""
        observations = {}
        if self._kind.provides_observation_string:
            observations["observation"] = lines_of(self.spiel.observation_string(seat))
        # In an open game the information state is only a list of action numbers, which the events have.
        if self._kind.provides_information_state_string and (self.hidden or not observations):
            observations["information"] = lines_of(self.spiel.information_state_string(seat))
        return observations

    def position(self, viewer: int | None) -> BoardPosition:
        return BoardPosition(self.spiel, viewer, *self._last, {} if viewer is None else self._choices.get(viewer, {}))

    def apply(self, moves: Mapping[int, str]) -> None:
        self._apply_moves(moves)
        self._advance()

    def forfeit(self, seats: Sequence[int]) -> bool:
        """Play at random for `seats` from here on, since OpenSpiel cannot take a player out."""
        self._forfeited.update(seats)
        if not self.to_move():
            self._advance()
        return True

    def _apply_moves(self, moves: Mapping[int, str]) -> None:
        actions = {}
        for seat, choices in self._choices.items():
            move = self._forfeit_chance.choice(list(choices)) if seat in self._forfeited else moves[seat]
            actions[seat] = choices[move]
            self._last = actions[seat], move
            self._add_event(seat, f"played {seat} {move} {actions[seat]}")
        if self.spiel.is_simultaneous_node():
            self.spiel.apply_actions([actions.get(seat, _NO_ACTION) for seat in range(len(self.scores))])
        else:
            self.spiel.apply_action(actions[self.spiel.current_player()])

    def _advance(self) -> None:
        """Go on until a seat that is still in the game must act."""
        spiel = self.spiel
        while not spiel.is_terminal():
            if spiel.is_chance_node():
                outcome = self._chance.choice(*zip(*spiel.chance_outcomes(), strict=True))
                name = _word(spiel.action_to_string(pyspiel.PlayerId.CHANCE, outcome))
                self._add_event(_NOBODY, f"chance {name or outcome} {outcome}")
                spiel.apply_action(outcome)
                continue
            seats = range(len(self.scores)) if spiel.is_simultaneous_node() else [spiel.current_player()]
            self._choices = {seat: choices for seat in seats if (choices := self._name_actions(seat))}
            if not self._choices:
                raise ValueError("the game is not over, but OpenSpiel offers nobody a move")
            if self.to_move():
                return
            self._apply_moves({})
        self._choices = {}
        self.termination = termination(self._kind.short_name, spiel)
        # Only now: in a hidden game, the returns so far might tell what a seat may not know.
        self.scores = [int(score) if score.is_integer() else score for score in spiel.returns()]

    def _name_actions(self, seat: int) -> dict[str, int]:
        actions = list(dict.fromkeys(self.spiel.legal_actions(seat)))
        words = [_word(self.spiel.action_to_string(seat, action)) for action in actions]
        uses = Counter(words)
        return {
            word if word and uses[word] == 1 and not re.search(r"#\d+$", word) else f"{word}#{action}": action
            for word, action in zip(words, actions, strict=True)
        }

    def _add_event(self, seat: int, line: str) -> None:
        """Add an event. In a hidden game only `seat` sees it, as even the fact of a move may be a secret."""
        self.events.append(Secret(seat, line) if self.hidden else line)


def lines_of(text: str) -> list[str]:
    """OpenSpiel's text without its colour codes, tabs and trailing space."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", text).expandtabs().rstrip()
    return [printable(re.sub(r"\s", " ", line).rstrip()) for line in plain.split("\n")]


def _word(name: str) -> str:
    """`[P0]Bid: 1` becomes `Bid:1`, and `136 - 7/2 6/4` becomes `136-7/2_6/4`."""
    name = re.sub(r"^\[P\d+\]", "", name.strip()).replace(" - ", "-")
    return printable("_".join(re.sub(r"([:,])\s+", r"\1", name).split()))[:_MAX_WORD_LENGTH]
