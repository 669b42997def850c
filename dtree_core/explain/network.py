"""What the inputs and neurons of a tree's network are called."""

from dtree_core.analysis.network import Network
from dtree_core.explain import words
from dtree_core.model.table import Table


def names(network: Network, table: Table) -> tuple[list[str], list[str], list[str]]:
    """Of the inputs, the question neurons and the leaf neurons."""
    leaves = len(network.layers[1].biases)
    return (
        [one if isinstance(one, str) else words.asks(one, table) for one in network.inputs],
        [words.asks(question, table) for question in network.questions],
        [f"leaf {number}" for number in range(1, leaves + 1)],
    )
