"""Charges a bot for its own time: the CPU that it uses and the time that it idles, but no wait for a busy machine.

The referee waits in short spans and looks at the bot after each. Time is charged only on evidence:

- CPU time always counts.
- The rest of a span counts only if nothing of the bot's is runnable at its end, less what its threads spent
  waiting for a core. A span in which a thread or child came and went unseen counts for its CPU alone.
- No span counts for longer than the referee meant to wait, so Ctrl-Z or a sleeping laptop costs a bot nothing.
- An answer that is there when the referee looks was in time, however late the look.
"""

from time import clock_gettime_ns, monotonic_ns

from arena.hosting import procfs

MS = 1_000_000
_FIRST_SPAN = 5 * MS
_SPAN = 20 * MS
_NOISE = MS // 4


class WallClock:
    """The clock where the kernel tells nothing of a process's time. All times are in nanoseconds."""

    def __init__(self) -> None:
        self.used = self._idled = 0
        self._limit = self._cap = self._waited = self._ceiling = self._span = self._since = 0

    def start(self, limit: int, cap: int) -> int:
        """Begin to time an answer, and return when to look. After `cap` on the wall, time is up in any case."""
        self.used = self._waited = self._idled = 0
        self._limit, self._cap = limit, cap
        self._ceiling = self._span = min(_FIRST_SPAN, limit)
        self._since = monotonic_ns()
        return self._since + self._span

    def look(self, served: bool) -> bool:
        """Charge the span that just ended, and return whether time is up.

        `served` says that the bot read or wrote in it, and so may have been waiting for the referee.
        """
        now = monotonic_ns()
        self._charge(now - self._since, served)
        self._since = now
        return self.used > self._limit or self._waited > self._cap

    def go_on(self) -> int:
        """Note that there was no answer at the last look, and return when to look next."""
        self._span = max(MS, min(_SPAN, self._limit - self.used))
        self._ceiling = min(self._limit, self.used + self._span)
        return self._since + self._span

    def stop(self) -> int:
        """The time charged for the answer that has come."""
        self.look(served=True)
        return min(self.used, self._ceiling)

    def skip(self) -> None:
        """Charge nobody for the time since the last answer."""

    def mostly_computed(self) -> bool:
        """Whether the time charged was spent computing rather than idling."""
        return False

    def ran_while_frozen(self) -> int:
        """The CPU time that a frozen bot has used. A timer can send it SIGCONT."""
        return 0

    def _charge(self, elapsed: int, served: bool) -> None:
        elapsed = min(elapsed, 2 * _SPAN)
        self._waited += elapsed
        self.used += elapsed


class FairClock(WallClock):
    def __init__(self, pid: int, may_fork: bool) -> None:
        super().__init__()
        self._pid = pid
        self._may_fork = may_fork
        self._cpu_clock = procfs.cpu_clock(pid)
        self._cpu = 0
        self._threads: dict[str, tuple[int, int]] = {}
        self._reaped_faults = 0
        self._referee_waited = 0

    def stop(self) -> int:
        elapsed = monotonic_ns() - self._since
        cpu = self._total_cpu()
        spent = cpu - self._cpu
        if elapsed - spent < _NOISE or self._waited + elapsed < 4 * _NOISE:
            # The usual case needs no look at /proc: there was no time for the bot to idle in.
            self._cpu = cpu
            self.used += spent
        else:
            self.look(served=True)
        # CPU time beyond the span's length was used while frozen, and is charged in full.
        return min(self.used, self._ceiling + max(0, spent - elapsed), self._limit)

    def skip(self) -> None:
        self._cpu = self._total_cpu()

    def mostly_computed(self) -> bool:
        return self._idled < self.used / 2

    def ran_while_frozen(self) -> int:
        return self._total_cpu() - self._cpu

    def _total_cpu(self) -> int:
        if not self._may_fork:
            try:
                return clock_gettime_ns(self._cpu_clock)
            except OSError:
                return self._cpu
        # Parents are read first, so that a child reaped meanwhile is missed once, not counted twice.
        family = procfs.family(self._pid)
        return max(self._cpu, sum(procfs.stat(f"/proc/{pid}").reaped_ns + procfs.cpu_ns(pid) for pid in family))

    def _charge(self, elapsed: int, served: bool) -> None:
        referee_waited = procfs.schedule("/proc/thread-self")[1]
        referee_late, self._referee_waited = referee_waited - self._referee_waited, referee_waited
        elapsed = min(elapsed, self._span + referee_late + 2 * MS)
        self._waited += elapsed
        cpu = self._total_cpu()
        spent, self._cpu = cpu - self._cpu, cpu
        queued = self._time_queued(spent)
        idle = 0 if queued is None else max(0, elapsed - spent - queued - (referee_late if served else 0))
        self._idled += idle
        self.used += spent + idle

    def _time_queued(self, spent: int) -> int | None:
        """How long the bot waited for a core since the last look, or None if that cannot be known."""
        family = procfs.family(self._pid) if self._may_fork else [self._pid]
        tasks = [task for pid in family for task in procfs.tasks(pid)]
        stats = [procfs.stat(task) for task in tasks]
        before, self._threads = self._threads, {task: procfs.schedule(task) for task in tasks}
        faults_before, self._reaped_faults = self._reaped_faults, sum(stat.reaped_faults for stat in stats)
        ran = queued = 0
        for task, (task_ran, task_queued) in self._threads.items():
            ran_before, queued_before = before.get(task, (0, 0))
            ran += task_ran - ran_before
            queued += task_queued - queued_before
        came_and_went = spent - ran > _NOISE // 10 or self._reaped_faults != faults_before
        return None if came_and_went or any(stat.busy for stat in stats) else queued
