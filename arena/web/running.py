"""Runs a league as three processes: this one coordinates, one serves the web, and one forks the errands.

The coordinator thus never has a thread, and may fork a worker at any time. The other two are forked before the
store is opened, which SQLite requires, and end when this one does, however it ends.
"""

import multiprocessing
import signal
import socket
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NoReturn

from arena.config.model import Config
from arena.errors import MachineError
from arena.reports.files import write_reports
from arena.runners.worker_process import STOP_SIGNALS
from arena.tournament.coordinator import Coordinator, TournamentObserver
from arena.web.address import ListenAddress
from arena.web.desk import answer, open_desk
from arena.web.errands import STOP_SECONDS, fork_errands
from arena.web.play.offers import offered_games
from arena.web.server import serve
from arena.web.tokens import Tokens

_QUIET_BEFORE_REPORTS = 3.0


def run_league(
    config: Config,
    address: ListenAddress,
    tokens: Tokens,
    observer: TournamentObserver,
    fresh: bool,
    opened: Callable[[bool], None],
) -> NoReturn:
    """Play and serve until interrupted. `opened` is told whether the sandbox allows submissions."""
    # Loaded before the forks, so that no live game has to.
    offered_games(config)
    with ExitStack() as children:
        to_forker, requests = socket.socketpair()
        forker = _fork(fork_errands, (config, requests), without=[to_forker, address.listener])
        children.callback(forker.join, 2 * STOP_SECONDS)
        requests.close()
        line, desk = multiprocessing.Pipe()
        with to_forker, address.listener, desk:
            server = _fork(serve, (config, address, tokens, desk, to_forker), without=[line])
        children.callback(server.join)
        children.callback(server.kill)
        # The children go first, since they use the coordinator's workspace and store.
        with Coordinator(config, observer, fresh=fresh, league=True) as coordinator, children:
            try:
                open_desk(coordinator, line)
                opened(coordinator.context.guards.complete)
                _coordinate(coordinator, line, forker)
            except (EOFError, ConnectionError):
                pass
    raise MachineError("a process of the web server died. The bots and the stored games are safe: run it again.")


def _coordinate(coordinator: Coordinator, line: Connection, forker: BaseProcess) -> None:
    """Return only if the forker dies. The report's files are written whenever play has caught up."""
    reported = None
    while True:
        busy = coordinator.step()
        ready = wait([line, forker.sentinel], 0 if busy else _QUIET_BEFORE_REPORTS)
        if forker.sentinel in ready:
            return
        if ready:
            answer(coordinator, line)
        elif not busy and coordinator.metadata != reported:
            write_reports(coordinator.config.output)
            reported = coordinator.metadata


def _fork(
    life: Callable[..., None], arguments: tuple[object, ...], without: Iterable[socket.socket | Connection]
) -> BaseProcess:
    """The child keeps STOP_SIGNALS blocked: Ctrl-C is for this process to act on."""

    def begin() -> None:
        for end in without:
            end.close()
        life(*arguments)

    child = multiprocessing.get_context("fork").Process(target=begin)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        child.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return child
