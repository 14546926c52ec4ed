# yaml-language-server: $schema=../arena/config/tournament.schema.json
# A league for a class or a club: `arena serve tournaments/league.yaml`. See docs/league.md.
name: Remainder league
game: remainder
options:
  target: 60..150         # a new start in each round, so that no bot can learn one game by heart
rounds: 20                # each newcomer plays 40 games against every other bot
limits:
  move: 250ms
sandbox: required         # the bots are strangers'
bots:                     # something to beat from the first minute; the list may be left out
  - builtin:random
  - builtin:greedy
  - builtin:lookahead
output: ../reports/league
