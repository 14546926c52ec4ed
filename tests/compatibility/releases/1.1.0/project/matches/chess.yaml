game: chess
players: 2
options: {openings: ../book.epd, maxmoves: 3}
limits: {move: 1 min, startup: 1 min}
sandbox: off
bots: []
