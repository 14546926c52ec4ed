game: modulo
players: 2
options: {rounds: 12}
limits: {move: 1 min, startup: 1 min}
sandbox: off
bots: []
