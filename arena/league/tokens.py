"""The two tokens of a league, and the keys of its bots."""

import hashlib
import hmac
import os
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from arena.errors import SettingError
from arena.league.keyring import load_secret, save_secret

ENTRANTS_VARIABLE, ORGANISER_VARIABLE = "ARENA_TOKEN", "ARENA_ADMIN_TOKEN"
_MAX_LENGTH = 200
_MIN_LENGTH = 12
"""A shorter token gets a warning."""


@dataclass(frozen=True)
class Tokens:
    entrants: str = field(repr=False)
    organiser: str = field(repr=False)


def new_secret() -> str:
    """128 bits in hex, which never begin like a flag and which a double click selects whole."""
    return secrets.token_hex(16)


def new_personal_token() -> str:
    """90 bits in small letters that cannot be mistaken on paper, and which no spreadsheet takes for a number."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz") for _ in range(20))


def is_full_length(secret: str) -> bool:
    """Whether it has the form of those that `new_secret` makes."""
    return bool(re.fullmatch("[0-9a-f]{32}", secret))


def hash_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches_secret(offered: str, secret: str) -> bool:
    """Compare them in a time that reveals neither the secret's content nor its length."""
    return matches_hash(offered, hash_secret(secret))


def matches_hash(offered: str, secret_hash: str) -> bool:
    return hmac.compare_digest(hash_secret(offered), secret_hash)


def clean_secret(secret: str, what: str) -> str:
    """`secret` as a header can carry it. The error does not repeat it."""
    secret = secret.strip()
    if not (secret.isascii() and secret.isprintable() and len(secret) <= _MAX_LENGTH):
        raise SettingError(f"{what} must be at most {_MAX_LENGTH} ASCII letters, digits and signs")
    return secret


def environment_token(variable: str) -> str:
    return clean_secret(os.environ.get(variable, ""), variable)


def find_tokens(output: Path, warn: Callable[[str], None]) -> Tokens:
    """Take each token from the environment, or else generate one for this output folder, which a restart keeps."""
    variables = (ENTRANTS_VARIABLE, ORGANISER_VARIABLE)
    tokens = [environment_token(variable) or _generated_token(output, variable, warn) for variable in variables]
    if tokens[0] == tokens[1]:
        raise SettingError(f"{' and '.join(variables)} are the same, so every entrant would be an organiser")
    for variable, token in zip(variables, tokens, strict=True):
        if len(token) < _MIN_LENGTH:
            warn(f"{variable} is short enough to guess. Use {_MIN_LENGTH} or more random characters, or unset it.")
    return Tokens(*tokens)


def _generated_token(output: Path, variable: str, warn: Callable[[str], None]) -> str:
    """The saved token, or a new one. It is not kept with the results, which an organiser may hand to others."""
    if token := load_secret(str(output), variable):
        return token
    token = new_secret()
    try:
        save_secret(str(output), variable, token)
    except OSError as error:
        warn(f"a restart will make another token, as this one cannot be saved ({error.strerror}). Set {variable}.")
    return token
