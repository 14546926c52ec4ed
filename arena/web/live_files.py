"""The scripts and styles of play in the browser."""

LIVE_FILES = ("lobby.js", "pacing.js", "move_box.js", "live_game.js", "live_game.css")
"""In `arena/web/static`, in the order that the page loads them."""
