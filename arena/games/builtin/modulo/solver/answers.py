"""Puts Modulo's equilibrium, the price of the Joker and the proof into sentences and JSON."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from arena.games.builtin.modulo.rules import CARDS, JOKER, Cards
from arena.games.builtin.modulo.solver.best_response import best_response_value
from arena.games.builtin.modulo.solver.equilibrium import (
    TOLERANCE,
    Equilibrium,
    EquilibriumFinder,
    best_gain_against_mix,
    hand_gains_against_mix,
    mix_is_equilibrium,
    one_round_mix,
)
from arena.games.builtin.modulo.solver.position import (
    HANDS,
    HANDS_WITHOUT_JOKER,
    JOKER_READY,
    MARGINS,
    NO_JOKER,
    FloatArray,
    ModuloPosition,
)
from arena.games.seat_names import ORDINALS
from arena.games.solver import Solution, SolutionTable
from arena.text import counted


def describe(finder: EquilibriumFinder, position: ModuloPosition, played: int, lead: float) -> Solution:
    """The solution of `position`, as seat 0 sees it. Seat 0 is ahead by `lead` after `played` rounds."""
    equilibrium = finder.find(position)
    one_round, joker = _one_round_data(), _joker_data()
    sides = (position, position.swapped)
    pays = [
        side.mine != JOKER_READY and best_gain_against_mix(side.mine, side.rounds_left) > TOLERANCE for side in sides
    ]
    gain = max(_best_response_gain(finder, side) for side in sides)
    data = {
        "value": _rounded(equilibrium.value),
        "rounds_left": position.rounds_left,
        "strategies": [
            _mix_data(mix) if position.rounds_left else [] for mix in (equilibrium.mine, equilibrium.theirs)
        ],
        "chasing_pays": any(pays),
        "best_response_gain": _rounded(gain),
        "one_round": one_round,
        "joker": joker,
    }
    if not position.rounds_left:
        result = f"the {ORDINALS[lead < 0]} player wins by {abs(lead):g}" if lead else "it is a draw"
        return Solution(data, [f"The game is over: {result}."])
    return Solution(
        data,
        [
            *_describe_one_round(one_round),
            *_describe_game(position, equilibrium, played, lead),
            _describe_joker(joker, position, played, pays),
            "The proof\nAn exact best response, which knows the strategy and tries every hand in every position that "
            f"it can reach, gains {_rounded(gain):.6f} points more than the value.",
        ],
    )


def mix_in_words(mix: FloatArray) -> str:
    """Write a mix as `2 3 7 (33%), 2 7 9 (17%)`, with the most likely hand first."""
    return ", ".join(f"{_spaced(hand['cards'])} ({hand['probability']:.0%})" for hand in _mix_data(mix))


def _best_response_gain(finder: EquilibriumFinder, start: ModuloPosition) -> float:
    """What a best response gains beyond the position's value. It is 0 if the solver is right."""

    def strategy(position: ModuloPosition) -> FloatArray | None:
        return None if mix_is_equilibrium(position) else finder.find(position).mine

    return best_response_value(strategy, start) + finder.find(start).value


def _one_round_data() -> dict[str, Any]:
    count = len(HANDS_WITHOUT_JOKER)
    against_uniform = MARGINS[:count, :count].mean(axis=1)
    return {
        "value": _rounded(hand_gains_against_mix()[:count].max()),
        "strategy": _mix_data(one_round_mix()),
        "best_reply_to_uniform": list(HANDS[against_uniform.argmax()]),
        "gain_against_uniform": _rounded(against_uniform.max()),
    }


def _joker_data() -> dict[str, Any]:
    """What the Joker gains, and what earning it costs.

    Margins add up card by card, so a card's price is what the best hand with that card loses.
    """
    gains = dict(zip(HANDS, hand_gains_against_mix().tolist(), strict=True))
    prices = {card: -max(gains[hand] for hand in HANDS_WITHOUT_JOKER if card in hand) for card in CARDS}
    return {
        "one_round_value": _rounded(EquilibriumFinder().find(ModuloPosition(1, JOKER_READY, NO_JOKER)).value),
        "gain_against_equilibrium": _rounded(max(gain for hand, gain in gains.items() if JOKER in hand)),
        "card_prices": {str(card): _rounded(price) for card, price in prices.items() if price > TOLERANCE},
        "price": _rounded(sum(prices.values())),
    }


