"""The host for a game with a referee program: it turns a Setup and bots into a Record by running that program."""

import logging
import os
import select
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from arena.entries.snapshot import Snapshot
from arena.errors import MachineError, SettingError
from arena.folders import remove_tree
from arena.games import Game
from arena.games.adapters.program.folder import write_out
from arena.games.adapters.program.game import ProgramGame
from arena.games.adapters.program.result import PrintedResult, read_result
from arena.hosting.faults import NO_SPACE, was_killed
from arena.hosting.guards import Guards
from arena.hosting.host import Host
from arena.hosting.referee_program.bots import Seat, SeatedBots
from arena.hosting.referee_program.process import MAX_OUTPUT, RefereeProcess, describe_exit
from arena.hosting.soundness import check_space
from arena.referee.fault import Fault
from arena.referee.limits import MB, Limits
from arena.referee.player import Greeting
from arena.referee.record import Record, RefereeData, SeatResult, Setup
from arena.text import duration, size

MAX_REPLAY = 16 * MB
_POLL_MS = 10
_LONGEST_POLL = 1.0
"""A longer one means that Arena was stopped or the machine slept, which is not the referee's time."""
_SHUTDOWN_SECONDS = 0.5

log = logging.getLogger(__name__)


def host_for(game: Game, root: Path, limits: Limits, guards: Guards) -> Host:
    return (ProgramHost if game.runs_bots else Host)(root, limits, guards)


class ProgramHost(Host):
    """A host whose bots are only built before play, since they speak to the referee alone."""

    def play(
        self, game: Game, setup: Setup, seated: Sequence[Snapshot], reuse: Sequence[bool], greeting: Greeting
    ) -> Record:
        """Play a game, and once more if the referee fails. After a second failure it is void."""
        assert isinstance(game, ProgramGame)
        record = self._play_once(game, setup, seated)
        if record.void:
            log.warning("game %s is played again. %s", setup.id, record.void)
            if (record := self._play_once(game, setup, seated)).void:
                log.warning("game %s is void. %s", setup.id, record.void)
        return record

    def _build_and_greet(self, snapshot: Snapshot, greeting: Greeting) -> None:
        self.build(snapshot)
        self.hosted(snapshot)

    def _play_once(self, game: ProgramGame, setup: Setup, seated: Sequence[Snapshot]) -> Record:
        if game.copy is None:
            raise SettingError(f"results hold no referee program to run. Give the tournament file of {game.name}.")
        root, hosted = self.launcher.root, [self.hosted(snapshot) for snapshot in seated]
        for bot in dict.fromkeys(hosted):
            # A process that never runs, so that its fork server does not start on the referee's clock.
            scratch = bot.launcher.new_scratch()
            bot.launcher.start(bot.program(scratch), scratch).release()
        with ExitStack() as stack:
            stack.callback(remove_tree, folder := Path(self.launcher.new_scratch()))
            write_out(game.copy, folder)
            with closing(SeatedBots(hosted, root)) as bots:
                replay = bots.folder / "replay"
                words = game.command.fill(bots.words, setup.deal, str(replay), setup.options)
                referee = RefereeProcess(words, folder, bots.folder)
                try:
                    problem = self._attend(referee, bots)
                finally:
                    code = referee.end()
                replay_file, note = _read_replay(replay)
        seats = bots.seats
        for bot in hosted:
            bot.files.check()
        if not (problem or code):
            try:
                result = read_result(referee.stdout.decode(errors="replace"), len(seats))
            except ValueError as error:
                problem = str(error)
            else:
                return _record(setup, seats, result, replay_file, note)
        if not problem and was_killed(code):
            time.sleep(_SHUTDOWN_SECONDS)  # If this worker is next, another plays the game.
        why = f"The referee {problem or describe_exit(code)}. {referee.last_words()}"
        for number, seat in enumerate(seats):
            seat.bot.check_machine(Fault("crash", ""), seat.last_process)
            if seat.passed_limit or seat.exit_code:
                how = seat.passed_limit.hint if seat.passed_limit else f"It {describe_exit(seat.exit_code)}."
                why += f"\nThe bot in seat {number}: {how}"
        check_space(root, ran_out=bool(NO_SPACE.search(why)))
        players = [
            SeatResult(bot, seed, 0, 1, None, seat.output.debug_output())
            for bot, seed, seat in zip(setup.bots, setup.seeds, seats, strict=True)
        ]
        return Record(
            setup.id, setup.round, setup.options, setup.deal, tuple(players), (), void=why, replay_file=replay_file
        )

    def _attend(self, referee: RefereeProcess, bots: SeatedBots) -> str:
        """Serve the referee until it exits. Return what it did wrong, if it has to be ended."""
        used, last = 0.0, time.monotonic()
        while used < self.limits.referee:
            poller = select.poll()
            for fd in (referee.fileno(), *referee.pipes, *bots.files()):
                poller.register(fd, select.POLLIN)
            ready = dict(poller.poll(_POLL_MS))
            referee.read()
            if len(referee.stdout) > MAX_OUTPUT:
                return f"printed more than {size(MAX_OUTPUT)}, the limit"
            if referee.fileno() in ready:
                return ""
            try:
                bots.serve(referee.pipes)
            except OSError as error:
                raise MachineError(f"a bot cannot be started or watched: {error}. No bot is blamed.") from error
            now = time.monotonic()
            used, last = used + min(now - last, _LONGEST_POLL), now
        return f"did not finish within limits.referee, {duration(self.limits.referee)}"


def _read_replay(path: Path) -> tuple[bytes, str]:
    """The replay file, or a few words on why it is not kept."""
    with suppress(OSError):
        if os.path.isfile(path):
            if (length := path.stat().st_size) > MAX_REPLAY:
                return (
                    b"",
                    f"its replay file was not kept, as it had {size(length)} and the limit is {size(MAX_REPLAY)}",
                )
            return path.read_bytes(), ""
    return b"", ""


def _record(setup: Setup, seats: Sequence[Seat], result: PrintedResult, replay_file: bytes, note: str) -> Record:
    """The record of a finished game. As in every game, a seat that forfeits ranks below all that do not."""
    faults = [seat.fault(reported) for seat, reported in zip(seats, result.errors, strict=True)]
    order = [(fault is not None, rank) for fault, rank in zip(faults, result.ranks, strict=True)]
    players = []
    for number, (seat, fault) in enumerate(zip(seats, faults, strict=True)):
        if fault:
            seat.bot.check_machine(Fault("crash", "", cause=fault.cause), seat.last_process)
        rank = 1 + sum(other < order[number] for other in order)
        forfeit, debug_output = fault.forfeit(1) if fault else None, seat.output.debug_output()
        bot, seed = setup.bots[number], setup.seeds[number]
        players.append(SeatResult(bot, seed, result.scores[number], rank, forfeit, debug_output))
    data = RefereeData(result.test_data, result.player_data)
    return Record(
        setup.id, setup.round, setup.options, setup.deal, tuple(players), (), note, data=data, replay_file=replay_file
    )
