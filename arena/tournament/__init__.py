"""Many games: formats, runners and the store."""
