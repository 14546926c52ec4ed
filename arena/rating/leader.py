"""The findings on first place. They follow the ranking in force, and claim nothing that other results deny."""

from collections.abc import Iterator

import numpy as np

from arena.rating.arrays import Booleans
from arena.rating.batch import fit_batch
from arena.rating.findings import few_listed
from arena.rating.normal import Z95
from arena.rating.rankings.interface import Evidence, Ranking, chance_above
from arena.rating.schedule import usual_seat
from arena.rating.standing import MIN_GAMES
from arena.text import counted

_MAX_CHANCE_OF_WRONG_LEADER = 0.025


def about_leader(evidence: Evidence, ranking: Ranking, groups: list[list[int]]) -> Iterator[str]:
    if len(groups) != 1 or ranking.order[0] not in groups[0]:
        return
    leaders, bots = [bot for bot in ranking.order if ranking.ranks[bot] == 1], evidence.arrays.bots
    if len(leaders) > 1:
        yield f"{few_listed([bots[bot] for bot in leaders])} share first place."
    elif ranking.figure == "score" and not evidence.scores.games[leaders[0]]:
        yield f"{bots[leaders[0]]} leads, but has no score: a forfeit cut each of its games short."
    else:
        yield _first_place(evidence, ranking, set(groups[0]))
    winner = evidence.meetings.beats_everyone()
    if winner is not None and ranking.ranks[winner] > 1:
        others = [bot for bot in groups[0] if bot != winner]
        doubt = sum(evidence.meetings.chance_beats(bot, winner) for bot in others)
        luck = "" if doubt <= _MAX_CHANCE_OF_WRONG_LEADER else ", though that may be luck"
        evened = _once_evened(evidence.meetings.evened[winner])
        yield f"{bots[winner]} beats every other bot head to head{evened}{luck}. Ranked by head-to-head, it is first."
    if ranking.figure != "score":
        yield from _about_scores(evidence, min(leaders, key=lambda bot: evidence.scores.mean[bot]))


def _first_place(evidence: Evidence, ranking: Ranking, rated: set[int]) -> str:
    """The leader is clearly first if the chances of all the others being better add up to little."""
    leader, bots = ranking.order[0], evidence.arrays.bots
    chances = {bot: ranking.chance_better(bot, leader) for bot in ranking.order[1:] if bot in rated}
    rival = max(chances, key=lambda bot: round(chances[bot], 6))
    first = bots[leader]
    sense = {"mu": "is better than", None: "beats"}.get(ranking.figure, f"does better on {ranking.figure} than")
    evened = "" if ranking.figure else _once_evened(evidence.meetings.evened[leader, rival])
    odds = f"the chance that {first} {sense} {bots[rival]}{evened} is {_percent(1 - chances[rival])}"
    better = _beaten_by(evidence, leader)
    is_denied = better is not None and evidence.meetings.chance_beats(leader, better) < _MAX_CHANCE_OF_WRONG_LEADER
    if sum(chances.values()) > _MAX_CHANCE_OF_WRONG_LEADER and not is_denied:
        is_one_rival = chances[rival] > _MAX_CHANCE_OF_WRONG_LEADER
        return f"First place is not settled: {odds}{'' if is_one_rival else ', but the chances of its rivals add up'}."
    leads = f"{first} leads" + (
        f" on {'rating' if ranking.figure == 'mu' else ranking.figure}" if ranking.figure else ""
    )
    if better is not None:
        evened = _once_evened(evidence.meetings.evened[better, leader])
        return f"{leads}, but {bots[better]} beats it head to head{evened}."
    if ranking.caveats:
        return f"{leads}, on an uneven schedule."
    if seats := _seat_doubt(evidence, leader, list(chances)):
        return f"{leads}, but it {seats}, so its skill cannot be told from that seat's advantage."
    if (games := _games_of(evidence, leader)) < MIN_GAMES:
        return f"{leads}, but its rank is provisional: it has played only {counted(games, 'game')}."
    return f"{first} is clearly first: {odds}."


def _beaten_by(evidence: Evidence, leader: int) -> int | None:
    """A bot that beats every other, or else one that beats the leader by more than luck."""
    meetings = evidence.meetings
    if (winner := meetings.beats_everyone()) is not None:
        return None if winner == leader else winner
    clearness = meetings.margin[:, leader] / meetings.deviation[:, leader]
    return int(clearness.argmax()) if clearness.max() > Z95 else None


def _seat_doubt(evidence: Evidence, leader: int, others: list[int]) -> str | None:
    """The leader's seats in words, if they were uneven and ratings that allow for the seats leave its lead in doubt.

    The test of the seats may find nothing just because few games had them swapped, so this fit does not wait for it.
    """
    if (usual := usual_seat(evidence.arrays, leader)) is None:
        return None
    skills = evidence.skills if evidence.skills.seats else fit_batch(evidence.arrays, seats=True, always=True)
    doubt = sum(chance_above(skills.mean, skills.covariance, bot, leader) for bot in others)
    if doubt <= _MAX_CHANCE_OF_WRONG_LEADER:
        return None
    seat, there = usual
    games = _games_of(evidence, leader)
    return f"always had seat {seat}" if there == games else f"had seat {seat} in {there:,} of its {games:,} games"


def _games_of(evidence: Evidence, bot: int) -> int:
    return sum(int((part.bots == bot).sum()) for part in evidence.arrays.parts)


def _once_evened(evened: Booleans) -> str:
    return " once the seats are evened" if evened.any() else ""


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
