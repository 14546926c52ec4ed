"""Plays TwoOrMore with a memory that doubts shifted tiles. It steers towards zero, and helps nobody else."""

import random
import sys
from itertools import islice
from math import prod

TILES = [tile for tile in range(-18, 19) if tile]
# The plans weighed for one flip, which keeps a move to a millisecond or two.
MOST_PLANS = 80
# A plan that surely reaches zero counts for this many tokens more.
ZERO_WORTH = 3
# A plan less likely than this is not worth a turn that could be spent exploring.
LEAST_CHANCE = 0.15
# Gifts to the next player that a last flip may risk, for each chance that it wins the token.
GIFTS_A_HIT = 1

# A set of sums is one number, with a bit for each count of tiles and each total.
STEP = 512
IN_USE = (1 << 8 * STEP) - 1


def with_tiles(tiles, sums=1):
    """The sums that can be made of some of `tiles`, beside those that `sums` was made from."""
    for tile in tiles:
        sums |= sums << STEP + tile & IN_USE
    return sums


def makes(sums, count, total):
    return sums >> STEP * count + total & 1 if count else total == 0


def groups(tiles, count, totals):
    """Every `count` of `tiles` that sum to one of `totals`, those with the early tiles first."""
    later = [1]
    for tile in reversed(tiles):
        later.insert(0, with_tiles([tile], later[0]))

    def complete(start, count, rests):
        if not count:
            yield ()
            return
        for place in range(start, len(tiles)):
            tile = tiles[place]
            if left := [rest - tile for rest in rests if makes(later[place + 1], count - 1, rest - tile)]:
                yield from ((tile, *others) for others in complete(place + 1, count - 1, left))

    return complete(0, count, totals)


def zero_share(kept_sums, won, tokens):
    """The share of the tiles `won` whose return leaves `tokens` kept tiles that sum to zero."""
    rests = ([other for other in won if other != tile] for tile in won)
    return sum(makes(with_tiles(rest, kept_sums), tokens, 0) for rest in rests) / len(won)


class Memory:
    """Where each seen tile is thought to lie, and how far that can be trusted."""

    def __init__(self):
        self.tile = {}
        self.trust = {}
        self.secret = set()  # Cells that this bot has shifted, and nobody has flipped since.

    def see(self, cell, tile):
        elsewhere = next((other for other, there in self.tile.items() if there == tile and other != cell), None)
        if elsewhere and cell in self.tile:
            # Each is where the other was expected, so the two were probably swapped.
            self.tile[elsewhere], self.trust[elsewhere] = self.tile[cell], 0.8
        elif elsewhere:
            del self.tile[elsewhere]
        self.tile[cell], self.trust[cell] = tile, 1.0
        self.secret.discard(cell)

    def keep_only(self, cells):
        self.tile = {cell: tile for cell, tile in self.tile.items() if cell in cells}

    def doubt(self):
        """Allow for one swap by someone else, who may pick among the seen tiles or among all."""
        spared = 1 - 1 / max(len(self.tile), 2) - 1 / len(TILES)
        self.trust = {cell: trust * spared for cell, trust in self.trust.items()}

    def swap(self, first, second):
        for facts in (self.tile, self.trust):
            facts.update({to: facts.pop(cell) for cell, to in ((first, second), (second, first)) if cell in facts})
        self.secret |= {first, second}


