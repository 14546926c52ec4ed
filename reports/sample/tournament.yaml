# The reports in this folder come from: arena tournament reports/sample/tournament.yaml
name: Spring Cup
game: remainder
options:
  target: 40..90
  divisors: 2..16
rounds: 4
seed: 11
bots:
  - builtin:expert
  - builtin:lookahead
  - builtin:greedy
  - builtin:random
  - chatty.py
  - careless.py
output: .
