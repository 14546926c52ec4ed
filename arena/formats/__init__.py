"""The formats. Each only yields pairings, a wave at a time, and knows nothing of how they get played."""

from arena.formats.adaptive import ADAPTIVE
from arena.formats.knockout import KNOCKOUT
from arena.formats.round_robin import GAUNTLET, ROUND_ROBIN
from arena.formats.swiss import SWISS

DEFAULT_FORMAT = "round-robin"
FORMATS = {
    "round-robin": ROUND_ROBIN,
    "gauntlet": GAUNTLET,
    "swiss": SWISS,
    "knockout": KNOCKOUT,
    "adaptive": ADAPTIVE,
}
