"""The running league's view of its roster and its deadline, which the organiser may change from a terminal."""

import asyncio
import logging
import time
from datetime import datetime

from arena.config.closes import moment_text
from arena.config.model import Config
from arena.errors import SettingError
from arena.league import limits
from arena.league.deadline import Deadline, load_deadline
from arena.league.entrants import Entrant, enrol, league_settings
from arena.league.errors import Forbidden, RateLimited
from arena.league.rate_limiter import RateLimiter
from arena.league.tokens import hash_secret
from arena.league.upload import fold_name

log = logging.getLogger(__name__)


class Access:
    """Who has which personal token, and until when they may submit."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self.has_roster = config.roster is not None
        self.is_contest = self.has_roster or config.closes is not None
        """Whether the league has a roster or a deadline."""
        self.deadline: Deadline | None = None
        self._entrants: tuple[Entrant, ...] = ()
        self._seen: object = None
        self._read_at = 0.0
        self._lock = asyncio.Lock()
        self._wrong_tokens = RateLimiter(limits.MAX_WRONG_TOKENS, "wrong tokens from one address")
        if self.is_contest:
            self._read()

    async def refresh(self, max_age: float = 0) -> None:
        """Take in every change that is more than `max_age` seconds old. Callers that wait together share one read."""
        wanted = time.monotonic() - max_age
        if self.is_contest and self._read_at < wanted:
            async with self._lock:
                if self._read_at < wanted:
                    began = time.monotonic()
                    await asyncio.to_thread(self._read)
                    self._read_at = began

    def entrant(self, token: str) -> Entrant | None:
        """Whose token this is. Hashes are compared, so the time that it takes tells nothing of any token."""
        offered = hash_secret(token.lower())
        return next((one for one in self._entrants if one.token_hash == offered), None)

    def named(self, name: str) -> Entrant | None:
        folded = fold_name(name)
        return next((one for one in self._entrants if fold_name(one.name) == folded), None)

    def holder(self, name: str) -> str:
        """What the extension of a bot is stored under."""
        return entrant.key if (entrant := self.named(name)) else name

    def require_in_time(self, name: str, at: datetime | None = None, consequence: str = "") -> None:
        if self.deadline and self.deadline.has_passed(holder := self.holder(name), at):
            raise Forbidden(f"Submissions closed at {moment_text(self.deadline.of(holder))}. {consequence}".strip())

    async def slow_wrong_token(self, address: str) -> None:
        """Count a wrong token, and past the limit refuse it after a wait. A right one never comes here."""
        try:
            self._wrong_tokens.count(address)
        except RateLimited as limited:
            await asyncio.sleep(limits.WRONG_TOKEN_DELAY)
            message = "That token is wrong, and many wrong ones have come from this address. A right one works at once."
            raise RateLimited(message, limited.retry_seconds) from None

    def _read(self) -> None:
        config, settings = self._config, league_settings(self._config)
        self.deadline = load_deadline(config, settings)
        if config.roster is None:
            return
        try:
            stat = config.roster.path.stat()
            seen = (settings, stat.st_mtime_ns, stat.st_size, stat.st_ino)
        except OSError:
            seen = (settings, 0, 0, 0)
        if seen != self._seen:
            try:
                self._entrants = enrol(config).entrants
            except SettingError:
                # Its words may quote the roster, which no log may hold.
                log.warning("the roster cannot be used as it is now, so the last one holds. `arena roster` says why")
            self._seen = seen
