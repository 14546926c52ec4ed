# yaml-language-server: $schema=../arena/config/tournament.schema.json
game: remainder
options:
  target: 60..150      # drawn anew each round, so that no two rounds are alike
rounds: 30
seed: 7
bots:
  - builtin:random
  - builtin:greedy
  - builtin:lookahead
output: ../reports/demo
