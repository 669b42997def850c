"""Home in words, for someone who has never seen a tree."""

from dtree_core.explain.prose import prose, term
from dtree_core.model.settings import Scoring
from dtree_core.model.tree import Tree

QUESTION = "How does a decision tree learn?"
INVITATION = (
    "A decision tree sorts examples by asking them simple questions, "
    "and in eight short steps you will see how it finds the best ones."
)
OWN_TABLE = "Are you checking homework? Type, paste or upload a table, and every step is worked out for it."
NETWORK_QUESTION = "Is it a neural network?"
LAYERS = [
    ("Inputs", [("feature x₁", False), ("feature x₂", True), ("feature x₃", False)]),
    ("Decision node", [("Is x₂ ≤ threshold?", True)]),
    ("Split", [("YES", False), ("NO", True)]),
    ("Output", [("one answer", False), ("another answer", True)]),
]
NOT_A_NETWORK = prose(
    "A tree can be drawn in layers, but it is not a [[neural network]]. A network learns by adjusting many numbers, "
    "and a tree learns by choosing questions. You do not need to know about networks for this course."
)


def in_the_books(scoring: Scoring) -> str:
    return prose(
        "A tree chooses its questions by {} and {}, which steps 2 and 3 teach. A network has "
        "weights, [[bias|biases]] and [[activation|activations]] instead, which step 8 explains.",
        term(scoring.impurity.name),
        term(scoring.score_name),
    )


def caption(tree: Tree, noun: str) -> str:
    if not tree.depth:
        return f"Each shape is one {noun}. This table gives the tree nothing to ask."
    said = f"Each shape is one {noun}, and goes down the way that its answers lead."
    if (tree.table.weights > 1).any():
        said = (
            "Each shape is one row of the table, and goes down the way that its answers lead. A stack stands for many."
        )
    if not tree.table.classes:
        said += " Each box at the bottom says the mean of its rows."
    return said
