name: dilemma
game: ./
options: {turns: 100, noise: 1}
rounds: 5
bots:
  - builtin:tit_for_tat  # bots/tit_for_tat.py
  - builtin:generous
  - builtin:pavlov
  - builtin:grudger
  - builtin:defector
