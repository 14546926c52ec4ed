"""Charges a bot for its own time: the CPU that it uses and the time that it idles, but no wait for a busy machine.

The referee waits in short spans and samples the bot's state after each. Time is charged only on evidence:

- CPU time counts. For a bot with several cores, it is that of its busiest thread, or its whole CPU time shared among
  the cores if that is more.
- The rest of a span counts only if nothing of the bot's is runnable at its end, less what its threads spent
  waiting for a core.
- A thread or child that came and went unseen may have waited for a core, so such a span counts for its CPU alone.
  If the bot is asleep after one, the spans become short, and those between two samples that find it asleep count.
- If the referee wakes late without having waited for a core, everything was paused: Ctrl-Z, a sleeping laptop,
  a stopped virtual machine. That time counts for nothing, even where the kernel books it as the bot's CPU.
- An answer that is there when the referee looks was in time, however late the look.

All times are in nanoseconds.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from time import clock_gettime_ns, monotonic_ns

from arena.hosting import procfs

MS = 1_000_000
_FIRST_SPAN = 5 * MS
_SPAN = 20 * MS
_SHORT_SPAN = 2 * MS
_SHORT_SPANS = 25
_WAKE_UP = 2 * MS
_NOISE = MS // 4


class Clock(ABC):
    def __init__(self) -> None:
        self._used = self._idled = self._waited = 0
        self._limit = self._cap = self._ceiling = self.span = self._since = self._stale_at = 0
        self._short_spans_left = 0

    def start(self, limit: int, cap: int) -> int:
        """Begin to time an answer, and return when to sample it. After `cap` on the wall, time is up in any case."""
        self._used = self._idled = self._waited = 0
        self._limit, self._cap = limit, cap
        self._ceiling = self.span = _FIRST_SPAN if limit > _FIRST_SPAN else limit
        self._since = now = monotonic_ns()
        if now > self._stale_at:
            self._refresh(now)
        return now + self.span

    def sample(self, did_io: bool) -> bool:
        """Charge the span that just ended, and return whether time is up.

        `did_io` says that the bot read or wrote in it, and so may have been waiting for the referee.
        """
        now = monotonic_ns()
        self._charge(now - self._since, did_io)
        self._since = now
        return self._used > self._limit or self._waited > self._cap

    def next_sample(self) -> int:
        """Note that there was no answer at the last sample, and return when to sample next."""
        self.span = max(MS, min(_SHORT_SPAN if self._short_spans_left else _SPAN, self._limit - self._used))
        self._ceiling = min(self._limit, self._used + self.span)
        return self._since + self.span

    def stop(self) -> int:
        """The time charged for the answer that has come."""
        self.sample(did_io=True)
        return min(self._used, self._ceiling)

    def mostly_idled(self) -> bool:
        return self._idled > self._used / 2

    def skip(self) -> None:  # noqa: B027
        """Charge nobody for the time since the last answer."""

    def ran_while_frozen(self) -> int:
        """The CPU time that a frozen bot has used. A timer can send it SIGCONT."""
        return 0

    def _refresh(self, now: int) -> None:  # noqa: B027
        """Read again what a span is measured from, which is then good until `_stale_at`."""

    @abstractmethod
    def _charge(self, elapsed: int, did_io: bool) -> None: ...


class WallClock(Clock):
    """A clock for systems that tell nothing of a process's waits."""

    def _charge(self, elapsed: int, did_io: bool) -> None:
        self._used = self._idled = self._waited = self._waited + min(elapsed, self.span + _SPAN)


