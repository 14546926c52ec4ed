"""Plays one game between players: the protocol, the limits, forfeits and the record."""
