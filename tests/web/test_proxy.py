"""A league behind a real nginx, with TLS and a path prefix, set up as the manual says."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from arena.errors import MachineError
from arena.league import limits
from arena.league.client import LeagueClient
from tests.waiting import wait_for
from tests.web.leagues import BOTS, PLAIN, QUICK, TOKEN
from tests.web.pages import expect_only_failed_requests, press, send_file

MANUAL = Path(__file__).parents[2] / "docs" / "league.md"
# One process, which stays the user who started it, and writes only in its own folder.
AROUND = """daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path a; uwsgi_temp_path b; scgi_temp_path c;
  include league.conf;
}
"""
CERTIFY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=league"


@contextmanager
def nginx(program, folder, port, league_url):
    """Run the manual's server block, with only its two addresses and the folder of its certificate changed."""
    [block] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(), re.S)
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://127.0.0.1:8000/": league_url,
        "/etc/ssl/league": folder,
    }
    for old, new in changes.items():
        assert old in block
        block = block.replace(old, str(new))
    (folder / "league.conf").write_text(block)
    (folder / "nginx.conf").write_text(AROUND)
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", "fullchain.pem", "-keyout", "privkey.pem"]
    subprocess.run([*CERTIFY.split(), *names], cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            assert process.poll() is None
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def proxied(serve, need, tmp_path_factory):
    import httpx

    program = need(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx")
    need(shutil.which("openssl"), "openssl")
    folder = tmp_path_factory.mktemp("proxy")
    # A socket that is bound and does not listen keeps the port from other tests, and lets nginx have it.
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        port, certificate = reserved.getsockname()[1], str(folder / "fullchain.pem")
        url = f"https://127.0.0.1:{port}/league/"
        with (
            serve(folder, "--url", url, bots=["builtin:random"], **QUICK) as server,
            nginx(program, folder, port, server.url),
        ):
            trusting = ssl.create_default_context(cafile=certificate)
            with httpx.Client(base_url=url, verify=trusting, trust_env=False, timeout=60) as http:
                yield SimpleNamespace(url=url, server=server, certificate=certificate, http=http)


def test_a_browser_submits_the_largest_file_and_two_friends_play_by_a_link(proxied, open_page):
    page = open_page(f"{proxied.url.rstrip('/')}#/submit", ignore_https_errors=True)
    expect(page.locator(".command")).to_contain_text(f"arena submit bot.py {proxied.url} --token")
    with page.expect_download() as download:
        page.get_by_role("link", name="Python").click()
    send_file(page, (download.value.path().read_bytes() + b"#").ljust(limits.MAX_UPLOAD_BYTES), "large")
    expect(page.locator(".receipt h2")).to_have_text("large is in the league")

    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("radio", name="A friend").check()
    press(page, "Get a link")
    link = page.get_by_label("The link").input_value()
    assert link.startswith(proxied.url)
    friend = open_page(link, ignore_https_errors=True)
    press(friend, "Join the game")
    for player in (page, friend):
        expect(player.locator(".live .board")).to_be_visible()
        assert all(address.startswith(proxied.url) for address in player.requested[1:])
    expect_only_failed_requests(page)


def test_the_command_submits_through_it_and_every_address_that_is_printed_is_the_proxys(proxied, arena):
    env = {"SSL_CERT_FILE": proxied.certificate, "no_proxy": "*"}
    said = arena("submit", BOTS / "honest" / "plain.py", proxied.url.rstrip("/"), "--token", TOKEN, env=env).stdout
    assert f"plain is in the league: {proxied.url}#/bot/plain" in said
    assert f"arena submit BOT {proxied.url} --token" in proxied.server.banner
    assert f"{proxied.url}#/organiser" in proxied.server.banner
    [server] = proxied.http.get("openapi.json").json()["servers"]
    assert urljoin(f"{proxied.url}openapi.json", server["url"]) == proxied.url


def test_a_file_that_is_just_too_large_and_another_sites_post_get_the_leagues_own_refusals(proxied):
    upload = {"content": PLAIN.ljust(limits.MAX_UPLOAD_BYTES + 1), "headers": {"Authorization": f"Bearer {TOKEN}"}}
    assert "at most 8 MB" in proxied.http.post("bots?filename=big.py", **upload).json()["detail"]
    assert proxied.http.post("tables", json={}, headers={"Origin": "https://evil.test"}).status_code == 403


def test_a_certificate_that_is_not_trusted_is_named_as_the_cause(proxied, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with pytest.raises(MachineError, match=r"certificate .* is not trusted .* SSL_CERT_FILE"):
        LeagueClient(proxied.url)