def _describe_one_round(one_round: dict[str, Any]) -> list[str | SolutionTable]:
    return [
        f"One round\nIts value is {_points(one_round['value'])}. An equilibrium draws one of these hands, and lays it "
        "in a random order:",
        _mix_table([one_round_mix()], ["Chance"]),
        f"Against cards laid at random, the best hand is {_spaced(one_round['best_reply_to_uniform'])}, which gains "
        f"{_points(one_round['gain_against_uniform'])} a round.",
    ]


def _describe_game(
    position: ModuloPosition, equilibrium: Equilibrium, played: int, lead: float
) -> list[str | SolutionTable]:
    rounds = counted(position.rounds_left, "round")
    title = f"The last {rounds}" if played else f"The whole game of {rounds}"
    value = f"With perfect play the first player expects a margin of {_points(equilibrium.value)}"
    value += f" from here on, beside the {lead:+g} so far." if played else "."
    if mix_is_equilibrium(position):
        return [f"{title}\n{value} An equilibrium draws from the one-round mix again in every round."]
    return [
        f"{title}\n{value} In round {played + 1}, an equilibrium draws from these hands:",
        _mix_table([equilibrium.mine, equilibrium.theirs], ["First player", "Second player"]),
    ]


def _describe_joker(joker: dict[str, Any], position: ModuloPosition, played: int, pays: Sequence[bool]) -> str:
    chasers = " and ".join(f"the {ORDINALS[seat]} player" for seat in (0, 1) if pays[seat])
    if chasers:
        verdict = f"From here, yes: {chasers} would beat the one-round mix by trying to earn it."
    elif played:
        verdict = "Not from here."
    elif position.mine == NO_JOKER:
        verdict = "No: the game is too short to earn it and then play it."
    else:
        verdict = "No."
    prices = ", ".join(f"{card} ({price:.2f})" for card, price in joker["card_prices"].items())
    return (
        f"Does chasing the Joker pay?\n{verdict} If only one player has the Joker, it is worth "
        f"{_points(joker['one_round_value'])} in a round, and {_points(joker['gain_against_equilibrium'])} if the "
        f"opponent keeps to the one-round mix. From the start, earning it means laying cards that lose points to that "
        f"mix: {prices}, {_points(joker['price'])} in all."
    )


def _mix_table(mixes: Sequence[FloatArray], titles: Sequence[str]) -> SolutionTable:
    laid = sorted({hand for mix in mixes for hand in np.flatnonzero(mix).tolist()}, key=HANDS.__getitem__)
    rows = [
        [_spaced(HANDS[hand]), *(f"{mix[hand]:.1%}" if hand < len(mix) and mix[hand] else "" for mix in mixes)]
        for hand in laid
    ]
    return SolutionTable(["Hand", *titles], rows, "l" + "r" * len(mixes))


def _mix_data(mix: FloatArray) -> list[dict[str, Any]]:
    hands = [{"cards": list(HANDS[hand]), "probability": _rounded(mix[hand])} for hand in np.flatnonzero(mix).tolist()]
    return sorted(hands, key=lambda hand: -hand["probability"])


def _points(number: float) -> str:
    """Write a number of points, with its fraction if that is a simple one: `2.125 (17/8)`."""
    fraction = Fraction(number).limit_denominator(24)
    simple = fraction.denominator > 2 and abs(fraction - number) < TOLERANCE
    return f"{round(number, 3) + 0:g}" + (f" ({fraction})" if simple else "")


def _rounded(number: float) -> float:
    # Adding 0 turns -0.0 into 0.0.
    return round(float(number), 9) + 0


def _spaced(cards: Cards) -> str:
    return " ".join(map(str, cards))
