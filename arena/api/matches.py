"""`match`: one game between bots."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from arena.api.arguments import (
    Duration,
    PathArgument,
    Settings,
    Source,
    read_bots,
    read_game,
    read_seed,
    read_word,
    with_flags,
    with_sources,
)
from arena.api.calls import WarningCollector, api_call
from arena.api.display import Displayable, Page
from arena.api.rows import Row, game_row, move_rows, seat_row
from arena.authoring.match import play_match, stored_start, with_bots
from arena.config.model import Config
from arena.config.python_values import as_text
from arena.errors import SettingError
from arena.referee.match import Step
from arena.referee.record import Record
from arena.reports.game_text import outcome
from arena.text import printable, quoted
from arena.tournament.seeds import Seeds, draw_seed


class MatchOutcome(Displayable):
    """One finished game. `seed` plays it again, and is None for a game that was played `like` a stored one."""

    def __init__(self, record: Record, seed: int | None, warnings: Sequence[str]) -> None:
        self._record = record
        self.seed = seed
        self.warnings = tuple(warnings)

    @property
    def winner(self) -> str | None:
        """The name of the bot that alone came first, if one did."""
        winner: str | None = game_row(self._record)["winner"]
        return winner

    def standings(self) -> Iterator[Row]:
        """A row for each seat, the best first."""
        rows = [{"seat": seat} | seat_row(self._record, seat) for seat in range(len(self._record.players))]
        return iter(sorted(rows, key=lambda row: row["rank"]))

    def games(self) -> Iterator[Row]:
        """The game's one row."""
        return iter([game_row(self._record)])

    def moves(self) -> Iterator[Row]:
        """A row for each move."""
        return move_rows(self._record)

    def to_json(self) -> dict[str, Any]:
        """The game record that `arena match --format json` prints."""
        return self._record.to_json()

    def __str__(self) -> str:
        return outcome(self._record)

    def _page(self) -> Page:
        from arena.reports.sections import Section, Table

        rows = [
            [str(number), seat.bot, f"{seat.score:.15g}", str(seat.rank), seat.forfeit.reason if seat.forfeit else ""]
            for number, seat in enumerate(self._record.players)
        ]
        table = Table(["Seat", "Bot", "Score", "Rank", "Forfeit"], rows, "rlrrl")
        return Page([Section(table=table, quote=str(self).partition("\n\n")[2])])


def match(
    *game_and_bots: Source,
    like: tuple[PathArgument, str] | None = None,
    option: Settings = (),
    seed: int | None = None,
    move_time: Duration | None = None,
    time: str | None = None,
    trace: bool = False,
    replay: PathArgument | None = None,
    quiet: bool = True,
) -> MatchOutcome:
    """Play one game: `match(GAME, BOT, BOT)`, or `match(BOT, BOT, like=(RESULTS, ID))`. Bots sit in that order."""
    with api_call():
        observer, seed = WarningCollector(quiet), read_seed(seed)
        if like is not None:
            if option or seed is not None:
                raise SettingError("--like takes the options and seeds of its game, so leave out --option and --seed")
            if not (isinstance(like, tuple | list) and len(like) == 2):
                raise SettingError("--like takes two values: the results, and the id of a game")
            config, stored = stored_start(Path(read_word("--like", like[0])), as_text("--like", like[1]))
            if len(game_and_bots) > len(stored.bots):
                seats = f"game {stored.id} has {len(stored.bots)} seats, so give as many bots, not {len(game_and_bots)}"
                raise SettingError(f"{seats}. --like takes the place of GAME")
            config = with_flags(with_sources(config), (), move_time, time)
            entries = read_bots(config, game_and_bots, observer)
            setup = with_bots(stored, [entry.name for entry in entries])
        else:
            if not game_and_bots:
                raise SettingError("a match needs a game, and a bot for each seat")
            game, *bots = game_and_bots
            config = with_flags(read_game(game), option, move_time, time, seats=len(bots))
            entries = read_bots(config, bots, observer)
            if seed is None:
                seed = draw_seed()
                observer.tell(f"Drawn: --seed {seed}")
            setup = Seeds(seed, config.game, config.settings).single([entry.name for entry in entries])

        replay_path = None if replay is None else _replay_path(config, replay)

        def narrate(step: Step) -> None:
            rules = config.game
            for line in rules.narrate(step.state, None, step.since) if step.number else rules.draw(step.state, None):
                print(printable(line), flush=True)

        record = play_match(config, setup, entries, observer, None if quiet else narrate, _trace if trace else None)
        if replay_path and record.replay_file:
            replay_path.write_bytes(record.replay_file)
        elif replay_path:
            why = record.termination or "the referee wrote nothing to {replay}"
            observer.warn(f"{why}, so {replay_path} is not written")
        return MatchOutcome(record, seed, observer.warnings)


def _replay_path(config: Config, replay: PathArgument) -> Path:
    path = Path(read_word("--replay", replay))
    if not config.game.runs_bots:
        raise SettingError("--replay is only for a game with a referee program, which writes the file")
    if path.is_dir() or not path.parent.is_dir():
        raise SettingError(f"--replay must be a file in a folder that exists, unlike {quoted(str(path))}")
    return path


def _trace(seat: int, direction: str, line: str) -> None:
    print(f"{seat} {direction} {printable(line)}", file=sys.stderr, flush=True)
