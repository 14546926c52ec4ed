"""Reads results from elsewhere, a game at a time: JSON Lines of game records, PGN and CSV."""
