"""The way to the scheduler: its address, TLS, and a scheduler that is missing or lost."""

import shutil
import signal
import socket
import subprocess

import pytest

from arena.errors import MachineError, SettingError
from arena.runners.cluster import tls
from arena.runners.cluster.address import parse_address
from tests.runners.cluster.clusters import Cluster, Listener, coordinator_at, forfeits, step_until
from tests.tournament.cups import Cup, all_gone
from tests.waiting import wait_for

CONNECT = "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"


def certificate(folder, name):
    """One that signs itself, so that it is its own authority. Return its file and its key's."""
    cert, key = folder / f"{name}.pem", folder / f"{name}.key"
    words = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN={name}"
    subprocess.run([*words.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    return str(cert), str(key)


@pytest.mark.parametrize("text", ["localhost:8786", "TCP://127.0.0.9:1", "tcp://[::1]:8786", "tls://head.example:8786"])
def test_loopback_and_tls_get_no_warning(text):
    assert parse_address(text).warning is None


@pytest.mark.parametrize("text", ["head:8786", "tcp://192.0.2.1:8786", "127.0.0.1.example:1", "[2001:db8::1]:8786"])
def test_any_other_address_gets_one(text):
    assert "is not encrypted" in parse_address(text).warning


@pytest.mark.parametrize("text", ["", "head", "head:0", "head:65536", "http://head:8787", "a b:1", "x" * 254 + ":1"])
def test_what_is_no_address_is_refused(text):
    with pytest.raises(ValueError, match="tcp://HOST:PORT"):
        parse_address(text)


def test_the_command_warns_refuses_and_names_the_extra_before_it_connects(tmp_path, arena):
    """Dask cannot even be imported here."""
    cup, without = Cup(tmp_path), {"PYTHONPATH": str(tmp_path)}
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['dask'] = sys.modules['distributed'] = None")
    stderr = arena("tournament", cup.path, "--cluster", "192.0.2.1:8786", "--dry-run", env=without).stderr
    assert stderr.startswith("Warning: tcp://192.0.2.1:8786 is not encrypted.")
    stderr = arena("tournament", cup.path, "--cluster", "nowhere", env=without, code=2).stderr
    assert stderr.startswith("Error: --cluster must be the address that `dask scheduler` prints")
    stderr = arena("tournament", cup.path, "--cluster", "127.0.0.1:1", env=without, code=2).stderr
    assert stderr.endswith("pip install '.[cluster]'\n")
    assert not cup.output.exists()


@pytest.mark.usefixtures("dask_installed")
def test_an_unreachable_scheduler_is_a_plain_error(tmp_path, arena, monkeypatch):
    monkeypatch.setenv(CONNECT, "200ms")
    cup = Cup(tmp_path)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        (line,) = arena("tournament", cup.path, "--cluster", address, code=3).stderr.splitlines()
        assert line.startswith(f"Error: cannot reach a Dask scheduler at {address} (")
        port.listen()
        with pytest.raises(MachineError, match=r"cannot reach .*no answer"), coordinator_at(address, cup, Listener()):
            pass


@pytest.mark.usefixtures("dask_installed")
def test_a_run_over_tls_that_loses_its_scheduler_can_be_continued(tmp_path, need, monkeypatch):
    import dask

    need(shutil.which("openssl"), "openssl")
    (cert, key), stranger = certificate(tmp_path, "cluster"), certificate(tmp_path, "stranger")
    flags = ["--tls-ca-file", cert, "--tls-cert", cert, "--tls-key", key, "--preload", tls.__file__]
    cup = Cup(tmp_path / "cup", rounds=100_000)

    def settings(cert_file, key_file):
        files = {"tls.ca-file": cert, "tls.client.cert": cert_file, "tls.client.key": key_file}
        return dask.config.set({f"distributed.comm.{name}": value for name, value in files.items()})

    with Cluster(tmp_path, *flags) as cluster:
        worker = cluster.worker(*flags)
        assert cluster.address.startswith("tls://")
        with pytest.raises(SettingError, match="needs a certificate"):
            cluster.play(cup)
        with settings(cert, f"{key}.missing"), pytest.raises(SettingError, match="cannot be used"):
            cluster.play(cup)
        monkeypatch.setenv(CONNECT, "1s")
        with settings(*stranger), pytest.raises(MachineError, match="cannot reach"):
            cluster.play(cup)
        monkeypatch.delenv(CONNECT)

        listener = Listener()
        with settings(cert, key), cluster.coordinator(cup, listener) as coordinator:
            step_until(coordinator, lambda: listener.played)
            monkeypatch.setattr("arena.runners.cluster.connection.scheduler_timeout", lambda: 0.5)
            cluster.scheduler.process.send_signal(signal.SIGSTOP)
            with pytest.raises(MachineError, match=r"lost the Dask scheduler .* no answer for 500 ms"):
                coordinator.play()
        cluster.scheduler.process.send_signal(signal.SIGCONT)

        for name, value in (("CA_FILE", cert), ("CLIENT__CERT", cert), ("CLIENT__KEY", key)):
            monkeypatch.setenv(f"DASK_DISTRIBUTED__COMM__TLS__{name}", value)
        before = cup.count()
        with cup.running("--cluster", cluster.address, "--quiet") as run:
            playing = wait_for(lambda: cup.count() > before and worker.running("fork_server_main"))
            cluster.scheduler.kill()
            line, *more = run.communicate()[1].splitlines()
        assert (run.returncode, more) == (3, [])
        assert line.startswith(f"Error: lost the Dask scheduler at {cluster.address}. The stored games are safe.")
        wait_for(lambda: all_gone(playing))
    stored = cup.games()
    more = cup.run(stop_after=1)
    assert cup.count() == len(stored) + len(more) > len(stored)
    assert stored.keys().isdisjoint(setup.id for setup in more)
    assert forfeits(cup) == []
