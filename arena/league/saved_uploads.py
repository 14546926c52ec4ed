"""Uploads that wait for their checks, kept in the output folder so that a kill of the league loses none."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arena.errors import SettingError


class Upload(NamedTuple):
    """A file that has arrived, without its bytes."""

    name: str
    filename: str
    arrived: str
    key_hash: str
    """That of the bot's key, or of the key that a new bot gets."""
    needs_key: bool
    """Whether the sender's right to the name rests on that key."""
    number: int = 0
    """Its place in the order of arrival, once it is saved."""


class SavedUploads:
    """Each is a file with one line of JSON, and then the bytes that were sent."""

    def __init__(self, output: Path) -> None:
        self._folder = output / ".uploads"

    def save(self, upload: Upload, source: Path) -> Upload:
        """Put an upload on the disk. Make one call at a time."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        upload = upload._replace(number=max([time.time_ns(), *(number + 1 for number in self._numbers())]))
        draft = self._folder / "draft"
        with draft.open("wb") as file:
            file.write(json.dumps(upload).encode() + b"\n" + source.read_bytes())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._folder / str(upload.number))
        return upload

    def waiting(self) -> list[Upload]:
        """Oldest first."""
        uploads = []
        for number in self._numbers():
            path = self._folder / str(number)
            with suppress(FileNotFoundError), path.open("rb") as file:
                try:
                    uploads.append(Upload(*json.loads(file.readline())))
                except (ValueError, TypeError):
                    raise SettingError(f"{path}, an upload that waits for its check, is damaged. Remove it") from None
        return uploads

    def copy(self, upload: Upload, target: Path) -> None:
        """Write the bytes that were sent to `target`."""
        target.write_bytes((self._folder / str(upload.number)).read_bytes().partition(b"\n")[2])

    def remove(self, upload: Upload, with_earlier: bool = False) -> None:
        """Remove an upload and, `with_earlier`, any of its bot that could not be checked before it."""
        earlier = [one for one in self.waiting() if one.name == upload.name and one.number < upload.number]
        for one in [*(earlier if with_earlier else ()), upload]:
            (self._folder / str(one.number)).unlink(missing_ok=True)

    def _numbers(self) -> list[int]:
        return sorted(int(path.name) for path in self._folder.glob("*") if path.name.isdecimal())
