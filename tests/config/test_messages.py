"""Each case of messages.txt is a file and all that Arena says of it. ARENA_UPDATE=1 writes the answers again."""

import os
from pathlib import Path

from arena.errors import SettingError

CASES = Path(__file__).with_name("messages.txt")


def test_every_mistake_gets_its_stored_message(load, tmp_path):
    stored = CASES.read_text(encoding="utf-8")
    today = ""
    for case in stored.split("=== ")[1:]:
        question = case.partition("...>\n")[0]
        try:
            answer = "\n".join(f"Warning: {warning}" for warning in load(question.partition("\n")[2]).warnings)
        except SettingError as error:
            answer = str(error)
        assert answer, question
        today += f"=== {question}...>\n{answer.replace(str(tmp_path), '/here')}\n\n"
    if os.environ.get("ARENA_UPDATE"):
        CASES.write_text(today, encoding="utf-8")
    assert today == stored
