"""The tools of a bot's author: starters, `check`, `submit` and `compare`."""
