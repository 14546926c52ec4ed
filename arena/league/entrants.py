"""A roster's entrants, each with a personal token and the name of one bot. It works whether or not the league runs.

The store has each entrant's display name, a hash of their id and a hash of their token. The tokens themselves are in
the organiser's keyring.
"""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from arena.config.model import Config
from arena.errors import SettingError
from arena.league.display_names import UNNAMED, forms, is_form_of
from arena.league.keyring import keyring_path, load_secrets, save_secrets
from arena.league.roster_file import RosterFile, RosterRow, fold_id, read_roster
from arena.league.saved_uploads import SavedUploads
from arena.league.tokens import hash_secret, new_personal_token
from arena.league.upload import fold_name
from arena.store.database import FILE
from arena.store.submissions import Submissions
from arena.text import did_you_mean, listed, printable, quoted, shorten

EntrantStatus: TypeAlias = Literal["absent", "failed", "checking", "submitted", "withdrawn", "disqualified"]
_ENTRANT, _ID_HEADINGS = "entrant ", "roster id"
_FAILED_CHECK = "failed check "
_MAX_VERDICT_LENGTH = 8000


@dataclass(frozen=True)
class Entrant:
    """A person on the roster. Only `name`, which is also their bot's, may be made public."""

    key: str
    """What the store and the keyring know them by."""
    name: str
    row: RosterRow
    status: EntrantStatus
    submitted: str | None
    """When their bot arrived, in ISO 8601."""
    token_hash: str

    @property
    def has_no_bot(self) -> bool:
        return self.status in ("absent", "failed", "withdrawn")


@dataclass(frozen=True)
class Roster:
    """The entrants in the order of the file. `departed` names the bots whose entrants are no longer in it."""

    file: RosterFile
    entrants: tuple[Entrant, ...]
    departed: tuple[str, ...]

    def find(self, who: str) -> Entrant:
        """The entrant with this id, or else this display name."""
        by_id = (one for one in self.entrants if fold_id(one.row.id) == fold_id(who))
        by_name = (one for one in self.entrants if fold_id(one.name) == fold_id(who))
        if found := next(by_id, None) or next(by_name, None):
            return found
        known = [text for one in self.entrants for text in (one.name, one.row.id)]
        raise SettingError(f"nobody on the roster has the id or the name {quoted(who)}{did_you_mean(who, known)}")

    @property
    def warnings(self) -> list[str]:
        """For the organiser. They hold nothing of the roster but display names."""
        unnamed = [one.name for one in self.entrants if one.row.name == UNNAMED]
        kept = [one.name for one in self.entrants if not is_form_of(one.name, one.row.whole_name)]
        cases = (
            (unnamed, "have no name that may be shown. Fill it in, or choose a column with `name` under `roster`"),
            (kept, "have another name now, but a bot keeps the name that it was submitted under"),
            (self.departed, "are no longer on the roster. Their tokens do not work; their bots play until withdrawn"),
        )
        return [f"these entrants {what}: {shorten(', '.join(names), 300)}" for names, what in cases if names]


class _Enrolment(NamedTuple):
    """What the store has of an entrant. `wanted` is the name in their row, of which `name` is a form."""

    name: str
    wanted: str
    token_hash: str


def load_roster(config: Config) -> Roster:
    """The roster as it stands. Nothing is written, so someone new to it has no token yet."""
    return _match(config, league_settings(config))


def enrol(config: Config) -> Roster:
    """The roster, after giving a lasting name and a token to everyone who is new to it."""
    with _editing(config) as settings:
        new = {one.key: new_personal_token() for one in _match(config, dict(settings)).entrants if not one.token_hash}
        return _match(config, settings, _save_tokens(config, new, replace=False) if new else {})


def personal_tokens(config: Config, roster: Roster) -> dict[str, str]:
    """Each token by its entrant's name, but for those that this user's keyring lacks."""
    saved = load_secrets(str(config.output))
    return {
        one.name: saved[one.key] for one in roster.entrants if hash_secret(saved.get(one.key, "")) == one.token_hash
    }


def reissue_token(config: Config, entrant: Entrant) -> str:
    """Give an enrolled entrant a new token, and end the old one. Their bot stays theirs."""
    token = new_personal_token()
    with _editing(config) as settings:
        _save_tokens(config, {entrant.key: token}, replace=True)
        if stored := _enrolments(settings).get(entrant.key):
            settings[entrant.key] = json.dumps(stored._replace(token_hash=hash_secret(token)))
    return token


def enrolled_names(settings: Mapping[str, str]) -> list[str]:
    """The display names that a league's store has, for a reader that lacks the roster."""
    return [one.name for one in _enrolments(settings).values() if one.name]


def keep_failed_check(output: Path, key: str, verdict: str | None) -> None:
    """Keep the verdict on an entrant's last upload for their feedback. With None it passed, and none is kept."""
    with Submissions(output).editing_settings() as settings:
        settings.pop(_FAILED_CHECK + key, None)
        if verdict is not None:
            settings[_FAILED_CHECK + key] = shorten(printable(verdict, lines=True), _MAX_VERDICT_LENGTH)


def failed_checks(settings: Mapping[str, str]) -> dict[str, str]:
    """Those verdicts, by the display names that their entrants have now."""
    names = {key: one.name for key, one in _enrolments(settings).items() if one.name}
    return {name: settings[_FAILED_CHECK + key] for key, name in names.items() if _FAILED_CHECK + key in settings}


