"""`arena submit BOT URL` against servers that are no league."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from arena.errors import MachineError, SettingError
from arena.league.address import league_url
from arena.league.client import LeagueClient
from arena.league.keyring import keyring_path, load_secret, save_secret


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (200, b"<html>", "not answer as a league"),
        (404, b"", "not answer as a league"),
        (307, b"", "points to /new/"),
        (502, b"<html>", "its proxy says 502 Bad Gateway.*Is the league running"),
    ],
)
def test_another_kind_of_server_is_named_and_no_redirect_is_followed(status, body, words):
    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            if status == 307:
                self.send_header("Location", "/new/league.json")
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Other) as server:
        threading.Thread(target=server.handle_request).start()
        with pytest.raises(MachineError if status == 502 else SettingError, match=words):
            LeagueClient(f"http://127.0.0.1:{server.server_port}/")


def test_a_league_that_is_not_running_is_the_machines_failure():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(MachineError, match="Is the league running"):
            LeagueClient(f"http://127.0.0.1:{unused.getsockname()[1]}/")


def test_an_address_has_one_spelling_whatever_was_pasted():
    assert league_url(" HTTPS://League.Test:443/#/submit") == "https://league.test/"
    assert league_url("http://[::1]:8000/club") == "http://[::1]:8000/club/"
    for wrong in ("ftp://league.test", "http://", "http://a:b@league.test", "http://league.test:x", "http://a b/"):
        with pytest.raises(SettingError, match="must look like"):
            league_url(wrong)


def test_a_damaged_file_of_keys_is_never_written_over(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    save_secret("one", "bot", "a")
    save_secret("two", "bot", "b")
    assert (load_secret("one", "bot"), load_secret("two", "bot"), load_secret("two", "other")) == ("a", "b", None)
    keyring_path().write_text(damaged := keyring_path().read_text()[:-5])
    with pytest.raises(SettingError, match="is damaged"):
        save_secret("three", "bot", "c")
    assert keyring_path().read_text() == damaged
