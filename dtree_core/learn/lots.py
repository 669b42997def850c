"""Drawing the features that a node of a forest may ask about.

The draw follows from the tree's seed and the node's rows alone. So it is the same in whatever order, and on however
many threads, the nodes are grown, and it can be made again for one node's working.
"""

from dtree_core.common.arrays import Ints
from dtree_core.common.compiled import loop


@loop
def lot_of(seed: int, rows: Ints) -> int:
    """No two nodes of a tree have both the same first row and as many rows."""
    return _scrambled(_scrambled(seed + int(rows[0])) + len(rows))


@loop
def draw(features: Ints, first: int, stop: int, lot: int) -> None:
    """Fill these places with features that have not been drawn yet. From place 0, the draw starts afresh."""
    if first == 0:
        for feature in range(len(features)):
            features[feature] = feature
    for place in range(first, stop):
        drawn = place + (_scrambled(lot + place) * (len(features) - place) >> 32)
        features[place], features[drawn] = features[drawn], features[place]


@loop
def _scrambled(number: int) -> int:
    """A number below 2³² that looks random, however little the given one has changed."""
    for _ in range(2):
        number &= 0xFFFFFFFF
        number = (number ^ (number >> 16)) * 0x45D9F3B & 0xFFFFFFFF
    return number ^ (number >> 16)
