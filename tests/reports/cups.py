"""Plays the small tournaments that the tests of the reports share."""

import json
import subprocess
import sys
from pathlib import Path

BOTS = Path(__file__).with_name("bots")
SECRETS_ONLY = Path(__file__).with_name("guess.py")
CHANCE_ONLY = Path(__file__).with_name("coin.py")
RANDOM = Path(__file__).parents[2] / "bots" / "random_moves.py"
SEED = 271828182845904523536028747135266249775
ODD_NAMES = ["007", "a|b", "=1+1", "</script><b>", "机器人/#%", "__proto__"]
LONG_NAMES = [f"cs101-autumn-2026-group-{number:02}-firstname-lastname" for number in range(60)]
COMMENT = "</script><!--<script><img src=x onerror=alert(1)>"


def play_cup(folder, **settings):
    """Run the real command, and return the output folder."""
    (folder / "cup.yaml").write_text(json.dumps({"seed": SEED, "workers": 1, "output": "out"} | settings))
    done = subprocess.run(
        [sys.executable, "-m", "arena", "tournament", "cup.yaml"], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return folder / "out"


def random_bots(names):
    return [{"name": name, "path": str(RANDOM)} for name in names]


def data_of(page):
    """The data inside the text of an `index.html`."""
    return json.loads(page.split('id="data">')[1].split("</script>")[0])


def document_of(folder):
    return json.loads((folder / "leaderboard.json").read_text(encoding="utf-8"))


def standings_of(folder):
    return [standing["bot"] for standing in document_of(folder)["standings"]]


def page_of(folder):
    return (folder / "index.html").read_text(encoding="utf-8")


def show(page, address):
    """Go to another view of the report that `page` has open, and wait until it is drawn."""
    drawn = """(address) => new Promise((done) => {
      new MutationObserver(() => done()).observe(document.querySelector("main"), { childList: true });
      location.hash = `#/${address}`;
    })"""
    page.evaluate(drawn, address)
