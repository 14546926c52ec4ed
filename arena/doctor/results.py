"""Checks the stored results of an output folder, and repairs them."""

import shlex
from pathlib import Path

from arena.doctor.finding import Finding
from arena.errors import SettingError
from arena.store.database import FILE
from arena.store.repair import Saved, find_damage, repair, what_can_be_saved
from arena.text import counted, listed, shorten


def examine_results(folder: Path, mend: bool = False) -> Finding:
    """With `mend`, a damaged store is replaced by what is whole in it."""
    if not (folder / FILE).exists():
        return Finding("Results", "none yet")
    try:
        damage = find_damage(folder)
    except SettingError as error:
        return Finding("Results", "they cannot be read", str(error))
    if damage is None:
        return Finding("Results", f"no damage was found in {FILE}")
    text = f"{FILE} is damaged: {damage}"
    try:
        saved, old_folder = repair(folder) if mend else (what_can_be_saved(folder), None)
    except SettingError as error:
        return Finding("Results", text, str(error)[0].upper() + str(error)[1:])
    if mend:
        return Finding(
            "Results",
            f"repaired ({damage}).\n{_account(saved)}\nThe damaged file and the old reports are in {old_folder}. "
            "Run the tournament again to play what is missing and write the reports.",
        )
    command = shlex.join(["arena", "doctor", str(folder), "--repair"])
    return Finding("Results", f"{text}.\n{_account(saved)}", f"Restore a copy, or keep what is whole with `{command}`.")


def _account(saved: Saved) -> str:
    whole = [counted(saved.games, "game"), *[counted(saved.submissions, "submitted bot")] * bool(saved.submissions)]
    lost = [*[counted(saved.lost_games, "game")] * bool(saved.lost_games), *saved.lost]
    return f"Whole: {listed(whole)}. Known to be lost: {shorten(listed(lost), 1000) if lost else 'nothing'}."
