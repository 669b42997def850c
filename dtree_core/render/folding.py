"""Which nodes of a large tree are drawn, and which are folded away."""

from dtree_core.model.tree import Node, Tree

Window = dict[Node, list[Node]]  # the nodes to draw, each with those of its children that are drawn

MOST_BRANCHES, MOST_ANCESTORS = 8, 5


def window(tree: Tree, focus: Node, leaves: int) -> Window:
    """About this many leaves' worth: the way down to the focus, then what is nearest. The rest is folded."""
    if tree.leaf_count <= leaves:
        return {node: node.children for node in tree}
    way = focus.lineage[-MOST_ANCESTORS - 1 :]
    shown: Window = {way[0]: []}
    queue, tips = [*way], 1
    for node in queue:
        children = node.children[:MOST_BRANCHES]
        if (onward := next((step for step in way if step.parent == node), None)) and onward not in children:
            children[-1] = onward
        if children and (node in way or tips + len(children) - 1 <= leaves):
            shown |= {node: children} | {child: [] for child in children}
            tips += len(children) - 1
            queue += [child for child in children if child not in way]
    return shown
