"""The rules of TwoOrMore and its protocol lines."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeAlias

from arena.games.builtin.twoormore.tiles import CELLS, TILES, TOKENS, TOKENS_TO_WIN, SubsetSums
from arena.games.chance import Chance
from arena.games.interface import Secret, State

Phase: TypeAlias = Literal["flip", "return", "shift", "over"]

_SWAPS_FROM = {cell: {other: f"{cell}-{other}" for other in CELLS if other > cell} for cell in CELLS}


class TwoOrMoreState(State):
    """A game of TwoOrMore in progress.

    The values of the tiles in `board` are secret, except those in `faceup` and `missed`. All else is public.
    """

    def __init__(self, seats: int, shifts: int, patience: int, chance: Chance) -> None:
        super().__init__(seats)
        self.shifts = shifts
        self.patience = patience
        self._chance = chance
        tiles = list(TILES)
        chance.shuffle(tiles)
        self.board = dict(zip(CELLS, tiles, strict=True))
        """The tile on each cell that holds one."""
        self.faceup: dict[str, int] = {}
        """The tiles flipped in this turn, by cell. In `return` they are off the board."""
        self.missed: dict[str, int] = {}
        """The tiles of the turn just missed, by cell. Everyone saw them, and they lie face down again."""
        self.kept: list[list[int]] = [[] for _ in range(seats)]
        self.tokens: list[list[int]] = [[] for _ in range(seats)]
        self.bag = list(TOKENS)
        """The tokens not yet drawn, ascending. The next one is chosen only when it is needed."""
        self.aside: list[int] = []
        self.token = 0
        """The token to win, or the one just won."""
        self.turns_on_token = 0
        """The attempts and skips on this token."""
        self.playing = list(range(seats))
        """The seats that have not forfeited."""
        self.phase: Phase = "flip"
        self.mover = 0
        self.token_winner = 0
        """The seat that won the last token."""
        self.shifts_left = 0
        self.champion: int | None = None
        """The seat that won the game outright, by a sixth token or by reaching zero."""
        self._legal: Sequence[str] = ()
        self._update_cached_lines()
        self._start_token()

    def flips_needed(self, seat: int) -> int:
        """The number of tiles that `seat` flips in a whole turn."""
        return len(self.tokens[seat]) + 2

    def to_move(self) -> Sequence[int]:
        return () if self.phase == "over" else (self.mover,)

    def legal(self, seat: int) -> Sequence[str]:
        return self._legal

    def view(self, seat: int) -> Sequence[str]:
        faceup = "faceup"
        for tile in self.faceup.values():
            faceup += f" {tile}"
        need = self.flips_needed(seat)
        lines = [f"phase {self.phase}", f"token {self.token}", f"need {need}", self._board_line, faceup]
        lines += self._score_and_kept_lines
        if self.phase in ("return", "shift"):
            lines.append(f"winner {self.token_winner}")
            if self.phase == "shift":
                lines.append(f"left {self.shifts_left}")
        return lines

    def apply(self, moves: Mapping[int, str]) -> None:
        move = moves[self.mover]
        if self.missed:
            self.missed = {}
        if self.phase == "flip":
            self._flip(move)
        elif self.phase == "return":
            tile, cell = move.split("@")
            self._put_back(int(tile), cell)
        elif move == "done":
            self._start_token()
        else:
            self._shift(*move.split("-"))

    def forfeit(self, seats: Sequence[int]) -> bool:
        self.playing = [seat for seat in self.playing if seat not in seats]
        self.missed = {}
        if self.mover in seats:
            self.mover = self._next_seat(self.mover)
        if self.phase == "flip":
            self.faceup = {}
            if not self._token_can_be_won():
                self._set_aside()
            self._start_turn()
        return True

    def merit(self, seat: int) -> float:
        return TOKENS_TO_WIN if seat == self.champion else self.scores[seat]

    def _flip(self, cell: str) -> None:
        seat, faceup = self.mover, self.faceup
        faceup[cell] = tile = self.board[cell]
        self.events.append(f"flipped {seat} {cell} {tile}")
        if len(faceup) < self.flips_needed(seat):
            self._legal = facedown = list(self._legal)
            facedown.remove(cell)
        elif abs(sum(faceup.values())) == self.token:
            self._win_token()
        else:
            self.events.append(f"missed {seat}")
            self.missed, self.faceup = faceup, {}
            self._end_turn()
            self._start_turn()

    def _win_token(self) -> None:
        self.token_winner = winner = self.mover
        self.events.append(f"won {winner} {self.token}")
        self.tokens[winner].append(self.token)
        self.scores[winner] += 1
        for cell in self.faceup:
            del self.board[cell]
        if self.scores[winner] == TOKENS_TO_WIN:
            self._keep(self.faceup.values())
            self.champion, self.phase = winner, "over"
        else:
            self._update_cached_lines()
            self.phase, self.mover = "return", self._next_seat(winner)
            empty = [cell for cell in CELLS if cell not in self.board]
            self._legal = [f"{tile}@{cell}" for tile in self.faceup.values() for cell in empty]

    def _put_back(self, tile: int, cell: str) -> None:
        self.events.append(f"returned {self.mover} {tile} {cell}")
        self.board[cell] = tile
        self._keep(other for other in self.faceup.values() if other != tile)
        if SubsetSums(self.kept[self.token_winner]).has(len(self.tokens[self.token_winner]), 0):
            self.champion, self.phase = self.token_winner, "over"
        elif self.bag and self.shifts:
            self.phase, self.shifts_left = "shift", self.shifts
            self._legal = self._legal_shifts()
        else:
            self._start_token()

    def _keep(self, tiles: Iterable[int]) -> None:
        self.kept[self.token_winner] = sorted([*self.kept[self.token_winner], *tiles])
        self.faceup = {}
        self._update_cached_lines()

    def _shift(self, first: str, second: str) -> None:
        seat, board = self.mover, self.board
        self.events.append(Secret(seat, f"shifted {seat} {first} {second}", f"shifted {seat}"))
        moved = {to: board.pop(cell) for cell, to in ((first, second), (second, first)) if cell in board}
        board.update(moved)
        self._update_cached_lines()
        self.shifts_left -= 1
        if not self.shifts_left:
            self._start_token()
        elif len(moved) == 1:
            self._legal = self._legal_shifts()

    def _legal_shifts(self) -> list[str]:
        moves: list[str] = []
        for cell, swaps in _SWAPS_FROM.items():
            moves += swaps.values() if cell in self.board else [swaps[other] for other in self._cells if other > cell]
        return [*moves, "done"]

    def _start_token(self) -> None:
        self.phase = "flip"
        self._draw_token()
        self._start_turn()

    def _draw_token(self) -> None:
        """Draw until a token comes that someone could make. With the bag empty, the game is over."""
        self.turns_on_token = 0
        while self.bag:
            self.token = self.bag.pop(self._chance.below(len(self.bag)))
            self.events.append(f"drawn {self.token}")
            if self._token_can_be_won():
                return
            self._record_aside()
        self.phase = "over"

    def _token_can_be_won(self) -> bool:
        """Whether some seat in the game could make the token with its number of tiles from the board."""
        sums = SubsetSums(self.board.values())
        return any(
            sums.has(self.flips_needed(seat), total) for seat in self.playing for total in (self.token, -self.token)
        )

    def _set_aside(self) -> None:
        self._record_aside()
        self._draw_token()

    def _record_aside(self) -> None:
        self.events.append(f"aside {self.token}")
        self.aside.append(self.token)

    def _start_turn(self) -> None:
        """Start the mover's turn, skipping each seat for which the board has too few tiles."""
        while self.phase == "flip" and self.flips_needed(self.mover) > len(self.board):
            self.events.append(f"skipped {self.mover}")
            self._end_turn()
        self._legal = self._cells

    def _end_turn(self) -> None:
        self.mover = self._next_seat(self.mover)
        self.turns_on_token += 1
        if self.turns_on_token == self.patience:
            self._set_aside()

    def _next_seat(self, seat: int) -> int:
        """The next seat that is still in the game."""
        for other in self.playing:
            if other > seat:
                return other
        return self.playing[0]

    def _update_cached_lines(self) -> None:
        """Rebuild the protocol lines that most moves reuse. Call it when a tile moves or a token is won."""
        # In any order but that of the cells, `board` would tell which two were last swapped.
        self.board = {cell: self.board[cell] for cell in CELLS if cell in self.board}
        self._cells = tuple(self.board)
        self._board_line = " ".join(["board", *self._cells])
        self._score_and_kept_lines = [
            " ".join(map(str, ["scores", *self.scores])),
            *(" ".join(map(str, ["kept", seat, *tiles])) for seat, tiles in enumerate(self.kept)),
        ]
