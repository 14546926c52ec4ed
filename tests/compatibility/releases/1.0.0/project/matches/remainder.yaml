game: remainder
players: 2
options: {target: 40..60, divisors: [2, 3, 5, 7, 9, 11]}
limits: {move: 1 min, startup: 1 min}
sandbox: off
bots: []
