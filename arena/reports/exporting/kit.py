"""The kit: what entrants need to practise at home. It is made from what is listed, so nothing else can get in."""

import io
import tempfile
import zipfile
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from arena import __version__
from arena.authoring.starters.bots import own_starters, starter_bots
from arena.authoring.starters.writing import make_folder, write_new
from arena.config.load import load_config
from arena.config.model import Config, earlier_stages
from arena.entries.entry import CannotPlay, Entry
from arena.entries.languages import LANGUAGES
from arena.entries.project import Project
from arena.entries.snapshot import take_snapshot
from arena.errors import GameError, SettingError
from arena.games.builtin.bots import BOTS, builtin_bots
from arena.games.folders.copy import CopiedFile, read_file
from arena.games.registry import game_source
from arena.protocols import DEFAULT_PROTOCOL
from arena.referee.limits import TIME_LIMITS
from arena.reports.exporting.destination import Destination
from arena.reports.exporting.folder_names import folder_names
from arena.reports.exporting.kit_game import FOLDER, kit_game, portable
from arena.reports.rules import PROTOCOL, describe_game
from arena.reports.table import markdown_text
from arena.text import quoted, size

PRACTICE = "practice.yaml"
MAX_BOT_BYTES = 256 * 2**20
_README = Path(__file__).with_name("kit_readme.md")


def is_offered(config: Config) -> bool:
    """Whether a league's page has the kit. The organiser's own game is handed out only if the file has `kit`."""
    return game_source(config.game) is None if config.kit.offered is None else config.kit.offered


def export_kit(config: Config, folder: Path) -> Path | None:
    """Write the kit as `folder`. Return where an earlier export there was moved to."""
    destination = Destination(folder, [config.path, config.output])
    with tempfile.TemporaryDirectory() as temporary:
        kit = _build(config, Path(temporary))
        with destination.writing(private=False) as draft:
            for path in sorted(kit.rglob("*")):
                name = str(path.relative_to(kit))
                make_folder(draft / name) if path.is_dir() else _write(draft, read_file(kit, name, MAX_BOT_BYTES))
    return destination.earlier


def zipped_kit(config: Config) -> bytes:
    """The kit as a zip of one folder."""
    data = io.BytesIO()
    with tempfile.TemporaryDirectory() as temporary, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(_build(config, Path(temporary)).rglob("*")):
            archive.write(path, path.relative_to(temporary))
    return data.getvalue()


def _build(config: Config, temporary: Path) -> Path:
    kit, game = temporary / "kit", kit_game(config)
    for folder in (kit, temporary / "bots", *(kit / name for name in game.folders)):
        make_folder(folder)
    for file in game.files:
        _write(kit, file)
    keys: dict[str, Any] = {"name": "practice", "game": game.game, "options": game.options, "players": config.seats}
    keys |= {"limits": _limits(config), "rank_by": config.rank_by, "protocol": config.protocol}
    keys |= {"reuse": False if config.declines_reuse else config.reuse or None, "languages": _languages(config)}
    keys |= {"output": "results"}
    for starter in own_starters(config.game).values():
        _write(kit / FOLDER / "starters", read_file(starter.parent, starter.name, MAX_BOT_BYTES))
    # The rules name the maps, and the starters quote a game. So both come from the kit's game, and not the real one.
    practice = _try_practice(config, kit, keys)
    starters = {extension: source.encode() for extension, source in starter_bots(practice).items()}
    for extension, source in starters.items():
        write_new(kit / "starters" / f"bot{extension}", source)
    bots = [_copy_bot(config, entry, kit, temporary) for entry in config.kit.bots]
    own = "YOUR_BOT"
    if starters:
        own = f"my_bot{'.py' if '.py' in starters else next(iter(starters))}"
        write_new(kit / own, starters[own.removeprefix("my_bot")])
        bots.insert(0, {"path": own} | ({"protocol": DEFAULT_PROTOCOL} if config.protocol else {}))
    if not bots:
        raise SettingError(
            f"{config.path.name}: the kit would have no bot to practise with. List one, as in "
            "`kit: {bots: [examples/simple.py]}`, or put a starter in the referee's starters/"
        )
    bots += _fillers(config, bots)
    _try_practice(config, kit, keys | {"bots": [bot["path"] if list(bot) == ["path"] else bot for bot in bots]})
    write_new(kit / "RULES.md", f"{describe_game(practice.game)}\n".encode(errors="replace"))
    if not config.game.runs_bots:
        write_new(kit / "PROTOCOL.md", PROTOCOL.read_bytes())
    write_new(kit / "README.md", _readme(config, own).encode(errors="replace"))
    return kit


