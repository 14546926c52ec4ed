"""The cache and settings folders, and safe ways to name and remove a folder."""

import errno
import math
import os
from contextlib import suppress
from pathlib import Path


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "arena")


def settings_folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "arena")


def publish(draft: Path, folder: Path) -> None:
    """Give a finished folder its name. If another worker got there first, that one's stands."""
    try:
        draft.rename(folder)
    except OSError as error:
        if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):
            raise


def remove_tree(folder: Path | str) -> None:
    """Remove a folder that a bot may have filled, if it is there."""
    with suppress(FileNotFoundError):
        try:
            os.rmdir(folder)
        except OSError:
            if _unlink_unless_folder(str(folder)):
                empty_folder(folder)
                os.rmdir(folder)


def empty_folder(folder: Path | str, max_names: float = math.inf) -> None:
    """Remove all that is in a folder. Unlike `shutil.rmtree`, it copes with any depth and any permissions.

    After `max_names` it raises OSError, since a bot that still runs can add names for ever.
    """
    while names := os.listdir(folder):
        if (max_names := max_names - len(names)) < 0:
            raise OSError(errno.ENOTEMPTY, os.strerror(errno.ENOTEMPTY), str(folder))
        for name in names:
            path = f"{folder}/{name}"
            with suppress(FileNotFoundError):
                if _unlink_unless_folder(path):
                    for inner in os.listdir(path):
                        if _unlink_unless_folder(f"{path}/{inner}"):
                            os.rename(f"{path}/{inner}", f"{folder}/{os.urandom(8).hex()}")
                    os.rmdir(path)


def _unlink_unless_folder(path: str) -> bool:
    if os.path.isdir(path) and not os.path.islink(path):
        os.chmod(path, 0o700)
        return True
    os.unlink(path)
    return False
