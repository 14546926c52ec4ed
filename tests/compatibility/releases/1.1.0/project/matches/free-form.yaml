game: ../orders/
players: 2
options: {map: wide}
limits: {move: 1 min, startup: 1 min}
sandbox: off
bots: []
