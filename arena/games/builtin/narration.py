"""Pieces of text that the shipped games share."""

from collections.abc import Sequence


def forfeit_lines(events: Sequence[str]) -> list[str]:
    """A sentence for each forfeit among `events`."""
    return [f"Seat {event.split()[1]} forfeits." for event in events if event.startswith("forfeited ")]


def division(number: int, divisor: int) -> str:
    """Write a division with its remainder, as in `100 ÷ 17 = 5, remainder 15`."""
    return f"{number} ÷ {divisor} = {number // divisor}, remainder {number % divisor}"
