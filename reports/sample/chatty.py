"""Looks one reply ahead, and says what it expects. Words after a move are a comment for the replay."""

from arena.bot import run


def choose(view):
    target = view.number("target")
    divisors = [int(move) for move in view.legal]

    def best_reply(divisor):
        left = target - target % divisor
        return max((left % other for other in divisors if other != divisor), default=0)

    divisor = max(divisors, key=lambda divisor: target % divisor - best_reply(divisor))
    return f"{divisor} I take {target % divisor}, and you can take {best_reply(divisor)} at most."


run(choose)
