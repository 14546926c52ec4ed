from importlib.util import find_spec

import pytest

from tests.runners.cluster.clusters import Cluster


@pytest.fixture(scope="session")
def dask_installed(need):
    need(find_spec("distributed"), "the cluster extra")


@pytest.fixture(scope="module")
def cluster(dask_installed, tmp_path_factory):
    """A scheduler that the tests of one file share. It has no worker until they start one."""
    with Cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started
