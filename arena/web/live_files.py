"""The scripts and styles of play in the browser."""

LIVE_FILES = (
    *("live_game_socket.js", "live_game_seats.js", "lobby.js", "pacing.js", "move_box.js"),
    *("live_game_words.js", "live_game_stage.js", "live_game.js", "live_game.css"),
)
"""In `arena/web/static`, in the order that the page loads them."""
