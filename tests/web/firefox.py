"""Drives the system's own Firefox by WebDriver BiDi. Playwright cannot drive the one that Debian has."""

import json
import os
import subprocess
from contextlib import contextmanager, suppress

from tests.waiting import wait_for

_NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}
_FIND = """(selector, text, click) => {
  const found = [...document.querySelectorAll(selector)].find((node) => node.innerText.includes(text));
  if (found && click) {
    found.focus();
    found.click();
  }
  return found;
}"""


@contextmanager
def open_firefox(program, profile):
    """A tab of a headless Firefox, which looks up no name and keeps all its files in the folder `profile`."""
    from websockets.sync.client import connect

    lines = [f"user_pref({json.dumps(key)}, {json.dumps(value)});" for key, value in _NO_BACKGROUND_NETWORKING.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as process:
        try:
            port = wait_for(lambda: _port(profile))
            with connect(f"ws://127.0.0.1:{port}/session", max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def _port(profile):
    with suppress(FileNotFoundError, ValueError):
        return json.loads((profile / "WebDriverBiDiServer.json").read_text())["ws_port"]


class Tab:
    """One tab. `errors` gathers its console's errors and its uncaught exceptions."""

    def __init__(self, socket):
        self._socket, self.errors = socket, []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(60)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def go(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def find(self, selector, text="", click=False):
        """Wait for the first element of `selector` that has `text` in it, and return a reference to it."""
        arguments = [{"type": "string", "value": value} for value in (selector, text)]
        arguments.append({"type": "boolean", "value": click})
        request = {"functionDeclaration": _FIND, "arguments": arguments, "awaitPromise": False}

        def found():
            return self.call("script.callFunction", target={"context": self.context}, **request)["result"]

        return {"sharedId": wait_for(lambda: found().get("sharedId"))}

    def click(self, selector, text=""):
        """A script's click, which cannot miss an element that the page is drawing again."""
        self.find(selector, text, click=True)

    def type(self, selector, text):
        self.click(selector)
        presses = [{"type": kind, "value": letter} for letter in text for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": presses}
        self.call("input.performActions", context=self.context, actions=[keyboard])

    def choose_file(self, path):
        self.call("input.setFiles", context=self.context, element=self.find("[type=file]"), files=[str(path)])
