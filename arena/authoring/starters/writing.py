"""Writes the files of `init` and `new`, never over one that is there."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.errors import SettingError

_MACHINE_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EFBIG)


def make_folder(path: Path) -> None:
    with _as_setting_error(path):
        path.mkdir(parents=True, exist_ok=True)


def write_new(path: Path, contents: bytes) -> None:
    make_folder(path.parent)
    with _as_setting_error(path):
        file = path.open("xb")
    try:
        with file:
            file.write(contents)
    except BaseException:
        path.unlink()
        raise


@contextmanager
def _as_setting_error(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise SettingError(f"{path} is already there, and is left as it is. Choose another name") from None
    except OSError as error:
        if error.errno in _MACHINE_ERRNOS:
            raise
        raise SettingError(f"cannot write {path}: {error.strerror}. Choose another place") from None
