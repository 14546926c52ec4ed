"""What the league's server allows. docs/league.md has the same table. Sizes are in bytes and times in seconds."""

from arena.referee.limits import MB

UPLOAD = 8 * MB
UNPACKED = 32 * MB
FILES = 1_000
NAME = 40
FILE_NAME = 100
BOTS = 500
SUBMISSIONS_A_MINUTE = 120
"""From one address."""
SUBMISSIONS_A_MINUTE_OF_A_NAME = 10
QUEUED_BUILDS = 64
BUILDS_AT_ONCE = 2
UPLOAD_TIME = 120
CHECK_TIME = 600

LIVE_GAMES = 80
LIVE_GAMES_OF_AN_ADDRESS = 60
NEW_GAMES_A_MINUTE = 240
"""From one address."""
SEATS = 6
"""Unless the league's own game has more."""
AWAY_IN_QUEUE = 15
AWAY = 300
IDLE = 900
FINISHED_GAMES_KEPT = 200

MESSAGE = 4096
"""Any other body of a request, and any message on a socket."""
MESSAGE_TIME = 10
CONNECTIONS = 4_000
QUEUED_READS = 400
GAMES_LISTED = 200
GAMES_SKIPPED = 100_000
