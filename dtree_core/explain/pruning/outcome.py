"""What pruning did to a tree, and to a lesson."""

from collections.abc import Sequence

from dtree_core.analysis.testing import ClassResults, Results, results
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain import the_table, words
from dtree_core.explain.figures import trimmed
from dtree_core.explain.prose import prose
from dtree_core.explain.pruning.turn import usual_answer
from dtree_core.learn.prune import Pruned
from dtree_core.model.settings import Prune
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

QUESTION = "Which branches are worth keeping?"
LEAD = "A tree can learn accidents as if they were rules. To prune it, we ask: would one leaf do as well as a branch?"
CHOOSE_A_DECISION = "Choose a decision to see its sum, or play them all."
ONE_METHOD_WILL_DO = "These are different ways to decide. One is enough to start with."
ONE_LEAF = "This tree is a single leaf, so there is nothing to prune."
NEEDS_ROWS = "This lesson has no validation rows to use. You can add some here, or choose a method that needs none."
FLATTERED = (
    "These same rows chose what to cut, so the pruned tree may look better on them than it really is. "
    "A fair test needs other rows, which neither growing nor pruning has seen."
)
AS_TEST_ROWS = "Below, we score the pruned tree on these same rows, and so we call them test rows."
ONLY_TWO_METHODS = (
    "Books have three more methods: leaf-penalty, pessimistic and chi-square. "
    "They count the rows of each kind, so they cannot prune a tree that predicts a quantity."
)


def about_the_rows(table: Table, noun: str, counts: Sequence[str]) -> str:
    features = listing([column.name for column in table.features], 4) if table.features else "no feature"
    return prose("{} The tree predicts {} from {}.", the_table.a_row(noun, counts), table.target.name, features)


def under_the_tree(tree: Tree) -> str:
    return f"At each ✂, the faded branch becomes one leaf, which gives the {usual_answer(tree)} of its training rows."


def held_out_noun(pruned: Pruned) -> str:
    """The lesson's held-out rows go by one name on the page: that of the job which they do."""
    return "validation row" if pruned.validation else "test row"


def leaves(tree: Tree) -> str:
    return count(tree.leaf_count, "leaf", "leaves")


def title(pruned: Pruned, turn: int) -> str:
    return f"Decision {turn + 1:,} of {len(pruned.decisions):,}: {words.place(pruned.node(turn), 2)}"


def fate(pruned: Pruned, turn: int) -> str:
    """A branch that stays may still go later, as part of a larger one."""
    if pruned.decisions[turn].is_cut:
        return "✂ cut off"
    return "stays" if pruned.tree.at(pruned.node(turn).trail).question else "stays for now"


def what_is_left(pruned: Pruned) -> str:
    if not pruned.whole.depth:
        return ONE_LEAF
    if not pruned.cuts_anything:
        return f"Nothing is cut off: the tree keeps its {leaves(pruned.tree)}."
    said = f"Pruning takes the tree from {leaves(pruned.whole)} down to {pruned.tree.leaf_count:,}."
    return said if pruned.tree.depth else f"{said} No question is left, so every case gets the same answer."


def change_in_score(pruned: Pruned, held_out: Table) -> str:
    before, after = results(pruned.whole, held_out), results(pruned.tree, held_out)
    rows = f"{held_out_noun(pruned)}s"
    if not pruned.cuts_anything:
        return f"On the {rows}, it {_does(after)}."
    return f"On the {rows}, the whole tree {_does(before)}, and the pruned tree {_does(after)}."


def scores(tree: Tree, held_out: Table | None, noun: str) -> str:
    own = prose("On its own [[training rows]], it {}.", _does(results(tree, tree.table)))
    return prose("{} On the {}s, it {}.", own, noun, _does(results(tree, held_out))) if held_out else own


def _does(found: Results) -> str:
    if isinstance(found, ClassResults):
        return f"gets {amount(found.right)} of {amount(found.size)} right"
    error = found.root_mean_squared_error
    return f"has a root mean squared error of {trimmed(error, words.places(error))}"


def setting_aside(spared: int, rows: int) -> str:
    return f"Set aside {spared:,} of my {rows:,} rows"


def in_use(pruned: Pruned) -> str:
    if not pruned.cuts_anything:
        return prose("{} [[pruning]] is on, but it finds nothing to cut off.", pruned.method.capitalize())
    sizes = f"{leaves(pruned.whole)} to {pruned.tree.leaf_count:,}"
    return prose("This lesson's tree is [[pruning|pruned]] by the {} method, from {}.", pruned.method, sizes)


def held_up(method: Prune, obstacle: str) -> str:
    return f"You chose {method} pruning, but for now the tree is whole. {obstacle} Your choice is kept."
