"""Makes the leaderboard of a tally: fits the skills, ranks the bots, and adds the counts and findings."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from arena.rating import findings
from arena.rating.arrays import Floats, Integers, TallyArrays, copy_to_arrays
from arena.rating.batch import fit_batch
from arena.rating.counts import count_by_seat, find_groups
from arena.rating.elo import elo_ratings
from arena.rating.leader import about_leader
from arena.rating.means import mean_scores
from arena.rating.meetings import Meetings
from arena.rating.misfit import find_misfits
from arena.rating.normal import Z95
from arena.rating.points import DRAW, LOSS, WIN
from arena.rating.rankings import DEFAULT_RANKING, rank
from arena.rating.rankings.interface import Evidence, Ranking, in_order, ranks_by
from arena.rating.skills import Skills
from arena.rating.standing import MIN_GAMES, Leaderboard, Standing, WinDrawLoss
from arena.rating.tally import Tally


def rate(
    tally: Tally,
    method: str = "batch",
    *,
    bots: Iterable[str] = (),
    places: Mapping[str, int] | None = None,
    rank_by: str = DEFAULT_RANKING,
    anchor: Mapping[str, float] | None = None,
    only_void: Collection[str] = (),
    unfinished: bool = False,
) -> Leaderboard:
    """The leaderboard under `batch` or `online` ratings, in the order of the ranking `rank_by`.

    `bots` are listed even if they have no game yet. `places`, lowest first, sets the order in place of the ranking,
    as a knockout's bracket does; a bot without a place comes last. In an `unfinished` bracket, the ranking orders the
    bots that are still in. `anchor` gives one bot's Elo.
    A bot of `only_void` comes last if it has no game, or it could gain by breaking the referee.
    """
    arrays = copy_to_arrays(tally, [*bots, *(places or ())])
    bot_count, anchor = len(arrays.bots), dict(anchor or {})
    skills = _fit(arrays, method)
    meetings = Meetings(arrays, even_seats=bool(skills.seats))
    evidence = Evidence(arrays, method, skills, mean_scores(arrays), meetings)
    ranking = rank(rank_by, evidence)
    if last := [number for number, bot in enumerate(arrays.bots) if bot in only_void and not meetings.played[number]]:
        moved = [2**31 if number in last else own for number, own in enumerate(ranking.ranks)]
        ranking = replace(_by_bracket(ranking, moved), sorted_by=ranking.sorted_by)
    if places is not None:
        ranking = _by_bracket(ranking, [places.get(bot, 2**31) for bot in arrays.bots], unfinished)

    groups = find_groups(meetings.informative)
    by_seat = count_by_seat(arrays.parts, bot_count)
    standings = _standings(evidence, ranking, groups, by_seat, anchor)
    game_count = sum(len(games.rounds) for games in arrays.parts)
    repeats = sum(int(games.repeat.sum()) for games in arrays.parts)
    forfeits = sum((Counter(totals.forfeit_reasons) for totals in arrays.totals), Counter[str]())
    return Leaderboard(
        method=method,
        order=ranking.sorted_by,
        games=game_count,
        repeats=repeats,
        draw_probability=round(skills.draw_probability, 6),
        standings=standings,
        head_to_head=_head_to_head_by_name(arrays, meetings.counts, ranking.order),
        by_seat=_win_draw_loss(by_seat.sum(axis=0)),
        forfeits=dict(sorted(forfeits.items())),
        groups=tuple(tuple(arrays.bots[bot] for bot in group) for group in groups),
        findings=(
            *(about_leader(evidence, ranking, groups) if places is None else ()),
            *ranking.caveats,
            *findings.about_provisional(standings),
            *findings.about_groups(arrays.bots, groups),
            *findings.about_misfits(arrays.bots, find_misfits(arrays, skills, meetings) if method == "batch" else ()),
            *findings.about_cycles(arrays.bots, meetings, ranking.order),
            *findings.about_first_seat(arrays.parts, bot_count),
            *findings.about_seat_advantages(skills.seats),
            *findings.about_repeats(repeats, game_count, method),
            *findings.about_anchor(arrays.bots, anchor),
        ),
        rank_by=rank_by,
        figure=ranking.figure,
        anchor={bot: level for bot, level in anchor.items() if bot in arrays.bots},
        seat_advantages=skills.seats,
    )


def _fit(arrays: TallyArrays, method: str) -> Skills:
    if method == "batch":
        return fit_batch(arrays, seats=True)
    from arena.rating.online import fit_online

    return fit_online(arrays)


def _by_bracket(ranking: Ranking, places: list[int], unfinished: bool = False) -> Ranking:
    """The ranks of a bracket. `ranking` orders the bots that share one, and its intervals are widened to hold them."""
    reached = -np.array(places, np.float64)
    still_in = unfinished & (reached == reached.max(initial=-np.inf))
    ranks = ranks_by(reached, -np.array(ranking.ranks, np.float64) * still_in)
    intervals = [(min(low, own), max(high, own)) for (low, high), own in zip(ranking.intervals, ranks, strict=True)]
    return replace(
        ranking, sorted_by="the bracket", ranks=ranks, order=in_order(ranks, ranking.order), intervals=intervals
    )


def _standings(
    evidence: Evidence, ranking: Ranking, groups: list[list[int]], by_seat: Integers, anchor: Mapping[str, float]
) -> tuple[Standing, ...]:
    arrays, skills, scores, centred = evidence.arrays, evidence.skills, evidence.scores, evidence.method == "batch"
    group_of = {bot: number for number, group in enumerate(groups) for bot in group}
    chances = {
        bot: round(ranking.chance_better(bot, below), 6)
        for bot, below in pairwise(ranking.order)
        if bot in group_of
        and group_of[bot] == group_of.get(below)
        and (ranking.figure != "score" or scores.games[[bot, below]].all())
    }
    variances = skills.covariance.diagonal()
    half_width = Z95 * np.sqrt(_centred_variances(skills, sorted(group_of)) if centred and groups else variances)
    figures = np.array([skills.mean, np.sqrt(variances), skills.mean - half_width, skills.mean + half_width]).T.round(6)
    overall = _win_draw_loss(by_seat.sum(axis=1))
    # Adding zero turns -0.0 into 0.0.
    score_figures = (scores.mean[:, None] + np.outer(Z95 * np.sqrt(scores.variance), [0, -1, 1])).round(6) + 0.0
    elos = elo_ratings(skills, anchor).round(1).tolist()
    standings = []
    for bot in ranking.order:
        mu, sigma, low, high = figures[bot].tolist()
        score, score_low, score_high = score_figures[bot].tolist() if scores.games[bot] else [None] * 3
        record, totals = overall[bot], arrays.totals[bot]
        standings.append(
            Standing(
                rank=ranking.ranks[bot],
                bot=arrays.bots[bot],
                mu=mu,
                sigma=sigma,
                low=low,
                high=high,
                better_than_next=chances.get(bot),
                games=record.games,
                wins=record.wins,
                draws=record.draws,
                losses=record.losses,
                forfeits=sum(totals.forfeit_reasons.values()),
                margin=totals.margin,
                by_seat=_win_draw_loss(by_seat[bot]),
                forfeit_reasons=totals.forfeit_reasons,
                mean_ms=totals.mean_ms,
                slowest_ms=totals.slowest_ms or None,
                score=score,
                score_low=score_low,
                score_high=score_high,
                points=record.wins + record.draws / 2,
                elo=elos[bot],
                rank_low=ranking.intervals[bot][0],
                rank_high=ranking.intervals[bot][1],
                provisional=record.games < MIN_GAMES,
            )
        )
    return tuple(standings)


def _centred_variances(skills: Skills, rated: list[int]) -> Floats:
    """The variance of each skill minus the mean skill of the rated bots."""
    with_mean = skills.covariance[:, rated].mean(axis=1)
    return np.asarray(skills.covariance.diagonal() - 2 * with_mean + with_mean[rated].mean())


def _head_to_head_by_name(arrays: TallyArrays, counts: Integers, order: list[int]) -> dict[str, dict[str, WinDrawLoss]]:
    names = [arrays.bots[bot] for bot in order]
    by_name = {}
    for name, bot in zip(names, order, strict=True):
        row = counts[bot, order]
        met = np.flatnonzero(row.any(axis=1))
        by_name[name] = dict(zip([names[other] for other in met.tolist()], _win_draw_loss(row[met]), strict=True))
    return by_name


def _win_draw_loss(counts: Integers) -> tuple[WinDrawLoss, ...]:
    return tuple(map(WinDrawLoss._make, counts[:, [WIN, DRAW, LOSS]].tolist()))
