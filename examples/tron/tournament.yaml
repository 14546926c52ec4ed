name: tron
game: ./
players: 3             # 2 to 4; a game needs as many bots as seats
options:
  map: "*"             # each file of maps/ in turn, one to a round
rounds: 6
bots:
  - builtin:territory  # bots/territory.py
  - builtin:careful
  - builtin:random
