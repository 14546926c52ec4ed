from arena.authoring.tuning.tune import tune_bot
from arena.runners.cluster.address import parse_address
from tests.authoring.tuning.test_tune import CARE, CAREFUL, CONFIG


def test_a_tuning_and_its_comparison_give_on_a_cluster_what_they_give_here(cluster):
    cluster.worker("--nthreads", 2, "--no-nanny")
    here = tune_bot(CONFIG, CAREFUL, [CARE], 40, seed=1)
    assert tune_bot(CONFIG, CAREFUL, [CARE], 40, seed=1, cluster=parse_address(cluster.address)) == here
    assert here.params != here.start
