"""The protocols: what is said to a bot, and how its answers are read."""
