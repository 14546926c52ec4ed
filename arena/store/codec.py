"""A finished game as bytes: a summary that is quick to read, and the compressed record.

Workers pack, so that the coordinator only inserts. The layout is part of the store's format. Format 2 adds two
things to a record: its moves are a list if one has a space in it, and a last item holds any further fields by name.
A referee program's data follow the summary as JSON, and its replay file follows the compressed record.
"""

import json
import struct
import zlib
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from arena.rating.result import VOID, Result
from arena.referee.fault import Forfeit
from arena.referee.record import NO_DATA, Move, Record, RefereeData, SeatResult

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_RAW_DEFLATE = -15


class PackedGame(NamedTuple):
    """All of a game but its id, round and bots. `forfeits` has each seat's reason, between commas, or is None."""

    summary: bytes
    forfeits: str | None
    record: bytes


def pack(record: Record) -> PackedGame:
    """A record as it is stored. Times are kept to the microsecond."""
    players = record.players
    seats, moves, times, comments = zip(*record.moves, strict=True) if record.moves else ((), (), (), ())
    options, moves_text = _to_json(dict(record.options)), " ".join(moves)
    if has_spaces := bool(moves) and moves_text.count(" ") >= len(moves):
        moves_text = "\n".join(moves)
    by_seat: list[list[float]] = [[] for _ in players]
    for seat, ms in zip(seats, times, strict=True):
        by_seat[seat].append(ms)
    summary = _layout(len(players)).pack(
        _hash(f"{options} {record.deal}"),
        _hash(moves_text) if moves else 0,
        *[seat.rank for seat in players],
        *[seat.score for seat in players],
        *[max(own, default=0) for own in by_seat],
        *[sum(own) / len(own) if own else 0 for own in by_seat],
    )
    rest = [
        record.deal,
        [[seat.seed, seat.score, seat.rank, _forfeit_fields(seat.forfeit), seat.debug_output] for seat in players],
        seats,
        moves if has_spaces else moves_text,
        [round(ms * 1000) for ms in times],
        comments if any(comments) else None,
    ]
    fields: dict[str, object] = {"termination": record.termination} if record.termination else {}
    if record.void:
        fields["void"] = record.void
    if any(record.data):
        fields["data"] = record.data
        summary += _to_json(record.data).encode()
    if fields:
        rest.append(fields)
    forfeits = ",".join([seat.forfeit.reason if seat.forfeit else VOID if record.void else "" for seat in players])
    packed = _deflate(f"[{options},{_to_json(rest)}]")
    if record.replay_file:
        packed += zlib.compress(record.replay_file, 3)
    return PackedGame(summary, forfeits if forfeits.strip(",") else None, packed)


def unpack_data(seats: int, summary: bytes) -> RefereeData:
    text = summary[_layout(seats).size :]
    return RefereeData(*json.loads(text)) if text else NO_DATA


def unpack_result(id: str, round: int, bots: tuple[str, ...], summary: bytes, forfeits: str | None) -> Result:
    seats = len(bots)
    numbers = _layout(seats).unpack_from(summary)
    scores_at = 2 + seats
    slowest_at = scores_at + seats
    mean_at = slowest_at + seats
    return Result(
        id,
        round,
        bots,
        numbers[2:scores_at],
        numbers[scores_at:slowest_at],
        tuple([reason or None for reason in forfeits.split(",")]) if forfeits else None,
        numbers[0],
        numbers[1] or None,
        numbers[slowest_at:mean_at],
        numbers[mean_at:],
    )


def unpack_record(id: str, round: int, bots: tuple[str, ...], data: bytes) -> Record:
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    options, (deal, players, seats, texts, times, comments, *more) = json.loads(inflater.decompress(data))
    fields = more[0] if more else {}
    if "data" in fields:
        fields["data"] = RefereeData(*fields["data"])
    if inflater.unused_data:
        fields["replay_file"] = zlib.decompress(inflater.unused_data)
    texts = texts.split(" ") if isinstance(texts, str) else texts
    seat_results = [
        SeatResult(bot, seed, score, rank, Forfeit(*forfeit) if forfeit else None, debug_output)
        for bot, (seed, score, rank, forfeit, debug_output) in zip(bots, players, strict=True)
    ]
    moves = map(Move, seats, texts, [time / 1000 for time in times], comments or [""] * len(seats))
    return Record(id, round, options, deal, tuple(seat_results), tuple(moves), **fields)


@cache
def _layout(seats: int) -> struct.Struct:
    """The hashes of the start and of the moves; then by seat the ranks, scores, slowest and mean move times."""
    return struct.Struct(f"<qq{seats}B{seats}d{seats}f{seats}f")


def _forfeit_fields(forfeit: Forfeit | None) -> tuple[str, str, str, int] | None:
    return (forfeit.reason, forfeit.detail, forfeit.hint, forfeit.step) if forfeit else None


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest(), signed=True)


def _deflate(text: str) -> bytes:
    # Most records are a few hundred bytes, for which clearing zlib's usual tables would be the main cost.
    small = len(text) < 2048
    deflater = zlib.compressobj(3, zlib.DEFLATED, -11 if small else _RAW_DEFLATE, 4 if small else 8)
    return deflater.compress(text.encode()) + deflater.flush()
