"""Live games, which people play in a browser. They are never stored, so they cannot change a rating."""