def has_begun(config: Config) -> bool:
    return (config.output / FILE).is_file()


def league_settings(config: Config) -> dict[str, str]:
    return Submissions(config.output).settings() if has_begun(config) else {}


@contextmanager
def _editing(config: Config) -> Iterator[dict[str, str]]:
    """The league's settings, to change. Before it has begun only the keyring lasts, and its tokens are then adopted."""
    if has_begun(config):
        with Submissions(config.output).editing_settings() as settings:
            yield settings
    else:
        yield {}


def _save_tokens(config: Config, tokens: Mapping[str, str], replace: bool) -> dict[str, str]:
    try:
        return save_secrets(str(config.output), tokens, replace)
    except OSError as error:
        raise SettingError(
            f"the entrants' tokens cannot be saved in {keyring_path()} ({error.strerror}). "
            "Set XDG_CONFIG_HOME to a private folder that you can write to"
        ) from None


def _enrolments(settings: Mapping[str, str]) -> dict[str, _Enrolment]:
    return {key: _Enrolment(*json.loads(value)) for key, value in settings.items() if key.startswith(_ENTRANT)}


def _match(config: Config, settings: dict[str, str], tokens: Mapping[str, str] | None = None) -> Roster:
    """Match the file's rows to the stored entrants, and bring `settings` up to date. `tokens` are for new ones."""
    if config.roster is None:
        raise SettingError(f"{config.path.name} has no roster. Add a line such as `roster: class.csv`")
    earlier_id = tuple(json.loads(settings.get(_ID_HEADINGS, "[]")))
    file, stored = read_roster(config.roster, earlier_id), _enrolments(settings)
    rows = {_ENTRANT + hash_secret(fold_id(row.id)): row for row in file.rows}
    # In this order, since an upload is stored before its file is removed.
    waiting = {upload.name for upload in SavedUploads(config.output).waiting()}
    summaries = Submissions(config.output).unchecked_summaries() if has_begun(config) else {}
    bots = {name: info for name, info in summaries.items() if info.key_hash}
    owners = {key: one.name for key, one in stored.items() if one.name in bots or one.name in waiting}
    where = printable(str(config.roster.path))
    if owners and file.id_headings != earlier_id and owners.keys().isdisjoint(rows):
        before, now = (listed([quoted(heading) for heading in one]) for one in (earlier_id, file.id_headings))
        raise SettingError(
            f"{where}: the league knows its entrants by {before}. By {now}, no bot would have its owner. "
            "Put that column back, and name no other as the roster's `id`"
        )
    _refuse_shifted_ids(where, rows, stored)
    names = _assign_names(rows, stored, owners, {*bots, *waiting, *(entry.name for entry in config.entries)})

    entrants = []
    for key, row in rows.items():
        name, info = names[key], bots.get(names[key])
        token_hash = stored[key].token_hash if key in stored else hash_secret(tokens[key]) if tokens else ""
        settings[key] = json.dumps(_Enrolment(name, row.name, token_hash))
        status: EntrantStatus = "absent" if info is None else "withdrawn" if info.withdrawn else "submitted"
        status = "failed" if info is None and _FAILED_CHECK + key in settings else status
        status = "disqualified" if name in config.disqualified else "checking" if name in waiting else status
        entrants.append(Entrant(key, name, row, status, info.submitted if info else None, token_hash))
    for key in stored.keys() - rows.keys() - owners.keys():
        settings[key] = json.dumps(stored[key]._replace(name=""))
    settings[_ID_HEADINGS] = json.dumps(file.id_headings)
    departed = [name for key, name in owners.items() if key not in rows and not (name in bots and bots[name].withdrawn)]
    return Roster(file, tuple(entrants), tuple(sorted(departed)))


def _refuse_shifted_ids(where: str, rows: Mapping[str, RosterRow], stored: Mapping[str, _Enrolment]) -> None:
    """Refuse ids that have moved to other people's rows, as when rows are numbered again or one column is sorted."""
    moved = {
        one.wanted for key, one in stored.items() if one.name and (key not in rows or rows[key].name != one.wanted)
    }
    for key, row in rows.items():
        if key in stored and row.name in moved - {stored[key].wanted, UNNAMED}:
            raise SettingError(
                f"{where}:{row.line}: the id of {quoted(stored[key].wanted)} is now in the row of {quoted(row.name)}, "
                "who would get their token and their bot. Give everyone the id that they had"
            )


def _assign_names(
    rows: Mapping[str, RosterRow], stored: Mapping[str, _Enrolment], owners: Mapping[str, str], bots: Collection[str]
) -> dict[str, str]:
    """A different name for each row. One that has a bot never changes, and any other stays while its row's does."""
    names, taken = dict(owners), set(map(fold_name, bots))
    for key, row in rows.items():
        one = stored.get(key)
        if one and one.wanted == row.name and is_form_of(one.name, row.whole_name) and fold_name(one.name) not in taken:
            names[key] = one.name
            taken.add(fold_name(one.name))
    all_names = {row.whole_name for row in rows.values()}
    for key, row in rows.items():
        if key not in names:
            names[key] = next(form for form in forms(row.whole_name, all_names) if fold_name(form) not in taken)
            taken.add(fold_name(names[key]))
    return names
