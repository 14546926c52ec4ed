"""Leaderboards and games as tables, exports and the HTML report."""
