"""The league's routes, which are a public promise. docs/league.md lists them."""