def _try_practice(config: Config, kit: Path, keys: dict[str, Any]) -> Config:
    """Write the practice file, and load it as an entrant would."""
    given = {key: value for key, value in keys.items() if value or value is False}
    text = yaml.safe_dump(given, sort_keys=False, allow_unicode=True, width=1000)
    (kit / PRACTICE).write_text(text, encoding="utf-8")
    try:
        return load_config(kit / PRACTICE, need_bots="bots" in keys)
    except (SettingError, GameError) as error:
        why = str(error).replace(f"{kit.resolve()}/", "").replace(f"{kit}/", "")
        raise SettingError(
            f"{config.path.name}: the kit would not run. If its game needs a map, list that under `kit`.\n{why}"
        ) from None


def _limits(config: Config) -> dict[str, Any]:
    def typed(limit: str, value: Any) -> Any:
        if limit in ("memory", "output"):
            return f"{value // 2**20}MB" if value % 2**20 == 0 else f"{value} bytes"
        return f"{value:.10g}s" if limit in ("move", "game", "startup", "referee") else value

    unused = TIME_LIMITS if config.game.runs_bots else ("referee",)
    limits = asdict(config.limits).items()
    return {limit: typed(limit, value) for limit, value in limits if value is not None and limit not in unused}


def _languages(config: Config) -> dict[str, Any]:
    """The organiser's rows, without their `env` and `read`."""
    rows = {}
    for suffix, language in config.languages.items():
        changes = {key: value for key, value in language.changes if key != "env"}
        commands = {key: portable(changes[key], f"the language {suffix}") for key in ("build", "run") if key in changes}
        if changes:
            rows[suffix] = ({} if suffix in LANGUAGES else {"name": language.name}) | changes | commands
    return rows


def _copy_bot(config: Config, entry: Entry, kit: Path, temporary: Path) -> dict[str, Any]:
    """Copy a bot's files as a tournament would, and return its item of `bots`."""
    what = f"the kit's bot {quoted(entry.name)}"
    keys: dict[str, Any] = {"name": entry.name}
    shipped = [name for name, path in builtin_bots(config.game).items() if path == entry.path]
    if shipped and entry.path and entry.path.is_relative_to(BOTS):
        keys["path"] = f"builtin:{shipped[0]}"
    else:
        try:
            snapshot = take_snapshot(entry, temporary, config.languages)
        except CannotPlay as failure:
            raise SettingError(f"{what} {failure.reason}") from None
        folder = f"bots/{folder_names([one.name for one in config.kit.bots])[entry.name]}"
        names = list(map(str, Project(snapshot.files).names))
        for stage in (config, *earlier_stages(config.sources)):
            for place, private in ((stage.path, "tournament file"), (stage.roster and stage.roster.path, "roster")):
                if entry.path and place and place.resolve().is_relative_to(entry.path.resolve()):
                    raise SettingError(f"the folder of {what} holds the {private}. Give the bot a folder of its own")
        for name in names:
            file = read_file(snapshot.files, name, MAX_BOT_BYTES + 1)
            if len(file.contents) > MAX_BOT_BYTES:
                raise SettingError(f"{what} has a file over {size(MAX_BOT_BYTES)}, the limit")
            _write(kit / folder, file._replace(executable=bool(snapshot.command) or not snapshot.language))
        if snapshot.command:
            keys |= {"path": folder if names else "", "command": portable(snapshot.command, what)}
        else:
            keys |= {"path": f"{folder}/{names[0]}"} if len(names) == 1 else {"path": folder, "main": snapshot.main}
    params = {name: portable(["", value], what)[1] for name, value in entry.params}
    keys |= {"args": portable(["", *entry.args], what)[1:], "params": params, "protocol": entry.protocol}
    return {key: value for key, value in keys.items() if value}


def _fillers(config: Config, bots: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Bots for the seats that would be empty."""
    filler = bots[-1] if config.game.runs_bots else {"path": "builtin:random"}
    stem, taken = "copy" if config.game.runs_bots else "random", {bot.get("name") for bot in bots}
    names = (name for number in count(1) if (name := f"{stem}-{number}") not in taken)
    return [filler | {"name": next(names)} for _ in range(config.seats - len(bots))]


def _readme(config: Config, first_bot: str) -> str:
    notes = []
    if game_source(config.game) is None:
        notes.append(f"The game is `{config.game_spec}`. If Arena lacks it, its message says what to install.")
    if config.kit.options or kit_game(config).options.keys() != config.kit.tournament_options.keys():
        notes.append("The options here are for practice. The contest may use other maps, openings or values.")
    for suffix, language in config.languages.items():
        if "env" in dict(language.changes) or (language.read and language != LANGUAGES.get(suffix)):
            notes.append(f"The organiser's `env` and `read` for `{suffix}` files are left out. You may need your own.")
    words = {"name": markdown_text(config.name), "version": __version__, "bot": first_bot}
    return "\n".join([_README.read_text(encoding="utf-8").format(**words), *(f"{note}\n" for note in notes)])


def _write(folder: Path, file: CopiedFile) -> None:
    write_new(folder / file.name, file.contents)
    if file.executable:
        (folder / file.name).chmod(0o755)
