"""A referee program on a cluster."""

import os

from arena.config.load import load_config
from arena.runners.cluster.address import parse_address
from arena.store.reader import open_results
from arena.tournament.coordinator import Coordinator
from tests.hosting.referee_program.contests import write_contest


def test_the_referees_folder_travels_with_its_executables_and_large_files(cluster, tmp_path):
    file = write_contest(tmp_path, {"high": "echo 9", "low": "echo 2"})
    (tmp_path / "the referee" / "large.jar").write_bytes(os.urandom(33 * 2**20))
    config = load_config(file)
    (tmp_path / "the referee").rename(tmp_path / "gone")
    cluster.worker("--nthreads", 1).wait_until_joined()
    with Coordinator(config, cluster=parse_address(cluster.address)) as coordinator:
        coordinator.play()
    with open_results(config.output) as results:
        assert sorted(record.replay_file[-3:] for record in results.records()) == [b"2 9", b"9 2"]
