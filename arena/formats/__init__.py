"""The formats. Each only yields pairings, a wave at a time, and knows nothing of how they get played."""

from arena.formats.adaptive import ADAPTIVE
from arena.formats.knockout import KNOCKOUT
from arena.formats.round_robin import ROUND_ROBIN
from arena.formats.swiss import SWISS

FORMATS = {
    "round-robin": ROUND_ROBIN,
    "gauntlet": ROUND_ROBIN,
    "swiss": SWISS,
    "knockout": KNOCKOUT,
    "adaptive": ADAPTIVE,
}
