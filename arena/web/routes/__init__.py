"""The league's routes, which are a public promise. docs/league-reference.md and docs/play.md list them."""
