"""Who owns each bot's name in the league, and what its owner or the organiser may do with it."""

import asyncio
import logging
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeAlias

from arena.config.closes import moment_text
from arena.config.model import Config
from arena.entries.snapshot import Snapshot
from arena.league import limits
from arena.league.access import Access
from arena.league.coordinator_client import CoordinatorClient
from arena.league.entrants import Entrant
from arena.league.errors import Conflict, Forbidden, NotFound, WrongToken
from arena.league.saved_uploads import Upload
from arena.league.tokens import Tokens, hash_secret, is_full_length, matches_hash, matches_secret, new_secret
from arena.league.upload import clean_name, fold_name
from arena.store.submissions import Submission, SubmissionInfo, Submissions
from arena.text import quoted
from arena.tournament.resume import now

BotState: TypeAlias = Literal["playing", "withdrawn", "excluded", "disqualified"]
_NO_SANDBOX = "This league takes no submissions, because its bots do not have the full sandbox."
_CLOSED = "The organiser has closed submissions."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caller:
    """Where a request came from, and the secrets that it offered."""

    address: str
    token: str = field(repr=False)
    key: str = field(repr=False)
    keep_key: bool = False
    """Whether a new name should get `key`, which the caller then has even if the answer never comes."""


class BotRegistry:
    """The league's bots and their keys.

    Each change is on disk before the coordinator is told, so a kill at any moment loses nothing accepted.
    """

    def __init__(self, config: Config, tokens: Tokens, coordinator: CoordinatorClient) -> None:
        self._config = config
        self._tokens = tokens
        self._coordinator = coordinator
        self._store = Submissions(config.output)
        self._lock = asyncio.Lock()
        self._open = self._store.setting("submissions") != "closed"
        self._file_bots = {entry.name for entry in config.entries}
        self.summaries = self._store.summaries()
        self.output = config.output
        self.access = Access(config)

    @property
    def is_open(self) -> bool:
        """False while the organiser has closed submissions, whatever the deadline."""
        return self._open

    @property
    def why_closed(self) -> str | None:
        """Why the league takes no submissions, unless from someone with an extension."""
        if not self._coordinator.context.guards.complete:
            return _NO_SANDBOX
        if not self._open:
            return _CLOSED
        deadline = self.access.deadline
        return f"Submissions closed at {moment_text(deadline.closes)}." if deadline and deadline.has_passed() else None

    def _is_organiser(self, caller: Caller) -> bool:
        return matches_secret(caller.token, self._tokens.organiser)

    async def screen(self, caller: Caller) -> None:
        """Before a request with secrets: take in changes to the roster and the deadline, and slow a wrong token."""
        access = self.access
        await access.refresh()
        if access.has_roster and caller.token and not (self._is_organiser(caller) or access.entrant(caller.token)):
            await access.slow_wrong_token(caller.address)

    def require_organiser(self, caller: Caller) -> None:
        if not self._is_organiser(caller):
            raise WrongToken("That is not the organiser's token.")

    def require_personal_token(self, caller: Caller) -> Entrant:
        if entrant := self.access.entrant(caller.token):
            return entrant
        wrong = "That is not a personal token of this league." if caller.token else "That needs your personal token."
        raise WrongToken(f"{wrong} Ask the organiser for yours.")

    def require_entrant(self, caller: Caller) -> None:
        """Refuse a caller who may not submit. The organiser may while submissions are closed, given the sandbox."""
        organiser = self._is_organiser(caller)
        if self.access.has_roster and not organiser:
            self.require_personal_token(caller)
        elif not (matches_secret(caller.token, self._tokens.entrants) or organiser):
            wrong = "That is not this league's token." if caller.token else "Submitting needs the league's token."
            raise WrongToken(f"{wrong} Ask the organiser for it.")
        if not self._coordinator.context.guards.complete:
            raise Forbidden(_NO_SANDBOX)
        if not (self._open or organiser):
            raise Forbidden(_CLOSED)

    def _owns(self, caller: Caller, name: str) -> bool:
        if self._is_organiser(caller):
            return True
        if entrant := self.access.named(name):
            return entrant == self.access.entrant(caller.token)
        return self.is_submitted(name) and matches_hash(caller.key, self.summaries[name].key_hash)

    def require_owner(self, caller: Caller, name: str) -> None:
        if name not in self._file_bots and not self.is_submitted(name):
            raise NotFound(f"The league has no bot {quoted(name)}.")
        if not self._owns(caller, name):
            secret = "personal token" if self.access.named(name) else "key"
            wrong = "is not" if caller.key and secret == "key" else "needs"
            raise Forbidden(f"That {wrong} the {secret} of {quoted(name)}. The organiser can give out a new one.")

    def require_may_withdraw(self, caller: Caller, name: str) -> None:
        """Closing fixes the field for all but the organiser."""
        if not (self._is_organiser(caller) or self.is_withdrawn(name)):
            fixed = "Only the organiser can withdraw a bot now."
            if not self._open:
                raise Forbidden(f"{_CLOSED} {fixed}")
            self.access.require_in_time(name, consequence=fixed)

    def name_for(self, caller: Caller, typed: str, arrived: datetime | None = None) -> str:
        """The name that `caller` submits under, if they may now or when a file `arrived`. A personal token fixes it."""
        organiser = self._is_organiser(caller)
        if self.access.has_roster and not organiser:
            name = self.require_personal_token(caller).name
        else:
            name = self._own_spelling(caller, clean_name(typed))
        if not organiser:
            self.access.require_in_time(name, arrived, "The end of this upload came after that." if arrived else "")
        self._require_usable(name)
        if self.is_submitted(name) and not self._owns(caller, name):
            wrong = ", and you have not given its key" if caller.keep_key else ", and that is not its key"
            raise _taken(name, wrong if caller.key else "")
        return name

    def _own_spelling(self, caller: Caller, name: str) -> str:
        """`name` as the roster spells it, or as the bot does whose key the caller gave."""
        if entrant := self.access.named(name):
            return entrant.name
        similar = self._similar(name)
        has_key = similar and self.is_submitted(similar) and matches_hash(caller.key, self.summaries[similar].key_hash)
        return similar if similar and has_key else name

    def _similar(self, name: str) -> str | None:
        """The bot whose name differs from `name` only in letter case or the like."""
        return next((other for other in self.names() if other != name and fold_name(other) == fold_name(name)), None)

    def receive(self, caller: Caller, typed: str, filename: str, arrived: datetime) -> tuple[Upload, str | None]:
        """Judge an upload whose last byte has `arrived`. If its name is new and no entrant's, also return its key."""
        name = self.name_for(caller, typed, arrived)
        is_entrant, is_new = self.access.named(name) is not None, not self.is_submitted(name)
        # Nobody learns the key of an entrant's bot: the personal token takes its place.
        keeps_key = caller.keep_key and is_full_length(caller.key) and not is_entrant
        key = caller.key if keeps_key else new_secret()
        key_hash = hash_secret(key) if is_new else self.summaries[name].key_hash
        when = arrived.astimezone().isoformat(timespec="seconds")
        upload = Upload(name, filename, when, key_hash, needs_key=not (is_entrant or self._is_organiser(caller)))
        return upload, key if is_new and not is_entrant else None

    def has_key(self, upload: Upload) -> bool:
        """Whether the bot of this upload has the key that came with it."""
        return self.is_submitted(upload.name) and self.summaries[upload.name].key_hash == upload.key_hash

    def _require_usable(self, name: str) -> None:
        """Refuse a name that nobody may submit under."""
        if name in self._config.disqualified:
            raise Forbidden(f"{quoted(name)} is disqualified.")
        if name in self._file_bots:
            raise Conflict(f"{quoted(name)} is a bot of the tournament file. Choose another name.")
        if self.is_submitted(name):
            return
        if similar := self._similar(name):
            advice = "If that bot is yours, use its name and its key. If not, choose another name."
            raise Conflict(f"{quoted(name)} is too like the name {quoted(similar)}. {advice}")
        if len(self.summaries) >= limits.MAX_BOTS:
            raise Conflict(f"The league is full: the limit is {limits.MAX_BOTS} submitted bots.")

    def is_submitted(self, name: str) -> bool:
        """Whether a submitted bot has this name. The tournament file may have taken over that of a withdrawn one."""
        return name not in self._file_bots and name in self.summaries and bool(self.summaries[name].key_hash)

    def state(self, name: str) -> BotState:
        if name in self._config.disqualified:
            return "disqualified"
        if name in self._coordinator.snapshots:
            return "playing"
        return "withdrawn" if self.is_withdrawn(name) else "excluded"

    def is_withdrawn(self, name: str) -> bool:
        return name in self.summaries and self.summaries[name].withdrawn

    def names(self) -> list[str]:
        return sorted(self._file_bots.union(filter(self.is_submitted, self.summaries)))

    async def enter(self, upload: Upload, data: bytes, packed: bytes | None, snapshot: Snapshot) -> None:
        """Enter a bot that has passed. `data` is the file as it was sent."""
        name = upload.name
        async with self._lock:
            self._require_usable(name)
            # Its key may have been reissued during the check.
            if self.is_submitted(name) and upload.needs_key and not self.has_key(upload):
                raise _taken(name, ", and that is not its key")
            await self._coordinator.require_room(name, snapshot)
            key_hash = self.summaries[name].key_hash if self.is_submitted(name) else upload.key_hash
            submission = Submission(name, key_hash, upload.arrived, False, upload.filename, data, packed)
            await asyncio.to_thread(self._store.put, submission)
            self.summaries = await asyncio.to_thread(self._store.summaries)
            await self._coordinator.set_bot(name, snapshot)

    async def set_bot(self, name: str, snapshot: Snapshot | None) -> None:
        """Withdraw a bot, or with its snapshot bring it back. Its name stays taken either way."""
        async with self._lock:
            info = self.summaries.get(name) or SubmissionInfo("", now(), False, "")
            if info.key_hash and name in self._file_bots:
                raise Conflict(f"{quoted(name)} is also a withdrawn submission. Change the tournament file instead.")
            if snapshot:
                if not info.withdrawn:
                    return
                await self._coordinator.require_room(name, snapshot)
            await self._amend(name, info._replace(withdrawn=snapshot is None))
            await self._coordinator.set_bot(name, snapshot)

    async def reissue_key(self, name: str) -> str:
        if not self.is_submitted(name):
            raise NotFound(f"No submitted bot is named {quoted(name)}, so there is no key.")
        if self.access.named(name):
            raise Conflict(f"{quoted(name)} has a personal token in place of a key. Reissue that.")
        key = new_secret()
        async with self._lock:
            await self._amend(name, self.summaries[name]._replace(key_hash=hash_secret(key)))
        log.info("the key of %s is reissued", name)
        return key

    async def set_open(self, open: bool) -> None:
        word = "open" if open else "closed"
        async with self._lock:
            await asyncio.to_thread(self._store.set, "submissions", word)
            self._open = open
        log.info("submissions are %s", word)

    async def source(self, name: str) -> Submission:
        submission = await asyncio.to_thread(self._store.get, name)
        if submission is None or name in self._file_bots:
            raise NotFound(f"{quoted(name)} is a bot of the tournament file, and was never uploaded.")
        return submission

    async def _amend(self, name: str, info: SubmissionInfo) -> None:
        await asyncio.to_thread(self._store.amend, name, info)
        self.summaries = self.summaries | {name: info}


def _taken(name: str, wrong: str) -> Forbidden:
    advice = "Give its key, which the organiser can reissue, or choose another name."
    return Forbidden(f"The name {quoted(name)} is taken{wrong}. {advice}")
