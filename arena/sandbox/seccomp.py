"""The system calls that a bot may make, compiled by libseccomp. Any other fails with an error.

The fork server takes the allow-list once and every bot inherits it. Each bot then adds a short filter that takes
away what only the fork server needs, since compiling the long one in the kernel for every game would be slow.
"""

import ctypes
import errno
import fcntl
import os
import socket
import sys
import tempfile
import termios
from dataclasses import dataclass
from typing import Any

from arena.sandbox import landlock

_ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile copy_file_range
    open openat creat close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate truncate fadvise64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64
    getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat mknod mknodat
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
    sendto sendmsg sendmmsg recvfrom recvmsg recvmmsg shutdown getsockname getpeername getsockopt setsockopt
    brk mmap munmap mremap mprotect madvise mincore msync membarrier get_mempolicy pkey_alloc pkey_free pkey_mprotect
    fork vfork execve execveat exit exit_group wait4 waitid setpgid
    futex futex_waitv set_robust_list set_tid_address rseq arch_prctl restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack pause
    kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times alarm getitimer setitimer
    timer_create timer_settime timer_gettime timer_getoverrun timer_delete
    sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max
    getpid getppid gettid getpgid getpgrp getsid getuid geteuid getresuid getgid getegid getresgid getgroups capget
    getrlimit setrlimit getrusage getpriority getcpu getrandom uname sysinfo
    landlock_restrict_self
