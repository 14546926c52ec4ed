"""Plays Remainder from an opening book, and then by searching as deep as its time allows."""

import gc
import os
import sys
import time
from bisect import bisect_right

BOOK = os.path.join(os.path.dirname(__file__), "book.txt")
TO_THE_END = 10_000
# With no more than these, a search straight to the end is worth trying.
FEW_DIVISORS = 16
# A position in the memo takes 200 to 400 bytes.
POSITIONS_A_MEGABYTE = 800
MOST_POSITIONS = 400_000


class OutOfTime(Exception):
    pass


class Search:
    """Alpha-beta that asks only yes-or-no questions. A set of divisors is a mask, the largest at its highest bit."""

    def __init__(self, divisors, megabytes):
        self.divisors = divisors
        self.bits = {divisor: 1 << place for place, divisor in enumerate(divisors)}
        self.room = min(MOST_POSITIONS, megabytes * POSITIONS_A_MEGABYTE)
        self.memo = {}
        self.moves = {}
        self.deadline = 0.0
        self.guesses = 0  # How often a value has rested on an estimate.

    def choose(self, target, legal, deadline):
        """The best move found by `deadline`, on the process's CPU clock, and a comment on it."""
        if len(self.memo) >= self.room:
            self.memo.clear()
        mask = sum(self.bits[divisor] for divisor in legal)
        order = sorted(legal, key=lambda divisor: -(target % divisor))
        depths = list(range(2, len(legal) + 2, 2))
        if len(legal) <= FEW_DIVISORS:
            depths.insert(2, TO_THE_END)
        comment = "no time to search"
        for depth in depths:
            # The leap to the end may fail, so it leaves some time for going on step by step.
            self.deadline = deadline - (deadline - time.process_time()) / 4 if depth == TO_THE_END else deadline
            guesses = self.guesses
            try:
                value = self.sort_best_first(order, target, mask, depth)
            except OutOfTime:
                if depth == TO_THE_END:
                    continue
                break
            if self.guesses == guesses:
                return order[0], f"exactly {value:+}"
            comment = f"about {value:+} at depth {depth}"
        return order[0], comment

    def sort_best_first(self, order, target, mask, depth):
        """Bring a better move to the front as soon as it is known, so that an unfinished pass still counts."""
        best = -target - 1
        for divisor in list(order):
            score, left = target % divisor, mask ^ self.bits[divisor]
            if not left or self.divisors[left.bit_length() - 1] > target - score:
                reply = target - score if left else 0
            elif best < -target or self.probe(target - score, left, depth - 1, score - best) < score - best:
                reply = self.value(target - score, left, depth - 1, score)
            else:
                continue
            if score - reply > best:
                best = score - reply
                order.remove(divisor)
                order.insert(0, divisor)
        return best

    def value(self, target, mask, depth, guess):
        """The margin for the player to move, who has a divisor but none above the target."""
        low, high = -target, target
        while low < high:
            goal = min(max(guess, low + 1), high)
            guess = self.probe(target, mask, depth, goal)
            low, high = (guess, high) if guess >= goal else (low, guess)
        return guess

    def probe(self, target, mask, depth, goal):
        """Whether that margin reaches `goal`: a lower bound that does, or an upper bound that does not."""
        key = target << len(self.divisors) | mask
        known_depth, low, high = self.memo.get(key) or (0, 0, 0)
        if known_depth >= depth and (low >= goal or high < goal):
            self.guesses += known_depth != TO_THE_END
            return low if low >= goal else high
        if time.process_time() > self.deadline:
            raise OutOfTime
        guesses, best = self.guesses, -target
        for bit, score, takes_all in self.moves.get(target) or self.list_moves(target):
            if not mask & bit:
                continue
            left = mask ^ bit
            if not left:
                worth = score
            elif left >= takes_all:
                worth = score - (target - score)
            elif depth == 1:
                # The player to move takes the most on offer, and about half of it comes back.
                self.guesses += 1
                return max(best, score // 2)
            else:
                worth = score - self.probe(target - score, left, depth - 1, score - goal + 1)
            if worth > best:
                best = worth
                if best >= goal:
                    break
        proved_depth = TO_THE_END if self.guesses == guesses else depth
        if proved_depth != known_depth:
            low, high = -target, target
        if len(self.memo) < self.room or known_depth:
            self.memo[key] = (proved_depth, best, high) if best >= goal else (proved_depth, low, best)
        return best

    def list_moves(self, target):
        """Each move's bit and score, and the least mask that takes the whole target after it. Best score first."""
        if len(self.moves) * len(self.divisors) > self.room // 4:
            self.moves.clear()
        moves = [
            (bit, target % divisor, 1 << bisect_right(self.divisors, target - target % divisor))
            for divisor, bit in self.bits.items()
        ]
        moves.sort(key=lambda move: -move[1])
        self.moves[target] = moves
        return moves


def book_move(start, divisors, target, legal):
    with open(BOOK, encoding="ascii") as file:
        book = file.read()
    if f"\ngame {start} {' '.join(map(str, divisors))}\n" not in book:
        return None
    used = [divisor for divisor in divisors if divisor not in legal]
    _, found, rest = book.partition(f"\n{' '.join(map(str, [target, *used]))}: ")
    return int(rest[: rest.index("\n")]) if found else None


def thinking_time(go_ms, clock_ms, moves_left):
    """In seconds. Half of the limit is left unused: a bot is also charged for reading, answering and hiccups."""
    allowed = go_ms / 2
    if clock_ms is not None:
        allowed = min(allowed, clock_ms / (moves_left + 4))
    return (allowed - 2) / 1000


def main():
    # The memo has no cycles, and a collection could fall in the last millisecond.
    gc.disable()
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "arena":  # A new game: with `reuse`, one process plays several.
            terms, clock_ms = {}, None
        elif word in ("option", "limit"):
            terms[rest[0]] = [int(number) for number in rest[1:]]
        elif word == "start":
            search = Search(terms["divisors"], terms["memory"][0])
            print("ready", flush=True)
        elif word == "target":
            target = int(rest[0])
        elif word == "legal":
            legal = [int(move) for move in rest]
        elif word == "clock":
            clock_ms = int(rest[0])
        elif word == "go":
            deadline = time.process_time() + thinking_time(int(rest[0]), clock_ms, len(legal) // 2)
            if legal[-1] > target:
                move, comment = legal[-1], "takes the rest"
            elif move := book_move(terms["target"][0], terms["divisors"], target, legal):
                comment = "book"
            else:
                move, comment = search.choose(target, legal, deadline)
            print("move", move, comment, flush=True)


if __name__ == "__main__":
    main()
