"""Seats people and bots, and plays one game between them at this terminal."""

import os
from collections.abc import Callable, Sequence

from arena.authoring.match import play_match
from arena.config.model import Config
from arena.config.overrides import entries_for
from arena.entries.entry import Entry
from arena.errors import SettingError
from arena.games.builtin.bots import builtin_bots
from arena.games.seat_names import free_name
from arena.runners.observer import RunObserver
from arena.terminal.person import Person
from arena.terminal.screen import Screen
from arena.terminal.session import TerminalSession
from arena.text import quoted
from arena.tournament.seeds import Seeds

_HUMAN = "human"


def seat_players(
    config: Config, words: Sequence[str], warn: Callable[[str], None] = lambda _: None
) -> list[Entry | None]:
    """Each seat's bot, or None for a person. If `words` are too few, a person comes first and builtin bots last."""
    if config.game.runs_bots:
        name = config.game.name
        raise SettingError(f"people cannot play {name}, whose referee is a program. `arena match` plays its bots")
    words = [_HUMAN if word.lower() == _HUMAN else word for word in words]
    named = {entry.name for entry in config.entries}
    for word in words:
        if word != _HUMAN and word.isalpha() and not os.path.exists(word) and word not in named:
            raise SettingError(f"there is no player {quoted(word)}; write {_HUMAN}, builtin:NAME or the path of a bot")
    if len(words) < config.seats and _HUMAN not in words:
        words = [_HUMAN, *words]
    opponent = "builtin:greedy" if "greedy" in builtin_bots(config.game) else "builtin:random"
    words = [*words, *[opponent] * (config.seats - len(words))]
    bots = iter(entries_for(config, [word for word in words if word != _HUMAN], warn))
    return [None if word == _HUMAN else next(bots) for word in words]


def play_at_terminal(config: Config, seated: Sequence[Entry | None], seed: int, observer: RunObserver) -> None:
    """Play one game and show its result. It raises Quit if someone leaves first."""
    people = [seat for seat, entry in enumerate(seated) if entry is None]
    names = [entry.name if entry else "you" if len(people) == 1 else _HUMAN for entry in seated]
    setup = Seeds(seed, config.game, config.settings).single(names)
    shown: list[str] = []
    for entry in seated:
        shown.append(free_name(entry.name if entry else _HUMAN, shown))
    session = TerminalSession(config.game, setup, shown, people, Screen(config.game.colours, shown))
    players = [entry or Person(session, seat) for seat, entry in enumerate(seated)]
    try:
        record = play_match(config, setup, players, observer, session.watch)
    finally:
        session.screen.restore()
    session.show_result(record)
