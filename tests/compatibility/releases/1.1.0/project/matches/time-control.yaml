game: remainder
players: 2
options: {target: 30, divisors: 6}
limits: {move: 1 min, startup: 1 min, time: 40/60:00+1, nodes: 1000, depth: 3}
sandbox: off
bots: []
