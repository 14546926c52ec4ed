"""The sandbox: Landlock, seccomp, and the files that a runtime may read."""
