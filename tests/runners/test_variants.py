"""A job may give a bot other params, and workers forget such variants."""

from dataclasses import replace

from arena.config.overrides import config_for
from arena.entries.entry import Entry
from arena.runners.job import Job
from arena.runners.run import open_run
from arena.tournament.seeds import Seeds
from tests.hosting.hosted import processes_in

BOT = """
import os
from arena.bot import run
run(lambda view: f"{view.legal[-1]} {view.params['x']} {os.getpid()}")
"""


def test_a_variant_keeps_its_process_only_while_it_plays(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    config = replace(config_for("remainder"), workers=1)
    seeds, said = Seeds(1, config.game, config.settings), []
    with open_run(config) as run:
        runner = run.start_runner()
        run.add({"bot": Entry("bot", tmp_path / "bot.py", params=(("x", "own"),))})
        run.admit()
        versions = (run.snapshots["bot"].version,) * 2
        jobs = [
            Job(seeds.single(["a", "b"], number), versions, (True, True), ((("x", str(number // 2)),), ()))
            for number in range(2, 22)
        ]
        for finished in runner.play(jobs):
            said += [[move.comment.split() for move in game.record().moves[:2]] for game in finished]
        assert len(processes_in(run.context.root)) <= 3
    variants, others = zip(*said, strict=True)
    assert [value for value, _ in variants] == [str(number // 2) for number in range(2, 22)]
    assert len({pid for _, pid in variants}) < len(jobs)
    assert {value for value, _ in others} == {"own"}
