"""Finds a game in OpenSpiel's registry, and gives it the Game interface."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import pyspiel

from arena.errors import SettingError
from arena.games.adapters.openspiel.boards import SCENES
from arena.games.adapters.openspiel.parameters import SEAT_KEYS, SEED_KEYS, SHUFFLE_KEY, draw_seed, options_of
from arena.games.adapters.openspiel.state import SpielState, lines_of
from arena.games.adapters.openspiel.trial import try_in_subprocess
from arena.games.adapters.plugin.game import Plugin
from arena.games.chance import Chance
from arena.games.interface import Game
from arena.games.options import Options
from arena.games.scene import Scene
from arena.games.settings import fold_word
from arena.text import did_you_mean, quoted

VERSION = f"OpenSpiel {pyspiel.__version__}"


@cache
def load_openspiel(title: str) -> Plugin:
    """The game that OpenSpiel's registry has under `title`."""
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    name, bracket, _ = title.partition("(")
    kind = next((kind for known, kind in kinds.items() if fold_word(known) == fold_word(name)), None)
    if kind is None:
        playable = [known for known, kind in sorted(kinds.items()) if not _refusal(kind)]
        hint = did_you_mean(name.lower(), playable) or f"; its games are {', '.join(playable)}"
        raise SettingError(f"OpenSpiel has no game {quoted(name)}{hint}" if name else f"write openspiel:NAME{hint}")
    if bracket:
        raise SettingError(f"write openspiel:{kind.short_name}, and give its parameters under `options` or by --option")
    if reason := _refusal(kind):
        raise SettingError(f"Arena cannot play openspiel:{kind.short_name}: {reason}")
    game = SpielGame(kind)
    plugin = Plugin(game, game.name, VERSION)
    plugin.has_secrets = kind.information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    return plugin


def _refusal(kind: Any) -> str | None:
    """Why Arena does not play a game of OpenSpiel's registry, if it does not."""
    if kind.dynamics == pyspiel.GameType.Dynamics.MEAN_FIELD:
        return "it is a mean-field game, with no seats to fill"
    if kind.max_num_players < 2:
        return "it is for one player"
    if not kind.default_loadable:
        return "it has no rules of its own, but wraps another game or reads one from a file"
    return None


class SpielGame(Game):
    def __init__(self, kind: Any) -> None:
        self._title: str = kind.short_name
        self._defaults: dict[str, Any] = kind.parameter_specification
        self.name = f"openspiel:{self._title}"
        self.summary = f"{kind.long_name}, from OpenSpiel"
        self.rules = f"# {self.summary}\n\n{Path(__file__).with_name('lines.md').read_text(encoding='utf-8')}"
        self.options = options_of(self._defaults)
        self.hidden_deal = kind.chance_mode != pyspiel.GameType.ChanceMode.DETERMINISTIC
        if self._defaults.keys() & SEAT_KEYS:
            self.seats = range(max(2, kind.min_num_players), kind.max_num_players + 1)
        else:
            seats = pyspiel.load_game(self._title).num_players()
            self.seats = range(seats, seats + 1)

    def check(self, settings: Options, seats: int) -> None:
        if problem := try_in_subprocess(self._title, settings, seats):
            raise ValueError(f"OpenSpiel cannot play {self._title} for {seats} players with these options: {problem}")

    def start(self, options: Options, seats: int, chance: Chance) -> SpielState:
        if options.get(SHUFFLE_KEY):
            chance = Chance(options[SHUFFLE_KEY])
        seeds = {name: draw_seed(chance) for name in SEED_KEYS if name in self._defaults}
        game = self._load({**options, **seeds}, seats)
        if game.num_players() != seats:
            raise ValueError(f"they make it a game for {game.num_players()}")
        return SpielState(game, chance)

    def most_moves(self, options: Options, seats: int) -> int | None:
        game = self._load(options, seats)
        simultaneous = game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
        return int(game.max_game_length()) * (seats if simultaneous else 1)

    def draw(self, state: SpielState, viewer: int | None) -> Sequence[str]:
        if viewer is None or not state.hidden:
            return lines_of(str(state.spiel))
        observations = state.observations(viewer).items()
        return [line for word, seen in observations for line in (f"Your {word}:", *(f"  {line}" for line in seen))]

    def scene(self, state: SpielState, viewer: int | None) -> Scene | None:
        return SCENES[self._title](state.position(viewer)) if self._title in SCENES else None

    def narrate(self, state: SpielState, viewer: int | None, since: int) -> Sequence[str]:
        sentences = []
        for event in state.events_for(viewer, since):
            match event.split():
                case ["played", seat, move, _]:
                    sentences.append(f"Seat {seat} plays {move}.")
                case ["chance", outcome, _]:
                    sentences.append(f"By chance: {outcome}.")
                case ["forfeited", seat]:
                    sentences.append(f"Seat {seat} forfeits.")
        return sentences

    def unseen(self, state: SpielState, seat: int) -> bool:
        return state.hidden or super().unseen(state, seat)

    def _load(self, options: Options, seats: int) -> Any:
        """OpenSpiel's game. Defaults are not passed, since some games behave differently when one is given."""
        defaults = self._defaults
        passed = {name: type(defaults[name])(value) for name, value in options.items() if value != defaults[name]}
        passed |= {name: seats for name in SEAT_KEYS if name in defaults}
        if defaults.keys() & SEED_KEYS:
            # A game with a seed keeps its generator between states, so it cannot be used twice.
            return pyspiel.load_game(self._title, passed)
        return _load_cached(self._title, **passed)


@lru_cache(maxsize=4)
def _load_cached(title: str, /, **parameters: Any) -> Any:
    return pyspiel.load_game(title, parameters)
