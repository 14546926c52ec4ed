"""Runs a league as three processes: the coordinator in this one, the web server, and the spawner of child processes.

The other two are forked before the store is opened, which SQLite requires. They end whenever this one does.
If one of them dies, or the workspace is deleted, the league starts again on the same socket.
"""

import multiprocessing
import signal
import socket
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NoReturn

from arena.config.model import Config
from arena.errors import MachineError
from arena.hosting.soundness import FilesLost, check_workspace
from arena.league.address import ListenAddress
from arena.league.child_process import STOP_SECONDS, run_spawner
from arena.league.coordinator_client import accept_client, answer_client
from arena.league.tokens import Tokens
from arena.reports.files import write_reports
from arena.runners.worker_process import STOP_SIGNALS
from arena.tournament.coordinator import Coordinator, TournamentObserver
from arena.web.live.offers import offered_games
from arena.web.server import serve

_IDLE_SECONDS_BEFORE_REPORTS = 3.0
MAX_RESTARTS = 3
_RESTART_WINDOW_SECONDS = 60


def run_league(
    config: Config,
    address: ListenAddress,
    tokens: Tokens,
    observer: TournamentObserver,
    fresh: bool,
    on_open: Callable[[bool], None],
) -> NoReturn:
    """Play and serve until interrupted. `on_open` is told whether the sandbox allows submissions."""
    # Loaded before the forks, so that no live game has to.
    offered_games(config)
    restarts: list[float] = []
    has_opened = False

    def announce(takes_submissions: bool) -> None:
        nonlocal has_opened
        if not has_opened:
            has_opened = True
            on_open(takes_submissions)

    with address.listener:
        while True:
            try:
                _serve_once(config, address, tokens, observer, fresh and not has_opened, announce)
                cause = "a process of the web server died"
            except FilesLost:
                cause = "its temporary files were deleted"
            now = time.monotonic()
            restarts = [*(then for then in restarts if now - then < _RESTART_WINDOW_SECONDS), now]
            if len(restarts) > MAX_RESTARTS:
                raise MachineError(f"the league keeps failing: {cause}. The bots and the stored games are safe.")
            lost = "Live games" if config.roster or config.closes else "Live games and unfinished submissions"
            observer.warn(f"the league starts again, since {cause}. {lost} are lost")


def _serve_once(
    config: Config,
    address: ListenAddress,
    tokens: Tokens,
    observer: TournamentObserver,
    fresh: bool,
    on_open: Callable[[bool], None],
) -> None:
    """Play and serve until one of the other two processes dies."""
    with ExitStack() as children:
        to_spawner, requests = socket.socketpair()
        spawner = _fork(run_spawner, (config, requests), close=[to_spawner, address.listener])
        children.callback(spawner.join, 2 * STOP_SECONDS)
        requests.close()
        to_server, to_coordinator = multiprocessing.Pipe()
        with to_spawner, to_coordinator:
            server = _fork(serve, (config, address, tokens, to_coordinator, to_spawner), close=[to_server])
        children.callback(to_server.close)
        children.callback(server.join)
        children.callback(server.kill)
        # The children go first, since they use the coordinator's workspace and store.
        coordinator = Coordinator(config, observer, fresh=fresh, league=True)
        with coordinator, children, suppress(EOFError, ConnectionError):
            accept_client(coordinator, to_server)
            on_open(coordinator.context.guards.complete)
            _coordinate(coordinator, to_server, spawner)


def _coordinate(coordinator: Coordinator, to_server: Connection, spawner: BaseProcess) -> None:
    """Play, answer the server, and write the reports whenever play has caught up. Return only if the spawner dies."""
    reported = None
    while True:
        busy = coordinator.step()
        ready = wait([to_server, spawner.sentinel], 0 if busy else _IDLE_SECONDS_BEFORE_REPORTS)
        if spawner.sentinel in ready:
            return
        if not busy:
            check_workspace(coordinator.context.root)
        if ready:
            answer_client(coordinator, to_server)
        elif not busy and coordinator.metadata != reported:
            write_reports(coordinator.config.output)
            reported = coordinator.metadata


def _fork(
    target: Callable[..., None], arguments: tuple[object, ...], close: Iterable[socket.socket | Connection]
) -> BaseProcess:
    """Fork a process that calls `target`. It keeps STOP_SIGNALS blocked: Ctrl-C is for this process to act on."""

    def run() -> None:
        for end in close:
            end.close()
        target(*arguments)

    child = multiprocessing.get_context("fork").Process(target=run)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        child.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return child
