"""The two tokens of a league, and the keys of its bots."""

import hashlib
import hmac
import os
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from arena.errors import SettingError
from arena.web.keyring import recall, remember

ENTRANTS, ORGANISER = "ARENA_TOKEN", "ARENA_ADMIN_TOKEN"
LONGEST = 200
_GUESSABLE = 12


@dataclass(frozen=True)
class Tokens:
    entrants: str = field(repr=False)
    organiser: str = field(repr=False)


def new_secret() -> str:
    """128 bits in hex, which never begin like a flag and which a double click selects whole."""
    return secrets.token_hex(16)


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def same(offered: str, secret: str) -> bool:
    """In a time that tells neither the secret's content nor its length."""
    return fits(offered, fingerprint(secret))


def fits(offered: str, known_fingerprint: str) -> bool:
    return hmac.compare_digest(fingerprint(offered), known_fingerprint)


def sendable(secret: str, what: str) -> str:
    """`secret` as a header can carry it. The error does not repeat it."""
    secret = secret.strip()
    if not (secret.isascii() and secret.isprintable() and len(secret) <= LONGEST):
        raise SettingError(f"{what} must be at most {LONGEST} ASCII letters, digits and signs")
    return secret


def chosen_token(variable: str) -> str:
    return sendable(os.environ.get(variable, ""), variable)


def find_tokens(output: Path, warn: Callable[[str], None]) -> Tokens:
    """Each from the environment, or else the one made for this output folder, which a restart keeps."""
    tokens = Tokens(*(chosen_token(variable) or _made(output, variable, warn) for variable in (ENTRANTS, ORGANISER)))
    if tokens.entrants == tokens.organiser:
        raise SettingError(f"{ENTRANTS} and {ORGANISER} are the same, so every entrant would be an organiser")
    for variable, token in ((ENTRANTS, tokens.entrants), (ORGANISER, tokens.organiser)):
        if len(token) < _GUESSABLE:
            warn(f"{variable} is short enough to guess. Use {_GUESSABLE} or more random characters, or leave it unset.")
    return tokens


def _made(output: Path, variable: str, warn: Callable[[str], None]) -> str:
    """Not kept with the results, which an organiser may hand to others."""
    if token := recall(str(output), variable):
        return token
    token = new_secret()
    try:
        remember(str(output), variable, token)
    except OSError as error:
        warn(f"a restart will make another token, as this one cannot be saved ({error.strerror}). Set {variable}.")
    return token
