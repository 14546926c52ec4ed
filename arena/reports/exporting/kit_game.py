"""The game as a kit has it: its code, and of its maps and books only those that the organiser lists."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from arena.config.model import Config, earlier_stages
from arena.errors import SettingError
from arena.games.adapters.plugin.game import as_written
from arena.games.adapters.program.folder import manifest_of
from arena.games.choice_options import Files, choices_of
from arena.games.folders.copy import CopiedFile, FolderCopy, read_file
from arena.games.folders.names import is_document, is_program
from arena.games.options import FileOption, Option, Typed
from arena.games.registry import game_folder, game_source
from arena.league.roster_file import read_roster
from arena.text import quoted, size

FOLDER = "game"
MAX_BOOK_BYTES = 32 * 2**20
_MIN_ID_LENGTH = 5


class KitGame(NamedTuple):
    """The `game` and the `options` of the practice file, and the files and empty folders that they need."""

    game: str | dict[str, Any]
    options: dict[str, Typed]
    files: list[CopiedFile]
    folders: Sequence[str] = ()


def kit_game(config: Config) -> KitGame:
    """Raises SettingError where the organiser must first say which maps are for practice."""
    source, kit = game_source(config.game), config.kit
    options = {**kit.tournament_options, **kit.options}
    books = _replace_books(config, options)
    if source is None:
        return KitGame(config.game_spec, options, books)
    if isinstance(source, bytes):
        name = Path(config.game_spec).name
        for option_name in (
            key for key, option in config.game.options.items() if isinstance(as_written(option), Files)
        ):
            raise SettingError(f"{name} reads the files of `{option_name}` beside it. For a kit, make it a game folder")
        return KitGame(f"./{FOLDER}/{name}", options, [*books, CopiedFile(f"{FOLDER}/{name}", source, False)])
    left_out = _unlisted_maps(config, source) | _private_files(config, source)
    manifest = manifest_of(source)
    files = [
        file._replace(name=f"{FOLDER}/{file.name}")
        for file in source.files
        if file.name not in left_out and not (manifest and file.name.startswith(".arena-"))
    ]
    if manifest is None:
        return KitGame(f"./{FOLDER}/", options, [*books, *files])
    game = {"name": manifest.name, "path": FOLDER, "referee": portable(manifest.words, "the referee's command")}
    return KitGame(game, options, [*books, *files], [FOLDER, *(f"{FOLDER}/{name}" for name in manifest.folders)])


def portable(words: Iterable[str], what: str) -> list[str]:
    """A command with no path of this machine. A program in a `bin` folder is left to the PATH."""
    found = []
    for place, word in enumerate(words):
        if place == 0 and os.path.isabs(word) and PurePosixPath(word).parent.name in ("bin", "shims"):
            word = PurePosixPath(word).name
        paths = re.findall(r"""(?:^|[\s=:,'"]|^-[A-Za-z])(~?/[^\s=:,'"]+)""", word)
        if any(not path.startswith(("/dev/", "//")) for path in paths):
            raise SettingError(
                f"{what} has {quoted(word)}, a path of this machine, so it cannot go in a kit. Use a relative path"
            )
        found.append(word)
    return found


def _replace_books(config: Config, options: dict[str, Typed]) -> list[CopiedFile]:
    """An option that names a file beside the tournament file keeps its default, unless the kit lists a file for it."""
    files = []
    for name, typed in list(options.items()):
        option = config.game.options[name]
        if not isinstance(option, FileOption) or (named := option.named_file(config.path.parent, typed)) is None:
            portable(["", *map(str, _values(typed))], f"the option {quoted(name)}")
            continue
        if name not in config.kit.options:
            del options[name]
            continue
        path, rest = named
        book = read_file(path.parent, path.name, MAX_BOOK_BYTES + 1)
        if len(book.contents) > MAX_BOOK_BYTES:
            raise SettingError(f"the kit's {quoted(path.name)} is over {size(MAX_BOOK_BYTES)}, the limit")
        files.append(book._replace(name=f"{name}/{path.name}"))
        options[name] = f"{name}/{path.name} {rest}".strip()
    return files


def _private_files(config: Config, copy: FolderCopy) -> set[str]:
    """The organiser's and the entrants' files that lie among the game's, in this stage or an earlier one."""
    root = game_folder(config.game) or config.path.parent
    stages = [config, *earlier_stages(config.sources)]
    return {name for stage in stages for name in _files_of_stage(stage, root, copy)}


def _files_of_stage(config: Config, root: Path, copy: FolderCopy) -> set[str]:
    """They include any list of most of the roster's ids."""
    paths = [config.path, config.output, *(entry.path for entry in config.entries if entry.path)]
    paths += [config.roster.path] if config.roster else []
    private = {real for path in paths if not root.is_relative_to(real := path.resolve())}
    rows = read_roster(config.roster).rows if config.roster else ()
    ids = [row.id.encode(errors="replace") for row in rows if len(row.id) >= _MIN_ID_LENGTH]
    return {
        file.name
        for file in copy.files
        if not private.isdisjoint([real := (root / file.name).resolve(), *real.parents])
        or (_is_data(file) and 2 * sum(id in file.contents for id in ids) > len(ids))
    }


def _unlisted_maps(config: Config, copy: FolderCopy) -> set[str]:
    """The game's files that an option can choose, but for those that the kit lists."""
    maps, listed = set[str](), set[str]()
    kit = config.kit.options
    for name, checked in config.game.options.items():
        option = as_written(checked)
        choices = choices_of(option) or _values(config.settings[name])
        practice = _values(checked.parse_in(config.path.parent, kit[name])) if name in kit else []
        if not (own := _files_named(copy, option, [*choices, *practice])):
            continue
        if name not in kit:
            raise SettingError(
                f"{config.path.name}: the option {quoted(name)} chooses among the game's files, and a kit has only "
                f"those that you list. Add a line such as `kit: {{options: {{{name}: [{choices[0]}]}}}}`"
            )
        listed |= _files_named(copy, option, practice)
        # Maps that no tournament uses yet lie beside the others.
        kinds = {(path.parent, path.suffix) for path in map(PurePosixPath, own)}
        beside = (PurePosixPath(file.name) for file in copy.files if _is_data(file))
        maps |= own if isinstance(option, Files) else own | {str(one) for one in beside if _is_kind(one, kinds)}
    return maps - listed


def _files_named(copy: FolderCopy, option: Option, values: Iterable[object]) -> set[str]:
    """The files that these values name: by path, by folder, or by name with or without its ending."""
    if isinstance(option, Files):
        paths = {option.path(str(value)).as_posix() for value in values}
        home = copy.write().resolve()
        return {file.name for file in copy.files if (home / file.name).as_posix() in paths}
    words = {os.path.normpath(str(value)) for value in values}
    found = set()
    for file in filter(_is_data, copy.files):
        path = PurePosixPath(file.name)
        folders = [text for folder in path.parents[:-1] for text in (str(folder), folder.name)]
        if not words.isdisjoint([file.name, str(path.with_suffix("")), path.name, path.stem, *folders]):
            found.add(file.name)
    return found


def _is_data(file: CopiedFile) -> bool:
    name = PurePosixPath(file.name).name
    return not (is_program(name) or name.startswith(".arena-") or ("/" not in file.name and is_document(name)))


def _is_kind(path: PurePosixPath, kinds: set[tuple[PurePosixPath, str]]) -> bool:
    return bool(path.parent.parts) and (path.parent, path.suffix) in kinds


def _values(setting: object) -> Sequence[object]:
    return setting if isinstance(setting, list) else [setting]
