"""Who owns each bot's name in the league, and what its owner or the organiser may do with it."""

import asyncio
import logging
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from arena.config.model import Config
from arena.entries.snapshot import Snapshot
from arena.league import limits
from arena.league.coordinator_client import CoordinatorClient
from arena.league.errors import Conflict, Forbidden, NotFound, WrongToken
from arena.league.tokens import Tokens, hash_secret, is_full_length, matches_hash, matches_secret, new_secret
from arena.league.upload import fold_name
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

    @property
    def why_closed(self) -> str | None:
        return _NO_SANDBOX if not self._coordinator.context.guards.complete else None if self._open else _CLOSED

    def _is_organiser(self, caller: Caller) -> bool:
        return matches_secret(caller.token, self._tokens.organiser)

    def require_organiser(self, caller: Caller) -> None:
        if not self._is_organiser(caller):
            raise WrongToken("That is not the organiser's token.")

    def require_entrant(self, caller: Caller) -> None:
        """Refuse a caller who may not submit. The organiser may while submissions are closed, given the sandbox."""
        organiser, why = self._is_organiser(caller), self.why_closed
        if not (matches_secret(caller.token, self._tokens.entrants) or organiser):
            wrong = "That is not this league's token." if caller.token else "Submitting needs the league's token."
            raise WrongToken(f"{wrong} Ask the organiser for it.")
        if why and not (organiser and why is _CLOSED):
            raise Forbidden(why)

    def _owns(self, caller: Caller, name: str) -> bool:
        return self._is_organiser(caller) or (
            self.is_submitted(name) and matches_hash(caller.key, self.summaries[name].key_hash)
        )

    def require_owner(self, caller: Caller, name: str) -> None:
        if name not in self._file_bots and not self.is_submitted(name):
            raise NotFound(f"The league has no bot {quoted(name)}.")
        if not self._owns(caller, name):
            raise Forbidden(f"That needs the key of {quoted(name)}. The organiser can reissue a lost one.")

    def require_name(self, caller: Caller, name: str) -> None:
        """Refuse a name that `caller` may not submit under."""
        if name in self._config.disqualified:
            raise Forbidden(f"{quoted(name)} is disqualified.")
        if name in self._file_bots:
            raise Conflict(f"{quoted(name)} is a bot of the tournament file. Choose another name.")
        if self.is_submitted(name):
            if not self._owns(caller, name):
                advice = "Give its key, which the organiser can reissue, or choose another name."
                wrong = ", and you have not given its key" if caller.keep_key else ", and that is not its key"
                wrong = wrong if caller.key else ""
                raise Forbidden(f"The name {quoted(name)} is taken{wrong}. {advice}")
        elif similar := next((other for other in self.names() if fold_name(other) == fold_name(name)), None):
            raise Conflict(f"{quoted(name)} is too like the name {quoted(similar)}. Choose another.")
        elif len(self.summaries) >= limits.MAX_BOTS:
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

    async def enter(self, caller: Caller, submission: Submission, snapshot: Snapshot) -> str | None:
        """Enter a bot that has passed. If its name is new, return the key."""
        name = submission.name
        async with self._lock:
            # Its key may have been reissued during the check.
            self.require_name(caller, name)
            await self._coordinator.require_room(name, snapshot)
            offered = caller.key if caller.keep_key and is_full_length(caller.key) else None
            key = None if self.is_submitted(name) else offered or new_secret()
            key_hash = hash_secret(key) if key else self.summaries[name].key_hash
            await asyncio.to_thread(self._store.put, submission._replace(key_hash=key_hash, submitted=now()))
            self.summaries = await asyncio.to_thread(self._store.summaries)
            await self._coordinator.set_bot(name, snapshot)
        return key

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
