import os
import subprocess
import sys

PIN = "from arena.hosting.cores import pin_to_core; import os; pin_to_core(); print(*os.sched_getaffinity(0)); input()"


def test_workers_of_separate_runs_each_take_one_core_and_spread_over_them():
    cores = {str(core) for core in os.sched_getaffinity(0)}
    workers, taken = [], []
    # Other runs may hold some claims, so it can take more than two workers to reach a second core.
    while len(set(taken)) < min(2, len(cores)) and len(workers) < 30:
        workers.append(subprocess.Popen([sys.executable, "-uc", PIN], stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        taken.append(workers[-1].stdout.readline().decode().strip())
    for worker in workers:
        worker.communicate(b"\n")
    assert set(taken) <= cores
    assert len(set(taken)) == min(2, len(cores))
