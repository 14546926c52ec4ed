"""Fixtures that every folder of tests may use."""

import os
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.warm_server import WarmServer

pytest_plugins = ["tests.browser", "tests.config.fixtures", "tests.hosting.fixtures"]

# A shell starts a background job with Ctrl-C ignored, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the build cache and remembered keys out of the real home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        # Or each of the suite's many commands would compile Arena again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session")
def warm(private_folders):
    with WarmServer() as server:
        yield server


@pytest.fixture
def arena(tmp_path, warm):
    """Run the real command in the test's own folder, and check its exit code.

    It starts from a new interpreter only if it has input or unusual variables. The tests of the manual always do.
    """

    def run(*words, code=0, input="", env=None, cwd=tmp_path):
        words, env = [*map(str, words)], os.environ | (env or {})
        if input or not warm.can_run(env):
            command = [sys.executable, "-m", "arena", *words]
            done = subprocess.run(command, cwd=cwd, input=input, env=env, capture_output=True, text=True, timeout=240)
        else:
            done = warm.run(words, cwd, env)
            done.stdout, done.stderr = (data.decode().replace("\r\n", "\n") for data in (done.stdout, done.stderr))
        assert done.returncode == code, f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
        return done

    return run


@pytest.fixture(scope="session")
def need():
    """`need(found, "rustc")` skips a test for want of a tool or an extra, but fails it in CI."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
        return found

    return check
