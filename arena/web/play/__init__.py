"""People's games in the browser. They are never stored, so they cannot move a rating."""
