"""Submits a bot to a running league, without the serve extra."""

import http.client
import io
import json
import re
import ssl
import unicodedata
import urllib.error
import urllib.request
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from pydantic import ValidationError

from arena.config.naming import find_bot
from arena.entries.entry import CannotPlay
from arena.entries.files import FileLimits
from arena.entries.layout import own_files
from arena.errors import MachineError, SettingError
from arena.games.registry import load_game, registered_name
from arena.league import limits
from arena.league.keyring import keyring_path, load_secrets, save_secret
from arena.league.receipt import Receipt
from arena.league.tokens import ENTRANTS_VARIABLE, clean_secret, environment_token, new_secret
from arena.league.upload import fold_name
from arena.text import shorten, size

_MAX_RESPONSE_BYTES = 2**20
_INFO_TIMEOUT, _VERDICT_TIMEOUT = 30, 3600
_NO_NAME = re.compile(r"bot|main|starter|.*\(\d+\)")
"""What a starter is called, and what a browser makes of a second download: `bot (1)`."""


class LeagueSubmission:
    """A bot to send to the league at `url`. A missing name, token or key is taken from its usual place.

    If the file's name is no name for a bot, `ask_name` is given it and returns the name to use.
    """

    def __init__(
        self, bot: str, url: str, name: str | None, token: str | None, key: str | None, ask_name: Callable[[str], str]
    ) -> None:
        self._token = clean_secret(token, "--token") if token else environment_token(ENTRANTS_VARIABLE)
        if not self._token:
            raise SettingError("a league needs --token. Ask its organiser for it")
        self._league = LeagueClient(url)
        # Only a name of an installed game is looked up: a server must not choose a file for this machine to run.
        game = registered_name(self._league.game)
        own_name, self._path = find_bot(bot, Path.cwd(), load_game(game) if game else None)
        keys = load_secrets(url)
        if name is None:
            is_known = key or own_name in keys or self._league.has_roster
            name = ask_name(own_name) if _NO_NAME.fullmatch(own_name) and not is_known else own_name
        self.name = unicodedata.normalize("NFC", " ".join(name.split()))
        # The league takes `Alice` for `alice` from whoever has that bot's key.
        similar = (other for other in keys if fold_name(other) == fold_name(self.name))
        self._saved_as = self.name if self.name in keys else next(similar, self.name)
        self._saved_key = keys.get(self._saved_as)
        self._key = clean_secret(key or self._saved_key or "", "--key")

    def send(self, warn: Callable[[str], None]) -> tuple[Receipt, bool]:
        """Return the league's receipt, and whether the bot's key is in the keyring."""
        if not (self._key or self._league.has_roster):
            # Saved before it is sent, so that the name stays ours if the league takes the bot and never answers.
            with suppress(OSError):
                save_secret(self._league.url, self._saved_as, new_key := new_secret())
                self._key = self._saved_key = new_key
        receipt = self._league.submit(self._path, self.name, self._token, self._key)
        if (key := receipt.key or self._key) and key != self._saved_key:
            try:
                save_secret(self._league.url, self._saved_as, key)
            except OSError as error:
                warn(f"the key cannot be saved in {keyring_path()} ({error.strerror}). Give it with --key next time.")
                return receipt, False
        return receipt, bool(key)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Follows no redirect, since that would hand the token and the key to whatever it names."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


class LeagueClient:
    """Speaks HTTP to the league at `url`. Making one asks for its game and its limits."""

    def __init__(self, url: str) -> None:
        self.url = url
        info = self._fetch(urllib.request.Request(f"{url}league.json"), _INFO_TIMEOUT)
        try:
            self.game = str(info["game"])
            self.has_roster = info.get("roster") is True
            self._max_upload, self._max_unpacked = int(info["limits"]["upload"]), int(info["limits"]["unpacked"])
        except (KeyError, TypeError, ValueError):
            raise self._no_league() from None

    def submit(self, path: Path, name: str, token: str, key: str) -> Receipt:
        filename, data = ("bot.zip", self._zipped(path)) if path.is_dir() else (path.name, self._read(path))
        if len(data) > self._max_upload:
            raise SettingError(f"{path.name} is too large: an upload may have at most {size(self._max_upload)}")
        query = urlencode({"name": name, "filename": filename, "keep_key": "true"}, errors="replace")
        headers = {"Authorization": f"Bearer {token}", "Arena-Key": key, "Content-Type": "application/octet-stream"}
        document = self._fetch(urllib.request.Request(f"{self.url}bots?{query}", data, headers), _VERDICT_TIMEOUT)
        try:
            return Receipt.model_validate(document)
        except ValidationError:
            raise self._no_league() from None

    def _read(self, path: Path) -> bytes:
        if not path.is_file():
            raise SettingError(f"{path} is not a file or a folder")
        try:
            with path.open("rb") as file:
                return file.read(self._max_upload + 1)
        except PermissionError:
            raise SettingError(f"{path} may not be read by this user") from None

    def _zipped(self, folder: Path) -> bytes:
        """A zip of the folder, without hidden files such as `.git` or links that lead out of it."""
        data = io.BytesIO()
        try:
            files = own_files(folder, FileLimits(self._max_unpacked, limits.MAX_FILES)).files
            with zipfile.ZipFile(data, "w") as archive:
                for file in files:
                    with file.open() as source:
                        archive.writestr(zipfile.ZipInfo(str(file.name)), source.read(), zipfile.ZIP_DEFLATED)
        except CannotPlay as failure:
            raise SettingError(f"{folder} {failure}") from None
        except UnicodeError:
            raise SettingError(f"{folder} has a file whose name is not UTF-8. Rename it") from None
        return data.getvalue()

    def _fetch(self, request: urllib.request.Request, timeout: float) -> Any:
        try:
            with urllib.request.build_opener(_NoRedirects).open(request, timeout=timeout) as response:
                return _json(response)
        except urllib.error.HTTPError as refusal:
            raise self._refused(refusal) from None
        except (OSError, http.client.HTTPException) as error:
            why = getattr(error, "reason", None) or error
            if isinstance(why, ssl.SSLCertVerificationError):
                raise MachineError(
                    f"the certificate of {self.url} is not trusted here ({why.verify_message}). "
                    "If its organiser made it, ask for a copy and put that file's path in SSL_CERT_FILE."
                ) from None
            raise self._no_answer(str(why)) from None

    def _refused(self, refusal: urllib.error.HTTPError) -> Exception:
        if moved := refusal.headers.get("Location"):
            target = shorten(moved.partition("league.json")[0], 200)
            return SettingError(f"{self.url} points to {target}. If you trust that address, give it instead")
        with refusal:
            document = _json(refusal)
        if refusal.code == 404:
            return self._no_league()
        detail = document.get("detail") if isinstance(document, dict) else None
        if refusal.code in (502, 504) and detail is None:
            return self._no_answer(f"its proxy says {refusal.code} {refusal.reason}")
        message = shorten(detail, 2000) if isinstance(detail, str) else f"{refusal.code} {refusal.reason}"
        kind = MachineError if refusal.code in (408, 429) or refusal.code >= 500 else SettingError
        return kind(f"the league refused it. {message}")

    def _no_answer(self, why: str) -> MachineError:
        return MachineError(
            f"no answer from {self.url} ({shorten(why, 200)}). Is the league running, and is that its address?"
        )

    def _no_league(self) -> SettingError:
        return SettingError(f"{self.url} does not answer as a league does. Give the address of its front page")


def _json(response: Any) -> Any:
    try:
        return json.loads(response.read(_MAX_RESPONSE_BYTES))
    except (ValueError, RecursionError):
        return None
