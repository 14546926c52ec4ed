"""The Dask tasks of a run, as a worker carries them out."""

import pickle
import threading
import time
from collections.abc import Sequence

from distributed import Worker, get_worker

from arena.entries.entry import CannotPlay
from arena.errors import ArenaError
from arena.hosting.guards import Guards
from arena.runners.cluster.messages import TOPIC, BatchResult, Terms, Unprepared
from arena.runners.cluster.session import WorkerSession
from arena.runners.release import RELEASE, other_release
from arena.runners.runner import POLL_SECONDS, Job
from arena.runners.worker import as_machine_error

_stations: dict[str, WorkerSession] = {}
_stations_lock = threading.Lock()


def serve(release: str, call: bytes) -> bytes:
    """Every task enters here, and answers with the worker's address and a result or an exception.

    Its name and arguments stay the same in every release, and another release is answered in plain words.
    """
    outcome: object
    if release != RELEASE:
        outcome = other_release(RELEASE, release)
    else:
        try:
            function, arguments = pickle.loads(call)
            outcome = function(*arguments)
        except (ArenaError, Unprepared) as error:
            outcome = error
        except Exception as error:
            outcome = as_machine_error(error)
    return pickle.dumps((get_worker().address, outcome))


def open_station(terms: Terms) -> Guards:
    """The station lasts for as long as the coordinator holds this task's result."""
    worker = get_worker()
    station = WorkerSession(terms, worker.state.nthreads)
    with _stations_lock:
        _stations[terms.run] = station
    watch = (worker, worker.get_current_task(), terms.run, station)
    threading.Thread(target=_close_when_released, args=watch, name="arena-station", daemon=True).start()
    return station.guards


def admit_bot(run: str, version: str, packed: bytes, greeting: str) -> CannotPlay | None:
    return _station(run).admit(version, packed, greeting)


def play_games(run: str, batch: int, jobs: Sequence[Job]) -> BatchResult:
    worker = get_worker()

    def send_ahead(report: BatchResult) -> None:
        worker.log_event(TOPIC, (run, pickle.dumps((worker.address, batch, report))))

    return _station(run).play(jobs, send_ahead)


def _station(run: str) -> WorkerSession:
    if station := _stations.get(run):
        return station
    raise Unprepared


def _close_when_released(worker: Worker, key: object, run: str, station: WorkerSession) -> None:
    """Dask forgets a task when its client lets go of it or is gone, so this works after a SIGKILL too."""
    while key in worker.state.tasks and worker.status.name not in ("closing", "closed"):
        time.sleep(POLL_SECONDS / 2)
    with _stations_lock:
        if _stations.get(run) is station:
            del _stations[run]
    station.close()
