"""Where Graphviz puts a tree's boxes."""

from functools import lru_cache
from typing import NamedTuple

from dtree_core.render import dot

POINTS = 72  # to an inch, in which Graphviz takes sizes; we draw a point as a pixel


class Slot(NamedTuple):
    parent: int  # its position among the slots, or −1 for the first
    width: int


@lru_cache(maxsize=512)
def centres(shape: tuple[Slot, ...], gap: int) -> tuple[float, ...]:
    """How far across each slot's middle is. A shape holds nothing of a table, so all learners share the cache."""
    statements = [f'ordering=out; splines=none; nodesep={gap / POINTS}; node [shape=box, fixedsize=true, label=""]']
    parents = [slot.parent for slot in shape]
    for at, (parent, width) in enumerate(shape):
        statements.append(f"{at} [width={width / POINTS}]")
        if parent >= 0:
            weight = 100 if parents.count(parent) == 1 else 1  # an only child hangs straight down
            statements.append(f"{parent} -> {at} [weight={weight}]")
    pygraphviz = dot.load_graphviz()
    with dot.one_at_a_time:
        graph = pygraphviz.AGraph(string=f"digraph {{ {'; '.join(statements)} }}")
        lines = graph.draw(format="plain", prog="dot").decode().splitlines()
    across = {int(words[1]): float(words[2]) * POINTS for words in map(str.split, lines) if words[0] == "node"}
    return tuple(round(across[at], 1) for at in range(len(shape)))
