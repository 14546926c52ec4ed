"""The Dask tasks of a run, as a worker carries them out."""

import pickle
import threading
import time
from collections.abc import Sequence

from distributed import Worker, get_worker

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.errors import ArenaError
from arena.hosting.guards import Guards
from arena.runners.cluster.messages import TOPIC, BatchResult, SessionMissing, SessionRequest
from arena.runners.cluster.session import WorkerSession
from arena.runners.failures import as_machine_error
from arena.runners.job import Job
from arena.runners.release import RELEASE, other_release
from arena.runners.runner import POLL_SECONDS

_sessions: dict[str, WorkerSession] = {}
_sessions_lock = threading.Lock()


def serve(release: str, call: bytes) -> bytes:
    """Run a task, and answer with the worker's address and a result or an exception.

    Keep its module, name and arguments, so that a worker of any release can say which release it has.
    """
    outcome: object
    if release != RELEASE:
        outcome = other_release(RELEASE, release)
    else:
        try:
            function, arguments = pickle.loads(call)
            outcome = function(*arguments)
        except (ArenaError, SessionMissing) as error:
            outcome = error
        except Exception as error:
            outcome = as_machine_error(error)
    return pickle.dumps((get_worker().address, outcome))


def open_session(request: SessionRequest) -> Guards:
    """Open a session, which lasts for as long as the coordinator holds this task's result."""
    worker = get_worker()
    session = WorkerSession(request, worker.state.nthreads)
    with _sessions_lock:
        _sessions[request.run] = session
    watch = (worker, worker.get_current_task(), request.run, session)
    threading.Thread(target=_close_when_released, args=watch, name="arena-session", daemon=True).start()
    return session.guards


def admit_bot(run: str, snapshot: Snapshot, packed: bytes) -> CannotPlay | None:
    return _session(run).admit(snapshot, packed)


def forget_bots(run: str, versions: Sequence[str]) -> None:
    _session(run).forget(versions)


def play_games(run: str, batch: int, jobs: Sequence[Job]) -> BatchResult:
    worker = get_worker()

    def send_ahead(result: BatchResult) -> None:
        worker.log_event(TOPIC, (run, pickle.dumps((worker.address, batch, result))))

    return _session(run).play(jobs, send_ahead)


def _session(run: str) -> WorkerSession:
    if session := _sessions.get(run):
        return session
    raise SessionMissing


def _close_when_released(worker: Worker, key: object, run: str, session: WorkerSession) -> None:
    """Close the session once Dask forgets its task: when the client releases it or is gone, even by a SIGKILL."""
    while key in worker.state.tasks and worker.status.name not in ("closing", "closed"):
        time.sleep(POLL_SECONDS / 2)
    with _sessions_lock:
        if _sessions.get(run) is session:
            del _sessions[run]
    session.close()