"""
# Callers fall back on an older call when told that these do not exist.
_ABSENT = "clone3 openat2 io_uring_setup memfd_create pidfd_open"
# An old libseccomp lacks these names. Calls this new have the same number on every processor but Alpha and MIPS.
_NUMBERS = {
    "io_uring_setup": 425,
    "pidfd_open": 434,
    "clone3": 435,
    "close_range": 436,
    "openat2": 437,
    "faccessat2": 439,
    "epoll_pwait2": 441,
    "landlock_restrict_self": 446,
    "futex_waitv": 449,
}

_IOCTLS = (termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX, termios.TIOCGWINSZ, termios.TIOCGPGRP)
# Not F_SETOWN or F_SETSIG, which aim signals, nor F_SETLEASE, which stalls others who open the file.
_FCNTLS = """F_DUPFD F_DUPFD_CLOEXEC F_GETFD F_SETFD F_GETFL F_SETFL F_GETLK F_SETLK F_SETLKW
    F_OFD_GETLK F_OFD_SETLK F_OFD_SETLKW F_GETPIPE_SZ F_SETPIPE_SZ"""
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER = 1, 22, 36
_PR_HARMLESS = (3, 15, 16, 21, 23, 29, 30, 39, 0x53564D41)
_PR_SVE_VECTOR_LENGTH = (50, 51)  # Java on ARM gets and sets it, and crashes if it may not.
_TCGETS = 0x5401

_CLONE_THREAD = 0x10000
_CLONE_ESCAPES = 0x7E020000 | 0x8000 | 0x2000  # New namespaces, CLONE_PARENT and CLONE_PTRACE.
_OWN_PID = 0x7A5E_C0DE


@dataclass(frozen=True)
class Filters:
    """BPF programs: for the fork server, for a bot of one process, and for one that may have children."""

    allow_list: bytes
    single_process: bytes
    with_children: bytes

    def for_bot(self, pid: int, may_fork: bool) -> bytes:
        program = self.with_children if may_fork else self.single_process
        return program.replace(_OWN_PID.to_bytes(4, sys.byteorder), pid.to_bytes(4, sys.byteorder))


def compile_filters(landlock_version: int) -> Filters | None:
    """The filters for this machine, or None if it lacks seccomp or libseccomp."""
    if sys.platform != "linux" or not _kernel_filters():
        return None
    try:
        import pyseccomp
    except (ImportError, RuntimeError, OSError):
        return None
    return Filters(
        _allow_list(pyseccomp),
        _bot_filter(pyseccomp, landlock_version, may_fork=False),
        _bot_filter(pyseccomp, landlock_version, may_fork=True),
    )


def _kernel_filters() -> bool:
    """Offer the kernel a null filter: one that has seccomp complains of the address."""
    ctypes.CDLL(None, use_errno=True).prctl(_PR_SET_SECCOMP, 2, None, 0, 0)
    return ctypes.get_errno() == errno.EFAULT


def _allow_list(lib: Any) -> bytes:
    rules = _Rules(lib, lib.ERRNO(errno.EPERM))
    rules.add(lib.ALLOW, _ALLOWED)
    rules.add(lib.ERRNO(errno.ENOSYS), _ABSENT)
    rules.add(lib.ERRNO(errno.EOPNOTSUPP), "fallocate")  # Callers then write the file instead.
    # .NET does not start if this fails. It seems to succeed, and the bot stays on its core.
    rules.add(lib.ERRNO(0), "sched_setaffinity")
    rules.add(lib.ALLOW, "clone", (0, lib.MASKED_EQ, _CLONE_ESCAPES, 0))
    rules.add(lib.ALLOW, "prlimit64", (0, lib.EQ, 0))
    for request in (*_IOCTLS, _TCGETS):
        rules.add(lib.ALLOW, "ioctl", (1, lib.EQ, request))
    for name in _FCNTLS.split():
        if hasattr(fcntl, name):
            rules.add(lib.ALLOW, "fcntl", (1, lib.EQ, getattr(fcntl, name)))
    for option in (*_PR_HARMLESS, *_PR_SVE_VECTOR_LENGTH, _PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER):
        rules.add(lib.ALLOW, "prctl", (0, lib.EQ, option))
    # A datagram pair could send to any named socket.
    for kind in (socket.SOCK_STREAM, socket.SOCK_SEQPACKET):
        rules.add(lib.ALLOW, "socketpair", (0, lib.EQ, socket.AF_UNIX), (1, lib.MASKED_EQ, 0xF, kind))
    return rules.export()


def _bot_filter(lib: Any, landlock_version: int, may_fork: bool) -> bytes:
    rules = _Rules(lib, lib.ALLOW)
    refuse = lib.ERRNO(errno.EPERM)
    rules.add(refuse, "setpgid")
    for option in (_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER):
        rules.add(refuse, "prctl", (0, lib.EQ, option))
    if not may_fork:
        rules.add(refuse, "fork vfork")
        rules.add(refuse, "clone", (0, lib.MASKED_EQ, _CLONE_THREAD, 0))
    if landlock_version < landlock.SIGNALS_SINCE:
        # Even the SIGURG with which Go stops its own threads: a flood of it would slow another's Go bot.
        another = (0, lib.NE, _OWN_PID)
        rules.add(refuse, "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", another)
    if landlock_version < landlock.TRUNCATION_SINCE:
        rules.add(refuse, "truncate")
        for call, flags in (("open", 1), ("openat", 2)):
            for access in (os.O_RDONLY, os.O_ACCMODE):
                rules.add(refuse, call, (flags, lib.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, access | os.O_TRUNC))
    return rules.export()


class _Rules:
    def __init__(self, lib: Any, default: int) -> None:
        self._lib = lib
        self._filter = lib.SyscallFilter(default)
        self._filter.set_attr(lib.Attr.ACT_BADARCH, lib.ERRNO(errno.ENOSYS))

    def add(self, action: int, calls: str, *conditions: tuple[int, ...]) -> None:
        for call in calls.split():
            number = self._lib.resolve_syscall(self._lib.Arch.NATIVE, call)
            number = number if number >= 0 else _NUMBERS.get(call, -1)
            if number >= 0:  # Each processor lacks some of the calls.
                self._filter.add_rule(action, number, *(self._lib.Arg(*condition) for condition in conditions))

    def export(self) -> bytes:
        with tempfile.TemporaryFile(buffering=0) as file:
            self._filter.export_bpf(file)
            file.seek(0)
            return file.read()
