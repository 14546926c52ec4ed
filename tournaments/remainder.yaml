# yaml-language-server: $schema=../arena/config/tournament.schema.json
# A gauntlet: the expert against each of the others, on a short clock.
game: remainder
options:
  target: 40..90          # a list, such as [60, 80], is taken in turn
  divisors: 2..16
format: gauntlet
challengers: [expert]
rounds: 6
limits:
  move: 250ms
bots:
  - builtin:random
  - builtin:greedy
  - builtin:lookahead
  - builtin:expert
