"""An interrupt while a run starts its processes."""

import py_compile
import signal
import subprocess

import psutil
import pytest

from arena import api


@pytest.mark.parametrize("moment", ["workspace", "worker"])
def test_an_interrupt_in_the_start_leaves_no_process_or_file(monkeypatch, moment):
    popen, this = subprocess.Popen, psutil.Process()

    def interrupted_start(command, **how):
        process = popen(command, **how)
        if "arena.runners.worker" in str(command[-1]):
            signal.raise_signal(signal.SIGINT)
        return process

    if moment == "worker":
        monkeypatch.setattr(subprocess, "Popen", interrupted_start)
    else:
        monkeypatch.setattr(py_compile, "compile", lambda _: signal.raise_signal(signal.SIGINT))
    children, files = this.children(), this.num_fds()
    with pytest.raises(KeyboardInterrupt):
        api.compare("remainder", "builtin:random", "builtin:random", workers=1)
    assert set(this.children()) <= set(children)
    assert this.num_fds() <= files
