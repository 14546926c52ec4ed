"""Modulo as text for people: the hands, what each round scored, typed moves and hints."""

import re

from arena.games.builtin.modulo.rules import CARDS, JOKER, ModuloState, score_place, score_round
from arena.games.builtin.narration import division, forfeit_lines

COLOURS = {r"Round \d+ of \d+": "bold yellow", r"\[\d+\]": "bold green", r"\[11\]": "bold magenta"}
PRIMER = """\
Lay three different cards in order, such as 2 5 9. At each place, the larger
card is divided by the smaller. The larger scores the remainder; if there is
none, the smaller scores the answer. Once you have laid every card from 2 to 9,
you may lay the Joker, 11, in one round. The player with more points wins."""


def draw(state: ModuloState, viewer: int | None) -> list[str]:
    lines = [f"Round {state.round} of {state.rounds}"]
    width = len(f"{max(state.scores):,}")
    for seat, score in enumerate(state.scores):
        hand = " ".join(f"[{card}]" for card in CARDS)
        missing = " ".join(str(card) for card in CARDS if card not in state.used(seat))
        joker = {"locked": f" Joker needs {missing}", "ready": f"[{JOKER}]  Joker ready", "spent": " Joker spent"}
        lines.append(f"Seat {seat}: {score:>{width},}    {hand} {joker[state.joker(seat)]}")
    return lines


def narrate(state: ModuloState, viewer: int | None, since: int) -> list[str]:
    lines = []
    # Each round is two events, and a forfeit can only come last.
    for index in range((since + 1) // 2, len(state.laid)):
        laid = state.laid[index]
        lines += [f"Seat {seat} lays {' '.join(map(str, cards))}." for seat, cards in enumerate(laid)]
        lines += [
            f"  {first} against {second}: {_describe_place(first, second)}."
            for first, second in zip(*laid, strict=True)
        ]
        points = score_round(*laid)
        lines.append(f"Round {index + 1} scores {points[0]} for seat 0 and {points[1]} for seat 1.")
        lines += [f"Seat {seat} has laid every card and earns the Joker." for seat in _joker_earners(state, index)]
    return lines + forfeit_lines(state.events_for(None, since))


def _describe_place(first: int, second: int) -> str:
    if first == second:
        return "equal cards, no score"
    larger, smaller = max(first, second), min(first, second)
    points = score_place(first, second)
    working = division(larger, smaller) if larger % smaller else f"{larger} ÷ {smaller} = {larger // smaller} exactly"
    return f"{working}, so seat {0 if points[0] else 1} scores {max(points)}"


def _joker_earners(state: ModuloState, index: int) -> list[int]:
    """The seats that earned the Joker in the round at `index`."""

    def has_laid_all(seat: int, rounds: int) -> bool:
        return all(any(card in laid[seat] for laid in state.laid[:rounds]) for card in CARDS)

    return [seat for seat in (0, 1) if has_laid_all(seat, index + 1) and not has_laid_all(seat, index)]


def read_move(state: ModuloState, seat: int, typed: str) -> str:
    # No message repeats a card: the opponent may be reading the same screen.
    words = re.findall(r"11|[^\s,;/-]", re.sub(r"joker|j", str(JOKER), typed.lower()))
    if len(words) != 3 or not set(words) <= set(map(str, [*CARDS, JOKER])):
        raise ValueError(f"Lay three cards from 2 to 9, such as 2 5 9. The Joker is {JOKER}.")
    if len(set(words)) < 3:
        raise ValueError("The three cards must all differ.")
    move = ",".join(words)
    if move not in state.legal(seat):
        spent = state.joker(seat) == "spent"
        raise ValueError("The Joker is spent." if spent else "The Joker is earned by laying every card from 2 to 9.")
    return move


def advise(state: ModuloState, seat: int) -> str:
    def gain(move: str) -> int:
        places = [score_place(int(card), other) for card in move.split(",") for other in CARDS]
        return sum(mine - theirs for mine, theirs in places)

    best = max(state.legal(seat), key=gain)
    return f"Against cards laid at random, {best.replace(',', ' ')} gains the most, in any order."
