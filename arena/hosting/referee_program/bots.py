"""The bots of one game under a referee program: a word for each, and a process whenever the referee runs that word."""

import marshal
import os
import re
import shlex
import socket
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from arena.errors import MachineError
from arena.folders import remove_tree
from arena.hosting.faults import NO_SPACE, was_killed
from arena.hosting.launcher import Streams
from arena.hosting.output import BotOutput
from arena.hosting.pool import HostedBot
from arena.hosting.process import Process
from arena.hosting.referee_program.process import describe_exit
from arena.referee.fault import Cause, Fault
from arena.text import size

_PLAIN_PATH = re.compile(r"[A-Za-z0-9_./-]{1,60}")
"""A path that needs no quotes in a shell, and leaves room in the address of a socket."""
_REQUEST_SECONDS = 10


@dataclass
class Seat:
    """What Arena itself saw of one seat's bot."""

    bot: HostedBot
    output: BotOutput
    passed_limit: Fault | None = None
    exit_code: int = 0
    """The last failing exit code of a process that ended by itself."""
    last_process: Process | None = None

    def fault(self, reported: bool) -> Fault | None:
        """Its fault, if it passed a limit or the referee has `reported` one."""
        if self.passed_limit or not reported:
            return self.passed_limit
        errors = self.output.as_text(self.output.stderr_tail[-1000:]).strip()
        evidence = f"Its standard error ends:\n{errors}" if errors else ""
        cause = Cause.NO_SPACE if NO_SPACE.search(errors) else Cause.UNKNOWN
        if not self.exit_code:
            return Fault("error", "The referee reported an error, such as a late or illegal move.", evidence, cause)
        cause |= Cause.KILLED if was_killed(self.exit_code) else Cause.UNKNOWN
        return Fault(
            "crash", f"It {describe_exit(self.exit_code)}, and the referee reported an error.", evidence, cause
        )


class SeatedBots:
    """`folder` holds the `words`, and no bot can read it. Call `serve` often, and `close` at the end."""

    def __init__(self, bots: Sequence[HostedBot], root: Path) -> None:
        self.seats = [Seat(bot, BotOutput(folder=bot.folder)) for bot in bots]
        self.folder = _plain_folder(root)
        self.words = [f"{self.folder}/bot{seat}" for seat in range(len(bots))]
        self._running: dict[socket.socket, tuple[Seat, Process]] = {}
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(address := f"{self.folder}/socket")
        self._listener.listen(socket.SOMAXCONN)
        self._listener.setblocking(False)
        script = [sys.executable, "-IS", str(Path(__file__).with_name("bot_word_main.py")), address]
        for seat, word in enumerate(map(Path, self.words)):
            word.write_bytes(os.fsencode(f'#!/bin/sh\nexec {shlex.join(script)} {seat} "$@"\n'))
            word.chmod(0o700)

    def files(self) -> list[int]:
        """The files that become readable when a word is run or killed."""
        return [one.fileno() for one in (self._listener, *self._running)]

    def serve(self, referee_pipes: Sequence[int]) -> None:
        """Start the bots that are asked for, and end those that have exited, lost their word or passed a limit."""
        while True:
            try:
                word, _ = self._listener.accept()
            except BlockingIOError:
                break
            self._start(word, referee_pipes)
        for word, (seat, process) in list(self._running.items()):
            try:
                process.attend()
                if seat.output.written > (most := seat.bot.limits.output):
                    raise Fault("output", f"It wrote more than limits.output, {size(most)}, in one game. Print less.")
            except Fault as fault:
                seat.passed_limit = seat.passed_limit or fault
            if process.exited or seat.passed_limit or _is_closed(word):
                self._end(word)

    def close(self) -> None:
        try:
            while self._running:
                self._end(next(iter(self._running)))
        finally:
            for word, (_, process) in self._running.items():
                process.release()
                word.close()
            self._listener.close()
            remove_tree(self.folder)

    def _start(self, word: socket.socket, referee_pipes: Sequence[int]) -> None:
        streams: list[int] = []
        try:
            word.settimeout(_REQUEST_SECONDS)
            try:
                length, streams, _, _ = socket.recv_fds(word, 4, 3)
                with word.makefile("rb") as request:
                    number, args = marshal.loads(request.read(int.from_bytes(length)))
            except (EOFError, ConnectionError, TimeoutError):
                return  # The referee has killed the word already.
            word.setblocking(False)
            seat = self.seats[number]
            # Nothing that a bot writes may reach Arena as the referee's words.
            stdout, stderr = (None if _is_among(fd, referee_pipes) else fd for fd in streams[1:])
            scratch = seat.bot.launcher.new_scratch()
            launch = seat.bot.program(scratch)
            launch = replace(launch, argv=[*launch.argv, *args])
            process = seat.bot.launcher.start(launch, scratch, Streams(streams[0], stdout, stderr))
            self._running[word] = seat, process
            self._give_cores(number, process)
            process.output = seat.output
            process.send(b"")
        finally:
            for fd in streams:
                os.close(fd)
            if word not in self._running:
                word.close()

    def _give_cores(self, number: int, process: Process) -> None:
        """Share a worker's cores out by seat, since all the bots run at once."""
        with suppress(AttributeError, ProcessLookupError):
            cores, counts = sorted(os.sched_getaffinity(0)), [seat.bot.limits.cores for seat in self.seats]
            if len(cores) <= max(counts) * len(counts):
                first = sum(counts[:number])
                os.sched_setaffinity(process.pid, {cores[(first + n) % len(cores)] for n in range(counts[number])})

    def _end(self, word: socket.socket) -> None:
        seat, process = self._running.pop(word)
        with word:
            process.poll_pipes(0)
            by_itself, code = process.exited, process.end()
            seat.exit_code = code if by_itself and code else seat.exit_code
            seat.last_process = process
            with suppress(OSError):
                word.send(code.to_bytes(4, signed=True))


def _is_closed(word: socket.socket) -> bool:
    try:
        return not word.recv(1)
    except OSError as error:
        return not isinstance(error, BlockingIOError)


def _is_among(fd: int, others: Sequence[int]) -> bool:
    return any(os.path.sameopenfile(fd, other) for other in others)


def _plain_folder(root: Path) -> Path:
    """A new private folder with a plain path: in the workspace if that has one."""
    for parent in map(str, (root, "/tmp", "/var/tmp", "/dev/shm")):
        with suppress(OSError):
            if _PLAIN_PATH.fullmatch(parent) and not os.statvfs(parent).f_flag & getattr(os, "ST_NOEXEC", 0):
                return Path(tempfile.mkdtemp(prefix="arena-game-", dir=parent))
    raise MachineError("a referee needs a short path with no spaces for its bots. Set TMPDIR to such a folder.")
