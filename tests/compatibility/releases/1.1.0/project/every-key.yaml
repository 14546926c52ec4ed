name: Every key that no store has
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
rank_by: head-to-head
anchor: {ann: 1500}
protocol: arena
languages: {.ash: {name: Ash, run: [sh, "{main}"], processes: 2}}
kit: {bots: [builtin:greedy], options: {target: 25}}
disqualified: [greedy]
output: every-key
bots:
  - builtin:greedy
  - bots/zip*
  - {name: ann, path: bots/dice.py, args: [--depth, 9], reuse: true, params: {style: bold}}
  - {name: granted, path: bots/folder, main: main.py, env: {MODEL: small}, read: [book.epd], limits: {move: 2 min}}
  - {name: shell, command: sh first.sh, path: bots}
