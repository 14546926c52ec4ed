game: ../auction.py
players: 3
options: {lots: 4}
limits: {move: 1 min, startup: 1 min}
sandbox: off
bots: []
