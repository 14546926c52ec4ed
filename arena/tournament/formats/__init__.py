"""The formats. Each only yields pairings, a wave at a time, and knows nothing of how they get played."""

from arena.tournament.formats.round_robin import ROUND_ROBIN

FORMATS = {"round-robin": ROUND_ROBIN, "gauntlet": ROUND_ROBIN}
