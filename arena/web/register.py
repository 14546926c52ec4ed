"""Who holds which name in the league, and what the holder or the organiser may do with it."""

import asyncio
import logging
from dataclasses import dataclass, field

from fastapi import HTTPException

from arena.config.model import Config
from arena.entries.snapshot import Snapshot
from arena.errors import SettingError
from arena.store.submissions import Submission, SubmissionInfo, Submissions
from arena.text import quoted
from arena.tournament.resume import now
from arena.web import limits
from arena.web.desk import Desk
from arena.web.tokens import Tokens, fingerprint, fits, new_secret, same
from arena.web.upload import looks

_NO_SANDBOX = "This league takes no submissions, because its bots do not have the full sandbox."
_CLOSED = "The organiser has closed submissions."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caller:
    """Where a request came from, and the secrets that it offered."""

    address: str
    token: str = field(repr=False)
    key: str = field(repr=False)


class Register:
    """Each change is on disk before the coordinator hears of it, so a kill at any moment loses nothing accepted."""

    def __init__(self, config: Config, tokens: Tokens, desk: Desk) -> None:
        self._config = config
        self._tokens = tokens
        self._desk = desk
        self._store = Submissions(config.output)
        self._changing = asyncio.Lock()
        self._open = self._store.setting("submissions") != "closed"
        self.listed = {entry.name for entry in config.entries}
        """The tournament file's bots."""
        self.summaries = self._store.summaries()

    @property
    def why_closed(self) -> str | None:
        return _NO_SANDBOX if not self._desk.context.guards.complete else None if self._open else _CLOSED

    def is_organiser(self, caller: Caller) -> bool:
        return same(caller.token, self._tokens.organiser)

    def need_organiser(self, caller: Caller) -> None:
        if not self.is_organiser(caller):
            raise HTTPException(401, "That is not the organiser's token.", {"WWW-Authenticate": "Bearer"})

    def need_entrant(self, caller: Caller) -> None:
        """The organiser may still submit when the others may not, but never without the sandbox."""
        organiser, why = self.is_organiser(caller), self.why_closed
        if not (same(caller.token, self._tokens.entrants) or organiser):
            wrong = "That is not this league's token." if caller.token else "Submitting needs the league's token."
            raise HTTPException(401, f"{wrong} Ask the organiser for it.", {"WWW-Authenticate": "Bearer"})
        if why and not (organiser and why is _CLOSED):
            raise HTTPException(403, why)

    def holds(self, caller: Caller, name: str) -> bool:
        return self.is_organiser(caller) or (
            self.is_submitted(name) and fits(caller.key, self.summaries[name].key_hash)
        )

    def need_holder(self, caller: Caller, name: str) -> None:
        if name not in self.listed and not self.is_submitted(name):
            raise HTTPException(404, f"The league has no bot {quoted(name)}.")
        if not self.holds(caller, name):
            raise HTTPException(403, f"That needs the key of {quoted(name)}. The organiser can reissue a lost one.")

    def need_name(self, caller: Caller, name: str) -> None:
        """Refuse a name that `caller` may not submit under."""
        if name in self._config.disqualified:
            raise HTTPException(403, f"{quoted(name)} is disqualified.")
        if name in self.listed:
            raise HTTPException(409, f"{quoted(name)} is a bot of the tournament file. Choose another name.")
        if self.is_submitted(name):
            if not self.holds(caller, name):
                cure = "Give its key, which the organiser can reissue, or choose another name."
                wrong = ", and that is not its key" if caller.key else ""
                raise HTTPException(403, f"The name {quoted(name)} is taken{wrong}. {cure}")
        elif twin := next((other for other in self.names() if looks(other) == looks(name)), None):
            raise HTTPException(409, f"{quoted(name)} is too like the name {quoted(twin)}. Choose another.")
        elif len(self.summaries) >= limits.BOTS:
            raise HTTPException(409, f"The league is full: the limit is {limits.BOTS} submitted bots.")

    def is_submitted(self, name: str) -> bool:
        """The tournament file may have taken over the name of a withdrawn bot."""
        return name not in self.listed and name in self.summaries and bool(self.summaries[name].key_hash)

    def names(self) -> list[str]:
        return sorted(self.listed.union(filter(self.is_submitted, self.summaries)))

    async def enter(self, caller: Caller, draft: Submission, snapshot: Snapshot) -> str | None:
        """Enter a bot that has passed. If its name is new, return the key."""
        name = draft.name
        async with self._changing:
            # Its key may have been reissued during the check.
            self.need_name(caller, name)
            await self._need_room(name, snapshot)
            key = None if self.is_submitted(name) else new_secret()
            key_hash = fingerprint(key) if key else self.summaries[name].key_hash
            await asyncio.to_thread(self._store.put, draft._replace(key_hash=key_hash, submitted=now()))
            self.summaries = await asyncio.to_thread(self._store.summaries)
            await self._desk.place(name, snapshot)
        return key

    async def place(self, name: str, snapshot: Snapshot | None) -> None:
        """Withdraw a bot, or with its snapshot bring it back. Its name stays taken either way."""
        async with self._changing:
            holding = self.summaries.get(name) or SubmissionInfo("", now(), False, "")
            if holding.key_hash and name in self.listed:
                cure = "Change the tournament file instead."
                raise HTTPException(409, f"{quoted(name)} is also the name of a withdrawn submission. {cure}")
            if snapshot:
                if not holding.withdrawn:
                    return
                await self._need_room(name, snapshot)
            await self._amend(name, holding._replace(withdrawn=snapshot is None))
            await self._desk.place(name, snapshot)

    async def reissue(self, name: str) -> str:
        if not self.is_submitted(name):
            raise HTTPException(404, f"No submitted bot is named {quoted(name)}, so there is no key.")
        key = new_secret()
        async with self._changing:
            await self._amend(name, self.summaries[name]._replace(key_hash=fingerprint(key)))
        log.info("the key of %s is reissued", name)
        return key

    async def set_open(self, open: bool) -> None:
        word = "open" if open else "closed"
        async with self._changing:
            await asyncio.to_thread(self._store.set, "submissions", word)
            self._open = open
        log.info("submissions are %s", word)

    async def source(self, name: str) -> Submission:
        submission = await asyncio.to_thread(self._store.get, name)
        if submission is None or name in self.listed:
            raise HTTPException(404, f"{quoted(name)} is a bot of the tournament file, and was never uploaded.")
        return submission

    async def _amend(self, name: str, holding: SubmissionInfo) -> None:
        await asyncio.to_thread(self._store.amend, name, holding)
        self.summaries = self.summaries | {name: holding}

    async def _need_room(self, name: str, snapshot: Snapshot) -> None:
        try:
            await self._desk.check_can_join(name, snapshot)
        except SettingError as no_room:
            raise HTTPException(409, f"The league has no room for it: {no_room}") from None
