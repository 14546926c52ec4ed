"""Rates a tally, and puts the bots in order."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from statistics import NormalDist

import numpy as np

from arena.rating import findings
from arena.rating.batch import fit_batch
from arena.rating.counts import count_by_seat, count_meetings, find_groups
from arena.rating.sheet import Field, Floats, Integers, read_field
from arena.rating.skills import Skills
from arena.rating.standing import Leaderboard, Standing, WinDrawLoss
from arena.rating.tally import Tally

_Z95 = NormalDist().inv_cdf(0.975)
# Bots with the same results differ only by rounding errors, which are far smaller than this.
_SAME = 1e-6


def rate(
    tally: Tally, method: str = "batch", *, bots: Iterable[str] = (), places: Mapping[str, int] | None = None
) -> Leaderboard:
    """The leaderboard under `batch` or `online` ratings.

    `bots` are listed even if they have no game yet. `places`, lowest first, sets the order in place of the ratings,
    as a knockout's bracket does; a bot without a place comes last.
    """
    field = read_field(tally, [*bots, *(places or ())])
    size = len(field.bots)
    skills, merit, sorted_by = _fit(field, method)
    ranks = _ranks(merit)
    order = sorted(range(size), key=ranks.__getitem__)
    if places is not None:
        ranks, sorted_by = _ranks(-np.array([places.get(bot, 2**31) for bot in field.bots], np.float64)), "the bracket"
        order.sort(key=ranks.__getitem__)

    evidence = [sheet.evidence() for sheet in field.sheets]
    meetings = count_meetings(evidence, size)
    groups = find_groups(meetings)
    by_seat = count_by_seat(field.sheets, size)
    games = sum(len(sheet.rounds) for sheet in field.sheets)
    repeats = sum(int(sheet.repeat.sum()) for sheet in field.sheets)
    forfeits = sum((Counter(totals.forfeit_reasons) for totals in field.totals), Counter[str]())
    return Leaderboard(
        method=method,
        order=sorted_by,
        games=games,
        repeats=repeats,
        draw_probability=round(skills.draw_probability, 6),
        standings=_standings(field, skills, order, ranks, groups, by_seat, centred=method == "batch"),
        head_to_head=_head_to_head(field, order),
        by_seat=tuple(map(WinDrawLoss._make, by_seat.sum(axis=0).tolist())),
        forfeits=dict(sorted(forfeits.items())),
        groups=tuple(tuple(field.bots[bot] for bot in group) for group in groups),
        findings=(
            *(findings.about_leader(skills, order, groups) if places is None else ()),
            *findings.about_groups(field.bots, groups),
            *findings.about_circles(field.bots, meetings, order),
            *findings.about_first_seat(evidence, size),
            *findings.about_repeats(repeats, games, method),
        ),
    )


def _fit(field: Field, method: str) -> tuple[Skills, Floats, str]:
    """The skills, the figure that orders the bots, and that figure's name."""
    if method == "batch":
        skills = fit_batch(field)
        return skills, skills.mean, "mu"
    from arena.rating.online import fit_online

    skills = fit_online(field)
    return skills, skills.mean - 3 * np.sqrt(skills.covariance.diagonal()), "mu - 3 sigma"


def _ranks(merit: Floats) -> list[int]:
    """Each bot's rank. Those of equal merit share the better one."""
    ranks = [1] * len(merit)
    for rank, (above, bot) in enumerate(pairwise(np.argsort(-merit).tolist()), start=2):
        ranks[bot] = ranks[above] if merit[above] - merit[bot] < _SAME else rank
    return ranks


def _standings(
    field: Field,
    skills: Skills,
    order: list[int],
    ranks: list[int],
    groups: list[list[int]],
    by_seat: Integers,
    *,
    centred: bool,
) -> tuple[Standing, ...]:
    group_of = {bot: number for number, group in enumerate(groups) for bot in group}
    chances = {
        bot: round(skills.chance_better(bot, below), 6)
        for bot, below in pairwise(order)
        if bot in group_of and group_of[bot] == group_of.get(below)
    }
    variances = skills.covariance.diagonal()
    reach = _Z95 * np.sqrt(_centred_variances(skills, sorted(group_of)) if centred and groups else variances)
    figures = np.array([skills.mean, np.sqrt(variances), skills.mean - reach, skills.mean + reach]).T.round(6)
    standings = []
    for bot in order:
        mu, sigma, low, high = figures[bot].tolist()
        score, totals = WinDrawLoss(*by_seat[bot].sum(axis=0).tolist()), field.totals[bot]
        standings.append(
            Standing(
                rank=ranks[bot],
                bot=field.bots[bot],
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
                by_seat=tuple(map(WinDrawLoss._make, by_seat[bot].tolist())),
                forfeit_reasons=totals.forfeit_reasons,
                mean_ms=totals.mean_ms,
                slowest_ms=totals.slowest_ms or None,
            )
        )
    return tuple(standings)


def _centred_variances(skills: Skills, rated: list[int]) -> Floats:
    """The variance of each skill less the mean skill of the rated bots."""
    with_mean = skills.covariance[:, rated].mean(axis=1)
    variances: Floats = skills.covariance.diagonal() - 2 * with_mean + with_mean[rated].mean()
    return variances


def _head_to_head(field: Field, order: list[int]) -> dict[str, dict[str, WinDrawLoss]]:
    meetings = count_meetings(field.sheets, len(order))
    names = [field.bots[bot] for bot in order]
    table = {}
    for name, bot in zip(names, order, strict=True):
        row = meetings[bot, order]
        met = np.flatnonzero(row.any(axis=1))
        table[name] = {
            names[other]: WinDrawLoss(*score) for other, score in zip(met.tolist(), row[met].tolist(), strict=True)
        }
    return table