class FairClock(Clock):
    """The clock on Linux, which tells a bot's idling from its waiting for a core."""

    def __init__(
        self, pid: int, may_fork: bool, read_referee: Callable[[], bytes], cores: int = 1, is_engine: bool = False
    ) -> None:
        super().__init__()
        # Reading an engine's `info` lines takes a moment of every move.
        self._unnoticed_idling = MS if is_engine else _NOISE
        self._pid = pid
        self._may_fork = may_fork
        self._cores = cores
        self._is_simple = cores == 1 and not may_fork
        self._cpu_clock = procfs.cpu_clock(pid)
        self._cpu = 0
        self._threads: dict[str, tuple[int, int]] = {}
        self._thread_count = 1
        self._busy_thread = ""
        self._spent_unexamined = 0
        """The CPU time of the spans since `_threads` was read."""
        self._reaped_faults = 0
        self._was_asleep = False
        self._read_referee = read_referee
        self._referee = b""

    def _refresh(self, now: int) -> None:
        # A reading errs by no more than its age, and one for every move would slow a quick game by a twentieth.
        self._referee, self._stale_at = self._read_referee(), now + MS

    def stop(self) -> int:
        elapsed = monotonic_ns() - self._since
        cpu = self._total_cpu()
        spent = cpu - self._cpu
        if elapsed < spent + self._unnoticed_idling and self._cores == 1:
            # The usual case needs no look at /proc: there was no time for the bot to idle in.
            self._cpu = cpu
            self._used += spent
        else:
            self.sample(did_io=True)
        if self._used <= self._ceiling:
            return self._used
        # CPU time beyond the span's length was used while frozen, or on several cores.
        return min(self._used, self._ceiling + max(0, spent - elapsed), self._limit)

    def skip(self) -> None:
        self._cpu = self._total_cpu()

    def ran_while_frozen(self) -> int:
        return self._total_cpu() - self._cpu

    def _total_cpu(self) -> int:
        if not self._may_fork:
            try:
                return clock_gettime_ns(self._cpu_clock)
            except OSError:
                return self._cpu
        # Parents are read first, so that a child reaped meanwhile is missed once, not counted twice.
        pids = procfs.process_tree(self._pid)
        return max(self._cpu, sum(procfs.stat(f"/proc/{pid}").reaped_ns + procfs.cpu_ns(pid) for pid in pids))

    def _charge(self, elapsed: int, did_io: bool) -> None:
        ran_before, late_before = procfs.parse_schedstat(self._referee)
        self._referee = self._read_referee()
        ran, late = procfs.parse_schedstat(self._referee)
        ran, late = ran - ran_before, late - late_before
        cpu = self._total_cpu()
        spent, self._cpu = cpu - self._cpu, cpu
        # A span that the bot and the referee have filled has no idling in it. A long one needs the threads counted.
        is_full = self._is_simple and elapsed < min(spent + ran + _NOISE, self.span + _SPAN)
        busiest, queued, asleep, unseen_tasks = self._as_busy(spent) if is_full else self._look_at_tasks(spent)
        spent = max(spent // self._cores, min(busiest, spent))

        paused = max(0, elapsed - self.span - _WAKE_UP - late)
        # A pause can also catch the referee in the queue, where no thread could really keep it for long.
        most = self.span + _SPAN * self._thread_count + max(0, spent - elapsed)
        spent = min(most, max(0, spent - max(0, paused - ran)))
        elapsed -= paused
        idle = max(0, elapsed - spent - queued - (late if did_io else 0)) if asleep else 0
        if asleep and unseen_tasks:
            idle = min(idle, self.span) if self._was_asleep and self.span <= _SHORT_SPAN and not did_io else 0
            self._short_spans_left = _SHORT_SPANS
        elif self._short_spans_left:
            self._short_spans_left -= 1
        self._was_asleep = asleep
        self._waited += elapsed
        self._idled += idle
        self._used += spent + idle

    def _as_busy(self, spent: int) -> tuple[int, int, bool, bool]:
        """Count a span for its CPU alone. A runtime has too many threads to read them all for nothing."""
        self._spent_unexamined += spent
        return spent, 0, False, False

    def _look_at_tasks(self, spent: int) -> tuple[int, int, bool, bool]:
        """Since the last sample: the most that one ran, their waits for a core, if all sleep, if any went unseen."""
        pids = procfs.process_tree(self._pid) if self._may_fork else [self._pid]
        tasks = [task for pid in pids for task in procfs.tasks(pid)]
        self._thread_count = max(1, len(tasks))
        stats = []
        for task in sorted(tasks, key=self._busy_thread.__ne__):
            stats.append(stat := procfs.stat(task))
            if stat.busy and self._is_simple:
                self._busy_thread = task
                return self._as_busy(spent)
        spent, self._spent_unexamined = spent + self._spent_unexamined, 0
        before, self._threads = self._threads, {task: procfs.schedstat(task) for task in tasks}
        faults_before, self._reaped_faults = self._reaped_faults, sum(stat.reaped_faults for stat in stats)
        ran = busiest = queued = 0
        for task, (task_ran, task_queued) in self._threads.items():
            ran_before, queued_before = before.get(task, (0, 0))
            ran += task_ran - ran_before
            busiest = max(busiest, task_ran - ran_before)
            queued += task_queued - queued_before
        unseen_tasks = spent - ran > _NOISE // 10 or self._reaped_faults != faults_before
        return busiest, queued, not any(stat.busy for stat in stats), unseen_tasks
