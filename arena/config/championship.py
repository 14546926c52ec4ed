"""Reads a championship: a file whose `tournaments` lists other tournament files."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from arena.config.document import Node, read_bytes, read_document
from arena.config.keys import CHAMPIONSHIP_KEYS, PATH_ALIASES, FileKeys
from arena.config.load import is_championship, load_config, name_and_output
from arena.config.mapping import mapping_document
from arena.config.model import Config
from arena.config.problems import Problems
from arena.config.sections import match_keys
from arena.config.sources import cycle_message, find_file
from arena.errors import SettingError
from arena.games.settings import fold_word
from arena.text import printable, quoted

MAX_TOURNAMENTS = 100
MAX_WEIGHT = 1_000_000
_WEIGHT = re.compile(r"\+?([0-9]{1,9}(\.[0-9]{0,20}|/[1-9][0-9]{0,5})?|\.[0-9]{1,20})")
_EXAMPLE = "tournaments: [remainder.yaml, {path: modulo.yaml, weight: 2}]"


class Member(NamedTuple):
    """One tournament of a championship: its file, and its name and output folder."""

    file: Path
    name: str
    output: Path
    weight: Fraction


@dataclass(frozen=True, slots=True)
class Championship:
    """A championship's settings. Paths are absolute."""

    path: Path
    name: str
    output: Path
    members: tuple[Member, ...]

    def load_tournaments(self, league: bool = False) -> list[Config]:
        """The settings of each member. One that takes bots from another looks for them in that one's `output` here."""
        outputs = {member.file: member.output for member in self.members}
        configs = [
            _with_outputs(load_config(member.file, league=league, output=member.output), outputs)
            for member in self.members
        ]
        for place, config in enumerate(configs):
            for source in config.sources:
                if any(source.config.path == later.file for later in self.members[place:]):
                    raise SettingError(
                        f"{printable(self.path.name)}: {printable(config.path.name)} takes its bots from "
                        f"{source.label}, which is played after it. Change their order"
                    )
        return configs


def load_championship(given: Path | Mapping[str, Any], output: Path | None = None) -> Championship | None:
    """The championship in a file or a mapping, or None if that is anything else.

    With `output`, the results of its tournaments go to folders within that one.
    """
    if isinstance(given, Path) and (not os.path.isfile(given) or given.name == "results.db"):
        return None
    # Reading a mapping uses up any iterator in it, so one that is a tournament's is left alone.
    if isinstance(given, Mapping) and "tournaments" not in (fold_word(key) for key in given if isinstance(key, str)):
        return None
    path, root = (given, _document(given)) if isinstance(given, Path) else mapping_document(given)
    if not is_championship(root) or not isinstance(root.value, tuple):
        return None
    problems = Problems(path)
    path = Path(os.path.realpath(path.parent), path.name)
    misplaced = [key for key, _ in root.value if _is_key_of_a_tournament(key)]
    for key in misplaced:
        only = f"a championship takes only {', '.join(CHAMPIONSHIP_KEYS)}, not {quoted(str(key.value))}"
        problems.error(key.line, f"{only}. Put it in the files that `tournaments` lists")
    own = replace(root, value=tuple(pair for pair in root.value if pair[0] not in misplaced))
    keys = match_keys(own, CHAMPIONSHIP_KEYS, "a championship", problems)
    listed = keys.pop("tournaments").value
    name, folder = name_and_output(path, replace(root, value=tuple(keys.values())), problems)
    folder = Path(os.path.realpath(output)) if output else folder
    members = _read_members(path, listed, folder, bool(output), problems)
    if members and not problems.count and not any(member.weight for member in members):
        problems.error(listed.line, "every weight is 0, so nothing would count. Give a tournament a weight above 0")
    if os.path.exists(folder / "results.db"):
        problems.error(0, f"{printable(str(folder))} holds a tournament's results. Choose another `name` or `output`")
    problems.raise_errors()
    return Championship(path, name, folder, tuple(members))


def _document(path: Path) -> Node:
    problems = Problems(path)
    return read_document(read_bytes(path, problems), problems).root


