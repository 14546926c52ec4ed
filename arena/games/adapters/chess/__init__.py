"""Chess, on python-chess, which is an extra."""
