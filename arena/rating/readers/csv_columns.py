"""Works out from a CSV file's headings which column holds what."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from arena.rating.readers.lines import BrokenRecord
from arena.text import quoted

EXPECTED = (
    "winner,loser; or white,black,result; or bot_1,score_1,bot_2,score_2; or game,bot,rank with a row for each player"
)
_FIELDS = {
    **dict.fromkeys(("", "bot", "player", "name", "botname", "playername", "team", "engine", "agent"), "bot"),
    **dict.fromkeys(("rank", "place", "position"), "rank"),
    **dict.fromkeys(("score", "points", "goals"), "score"),
    "forfeit": "forfeit",
    "seat": "seat",
}
_SEATED_SIDES = ("white", "black", "home", "away")
_SIDE = rf"\d{{1,3}}|{'|'.join(_SEATED_SIDES)}|winner|loser|a|b"
_FIELD = "|".join(_FIELDS)
_HEADINGS = (
    re.compile(rf"(?P<field>{_FIELD})(?P<side>{_SIDE})"),
    re.compile(rf"(?:bot|player|team|p|(?P<seat>seat))?(?P<side>{_SIDE})(?P<field>{_FIELD})"),
)
_OF_THE_GAME = {
    **dict.fromkeys(("result", "outcome"), "result"),
    **dict.fromkeys(("draw", "tie"), "draw"),
    **dict.fromkeys(("game", "gameid", "match", "matchid", "id", "round"), "game"),
    "movesid": "moves",
}

Columns: TypeAlias = dict[str, int]
"""The place of each field's column."""


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a file keeps its games. With just one item in `players`, each player has a row of its own."""

    players: list[Columns]
    game: Columns
    """The columns that are about the whole game: `result`, `winner`, `draw` and `moves`."""
    game_ids: list[int]
    options: list[int]
    seated: bool = False
    winner_first: bool = False
    result_is_score: bool = False
    """Whether a result such as `0-0` gives the scores, as it does for home and away and does not in chess."""


def find_layout(line: int, headings: Sequence[str]) -> Layout | None:
    """The layout that these headings stand for, or None if they are not those of a file of games."""
    sides: dict[str, Columns] = defaultdict(dict)
    game: Columns = {}
    game_ids, options, repeated, seated = [], [], [], False
    words = [re.sub(r"[\W_]", "", heading.casefold()) for heading in headings]
    for place, word in enumerate(words):
        if word.startswith("option"):
            options.append(place)
            continue
        if _OF_THE_GAME.get(word) == "game":
            game_ids.append(place)
            continue
        if word in _OF_THE_GAME:
            columns, field = game, _OF_THE_GAME[word]
        elif word and word in _FIELDS:
            columns, field = sides[""], _FIELDS[word]
        elif not word.isdigit() and (found := _HEADINGS[1].fullmatch(word) or _HEADINGS[0].fullmatch(word)):
            columns, field = sides[found["side"]], _FIELDS[found["field"]]
            seated |= found["side"] in _SEATED_SIDES or bool(found.groupdict().get("seat"))
        else:
            continue
        if columns.setdefault(field, place) != place:
            repeated.append((columns[field], place))

    named = {side: columns for side, columns in sides.items() if "bot" in columns}
    listed = [named[side] for side in sorted(named, key=_side_order) if side not in ("", "winner", "loser")]
    if "winner" in named:
        game["winner"] = named["winner"]["bot"]
    if len(listed) > 1 and (game.keys() & {"result", "winner"} or all(map(_has_outcome, listed))):
        is_arenas_own = {"bot0", "score0", "rank0", "forfeit0"} <= set(words)
        layout = Layout(
            listed,
            game,
            game_ids,
            options,
            seated or is_arenas_own,
            result_is_score=len(listed) == 2 and named.keys() >= {"home", "away"},
        )
    elif "winner" in named and "loser" in named:
        layout = Layout([named["winner"], named["loser"]], game, game_ids, options, winner_first=True)
    elif "" in named and game_ids and _has_outcome(named[""]):
        layout = Layout([named[""]], game, game_ids, options)
    else:
        return None
    for first, second in repeated:
        both = f"{quoted(headings[first])} and {quoted(headings[second])}"
        raise BrokenRecord(line, f"the columns {both} mean the same; rename or remove one")
    return layout


def _has_outcome(columns: Columns) -> bool:
    return "rank" in columns or "score" in columns


def _side_order(side: str) -> tuple[int, str]:
    return (int(side), "") if side.isdigit() else (_SEATED_SIDES.index(side) if side in _SEATED_SIDES else 0, side)
