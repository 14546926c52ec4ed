"""The iterated prisoner's dilemma, with noise. The aim is a high score, and not to beat the other player."""

from pathlib import Path

from arena.games import Game, Scene, Secret, State, WholeNumber

MOVES = ["cooperate", "defect"]
OPPOSITE = {"cooperate": "defect", "defect": "cooperate"}
PAYOFF = {  # By your move and the other's.
    ("cooperate", "cooperate"): 3,
    ("cooperate", "defect"): 0,
    ("defect", "cooperate"): 5,
    ("defect", "defect"): 1,
}
SHOWN = 12  # The turns that fit on the board.


class Match(State):
    def __init__(self, turns, noise, chance):
        super().__init__(2)
        self.turns, self.noise, self.chance = turns, noise, chance
        self.meant, self.played = [], []  # For each turn, the moves of both seats.

    def to_move(self):
        return [] if self.termination else [0, 1]

    def legal(self, seat):
        return MOVES

    def view(self, seat):
        return [f"turn {len(self.played) + 1}", "scores {} {}".format(*self.scores)]

    def apply(self, moves):
        meant = [moves[0], moves[1]]
        played = [OPPOSITE[move] if self.chance.below(100) < self.noise else move for move in meant]
        self.meant.append(meant)
        self.played.append(played)
        for seat in (0, 1):
            self.scores[seat] += PAYOFF[played[seat], played[1 - seat]]
            self.events.append(f"played {seat} {played[seat]}")
            if played[seat] != meant[seat]:
                self.events.append(Secret(seat, f"slipped {seat}"))
        if len(self.played) == self.turns:
            self.termination = "no turns left"


class Dilemma(Game):
    name = "dilemma"
    summary = "Cooperate or defect, again and again, when a move may come out wrong."
    rules = (Path(__file__).parent / "rules.md").read_text()
    hidden_deal = True  # Noise draws on chance.
    rank_by = "score"
    options = {
        "turns": WholeNumber(100, "how long a game lasts", least=1, most=1000),
        "noise": WholeNumber(5, "the percentage of moves that come out as their opposite", least=0, most=50),
    }

    def start(self, options, seats, chance):
        return Match(options["turns"], options["noise"], chance)

    def narrate(self, state, viewer, since):
        words = {"played": "Seat {} plays {}.", "slipped": "Seat {} meant the opposite."}
        events = map(str.split, state.events_for(viewer, since))
        return [words[kind].format(*rest) for kind, *rest in events if kind in words]

    def scene(self, state, viewer):
        first = max(0, len(state.played) - SHOWN)
        caption = "C: cooperated. D: defected. A star marks a slip."
        scene = Scene(SHOWN, 2, columns=range(first + 1, first + SHOWN + 1), rows=(), caption=caption)
        for seat, score in enumerate(state.scores):
            scene.side(seat, f"Score: {score}")
        for x, turn in enumerate(range(first, len(state.played))):
            for seat, move in enumerate(state.played[turn]):
                slipped = viewer in (seat, None) and move != state.meant[turn][seat]
                if move == "defect":
                    scene.square(x, seat, seat, size=0.9)
                else:
                    scene.circle(x, seat, seat, size=0.6)
                scene.text(x, seat, move[0].upper() + "*" * slipped, size=0.4)
        return scene  # It has no clicks, so each legal move gets a button.
