"""Puts Modulo's equilibrium, the price of the Joker and the proof into sentences and JSON."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from arena.games.builtin.modulo.rules import CARDS, JOKER, Cards
from arena.games.builtin.modulo.solver import equilibrium as solved
from arena.games.builtin.modulo.solver.equilibrium import TOLERANCE, Equilibrium, Play
from arena.games.builtin.modulo.solver.position import HANDS, MARGINS, NO_JOKER, PLAIN_HANDS, READY, Position, Vector
from arena.games.builtin.modulo.solver.reply import best_reply
from arena.games.solver import Solution, SolutionTable
from arena.text import counted


def describe(equilibrium: Equilibrium, position: Position, played: int, lead: float) -> Solution:
    """`position` is seat 0's, who is ahead by `lead` after `played` rounds."""
    play = equilibrium.play(position)
    one_round, joker = _one_round(), _joker()
    sides = (position, position.turned)
    pays = [side.mine != READY and solved.temptation(side.mine, side.left) > TOLERANCE for side in sides]
    gain = max(_reply_gain(equilibrium, side) for side in sides)
    data = {
        "value": _rounded(play.value),
        "rounds_left": position.left,
        "strategies": [_hands(mix) if position.left else [] for mix in (play.mine, play.theirs)],
        "chasing_pays": any(pays),
        "best_response_gain": _rounded(gain),
        "one_round": one_round,
        "joker": joker,
    }
    if not position.left:
        result = f"seat {int(lead < 0)} wins by {abs(lead):g}" if lead else "it is a draw"
        return Solution(data, [f"The game is over: {result}."])
    return Solution(
        data,
        [
            *_tell_one_round(one_round),
            *_tell_game(position, play, played, lead),
            _tell_joker(joker, position, played, pays),
            "The proof\nAn exact best response, which knows the strategy and tries every hand in every position that "
            f"it can reach, gains {_rounded(gain):.6f} points more than the value.",
        ],
    )


def mix_in_words(mix: Vector) -> str:
    """`2 3 7 (33%), 2 7 9 (17%)`, the likeliest first."""
    return ", ".join(f"{_spaced(hand['cards'])} ({hand['probability']:.0%})" for hand in _hands(mix))


def _reply_gain(equilibrium: Equilibrium, start: Position) -> float:
    def strategy(position: Position) -> Vector | None:
        return None if solved.is_settled(position) else equilibrium.play(position).mine

    return best_reply(strategy, start) + equilibrium.play(start).value


def _one_round() -> dict[str, Any]:
    plain = len(PLAIN_HANDS)
    against_uniform = MARGINS[:plain, :plain].mean(axis=1)
    return {
        "value": _rounded(solved.against_plain_mix()[:plain].max()),
        "strategy": _hands(solved.plain_mix()),
        "best_reply_to_uniform": list(HANDS[against_uniform.argmax()]),
        "gain_against_uniform": _rounded(against_uniform.max()),
    }


def _joker() -> dict[str, Any]:
    """Margins add up card by card, so a card's price is that of the best hand in which it is laid."""
    gains = dict(zip(HANDS, solved.against_plain_mix().tolist(), strict=True))
    prices = {card: -max(gains[hand] for hand in PLAIN_HANDS if card in hand) for card in CARDS}
    return {
        "one_round_value": _rounded(solved.joker_in_one_round()),
        "gain_against_equilibrium": _rounded(max(gain for hand, gain in gains.items() if JOKER in hand)),
        "card_prices": {str(card): _rounded(price) for card, price in prices.items() if price > TOLERANCE},
        "price": _rounded(sum(prices.values())),
    }


def _tell_one_round(one_round: dict[str, Any]) -> list[str | SolutionTable]:
    return [
        f"One round\nIts value is {_points(one_round['value'])}. An equilibrium draws one of these hands, and lays it "
        "in a random order:",
        _table([solved.plain_mix()], ["Chance"]),
        f"Against cards laid at random, the best hand is {_spaced(one_round['best_reply_to_uniform'])}, which gains "
        f"{_points(one_round['gain_against_uniform'])} a round.",
    ]


def _tell_game(position: Position, play: Play, played: int, lead: float) -> list[str | SolutionTable]:
    rounds = counted(position.left, "round")
    title = f"The last {rounds}" if played else f"The whole game of {rounds}"
    value = f"With perfect play seat 0 expects a margin of {_points(play.value)}"
    value += f" from here on, beside the {lead:+g} so far." if played else "."
    if solved.is_settled(position):
        return [f"{title}\n{value} An equilibrium draws from the one-round mix afresh in every round."]
    return [
        f"{title}\n{value} In round {played + 1}, an equilibrium draws from these hands:",
        _table([play.mine, play.theirs], ["Seat 0", "Seat 1"]),
    ]


def _tell_joker(joker: dict[str, Any], position: Position, played: int, pays: Sequence[bool]) -> str:
    chasers = " and ".join(f"seat {seat}" for seat in (0, 1) if pays[seat])
    if chasers:
        verdict = f"From here, yes: {chasers} would beat the one-round mix by going for it."
    elif played:
        verdict = "Not from here."
    elif position.mine == NO_JOKER:
        verdict = "No: the game is too short to earn it and then play it."
    else:
        verdict = "No."
    prices = ", ".join(f"{card} ({price:.2f})" for card, price in joker["card_prices"].items())
    return (
        f"Does chasing the Joker pay?\n{verdict} Holding it against none is worth {_points(joker['one_round_value'])} "
        f"in a round, and {_points(joker['gain_against_equilibrium'])} if the opponent keeps to the one-round mix. "
        f"From the start, earning it means laying cards that lose points to that mix: {prices}, "
        f"{_points(joker['price'])} in all."
    )


def _table(mixes: Sequence[Vector], titles: Sequence[str]) -> SolutionTable:
    laid = sorted({hand for mix in mixes for hand in np.flatnonzero(mix).tolist()}, key=HANDS.__getitem__)
    rows = [
        [_spaced(HANDS[hand]), *(f"{mix[hand]:.1%}" if hand < len(mix) and mix[hand] else "" for mix in mixes)]
        for hand in laid
    ]
    return SolutionTable(["Hand", *titles], rows, "l" + "r" * len(mixes))


def _hands(mix: Vector) -> list[dict[str, Any]]:
    hands = [{"cards": list(HANDS[hand]), "probability": _rounded(mix[hand])} for hand in np.flatnonzero(mix).tolist()]
    return sorted(hands, key=lambda hand: -hand["probability"])


def _points(number: float) -> str:
    """`2.125 (17/8)` where the number is a simple fraction."""
    fraction = Fraction(number).limit_denominator(24)
    simple = fraction.denominator > 2 and abs(fraction - number) < TOLERANCE
    return f"{round(number, 3) + 0:g}" + (f" ({fraction})" if simple else "")


def _rounded(number: float) -> float:
    # Adding 0 turns -0.0 into 0.0.
    return round(float(number), 9) + 0


def _spaced(cards: Cards) -> str:
    return " ".join(map(str, cards))
