"""A game folder with maps, a scene and free-form moves: each seat shares troops among the map's fields."""

from arena.games import Choice, Files, Game, Scene, State

MAPS = Files("maps/*", "what each field is worth")


class Battle(State):
    def __init__(self, seats, fields, troops):
        super().__init__(seats)
        self.fields, self.troops, self.turns = fields, troops, 2

    def to_move(self):
        return [0, 1] if self.turns else []

    def legal(self, seat):
        return None

    def parse(self, seat, text):
        words = text.split()
        if len(words) != len(self.fields) or not all(word.isdecimal() and len(word) < 3 for word in words):
            raise ValueError("give a number of troops for each field")
        if sum(map(int, words)) > self.troops:
            raise ValueError("you have too few troops")
        return " ".join(str(int(word)) for word in words)

    def sample(self, seat, chance):
        sent = [chance.below(len(self.fields)) for _ in range(self.troops)]
        return " ".join(str(sent.count(field)) for field in range(len(self.fields)))

    def view(self, seat):
        return ["fields " + " ".join(map(str, self.fields))]

    def apply(self, moves):
        for worth, first, second in zip(self.fields, moves[0].split(), moves[1].split(), strict=True):
            if first != second:
                self.scores[int(second) > int(first)] += worth
        self.events += [f"sent {seat} {move}" for seat, move in moves.items()]
        self.turns -= 1
        self.termination = "" if self.turns else "both turns played"


class Orders(Game):
    name = "orders"
    rank_by = "score"
    options = {"map": MAPS, "troops": Choice(6, "for each turn", choices=[6, 9], hidden=True)}  # noqa: RUF012

    def start(self, options, seats, chance):
        return Battle(seats, [int(word) for word in MAPS.read(options["map"]).split()], options["troops"])

    def scene(self, state, viewer):
        scene = Scene(len(state.fields), 1)
        for x, worth in enumerate(state.fields):
            scene.text(x, 0, worth)
        return scene