def _is_key_of_a_tournament(key: Node) -> bool:
    word = fold_word(key.value) if isinstance(key.value, str) else ""
    return word not in CHAMPIONSHIP_KEYS and word in map(fold_word, FileKeys.model_fields)


def _items(listed: Node) -> list[Node]:
    return [item for item in (listed.value if isinstance(listed.value, list) else [listed]) if not item.is_empty()]


def _read_members(path: Path, listed: Node, folder: Path, within: bool, problems: Problems) -> list[Member]:
    if not 1 <= len(items := _items(listed)) <= MAX_TOURNAMENTS:
        problems.error(listed.line, f"tournaments must list from 1 to {MAX_TOURNAMENTS} files, as in `{_EXAMPLE}`")
        return []
    members: list[Member] = []
    for item in items:
        try:
            member = _read_member(path, item, problems)
        except (ValueError, SettingError) as error:
            problems.error(item.line, str(error))
            continue
        if within:
            member = member._replace(output=folder / member.output.name)
        if clash := _clash(member, members, folder):
            problems.error(item.line, f"{printable(member.file.name)} {clash}")
        members.append(member)
    return members


def _clash(member: Member, earlier: list[Member], folder: Path) -> str:
    if member.output == folder:
        return "has the output folder of the championship. Give one of them another `name` or `output`"
    for other in earlier:
        if other.file == member.file:
            return "is listed twice. To count it twice, give it `weight: 2`"
        if other.name == member.name or other.output == member.output:
            same = "name" if other.name == member.name else "output"
            return f"has the same {same} as {printable(other.file.name)}. Give it its own `{same}`"
    return ""


def _read_member(championship: Path, item: Node, problems: Problems) -> Member:
    keys = {"path": item}
    if isinstance(item.value, tuple):
        given = match_keys(item, ("path", "weight"), "an item of `tournaments`", problems, PATH_ALIASES)
        keys = {key: value for key, (_, value) in given.items()}
    if "path" not in keys:
        raise ValueError(f"this item needs a `path`, as in `{_EXAMPLE}`")
    weight = _weight(keys["weight"]) if "weight" in keys else Fraction(1)
    try:
        file = find_file(keys["path"], championship.parent)
    except ValueError as error:
        raise ValueError(f"the tournament {error}") from None
    if is_championship(root := _document(file)):
        if file == championship or championship in _listed_files(file, root):
            raise ValueError(cycle_message([*dict.fromkeys([championship, file]), championship]))
        raise ValueError(
            f"{printable(file.name)} is a championship too, and championships may not include each other. "
            "List its tournaments here"
        )
    own = Problems(file)
    name, output = name_and_output(file, root, own)
    own.raise_errors()
    return Member(file, name, output, weight)


def _listed_files(file: Path, root: Node) -> Iterator[Path]:
    """The files that another championship lists, as far as they can be made out."""
    ignored = Problems(file, limit=None)
    for item in _items(match_keys(root, ["tournaments"], "", ignored)["tournaments"].value):
        named = match_keys(item, ["path"], "", ignored, PATH_ALIASES).get("path")
        try:
            yield find_file(named.value if named else item, file.parent)
        except ValueError:
            continue


def _weight(node: Node) -> Fraction:
    typed = node.value.strip() if isinstance(node.value, str) else "a list"
    if _WEIGHT.fullmatch(typed) and (weight := Fraction(typed)) <= MAX_WEIGHT:
        return weight
    raise ValueError(f"weight must be a number from 0 to {MAX_WEIGHT:,}, such as 2, 0.5 or 1/3, not {quoted(typed)}")


def _with_outputs(config: Config, outputs: Mapping[Path, Path]) -> Config:
    done: dict[Path, Config] = {}

    def moved(one: Config) -> Config:
        if one.path not in done:
            sources = tuple(source._replace(config=moved(source.config)) for source in one.sources)
            done[one.path] = replace(one, output=outputs.get(one.path, one.output), sources=sources)
        return done[one.path]

    return moved(config)
