game: twoormore
players: 3
options: {patience: 3, shifts: 1}
limits: {move: 1 min, startup: 1 min}
sandbox: off
bots: []
