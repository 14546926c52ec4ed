"""Runs `arena` on a kernel that seems to have no Landlock, seccomp or pidfd, and tells nothing of waits."""

import errno

import pyseccomp

from arena.cli import main
from arena.hosting import procfs

absent = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for call in ("landlock_create_ruleset", "seccomp", "pidfd_open"):
    absent.add_rule(pyseccomp.ERRNO(errno.ENOSYS), call)
absent.add_rule(pyseccomp.ERRNO(errno.EINVAL), "prctl", pyseccomp.Arg(0, pyseccomp.EQ, 22))
absent.load()
procfs.available = lambda: False
main()
