"""A tournament's qualifiers: the bots that `from` takes from earlier results, which are only ever read.

They are fixed when its store is made. It keeps its own copy of each upload, since a league holds only the newest.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import TypeAlias

from arena.config.grants import exposing_reads
from arena.config.model import Config, Source
from arena.entries.entry import Entry, Origin, Qualifier
from arena.errors import SettingError
from arena.games.engine_game import engine_protocol
from arena.rating.tally import MAX_BOTS, Tally
from arena.store.checksums import LEAGUE, SUBMISSIONS
from arena.store.database import FILE, NotAStore, open_untouched, translate_errors
from arena.store.integrity import check_rows
from arena.store.reader import Results
from arena.store.submissions import Submissions
from arena.text import counted, listed, printable, quoted, shorten
from arena.tournament.resume import FRESH_HINT

LeagueCheck: TypeAlias = Callable[[Config], str | None]
"""Says why a league's standings could still change, if they could."""


class SourceNotFinished(SettingError):
    """An earlier tournament that has no final standings yet."""


def with_qualifiers(config: Config, fresh: bool = False, league_check: LeagueCheck | None = None) -> Config:
    """`config` with an entry for each qualifier. Those of its stored results stand, unless it starts `fresh`.

    `league_check` is asked about each source that has a deadline or a roster.
    """
    if not config.sources or config.qualifiers:
        return config
    stored = () if fresh else _stored_qualifiers(config.output)
    warnings: list[str] = []
    found = [
        (source, one) for source in config.sources for one in _choose(config, source, stored, league_check, warnings)
    ]
    # The winners of all the sources come first, then their runners-up.
    found.sort(key=lambda pair: pair[1].rank)
    entries, taken = {entry.name: entry for entry in config.entries}, dict[str, Qualifier]()
    for source, one in found:
        if (first := taken.setdefault(one.bot, one)) is one:
            entries[one.bot] = _fitted(config, _find_entry(config, source, one), entries.get(one.bot))
        elif first.version != one.version:
            both = f"{first.source} and {one.source} have different bots named {quoted(one.bot)}"
            raise _error(config, f"{both}. Rename one in its own tournament, and run that again")
    config = replace(config, entries=tuple(entries.values()), qualifiers=tuple(one for _, one in found))
    _check_entries(config)
    origins = [entry.origin for entry in config.entries if entry.origin]
    if any(origin.upload for origin in origins):
        if config.sandbox == "off":
            warnings.append("with `sandbox: off`, the bots submitted to the league can do all that you can")
        elif any(origin.upload and origin.needs_sandbox for origin in origins):
            config = replace(config, sandbox="required")
    return replace(config, file_warnings=(*config.file_warnings, *warnings))


def with_known_qualifiers(config: Config) -> Config:
    """The same for a command that can do without them. It only notes why they are not known."""
    try:
        return replace(with_qualifiers(config), file_warnings=config.file_warnings)
    except SettingError as error:
        return replace(config, bot_errors=f"{config.bot_errors}\n{error}".strip())


def keep_uploads(config: Config) -> None:
    """Copy the uploads among the qualifiers into this tournament's store."""
    for origin in (entry.origin for entry in config.entries if entry.origin and entry.origin.upload):
        if not _kept_upload(config.output, origin.version):
            Submissions(config.output).set(_key(origin.version), b64encode(origin.upload).decode())


def _error(config: Config, message: str, kind: type[SettingError] = SettingError) -> SettingError:
    return kind(f"{printable(config.path.name)}: {message}.")


def _choose(
    config: Config, source: Source, stored: Sequence[Qualifier], league_check: LeagueCheck | None, warnings: list[str]
) -> list[Qualifier]:
    if source.config.game.name != config.game.name:
        warnings.append(f"the bots of {source.label} played {source.config.game.name}, not {config.game.name}")
    kept = [one for one in stored if (one.source, one.top) == (source.label, source.top)]
    if not kept:
        return _read_top(config, source, league_check, warnings)
    try:
        has_changed = _read_top(config, source, None, []) != kept
    except SettingError:
        has_changed = True
    if has_changed:
        warnings.append(
            f"the standings of {source.label} have changed since this tournament began, and it keeps the bots that "
            f"it began with. To take them anew, {FRESH_HINT}."
        )
    return kept


