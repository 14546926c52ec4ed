"""The result of `arena compare`, as text or JSON."""

import json
from collections.abc import Iterator

from arena.authoring.compare import Comparison
from arena.rating.sprt import LLR_BOUND, MAX_ELO, elo_interval, estimate_elo
from arena.reports.table import terminal_table
from arena.text import counted, printable


def render_comparison(comparison: Comparison, format: str) -> str:
    """A finished comparison as `table` or `json`, with a last line end."""
    return (_json(comparison) if format == "json" else _table(comparison)) + "\n"


def progress_line(comparison: Comparison) -> str:
    games = counted(comparison.games, "game")
    return f"{games}, {_elo(comparison)}, LLR {comparison.log_ratio:+z.2f}" if comparison.games else games


def _json(comparison: Comparison) -> str:
    spec, pairs = comparison.spec, comparison.pairs
    document = {
        "verdict": comparison.verdict,
        "games": comparison.games,
        "elo": round(estimate_elo(pairs.counts), 2),
        "interval": [round(end, 2) for end in elo_interval(pairs.counts)],
        "reason": " ".join(_reason(comparison)),
        "new": spec.new.name,
        "old": spec.old.name,
        "elo0": spec.hypotheses.elo0,
        "elo1": spec.hypotheses.elo1,
        "llr": round(comparison.log_ratio, 4),
        **comparison.win_draw_loss(spec.new.name)._asdict(),
        "pairs": pairs.counts,
        "repeats": 2 * pairs.repeats,
        "forfeits": comparison.forfeits,
    }
    return json.dumps(document)


def _table(comparison: Comparison) -> str:
    rows = []
    for bot in (comparison.spec.new.name, comparison.spec.old.name):
        counts = comparison.games, *comparison.win_draw_loss(bot), comparison.forfeits[bot].total()
        rows.append([bot, *(f"{count:,}" for count in counts)])
    sentences = [f"Verdict: {comparison.verdict}. {_elo(comparison)}.", *_reason(comparison), *_forfeits(comparison)]
    table = terminal_table(["bot", "games", "won", "drawn", "lost", "forfeits"], rows, "lrrrrr")
    return "\n".join([table, "", *map(printable, sentences)])


def _elo(comparison: Comparison) -> str:
    counts = comparison.pairs.counts
    low, high = elo_interval(counts)
    if high == MAX_ELO:
        interval = f"{round(low):+} or more"
    elif low == -MAX_ELO:
        interval = f"{round(high):+} or less"
    else:
        interval = f"{round(low):+} to {round(high):+}"
    return f"Elo {estimate_elo(counts):+z.1f} (95%: {interval})"


def _reason(comparison: Comparison) -> Iterator[str]:
    spec, pairs = comparison.spec, comparison.pairs
    new, old, hypotheses = spec.new.name, spec.old.name, spec.hypotheses
    all_repeat = comparison.verdict == "undecided" and (pairs.exhausted or pairs.repeats >= sum(pairs.counts))
    if comparison.verdict == "stronger":
        yield f"{new} is ahead of {old} by more than {hypotheses.elo0:g} Elo."
    elif comparison.verdict == "not-stronger":
        yield f"{new} is not {hypotheses.elo1:g} Elo ahead of {old}."
        yield "not-stronger does not mean weaker: the interval says how large the difference may be."
    elif all_repeat:
        yield f"The bots are deterministic: from {counted(pairs.starts, 'start')}, their games repeat move for move."
        yield "Vary the start (--option with a range or a list), or let a bot play by chance."
    else:
        evidence = f"the log likelihood ratio is {comparison.log_ratio:+z.2f}, and a verdict needs {LLR_BOUND:.2f}"
        yield f"{comparison.games:,} games were too few to tell: {evidence} either way."
        yield "Raise --max-games, or move --elo0 and --elo1 further apart."
    if pairs.repeats:
        yield f"{2 * pairs.repeats:,} of the games only repeat earlier ones, and the test leaves them out."


def _forfeits(comparison: Comparison) -> Iterator[str]:
    for bot, forfeit in comparison.first_forfeits.items():
        reasons = comparison.forfeits[bot]
        kinds = ", ".join(f"{count:,} {reason}" for reason, count in sorted(reasons.items()))
        yield f"{bot} forfeited {counted(reasons.total(), 'time')} ({kinds}). The first: {forfeit.hint}"
