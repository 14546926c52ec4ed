import pytest
from click.testing import CliRunner

from arena.cli import arena as command


@pytest.fixture(scope="session")
def export():
    """Run `arena export` in this process, and return all that it prints."""

    def run(*words, code=0):
        done = CliRunner().invoke(command, ["export", *map(str, words)], catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done.output

    return run
