# yaml-language-server: $schema=../arena/config/tournament.schema.json
# One leaderboard over the three games. See docs/contests.md.
name: Championship
tournaments:
  - remainder.yaml
  - modulo.yaml
  - path: twoormore.yaml
    weight: 2             # it counts as much as the other two together
output: ../reports/championship
