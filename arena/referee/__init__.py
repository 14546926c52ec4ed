"""One game between players: turns, replies, the time control, forfeits, the record and its replay."""
