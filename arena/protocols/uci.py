"""UCI, the protocol of chess engines. It follows a game by the events of Arena's chess, and knows no rules."""

import re
from collections.abc import Iterable, Iterator

from arena.protocols.interface import READY, Answer, Protocol
from arena.protocols.uci_options import EngineOptions
from arena.referee.limits import Limits
from arena.referee.player import Ending, Greeting, Turn

_USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_NEW_GAME = "ucinewgame\nisready\n"
_INFO = re.compile(rb"^[ \t\r]*info(?:[ \t\r][^\n]*)?\n", re.MULTILINE)
_NOT_INFO = re.compile(rb"\n(?!info )")
_REMARK = re.compile(rb"info string[^\n]*\n")
_SCORE = re.compile(rb"score\s+(cp|mate)\s+([+-]?\d{1,9})\b")
_DEPTH = re.compile(rb" depth\s+(\d{1,6})\b")
_OTHER_LINE = re.compile(rb" multipv +(?![01]\b| )")
_MAX_PENDING = 64
"""The reads of `info` lines that may wait to be searched for a score."""


class UciProtocol(Protocol):
    """The protocol of docs/chess.md. A move's comment is the engine's score and depth, such as `+0.31/12`."""

    ready_word, move_word = "uciok", "bestmove"
    keeps_process = has_progress = names_may_have_spaces = reads_named_files = True
    farewell = "quit\n"

    def __init__(self) -> None:
        self._options = EngineOptions()
        self._awaited = b""
        self._limits = Limits()
        self._seat = 0
        self._position = ""
        self._moves = ""
        self._pending: list[bytes] = []
        self._exact = self._bound = ""
        self._last_remark = b""

    def greet(self, greeting: Greeting) -> Iterator[str]:
        self._awaited = b"uciok"
        yield "uci\n"
        # A transcript has no engine, and so knows none of its options.
        settings = self._options.commands(greeting, checked=not self._awaited)
        if settings:
            self._await_readyok()
            yield f"{settings}isready\n"
        yield from self.greet_again(greeting)

    def greet_again(self, greeting: Greeting) -> Iterable[str]:
        self._limits, self._seat = greeting.limits, greeting.seat
        self._await_readyok()
        return [_NEW_GAME]

    def ask(self, turn: Turn) -> str:
        for event in turn.events:
            word, _, rest = event.partition(" ")
            if word == "initial":
                self._position = "position startpos" if rest == _USUAL_START else f"position fen {rest}"
            elif word in ("played", "book"):
                self._moves = f"{self._moves or ' moves'} {rest.rpartition(' ')[2]}"
        self._pending.clear()
        self._exact = self._bound = ""
        return f"{self._position}{self._moves}\ngo{self._search_limits(turn)}\n"

    def finish(self, ending: Ending) -> str:
        return ""

    def read(self, line: bytes) -> Answer | None:
        words = line.split(None, 2)
        if words and words[0] == b"bestmove":
            self._find_score()
            move = words[1].decode("utf-8", "replace").lower() if len(words) > 1 else ""
            return Answer(move, self._exact or self._bound)
        if words == [self._awaited]:
            self._awaited = b""
            return READY
        return None

    def may_answer(self, lines: bytes) -> bool:
        return b"bestmove" in lines or bool(self._awaited and self._awaited in lines)

    def take_progress(self, lines: bytes) -> tuple[bytes, bytes]:
        if self._awaited == b"uciok":
            lines = self._options.take(lines)
        if b" score " in lines:
            self._pending.append(lines)
            if len(self._pending) > _MAX_PENDING:
                self._find_score()
        remarks = b""
        # Stockfish begins every search with the same remark.
        if lines.find(b"info string", len(self._last_remark) if lines.startswith(self._last_remark) else 0) >= 0:
            remarks = self._last_remark = b"".join(_REMARK.findall(lines))
        # Nearly every read is `info` lines, and then perhaps the move.
        if lines.startswith(b"info "):
            lines = lines[found.end() :] if (found := _NOT_INFO.search(lines)) else b""
        return _INFO.sub(b"", lines) if b"info" in lines else lines, remarks

    def explain_illegal(self, move: str) -> str:
        return "Its `bestmove` was not a legal move in UCI's notation, such as e2e4 or e7e8q."

    def explain_timeout(self, turn: Turn | None, last_line: str, idle: bool) -> str:
        if idle and turn and not turn.clocks:
            return "It seemed idle. Was its output never flushed? Or it may need a clock: give it limits.time."
        if idle:
            return f"It seemed idle. Was its output never flushed{'' if turn else ', or is it no UCI engine'}?"
        if turn and not turn.clocks and self._limits.move is None:
            return "It was still searching. Not every engine obeys `go nodes` and `go depth`."
        if turn and not turn.clocks:
            return "It was still searching. Some engines overrun `go movetime`: give it a clock, with limits.time."
        return "It was still searching." if turn else "It was still computing: raise limits.startup."

    def _await_readyok(self) -> None:
        self._awaited, self.ready_word = b"readyok", "readyok"

    def _search_limits(self, turn: Turn) -> str:
        limits, text = self._limits, ""
        if turn.clocks and (own := turn.clocks[self._seat]):
            white, black = (clock or own for clock in turn.clocks)
            # To some engines, a time of 0 is no limit.
            text += f" wtime {max(1, white.ms)} btime {max(1, black.ms)}"
            if white.increment_ms or black.increment_ms:
                text += f" winc {white.increment_ms} binc {black.increment_ms}"
            text += f" movestogo {own.moves}" if own.moves else ""
        if limits.move is not None and turn.move_ms != turn.clock_ms:
            # An engine stops only after its `movetime` has passed, some a tenth of a second after or more.
            text += f" movetime {max(1, turn.move_ms // 2, turn.move_ms * 19 // 20 - 200)}"
        text += f" depth {limits.depth}" if limits.depth else ""
        return f"{text} nodes {limits.nodes}" if limits.nodes else text

    def _find_score(self) -> None:
        """Note the last exact score of the best line. A bound counts only where there is none."""
        pending, self._pending, bound = self._pending, [], ""
        for lines in reversed(pending):
            # What follows the move is of another search.
            start = len(lines) if (end := lines.rfind(b"\nbestmove")) < 0 else end
            start = 0 if lines.startswith(b"bestmove") else start
            while (at := lines.rfind(b" score ", 0, start)) >= 0:
                start = lines.rfind(b"\n", 0, at) + 1
                line = lines[start : lines.find(b"\n", at)].partition(b" string ")[0]
                if (score := _SCORE.search(line)) and not _OTHER_LINE.search(line) and line.lstrip()[:4] == b"info":
                    if b"bound" not in line:
                        self._exact = _comment(score, line)
                        return
                    self._bound = bound = bound or _comment(score, line)


def _comment(score: re.Match[bytes], line: bytes) -> str:
    """A score as cutechess and fastchess write it: in pawns, or in plies to mate."""
    value = int(score[2])
    if score[1] == b"cp":
        text = f"{value / 100:+.2f}" if value else "0.00"
    else:
        text = f"+M{2 * value - 1}" if value > 0 else f"-M{-2 * value}"
    return f"{text}/{int(depth[1]) if (depth := _DEPTH.search(line)) else 0}"
