# yaml-language-server: $schema=../arena/config/tournament.schema.json
# Good play in Modulo is random, so it takes many games to tell bots apart.
game: modulo
options:
  rounds: 5               # the rounds of one game
rounds: 50                # the rounds of the tournament
bots:
  - builtin:random
  - builtin:greedy
  - builtin:expert
