"""Makes the leaderboard of a tally: fits the skills, ranks the bots, and adds the counts and findings."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from statistics import NormalDist

import numpy as np

from arena.rating import findings
from arena.rating.arrays import Floats, Integers, TallyArrays, copy_to_arrays
from arena.rating.batch import fit_batch
from arena.rating.counts import count_by_seat, count_head_to_head, find_groups
from arena.rating.points import DRAW, LOSS, WIN
from arena.rating.ranking import Ranking, by_bracket, by_rating
from arena.rating.skills import Skills
from arena.rating.standing import Leaderboard, Standing, WinDrawLoss
from arena.rating.tally import Tally

_Z95 = NormalDist().inv_cdf(0.975)


def rate(
    tally: Tally, method: str = "batch", *, bots: Iterable[str] = (), places: Mapping[str, int] | None = None
) -> Leaderboard:
    """The leaderboard under `batch` or `online` ratings.

    `bots` are listed even if they have no game yet. `places`, lowest first, sets the order in place of the ratings,
    as a knockout's bracket does; a bot without a place comes last.
    """
    arrays = copy_to_arrays(tally, [*bots, *(places or ())])
    bot_count = len(arrays.bots)
    skills = _fit(arrays, method)
    ranking = by_rating(skills, method)
    if places is not None:
        ranking = by_bracket(arrays.bots, places, tie_break=ranking)

    informative = [games.informative() for games in arrays.parts]
    head_to_head = count_head_to_head(informative, bot_count)
    groups = find_groups(head_to_head)
    by_seat = count_by_seat(arrays.parts, bot_count)
    game_count = sum(len(games.rounds) for games in arrays.parts)
    repeats = sum(int(games.repeat.sum()) for games in arrays.parts)
    forfeits = sum((Counter(totals.forfeit_reasons) for totals in arrays.totals), Counter[str]())
    return Leaderboard(
        method=method,
        order=ranking.sorted_by,
        games=game_count,
        repeats=repeats,
        draw_probability=round(skills.draw_probability, 6),
        standings=_standings(arrays, skills, ranking, groups, by_seat, centred=method == "batch"),
        head_to_head=_head_to_head_by_name(arrays, ranking.order),
        by_seat=_win_draw_loss(by_seat.sum(axis=0)),
        forfeits=dict(sorted(forfeits.items())),
        groups=tuple(tuple(arrays.bots[bot] for bot in group) for group in groups),
        findings=(
            *(findings.about_leader(skills, ranking.order, groups) if places is None else ()),
            *findings.about_groups(arrays.bots, groups),
            *findings.about_cycles(arrays.bots, head_to_head, ranking.order),
            *findings.about_first_seat(informative, bot_count),
            *findings.about_repeats(repeats, game_count, method),
        ),
    )


def _fit(arrays: TallyArrays, method: str) -> Skills:
    if method == "batch":
        return fit_batch(arrays)
    from arena.rating.online import fit_online

    return fit_online(arrays)


def _standings(
    arrays: TallyArrays, skills: Skills, ranking: Ranking, groups: list[list[int]], by_seat: Integers, *, centred: bool
) -> tuple[Standing, ...]:
    group_of = {bot: number for number, group in enumerate(groups) for bot in group}
    chances = {
        bot: round(skills.chance_better(bot, below), 6)
        for bot, below in pairwise(ranking.order)
        if bot in group_of and group_of[bot] == group_of.get(below)
    }
    variances = skills.covariance.diagonal()
    half_width = _Z95 * np.sqrt(_centred_variances(skills, sorted(group_of)) if centred and groups else variances)
    figures = np.array([skills.mean, np.sqrt(variances), skills.mean - half_width, skills.mean + half_width]).T.round(6)
    overall = _win_draw_loss(by_seat.sum(axis=1))
    standings = []
    for bot in ranking.order:
        mu, sigma, low, high = figures[bot].tolist()
        score, totals = overall[bot], arrays.totals[bot]
        standings.append(
            Standing(
                rank=ranking.ranks[bot],
                bot=arrays.bots[bot],
                mu=mu,
                sigma=sigma,
                low=low,
                high=high,
                better_than_next=chances.get(bot),
                games=score.games,
                wins=score.wins,
                draws=score.draws,
                losses=score.losses,
                forfeits=sum(totals.forfeit_reasons.values()),
                margin=totals.margin,
                by_seat=_win_draw_loss(by_seat[bot]),
                forfeit_reasons=totals.forfeit_reasons,
                mean_ms=totals.mean_ms,
                slowest_ms=totals.slowest_ms or None,
            )
        )
    return tuple(standings)


def _centred_variances(skills: Skills, rated: list[int]) -> Floats:
    """The variance of each skill minus the mean skill of the rated bots."""
    with_mean = skills.covariance[:, rated].mean(axis=1)
    return np.asarray(skills.covariance.diagonal() - 2 * with_mean + with_mean[rated].mean())


def _head_to_head_by_name(arrays: TallyArrays, order: list[int]) -> dict[str, dict[str, WinDrawLoss]]:
    counts = count_head_to_head(arrays.parts, len(order))
    names = [arrays.bots[bot] for bot in order]
    by_name = {}
    for name, bot in zip(names, order, strict=True):
        row = counts[bot, order]
        met = np.flatnonzero(row.any(axis=1))
        by_name[name] = dict(zip([names[other] for other in met.tolist()], _win_draw_loss(row[met]), strict=True))
    return by_name


def _win_draw_loss(counts: Integers) -> tuple[WinDrawLoss, ...]:
    return tuple(map(WinDrawLoss._make, counts[:, [WIN, DRAW, LOSS]].tolist()))
