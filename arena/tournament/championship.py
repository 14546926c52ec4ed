"""The index in a championship's output folder: which tournaments it has, and where their results are."""

import json
import os
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Self

from arena.config.championship import Championship, Member, load_championship
from arena.config.load import CHAMPIONSHIP_INDEX, holds_championship
from arena.errors import SettingError
from arena.store.database import FILE
from arena.text import listed, shorten


@dataclass(frozen=True, slots=True)
class ChampionshipIndex:
    """A championship, and the output folders whose results no longer count because `--fresh` has yet to reach them."""

    championship: Championship
    outdated: frozenset[Path] = frozenset()

    @classmethod
    def of(cls, championship: Championship) -> Self:
        """These settings, with what earlier runs have left to do."""
        folder = championship.output
        return cls(championship, _read(folder).outdated if holds_championship(folder) else frozenset())

    def has_begun(self, member: Member) -> bool:
        return member.output not in self.outdated and os.path.isfile(member.output / FILE)

    def write(self) -> None:
        """Its paths are relative, so that the folders can be moved together."""
        folder = self.championship.output
        members = [
            {
                "name": member.name,
                "weight": str(member.weight),
                "output": os.path.relpath(member.output, folder),
                "outdated": member.output in self.outdated,
            }
            for member in self.championship.members
        ]
        draft = folder / f"{CHAMPIONSHIP_INDEX}.draft"
        draft.write_text(json.dumps({"name": self.championship.name, "tournaments": members}), encoding="utf-8")
        draft.replace(folder / CHAMPIONSHIP_INDEX)


def find_championship(results: Path) -> ChampionshipIndex | None:
    """The championship that a file or an output folder stands for, or None if it is anything else."""
    if holds_championship(results):
        return _read(Path(os.path.realpath(results)))
    championship = load_championship(results)
    return ChampionshipIndex.of(championship) if championship else None


def check_has_begun(index: ChampionshipIndex) -> None:
    members = index.championship.members
    if not any(map(index.has_begun, members)):
        folders = shorten(listed([str(member.output) for member in members], "or"), 600)
        raise SettingError(f"this championship has no results in {folders}. Play some with `arena tournament`.")


def _read(folder: Path) -> ChampionshipIndex:
    path = folder / CHAMPIONSHIP_INDEX
    try:
        stored = json.loads(path.read_bytes())
        members = {
            Member(path, str(one["name"]), (folder / one["output"]).resolve(), Fraction(one["weight"])): one["outdated"]
            for one in stored["tournaments"]
        }
        outdated = frozenset(member.output for member, is_outdated in members.items() if is_outdated)
        return ChampionshipIndex(Championship(path, str(stored["name"]), folder, tuple(members)), outdated)
    except (ValueError, TypeError, KeyError, ZeroDivisionError):
        raise SettingError(f"{path} is damaged. Remove it, and run the championship again: it holds no game") from None
