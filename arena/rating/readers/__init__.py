"""Reads results from elsewhere, a game at a time: JSON Lines of game records, and PGN."""
