game: twoormore
players: 2
options: {patience: 12}
limits: {move: 1 min, startup: 1 min}
sandbox: off
bots: []
