# yaml-language-server: $schema=tournament.schema.json
game: remainder        # `arena rules` lists the games
options:
  target: 60..150      # drawn anew each round, so that no two rounds are alike
rounds: 20             # in each round, every pair plays once from each seat
limits:
  move: 1s
bots:
  - ../bots/*          # every file, folder or zip there is a bot
