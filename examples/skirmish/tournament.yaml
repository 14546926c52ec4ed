name: skirmish
game: ./
options: {size: 11, units: 8, turns: 40}
rounds: 5
bots:
  - builtin:holder     # bots/holder.py
  - builtin:hunter
  - builtin:random
