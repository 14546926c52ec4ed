name: Every key but `games`, which the adaptive store has
game: remainder
options: {target: 20..30, divisors: 6}
players: 2
format: gauntlet
challengers: [ann]
rounds: 1
seed: 1
workers: auto
limits: {move: 60000ms, game: 1h, startup: 1 min, memory: 1GB, output: 64KB, processes: 2}
sandbox: auto
reuse: false
rating: batch
disqualified: [greedy]
output: every-key
bots:
  - builtin:greedy
  - bots/fold*
  - {name: ann, path: bots/dice.py, args: [--depth, 9], reuse: true}
  - {name: shell, command: sh first.sh, path: bots}
