"""What the league's server allows. docs/league.md and docs/play.md have the same tables. Times are in seconds."""

from arena.referee.limits import MB

MAX_UPLOAD_BYTES = 8 * MB
MAX_UNPACKED_BYTES = 32 * MB
MAX_FILES = 1_000
MAX_NAME_LENGTH = 40
MAX_FILE_NAME_BYTES = 100
MAX_BOTS = 500
MAX_SUBMISSIONS_PER_ADDRESS = 120
MAX_SUBMISSIONS_PER_BOT = 10
"""Both in a minute."""
MAX_QUEUED_BUILDS = 64
MAX_QUEUED_VERSIONS = 3
"""Of one bot, in a league with a roster or a deadline. In any other it is one."""
MAX_RUNNING_BUILDS = 2
UPLOAD_TIMEOUT = 120
CHECK_TIMEOUT = 600

MAX_ROSTER_BYTES = 4 * MB
MAX_ROSTER_COLUMNS = 2_000
MAX_ROSTER_ROWS = 2_000
MAX_WRONG_TOKENS = 10
"""From one address in a minute. Each one after that waits for WRONG_TOKEN_DELAY."""
WRONG_TOKEN_DELAY = 2

MAX_LIVE_GAMES = 80
MAX_LIVE_GAMES_PER_ADDRESS = 60
MAX_NEW_GAMES_PER_ADDRESS = 240
"""In a minute."""
MAX_SEATS = 6
"""Of a live game, unless the league's own game has more."""
QUEUE_AWAY_TIMEOUT = 15
AWAY_TIMEOUT = 300
IDLE_TIMEOUT = 900
MAX_FINISHED_GAMES = 200

MAX_MESSAGE_BYTES = 4096
"""Of a message on a socket, and of the body of any request but an upload."""
MAX_FREE_FORM_MESSAGE_BYTES = 200 * 1024
"""Of a message from a seat that has been asked for a free-form move. JSON may make 64 KB three times as long."""
MESSAGE_TIMEOUT = 10
MAX_CONNECTIONS = 4_000
MAX_QUEUED_READS = 400
MAX_GAMES_LISTED = 200
MAX_GAMES_SKIPPED = 100_000
