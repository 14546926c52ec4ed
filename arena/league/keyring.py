"""The secrets that this user's commands remember: an entrant's keys, and the tokens that `serve` made."""

import fcntl
import json
import os
from collections.abc import Mapping
from pathlib import Path

from arena.errors import SettingError
from arena.folders import settings_folder


def keyring_path() -> Path:
    return settings_folder() / "keys.json"


def load_secret(league: str, name: str) -> str | None:
    """The secret saved under `name`, if any. `league` is a league's URL or, for its organiser, its output folder."""
    return _read().get(league, {}).get(name)


def load_secrets(league: str) -> dict[str, str]:
    return _read().get(league, {})


def save_secret(league: str, name: str, secret: str) -> None:
    """Save a secret in a file that only this user may read. Raises OSError if it cannot be written."""
    save_secrets(league, {name: secret}, replace=True)


def save_secrets(league: str, new: Mapping[str, str], replace: bool) -> dict[str, str]:
    """Save several, and return all of the league's. Without `replace`, a name that has a secret keeps it."""
    path = keyring_path()
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    lock = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        secrets = _read()
        old = secrets.get(league, {})
        secrets[league] = {**old, **new} if replace else {**new, **old}
        draft = path.with_suffix(".new")
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            print(json.dumps(secrets, indent=2), file=file, flush=True)
            os.fsync(file.fileno())
        draft.replace(path)
        return secrets[league]
    finally:
        os.close(lock)


def _read() -> dict[str, dict[str, str]]:
    path = keyring_path()
    try:
        secrets = json.loads(path.read_bytes())
        if all(isinstance(secret, str) for league in secrets.values() for secret in league.values()):
            return dict(secrets)
    except OSError:
        return {}
    except (ValueError, AttributeError):
        pass
    raise SettingError(f"{path}, which holds your keys, is damaged. Fix it or move it aside")
