"""Each case of messages.txt is a file and all that Arena says of it. ARENA_UPDATE=1 writes the answers again."""

import os
from pathlib import Path

from arena.errors import SettingError

CASES = Path(__file__).with_name("messages.txt")


def test_every_mistake_gets_its_stored_message(load, tmp_path):
    stored = CASES.read_text(encoding="utf-8")
    current = ""
    for case in stored.split("=== ")[1:]:
        typed = case.partition("...>\n")[0]
        try:
            answer = "\n".join(f"Warning: {warning}" for warning in load(typed.partition("\n")[2]).warnings)
        except SettingError as error:
            answer = str(error)
        assert answer, typed
        current += f"=== {typed}...>\n{answer.replace(str(tmp_path), '/here')}\n\n"
    if os.environ.get("ARENA_UPDATE"):
        CASES.write_text(current, encoding="utf-8")
    assert current == stored
