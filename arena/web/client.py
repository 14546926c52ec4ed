"""Submits a bot to a running league, with nothing but the standard library."""

import http.client
import io
import json
import urllib.error
import urllib.request
import zipfile
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from arena.entries.entry import CannotPlay
from arena.entries.layout import files_of
from arena.errors import MachineError, SettingError
from arena.text import shorten, size

_LONGEST_ANSWER = 2**20
_PATIENCE, _PATIENCE_FOR_A_VERDICT = 30, 3600


class Answer(NamedTuple):
    bot: str
    accepted: bool
    verdict: str
    key: str | None


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Following one would hand the token and the key to whatever it names."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


class Client:
    """Making one asks the league at `url` for its game and its limits."""

    def __init__(self, url: str) -> None:
        self.url = url
        about = self._ask(urllib.request.Request(f"{url}league.json"), _PATIENCE)
        try:
            self.game = str(about["game"])
            self._upload, self._unpacked = int(about["limits"]["upload"]), int(about["limits"]["unpacked"])
        except (KeyError, TypeError, ValueError):
            raise self._no_league() from None

    def submit(self, path: Path, name: str, token: str, key: str) -> Answer:
        filename, data = ("bot.zip", self._zipped(path)) if path.is_dir() else (path.name, self._read(path))
        if len(data) > self._upload:
            raise SettingError(f"{path.name} is too large: an upload may have at most {size(self._upload)}")
        query = urlencode({"name": name, "filename": filename}, errors="replace")
        headers = {"Authorization": f"Bearer {token}", "Arena-Key": key, "Content-Type": "application/octet-stream"}
        answer = self._ask(urllib.request.Request(f"{self.url}bots?{query}", data, headers), _PATIENCE_FOR_A_VERDICT)
        try:
            new_key = None if answer["key"] is None else str(answer["key"])
            return Answer(str(answer["bot"]), bool(answer["accepted"]), str(answer["verdict"]), new_key)
        except (KeyError, TypeError):
            raise self._no_league() from None

    def _read(self, path: Path) -> bytes:
        if not path.is_file():
            raise SettingError(f"{path} is not a file or a folder")
        try:
            with path.open("rb") as file:
                return file.read(self._upload + 1)
        except PermissionError:
            raise SettingError(f"{path} may not be read by this user") from None

    def _zipped(self, folder: Path) -> bytes:
        """Hidden files, such as `.git`, and links that lead out of the folder stay at home."""
        data = io.BytesIO()
        try:
            with files_of(folder) as files, zipfile.ZipFile(data, "w") as archive:
                if sum(file.size for file in files) > self._unpacked:
                    raise CannotPlay(f"is too large: a bot's files may have at most {size(self._unpacked)}")
                for file in files:
                    with file.open() as source:
                        archive.writestr(zipfile.ZipInfo(str(file.name)), source.read(), zipfile.ZIP_DEFLATED)
        except CannotPlay as failure:
            raise SettingError(f"{folder} {failure}") from None
        except UnicodeError:
            raise SettingError(f"{folder} has a file whose name is not UTF-8. Rename it") from None
        return data.getvalue()

    def _ask(self, request: urllib.request.Request, patience: float) -> Any:
        try:
            with urllib.request.build_opener(_NoRedirects).open(request, timeout=patience) as response:
                return _json(response)
        except urllib.error.HTTPError as refusal:
            raise self._refused(refusal) from None
        except (OSError, http.client.HTTPException) as error:
            why = getattr(error, "reason", None) or error
            raise MachineError(
                f"no answer from {self.url} ({shorten(str(why), 200)}). Is the league running, and is that its address?"
            ) from None

    def _refused(self, refusal: urllib.error.HTTPError) -> Exception:
        if moved := refusal.headers.get("Location"):
            place = shorten(moved.partition("league.json")[0], 200)
            return SettingError(f"{self.url} points to {place}. If you trust that address, give it instead")
        with refusal:
            document = _json(refusal)
        detail = document.get("detail") if isinstance(document, dict) else None
        if refusal.code == 404:
            return self._no_league()
        message = shorten(detail, 2000) if isinstance(detail, str) else f"{refusal.code} {refusal.reason}"
        kind = MachineError if refusal.code in (408, 429) or refusal.code >= 500 else SettingError
        return kind(f"the league refused it. {message}")

    def _no_league(self) -> SettingError:
        return SettingError(f"{self.url} does not answer as a league does. Give the address of its front page")


def _json(response: Any) -> Any:
    try:
        return json.loads(response.read(_LONGEST_ANSWER))
    except (ValueError, RecursionError):
        return None
