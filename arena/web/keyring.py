"""The secrets that this user's commands remember: an entrant's keys, and the tokens that `serve` made."""

import fcntl
import json
import os
from pathlib import Path

from arena.errors import SettingError


def keyring_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "arena", "keys.json")


def recall(league: str, name: str) -> str | None:
    """`league` is a league's address, or for its organiser its output folder."""
    return _read().get(league, {}).get(name)


def remember(league: str, name: str, secret: str) -> None:
    """Only this user may read the file. Raises OSError if it cannot be written."""
    path = keyring_path()
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    lock = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        secrets = _read()
        secrets.setdefault(league, {})[name] = secret
        draft = path.with_suffix(".new")
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(json.dumps(secrets, indent=2) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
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
    raise SettingError(f"{path}, which holds your keys, is damaged. Mend it or move it aside")
