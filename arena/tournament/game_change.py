"""`--accept-game-change`: gives stored results to a game's new code, if that plays every stored game the same."""

import logging
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from arena.config.model import Config
from arena.errors import GameError, SettingError
from arena.games import Game
from arena.games.registry import game_version
from arena.games.stored_rules import cache_game_file
from arena.protocols.line import LineProtocol
from arena.referee.record import Record
from arena.referee.replay import ReplayDiffers, replay
from arena.store.database import FILE, open_to_read, translate_errors
from arena.store.lock import lock_folder
from arena.store.reader import Results, open_results
from arena.store.writer import Store
from arena.text import counted, quoted
from arena.tournament.log import logging_to
from arena.tournament.resume import FRESH_HINT, PreviousRun, check_settings, read_previous_run
from arena.tournament.seeds import Seeds

log = logging.getLogger(__name__)


def accept_game_change(config: Config, write: bool = True) -> str | None:
    """Note in the store that `config`'s game is now its game, and return a sentence on that. None if nothing changed.

    Raises SettingError, and changes nothing, unless every stored game replays to the same lines and result.
    """
    if not (config.output / FILE).exists():
        return None
    with lock_folder(config.output, f"arena --accept-game-change {config.path}"):
        previous, version = read_previous_run(config.output), game_version(config.game)
        if previous is None or previous.metadata.game_version == version:
            return None
        check_settings(config, replace(previous, metadata=replace(previous.metadata, game_version=version)))
        with open_results(config.output) as results:
            games = _check_games(config, previous, results)
            metadata = replace(results.metadata, game_spec=config.game_spec, game_version=version)
        sentence = f"The game {metadata.game} has changed, but plays the {counted(games, 'stored game')} the same."
        if write:
            cache_game_file(config.game, config.game_spec)
            with closing(Store(config.output / FILE)) as store, logging_to(config.output):
                store.write_metadata(metadata)
                log.info("%s Its version was %s, and is now %s", sentence, previous.metadata.game_version, version)
    return sentence


def _check_games(config: Config, previous: PreviousRun, results: Results) -> int:
    """Check all that are stored, since one that does not count now may count again. Return their number."""
    seeds, games = Seeds(previous.seed, config.game, config.settings), 0
    for id in _stored_ids(results.path):
        try:
            old = results.game
        except SettingError as error:
            raise SettingError(
                f"the change cannot be accepted without the old code to compare with: {error} Or {FRESH_HINT}."
            ) from None
        record = results.record(id)
        if difference := _difference(old, config.game, record, seeds):
            raise SettingError(
                f"the change of the game {old.name} is not accepted. Game {id} ({', '.join(record.setup.bots)}, "
                f"round {record.round}) is the first that differs: {difference}\n"
                f"Nothing was changed. Put the code back, or {FRESH_HINT}."
            )
        games += 1
    return games


def _stored_ids(path: Path) -> Iterator[str]:
    with translate_errors(path), closing(open_to_read(path)) as database:
        for (id,) in database.execute("SELECT id FROM games ORDER BY number"):
            yield id.hex()


def _difference(old: Game, new: Game, record: Record, seeds: Seeds) -> str | None:
    if (options := dict(seeds.options(record.round))) != record.options:
        name = next(name for name in {**options, **record.options} if options.get(name) != record.options.get(name))
        before, after = (quoted(str(each[name])) if name in each else "absent" for each in (record.options, options))
        return f"its option {name} was {before}, and would now be {after}."
    protocol, was_told, same_result = LineProtocol(), replay(old, record), True
    try:
        is_told = replay(new, record)
    except ReplayDiffers as error:
        is_told, same_result = error.received, False
    except GameError as error:
        return str(error)
    for seat, messages in enumerate(zip(was_told, is_told, strict=True)):
        lines = zip_longest(*(protocol.transcript(each).splitlines() for each in messages))
        for number, pair in enumerate(lines, 1):
            if pair[0] != pair[1]:
                before, after = ("nothing" if line is None else quoted(line) for line in pair)
                return f"line {number:,} to seat {seat} was {before}, and is now {after}."
    return None if same_result else "its moves or scores are no longer those that are stored."