class Expert:
    def __init__(self):
        self.memory = Memory()
        self.lines = {}  # The latest line of each kind.
        self.kept = {}
        self.turn = []  # The cells flipped in the turn under way.
        self.out = set()

    def hear(self, word, rest):
        if word == "flipped":
            self.memory.see(rest[1], int(rest[2]))
            self.turn.append(rest[1])
        elif word == "missed":
            self.turn = []
        elif word == "forfeited":
            self.out.add(int(rest[0]))
            self.turn = []
        elif word == "won":
            self.memory.keep_only(self.memory.tile.keys() - self.turn)
            self.turn = []
        elif word == "returned":
            self.memory.see(rest[2], int(rest[1]))
        elif word == "shifted" and rest[1:]:
            self.memory.swap(*rest[1:])
        elif word == "shifted":
            self.memory.doubt()
        elif word == "kept":
            self.kept[int(rest[0])] = [int(tile) for tile in rest[1:]]
        else:
            self.lines[word] = rest

    def numbers(self, word):
        return [int(number) for number in self.lines[word]]

    def on_board(self):
        """The tiles that are not kept, wherever they lie."""
        gone = {tile for tiles in self.kept.values() for tile in tiles}
        return [tile for tile in TILES if tile not in gone]

    def choose(self):
        self.memory.keep_only(set(self.lines["board"]))
        return {"flip": self.flip, "return": self.put_back, "shift": self.shift}[self.lines["phase"][0]]()

    def flip(self):
        memory, legal, faceup = self.memory, self.lines["legal"], self.numbers("faceup")
        [token], [need] = self.numbers("token"), self.numbers("need")
        totals = [token - sum(faceup), -token - sum(faceup)]
        known = [cell for cell in legal if cell in memory.tile]
        unknown = [cell for cell in legal if cell not in memory.tile]
        if plan := self.best_plan(known, need - len(faceup), totals):
            # The doubtful tile goes first, while there are flips left to make up for it.
            return min(plan, key=memory.trust.get)
        shown = [cell for cell in known if cell not in memory.secret]
        if unknown and (need - len(faceup) > 1 or not shown or self.worth_a_try(totals)):
            return random.choice(unknown)
        # With no hope left in this turn, a tile that everyone has seen teaches the others least.
        return min(shown or known, key=memory.trust.get)

    def best_plan(self, known, count, totals):
        """The remembered cells that best complete this turn, if any are likely enough to."""
        memory, [seat], [need] = self.memory, self.numbers("seat"), self.numbers("need")
        faceup, kept_sums = self.numbers("faceup"), with_tiles(self.kept[seat])
        cells = {memory.tile[cell]: cell for cell in known}
        # Small tiles are the likeliest to be part of a zero later.
        tiles = sorted(cells, key=lambda tile: (-round(memory.trust[cells[tile]], 1), abs(tile)))
        best, most = None, 0
        for group in islice(groups(tiles, count, totals), MOST_PLANS):
            chance = prod(memory.trust[cells[tile]] for tile in group)
            share = zero_share(kept_sums, [*faceup, *group], need - 1)
            # A careful opponent finds the one return that spoils the zero, so a partial share counts for less.
            worth = chance * (1 + ZERO_WORTH * (share if share == 1 else share / 2))
            if chance >= LEAST_CHANCE and worth > most:
                best, most = [cells[tile] for tile in group], worth
        return best

    def worth_a_try(self, totals):
        """Whether an unseen last tile is likelier to win the token than to show the next player how to."""
        memory, [seat], [token], scores = self.memory, *map(self.numbers, ("seat", "token", "scores"))
        rival = next(other for other in [*range(seat + 1, len(scores)), *range(seat)] if other not in self.out)
        need = scores[rival] + 2
        shown = with_tiles(tile for cell, tile in memory.tile.items() if cell not in memory.secret)
        if makes(shown, need, token) or makes(shown, need, -token):
            return True
        unseen = set(self.on_board()) - set(memory.tile.values())
        hits = sum(total in unseen for total in totals)
        gifts = sum(any(makes(shown, need - 1, goal - tile) for goal in (token, -token)) for tile in unseen)
        return hits > 0 and gifts <= GIFTS_A_HIT * hits

    def put_back(self):
        """Return the tile that leaves the winner furthest from zero, now and with the next token."""
        [winner], won, board = self.numbers("winner"), self.numbers("faceup"), self.on_board()
        tokens = self.numbers("scores")[winner]

        def nearness(returned):
            sums = with_tiles([*self.kept[winner], *(tile for tile in won if tile != returned)])
            with_one = sum(makes(sums, tokens, -tile) for tile in board if tile == returned or tile not in won)
            return makes(sums, tokens, 0), makes(sums, tokens + 1, 0), with_one

        tile = min(won, key=nearness)
        return random.choice([move for move in self.lines["legal"] if move.startswith(f"{tile}@")])

    def shift(self):
        """Swap tiles that the others remember. Swapping a tile with a tile leaves no trace on the board."""
        memory = self.memory
        shown = [cell for cell in memory.tile if cell not in memory.secret]
        random.shuffle(shown)
        rest = [cell for cell in self.lines["board"] if cell not in shown]
        random.shuffle(rest)
        pair = [*sorted(shown, key=lambda cell: -memory.trust[cell]), *rest][:2]
        return "-".join(sorted(pair)) if shown and len(pair) == 2 else "done"


def main():
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "arena":  # A new game: with `reuse`, one process plays several.
            expert = Expert()
        elif word == "seed":
            random.seed(int(rest[0]))
        elif word == "start":
            print("ready", flush=True)
        elif word == "go":
            print("move", expert.choose(), flush=True)
        else:
            expert.hear(word, rest)


if __name__ == "__main__":
    main()
