game: twoormore
players: 2
options: {patience: 5}
limits: {move: 1 min, startup: 1 min}
sandbox: off
bots: []
