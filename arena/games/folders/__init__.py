"""A game that is a folder: which files are part of it, and their hashed copy. Nothing here runs a game."""
