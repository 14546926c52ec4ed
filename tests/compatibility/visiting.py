"""Calls every route of a recorded league, and notes the status and the keys of each answer."""

import json
from socket import create_connection

from tests.compatibility.driving import ADMIN_TOKEN, PATIENCE, credentials
from tests.compatibility.observing import described, shape
from tests.waiting import wait_for

PARTS = ("read", "play", "submit")


def routes(http):
    """What `/openapi.json` says that each route takes and gives."""
    document = http.get("/openapi.json").json()

    def keys(message):
        return described(message.get("content", {}).get("application/json", {}).get("schema", {}), document)

    return {
        f"{method.upper()} {path}": {
            "parameters": {each["name"]: each["in"] for each in route.get("parameters", [])},
            "required": sorted(each["name"] for each in route.get("parameters", []) if each.get("required")),
            "takes": keys(route.get("requestBody", {})),
            "gives": keys(route["responses"]["200"]),
        }
        for path, methods in document["paths"].items()
        for method, route in methods.items()
    }


def caught_up(http, bots):
    """Wait until just these bots have played all of their games."""

    def done():
        board = http.get("/leaderboard.json").json()
        return board["complete"] and {row["bot"] for row in board["standings"]} == set(bots)

    wait_for(done)


def visit(arena, http, keys, part):
    """The answers to one of PARTS, by request. `keys` are those of the submitted bots."""
    visitor = _Visitor(arena.folder, http, keys)
    getattr(visitor, part)()
    return visitor.answers


class _Visitor:
    def __init__(self, folder, http, keys):
        self.folder, self.http, self.keys, self.answers = folder, http, keys, {}

    def ask(self, request, headers=None, *, case="", fill=None, only=None, **body):
        """`fill` stands for `{}` in the request. `only` keeps just the keys that it lists."""
        method, url = request.format(fill).split()
        answer = self.http.request(method, url, headers=headers, **body)
        value = answer.json() if "json" in answer.headers.get("content-type", "") else None
        keys = {path: kinds for path, kinds in shape(value).items() if only is None or path in only}
        self.answers[f"{request} {case}".strip()] = {"status": answer.status_code, "keys": keys}
        return value

    def read(self):
        caught_up(self.http, ["greedy", "ann", "bob"])
        promised = routes(self.http)
        for path in ("", "leaderboard.json", "league.json", "rules.json", "starter.py", "games.json?limit=0"):
            self.ask(f"GET /{path}")
        game = self.ask("GET /games.json?bot=ann&forfeits=false&offset=0&limit=200")["games"][0]["id"]
        # The other keys of these two follow the pages, and may change.
        self.ask("GET /overview.json", only=promised["GET /overview.json"]["gives"])
        self.ask("GET /games/{}.json", fill=game, only=promised["GET /games/{id}.json"]["gives"])
        self.ask("GET /games/ffffffffffffffff.json")
        self.ask("GET /bots/chatter?name=ann&game={}", {"Arena-Key": self.keys["ann"]}, fill=game)
        self.ask("GET /bots/source?name=ann", {"Arena-Key": self.keys["ann"]})
        self.ask("GET /bots/source?name=ann", {"Arena-Key": self.keys["bob"]}, case="with another's key")
        self.ask("GET /bots", credentials(ADMIN_TOKEN))
        self.ask("GET /bots", case="with no token")
        self.ask("PATCH /bots?name=cat", {"Arena-Key": self.keys["cat"]}, json={"withdrawn": True})
        self.ask("PUT /submissions", credentials(ADMIN_TOKEN), json={"open": True})

    def submit(self):
        source = (self.folder / "bots/dice.py").read_bytes()
        request = "POST /bots?filename=dice.py&name=ann"
        self.ask(request, credentials(), case="with no key", content=source)
        self.ask(request, credentials(key=self.keys["ann"]), content=source)
        self.ask("POST /bots?filename=dan.py", credentials(), content=source)
        self.ask("POST /bots/key?name=dan", credentials(ADMIN_TOKEN))

    def roster(self):
        """In a league with a roster, `keys` are the personal tokens."""
        organiser, ada = credentials(ADMIN_TOKEN), credentials(self.keys["Ada Byron"])
        caught_up(self.http, ["greedy", "Ada Byron", "Zoé Roy"])
        for name, token in self.keys.items():
            assert self.ask("GET /entrant", credentials(token), case=f"as {name}")["name"] == name
        assert self.ask("GET /entrant", ada)["closes"] != self.ask("GET /league.json")["closes"]
        self.ask("GET /entrant", credentials("nobodys"), case="with a wrong token")
        self.ask("GET /bots/source?name=Ada+Byron", ada)
        self.ask("GET /roster", organiser)
        self.ask("GET /roster", ada, case="as an entrant")
        self.ask("GET /roster.csv", organiser)
        self.ask("GET /kit.zip")
        self.ask("PUT /deadline", organiser, json={"until": "2999-03-02 18:00"})
        self.ask("POST /roster/token?name=sam@example.org", organiser)

    def play(self):
        from websockets.sync.client import connect

        waiting = self.ask("POST /tables", json={"game": "modulo", "against": "friend", "name": "Eve", "seats": 2})
        self.ask("GET /tables/{}", fill=waiting["table"])
        self.ask("POST /tables/{}", fill=waiting["table"], json={"name": "Fay"})
        wish = {"game": "modulo", "against": "bot", "bot": "builtin:random", "seat": 0}
        for case in ("played out", "left"):
            seat, views = self.http.post("/tables", json=wish).json(), []
            address = self.http.base_url
            with (
                create_connection((address.host, address.port)) as connection,
                connect(f"ws://{address.host}:{address.port}/tables/{seat['table']}", sock=connection) as socket,
            ):
                socket.send(json.dumps({"ticket": seat["ticket"]}))
                while not views or views[-1]["status"] != "over":
                    views.append(view := json.loads(socket.recv(PATIENCE)))
                    if view["legal"]:
                        move = {"step": view["step"], "move": view["legal"][0]}
                        socket.send(json.dumps({"leave": True} if case == "left" else move))
            # A view may be skipped for a newer one, so only the last is sure. Pictures are the pages' own.
            keys = {path: kinds for path, kinds in shape(views[-1]).items() if not path.startswith(".picture.")}
            self.answers[f"WebSocket /tables/{{}} {case}"] = {"keys": keys}
