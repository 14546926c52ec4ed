"""The findings on first place. They follow the ranking in force, and claim nothing that other results deny."""

from collections.abc import Iterator

import numpy as np

from arena.rating.counts import count_by_seat
from arena.rating.normal import Z95
from arena.rating.rankings.interface import Evidence, Ranking

_MAX_CHANCE_OF_WRONG_LEADER = 0.025


def about_leader(evidence: Evidence, ranking: Ranking, groups: list[list[int]]) -> Iterator[str]:
    if len(groups) != 1 or ranking.order[0] not in groups[0]:
        return
    yield _first_place(evidence, ranking, set(groups[0]))
    leader, bots = ranking.order[0], evidence.arrays.bots
    winner = evidence.meetings.beats_everyone()
    if winner is not None and ranking.ranks[winner] > 1:
        others = [bot for bot in groups[0] if bot != winner]
        doubt = sum(evidence.meetings.chance_beats(bot, winner) for bot in others)
        luck = "" if doubt <= _MAX_CHANCE_OF_WRONG_LEADER else ", though that may be luck"
        yield f"{bots[winner]} beats every other bot head to head{luck}. Ranked by head-to-head, it is first."
    if ranking.figure != "score":
        yield from _about_scores(evidence, leader)


def _first_place(evidence: Evidence, ranking: Ranking, rated: set[int]) -> str:
    """The leader is clearly first if the chances of all the others being better add up to little."""
    leader, bots = ranking.order[0], evidence.arrays.bots
    chances = {bot: ranking.chance_better(bot, leader) for bot in ranking.order[1:] if bot in rated}
    rival = max(chances, key=lambda bot: round(chances[bot], 6))
    first = bots[leader]
    sense = {"mu": "is better than", None: "beats"}.get(ranking.figure, f"does better on {ranking.figure} than")
    odds = f"the chance that {first} {sense} {bots[rival]} is {_percent(1 - chances[rival])}"
    better = _beaten_by(evidence, leader)
    is_denied = better is not None and evidence.meetings.chance_beats(leader, better) < _MAX_CHANCE_OF_WRONG_LEADER
    if sum(chances.values()) > _MAX_CHANCE_OF_WRONG_LEADER and not is_denied:
        return f"First place is not settled: {odds}."
    leads = f"{first} leads" + (
        f" on {'rating' if ranking.figure == 'mu' else ranking.figure}" if ranking.figure else ""
    )
    if better is not None:
        return f"{leads}, but {bots[better]} beats it head to head."
    if ranking.caveats:
        return f"{leads}, on an uneven schedule."
    if (seat := _only_seat(evidence, leader)) is not None:
        return f"{leads}, but it always had seat {seat}, so its skill cannot be told from that seat's advantage."
    return f"{first} is clearly first: {odds}."


def _beaten_by(evidence: Evidence, leader: int) -> int | None:
    """A bot that beats every other, or else one that beats the leader by more than luck."""
    meetings = evidence.meetings
    if (winner := meetings.beats_everyone()) is not None:
        return None if winner == leader else winner
    clearness = meetings.margin[:, leader] / meetings.deviation[:, leader]
    return int(clearness.argmax()) if clearness.max() > Z95 else None


def _only_seat(evidence: Evidence, bot: int) -> int | None:
    """The one seat in which the bot played, if the seats are known and the ratings do not allow for them."""
    parts = evidence.arrays.parts
    if evidence.skills.seats or not all(games.seated for games in parts):
        return None
    seats = np.flatnonzero(count_by_seat(parts, len(evidence.arrays.bots))[bot].any(axis=1))
    return int(seats[0]) if len(seats) == 1 else None


def _about_scores(evidence: Evidence, leader: int) -> Iterator[str]:
    """Say so if winning games and scoring well are different things here."""
    scores, bots = evidence.scores, evidence.arrays.bots
    scored = np.flatnonzero(scores.games)
    if leader not in scored:
        return
    best, worst = scored[scores.mean[scored].argmax()], scores.mean[scored].min()
    lead = scores.mean[best] - scores.mean[leader]
    is_last = len(scored) > 2 and scores.mean[leader] == worst and lead > 0
    if is_last or lead > Z95 * np.sqrt(scores.variance[[best, leader]]).sum():
        yield (
            f"{bots[best]} has a higher mean score than {bots[leader]}: {scores.mean[best]:,.6g} against "
            f"{scores.mean[leader]:,.6g}. If the score is what counts in this game, rank by score."
        )


def _percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"
