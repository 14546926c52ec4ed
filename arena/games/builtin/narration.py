"""The lines that the text views of all the shipped games share."""

from collections.abc import Sequence


def score_line(scores: Sequence[float]) -> str:
    return "    ".join(f"Seat {seat}: {score:,}" for seat, score in enumerate(scores))


def forfeits(events: Sequence[str]) -> list[str]:
    """A sentence for each forfeit among `events`."""
    return [f"Seat {event.split()[1]} forfeits." for event in events if event.startswith("forfeited ")]


def division(number: int, divisor: int) -> str:
    """`100 = 17 × 5 + 15`."""
    return f"{number} = {divisor} × {number // divisor} + {number % divisor}"
