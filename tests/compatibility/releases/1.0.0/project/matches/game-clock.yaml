game: remainder
players: 2
options: {target: 30, divisors: 6}
limits: {move: 1 min, startup: 1 min, game: 1h, memory: 1g}
sandbox: off
bots: []
