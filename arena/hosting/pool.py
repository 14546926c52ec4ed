"""Where a bot's processes come from: a new one for each game or, under `reuse`, one that was kept."""

from collections import OrderedDict
from weakref import WeakSet

from arena.entries.snapshot import Snapshot
from arena.hosting.cores import preempt_again, stop_preempting
from arena.hosting.launcher import Launcher, LaunchSpec
from arena.hosting.process import Process
from arena.hosting.program import program_of
from arena.hosting.runtime_cache import RuntimeCache
from arena.hosting.soundness import FilesLost, FileWatch, PassingFailure, check_files, check_installed, check_space
from arena.referee.fault import Cause, Fault
from arena.referee.limits import Limits

MAX_KEPT = 16


class HostedBot:
    """One version of a bot under one name, as a pool starts it."""

    def __init__(self, snapshot: Snapshot, limits: Limits, reuse: bool, launcher: Launcher) -> None:
        self.folder = str(snapshot.files)
        self.links_left_out = snapshot.links_left_out
        self.limits = limits
        self.params = snapshot.params
        self._program = program_of(snapshot, limits)
        self.reuse = reuse
        self.launcher = launcher
        self.files = FileWatch(snapshot)
        self._snapshot = snapshot
        self._runtime_cache: RuntimeCache | None = None
        language = snapshot.language
        # The organiser's own command or variables may give the runtime flags that the file was not made for.
        if language and (startup := language.recipe.startup_file) and not (language.changes or snapshot.grants.env):
            self._runtime_cache = RuntimeCache(launcher, startup, language.run.index("{main}"))
            self.program(str(launcher.root / "scratch"))  # Now, while no clock runs.

    def program(self, scratch: str) -> LaunchSpec:
        """What is launched for a game that has the folder `scratch`."""
        launch = self._program(scratch)
        return self._runtime_cache.added_to(launch) if self._runtime_cache else launch

    def check_machine(self, fault: Fault, process: Process | None = None) -> None:
        """Raise MachineError if the machine may be the cause of `fault`. The bot's process must have been ended."""
        check_files(self._snapshot)
        # Only Landlock keeps a bot from removing the folder itself.
        if process and process.scratch_was_gone and self.launcher.guards.landlock:
            raise PassingFailure(str(FilesLost.at(process.usage.scratch)))
        if fault.reason in ("crash", "timeout"):
            root = self.launcher.root
            launch = self._program(str(root / "scratch"))
            check_installed(filter(None, [launch.tool, *launch.read]))
            check_space(root, ran_out=Cause.NO_SPACE in fault.cause or not process or process.disk_was_full)
            if self._runtime_cache and self._runtime_cache.was_lost():
                raise PassingFailure("the file that a bot's runtime starts from was deleted, and no bot is blamed")


class ProcessPool:
    """The processes of one host's bots: those in play, and those kept for another game."""

    def __init__(self, limits: Limits) -> None:
        self.processes: WeakSet[Process] = WeakSet()
        self.kept: OrderedDict[HostedBot, Process] = OrderedDict()
        self.preempts = True
        """Whether the referee takes the core from a bot as soon as that writes."""
        self._changed_policy = False
        self._limits = limits

    def preempt(self, wanted: bool) -> None:
        """Set `preempts`. It changes this thread's scheduling policy, so a player restores it as it leaves."""
        if self._changed_policy:
            preempt_again()
        self.preempts, self._changed_policy = wanted, not wanted and stop_preempting()

    def start(self, bot: HostedBot) -> Process:
        self.preempt(True)  # A new fork server would pass the policy on to its bots.
        scratch = bot.launcher.new_scratch()
        process = bot.launcher.start(bot.program(scratch), scratch)
        self.processes.add(process)
        return process

    def take_kept(self, bot: HostedBot) -> Process | None:
        return self.kept.pop(bot, None)

    def keep(self, bot: HostedBot, process: Process) -> None:
        """Keep a process. The longest unused are ended, so that the rest hold no more than one game's bots may."""
        kept, max_memory = self.kept, 2 * self._limits.memory
        if other := kept.pop(bot, None):
            other.release()
        kept[bot] = process
        while len(kept) > MAX_KEPT or (len(kept) > 2 and sum(p.usage.peak_memory for p in kept.values()) > max_memory):
            kept.popitem(last=False)[1].release()

    def release_kept(self, bot: HostedBot) -> None:
        if process := self.take_kept(bot):
            process.release()

    def keep_others_frozen(self, running: Process) -> None:
        """See that no other bot runs while one thinks."""
        for process in self.processes:
            if process is not running:
                process.refreeze(int(self._limits.first_move * 1e9))

    def close(self) -> None:
        for process in list(self.processes):
            process.release()
        self.kept.clear()
