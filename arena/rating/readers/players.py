"""Makes a game of the players that a JSON record or the rows of a CSV file list."""

from typing import NamedTuple

from arena.games.interface import MAX_SEATS as MAX_SEATS
from arena.rating.readers.lines import BrokenRecord, ParsedGame, Skipped
from arena.rating.result import Result
from arena.text import quoted, shorten

MAX_NUMBER = 1e15
EMPTY_VALUES = ("", "null", "none", "false", "no", "n/a", "-")


class ListedPlayer(NamedTuple):
    """One player of a game, as the file has it."""

    bot: str
    rank: float | None
    score: float | None = None
    forfeit: str | None = None
    seat: float | None = None


def forfeit_reason(written: str) -> str | None:
    reason = shorten(written.strip().lower())
    return None if reason in EMPTY_VALUES else reason


def game_of(
    number: int, players: list[ListedPlayer], start_hash: int, moves_hash: int | None, seated: bool
) -> ParsedGame:
    """The game that begins on line `number`. Its players are in seat order if `seated`, or if they give their seats."""
    if seats := {player.seat for player in players} - {None}:
        if len(seats) < len(players):
            raise BrokenRecord(number, 'give each player a "seat" of its own, or give none')
        players, seated = sorted(players, key=lambda player: player.seat or 0), True
    # A bot that forfeits ranks below every bot that does not.
    places = [(player.forfeit is not None, player.rank) for player in players if player.rank is not None]
    if not places:
        return Skipped.UNFINISHED
    if len(places) < len(players):
        unranked = next(player.bot for player in players if player.rank is None)
        raise BrokenRecord(number, f'the "rank" of {quoted(unranked)} is empty, though others have theirs')
    bots = tuple([player.bot for player in players])
    if len(set(bots)) < len(bots):
        return Skipped.SELF_PLAY
    in_order = sorted(places)
    scores = tuple([player.score for player in players if player.score is not None])
    forfeits = tuple([player.forfeit for player in players])
    return Result(
        id=str(number),
        round=1,
        bots=bots,
        ranks=tuple([in_order.index(place) + 1 for place in places]),
        scores=scores if len(scores) == len(players) else None,
        forfeits=forfeits if any(forfeits) else None,
        start_hash=start_hash,
        moves_hash=moves_hash,
        seated=seated,
    )