def _read_top(config: Config, source: Source, league_check: LeagueCheck | None, warnings: list[str]) -> list[Qualifier]:
    # It is slow to import, and most tournaments have no source.
    from arena.rating.leaderboard import rate

    label, folder = source.label, source.config.output
    if not (folder / FILE).is_file():
        advice = "Play it first, or set its `output` to where its results are"
        raise _error(config, f"{label} has no results in {folder} to take bots from. {advice}", SourceNotFinished)
    with _reading(folder) as database:
        results = Results(folder / FILE, database)
        metadata, played = results.metadata, results.count()
        versions = {bot.name: bot.version for bot in metadata.bots}
        if metadata.comparison:
            raise _error(config, f"{folder} holds a comparison, not the results of {label}")
        if not (metadata.complete and played):
            stored = f"{played:,} of {counted(metadata.planned, 'game')} are played"
            advice = "Run it to its end, or wait for its league to play them"
            raise _error(config, f"{label} is unfinished: {stored}. {advice}", SourceNotFinished)
        # While this connection is open, the check's own cannot fold a killed server's log into the store.
        if league_check and (source.config.closes or source.config.roster) and (why := league_check(source.config)):
            raise _error(config, f"the league {label} is unfinished: {why}", SourceNotFinished)
        if late := sorted(versions.keys() & {*source.config.disqualified}):
            still = f"{label} disqualifies {_names(late)}, whose games still count in its results"
            raise _error(config, f"{still}. Run it again first", SourceNotFinished)
        standings = rate(
            Tally(results.results()),
            metadata.rating,
            bots=versions,
            places=results.places() or None,
            rank_by=metadata.rank_by,
            only_void={bot for result in results.void_results() for bot in result.bots},
        ).standings
    top = source.top or len(standings)
    chosen = [one for one in standings if one.rank <= top]
    if top > len(standings):
        warnings.append(f"top is {top:,}, but {label} ranks only {counted(len(standings), 'bot')}: all of them enter")
    elif len(chosen) > top:
        tied = _names([one.bot for one in chosen if one.rank == chosen[-1].rank])
        enter = f"all of them enter, which makes {len(chosen):,} in the place of {top:,}"
        warnings.append(f"{tied} tie for rank {chosen[-1].rank} in {label}: {enter}")
    for one in chosen:
        protocol = metadata.bot_settings.get(versions[one.bot], {}).get("protocol")
        if protocol and protocol != engine_protocol(config.game) and one.bot not in config.disqualified:
            speaks = f"{quoted(one.bot)} of {label} speaks {protocol}, so it cannot play {config.game.name}"
            raise _error(config, f"{speaks}. List it under `disqualified`, or take the bots of another tournament")
    return [Qualifier(one.bot, versions[one.bot], one.rank, metadata.name, label, source.top) for one in chosen]


def _find_entry(config: Config, source: Source, qualifier: Qualifier) -> Entry:
    """Its files as they are now, wherever they first entered. A run checks that they are still its version."""
    name, earlier = qualifier.bot, source.config
    listed_there = next((entry for entry in earlier.entries if entry.name == name), None)
    upload = _kept_upload(config.output, qualifier.version) or _submission(earlier.output, name)
    labels = {one.source for one in _stored_qualifiers(earlier.output) if one.bot == name}
    further = next((one for one in earlier.sources if one.label in labels), None)
    if further and not _submission(earlier.output, name):
        entry = _find_entry(earlier, further, qualifier)
        assert entry.origin
        needs_sandbox = entry.origin.needs_sandbox or earlier.sandbox == "required"
        origin = replace(entry.origin, upload=upload or entry.origin.upload, needs_sandbox=needs_sandbox)
        return replace(Entry(name, None, uploaded=True) if upload else entry, origin=origin)
    gone = Entry(name, None, refusal=f"is no longer among the bots of {source.label}, or its files are gone")
    entry = Entry(name, None, uploaded=True) if upload else listed_there or gone
    origin = Origin(
        name=name,
        version=qualifier.version,
        params=entry.params,
        source=source.label,
        protocol=earlier.protocol,
        languages=earlier.languages,
        upload=upload,
        needs_sandbox=earlier.sandbox == "required",
    )
    return replace(entry, origin=origin, optional=False)


def _fitted(config: Config, entry: Entry, own: Entry | None) -> Entry:
    """`entry` under this file's `reuse`. It takes the place of the same bot, if the file lists that too."""
    assert entry.origin
    if own and (entry.uploaded or _what_plays(own) != _what_plays(entry)):
        both = f"two bots are named {quoted(entry.name)}: one in this file, and one from {entry.origin.source}"
        raise _error(config, f"{both}. Give this file's another `name`")
    return replace(entry, reuse=(entry.reuse or config.reuse) and not (entry.declines_reuse or config.declines_reuse))


def _what_plays(entry: Entry) -> tuple[object, ...]:
    return entry.path, entry.command, entry.args, entry.main, entry.protocol, entry.params, entry.grants, entry.revision


def _check_entries(config: Config) -> None:
    if len(config.entries) > MAX_BOTS:
        raise _error(config, f"too many bots: the limit is {MAX_BOTS:,}. Lower `top`")
    for entry in config.entries:
        if entry.grants.sandbox_off and config.sandbox == "required" and entry.name not in config.disqualified:
            raise _error(config, f"{quoted(entry.name)} has `sandbox: off`, which `sandbox: required` does not allow")
    for _, message in exposing_reads(config.path, [config.output], config.entries, {}, config.roster, config.sources):
        raise _error(config, message)


@contextmanager
def _reading(folder: Path) -> Iterator[Connection]:
    """One view of a store, which a league may be writing to."""
    with translate_errors(folder / FILE), closing(open_untouched(folder / FILE)) as database:
        database.execute("BEGIN")
        yield database


def _stored_qualifiers(folder: Path) -> tuple[Qualifier, ...]:
    if not (folder / FILE).is_file():
        return ()
    with _reading(folder) as database:
        return Results(folder / FILE, database).metadata.qualifiers


def _submission(folder: Path, name: str) -> bytes:
    if not (folder / FILE).is_file():
        return b""
    with _reading(folder) as database:
        check_rows(folder / FILE, database, SUBMISSIONS, (name, name))
        row = database.execute("SELECT snapshot FROM submissions WHERE name = ?", (name,)).fetchone()
    return (row and row[0]) or b""


def _kept_upload(folder: Path, version: str) -> bytes:
    if not (folder / FILE).is_file():
        return b""
    try:
        with _reading(folder) as database:
            check_rows(folder / FILE, database, LEAGUE, (_key(version), _key(version)))
            row = database.execute("SELECT value FROM league WHERE key = ?", (_key(version),)).fetchone()
    except NotAStore:  # --fresh must get past damage, and the league may still have this version.
        return b""
    return b64decode(row[0]) if row else b""


def _key(version: str) -> str:
    return f"qualifier {version}"


def _names(bots: Sequence[str]) -> str:
    return shorten(listed([quoted(bot) for bot in bots]), 400)
