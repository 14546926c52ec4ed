# yaml-language-server: $schema=../arena/config/tournament.schema.json
# Three seats to a game. There is no seed: the tiles are hidden, so Arena draws one that no bot can guess.
game: twoormore
options:
  shifts: 3
players: 3
rounds: 10
bots:
  - builtin:random
  - builtin:greedy
  - builtin:expert
