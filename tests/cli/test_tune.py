import json

from tests.authoring.tuning.test_tune import CAREFUL


def test_tune_prints_its_params_and_comparison_and_writes_its_drawing(arena, tmp_path):
    words = ("--param", "care=0:0..1.0", "--param", "risk=0:-3..0", "--games", 20, "--against", "builtin:random")
    found = json.loads(arena("tune", "remainder", CAREFUL.path, *words, "--output", "out", "--format", "json").stdout)
    assert [type(value) for value in found["params"].values()] == [float, int]
    assert (found["games"], found["comparison"]["games"]) == (20, 8)
    assert {"tuning.svg", "tuning.jsonl", "index.html"} <= {path.name for path in (tmp_path / "out").iterdir()}
