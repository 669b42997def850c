"""Questions on cost-complexity pruning, and their sums as they are done by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from dtree_core.classroom.figures import Scale
from dtree_core.classroom.longhand import RECIPES, Hand, Heap, Sum
from dtree_core.classroom.marking import Exercise, Mark
from dtree_core.classroom.slips import Slip
from dtree_core.explain import words
from dtree_core.explain.figures import quantity_places, read
from dtree_core.explain.pruning import cost_complexity
from dtree_core.explain.steps import Block, Step
from dtree_core.model.impurity import Impurity
from dtree_core.model.tree import Node, Tree

KEEP, CUT = "Keep", "Cut"
S = TypeVar("S", bound=Sum)


@dataclass(frozen=True)
class Cost(Sum):
    """Of some leaves, with the price of each if there is one."""

    impurity: Impurity
    leaves: Sequence[Heap]
    rows: float  # of the whole table
    price: float = 0.0

    @property
    def own_slips(self) -> list[Slip]:
        return [*RECIPES[self.impurity].slips, Slip.NO_SHARE, Slip.NO_PRICE, Slip.ONE_PRICE]

    def work_out(self, hand: Hand) -> float:
        cost = 0.0
        for leaf in self.leaves:
            share = 1.0 if hand.slip is Slip.NO_SHARE else hand.factor(leaf.size / self.rows)
            cost += hand.term(share * hand.impurity(leaf, self.impurity))
        if hand.slip is Slip.NO_PRICE:
            return cost
        return hand.keep(cost) + self.price * (1 if hand.slip is Slip.ONE_PRICE else len(self.leaves))


@dataclass(frozen=True)
class Alpha(Sum):
    as_leaf: Cost
    as_branch: Cost

    @property
    def own_slips(self) -> list[Slip]:
        return [*self.as_leaf.own_slips, Slip.ALL_LEAVES, Slip.NOT_PER_LEAF]

    def work_out(self, hand: Hand) -> float:
        saved = self.as_leaf.work_out(hand) - self.as_branch.work_out(hand)
        if hand.slip is Slip.NOT_PER_LEAF:
            return saved
        leaves = len(self.as_branch.leaves)
        return saved / (leaves if hand.slip is Slip.ALL_LEAVES else leaves - 1)


def last_split(tree: Tree) -> Node:
    """It has nothing but leaves below it."""
    return [node for node in tree if node.question][-1]


def alpha_of(node: Node) -> Alpha:
    return Alpha(_cost([node]), _cost(_leaves_under(node)))


def exercises(tree: Tree, price: float) -> list[Exercise]:
    """Whether one low branch is worth its leaves, and then the root's α."""
    node = last_split(tree)
    leaves = _leaves_under(tree.root)
    fewer = [leaf for leaf in leaves if leaf.parent != node] + [node]
    whole = _total("Total of the whole tree", "What is the total of the whole tree?", leaves, price)
    cut = _total("Total after the cut", f"What is the total if {words.place(node)} is made a leaf?", fewer, price)
    return [
        _as_leaf(node),
        replace(whole, offer=KEEP),
        replace(cut, offer=CUT),
        _verdict(whole, cut),
        _alpha(tree.root),
    ]


def _as_leaf(node: Node) -> Exercise:
    step = _cost_step("Cost as a leaf", [node])
    return Exercise(
        "Cost of a node as a leaf",
        f"If {words.place(node)} were a leaf, what would its cost be, without the price?",
        f"Multiply its {node.tree.settings.impurity.name} by its share of the table's rows.",
        [*step.parts, step],
        step.result,
        _scaled(_cost([node]), node.tree),
        advice="Start by checking which rows reach that node.",
    )


def _total(title: str, prompt: str, leaves: list[Node], price: float) -> Exercise:
    task, cost = _cost(leaves, price), _cost_step("Cost of the leaves", leaves)
    total = Step(
        "Total",
        "cost + leaves × price",
        f"{cost.result} + {len(leaves)} × {words.cell(price)}",
        task.truth,
        by_hand=read(cost.result) + len(leaves) * price,
        places=cost.places,
    )
    hint = "Add up the cost of every leaf. Then add the price once for each leaf."
    working: list[Block] = [*(part for part in cost.parts if part.value), cost, total]
    scaled = _scaled(task, leaves[0].tree)
    return Exercise(title, prompt, hint, working, total.result, scaled, advice="Start by counting the leaves again.")


def _verdict(whole: Exercise, cut: Exercise) -> Exercise:
    answer = CUT if read(cut.answer) < read(whole.answer) else KEEP
    hint = "The tree with the lower total is the better one."
    right, wrong = Mark(True, "Right."), Mark(False, f"Not quite. {hint}")
    return Exercise(
        "Keep or cut?",
        "By those two totals, is it better to keep the branch at that node, or to cut it off?",
        hint,
        [f"The total is {whole.answer} with the branch, and {cut.answer} without it. {hint}"],
        answer,
        choices={choice: right if choice == answer else wrong for choice in (KEEP, CUT)},
    )


def _alpha(root: Node) -> Exercise:
    task, leaves = alpha_of(root), _leaves_under(root)
    as_leaf, as_branch = _cost_step("Cost as a leaf", [root]), _cost_step("Cost as a branch", leaves)
    step = Step(
        "α",
        "(cost as a leaf − cost as a branch) ÷ (leaves − 1)",
        f"({as_leaf.result} − {as_branch.result}) ÷ ({len(leaves)} − 1)",
        task.truth,
        by_hand=(read(as_leaf.result) - read(as_branch.result)) / (len(leaves) - 1),
        places=as_leaf.places,
    )
    return Exercise(
        "The root's α",
        "Before anything is cut off, what is the α of the branch that starts at the root?",
        f"α = {step.symbols}.",
        [*as_leaf.parts, as_leaf, as_branch, step],
        step.result,
        _scaled(task, root.tree),
        advice="Start by counting the leaves again.",
    )


def _leaves_under(node: Node) -> list[Node]:
    return [leaf for child in node.children for leaf in _leaves_under(child)] if node.question else [node]


def _cost(leaves: list[Node], price: float = 0.0) -> Cost:
    tree = leaves[0].tree
    heaps = [Heap.each(leaf.counts[None], tree.settings.impurity)[0] for leaf in leaves]
    return Cost(tree.settings.impurity, heaps, tree.root.size, price)


def _cost_step(name: str, leaves: list[Node]) -> Step:
    tree = leaves[0].tree
    places = words.places() if tree.table.classes else quantity_places(_cost([last_split(tree)]).truth)
    return cost_complexity.cost_of(name, leaves, _cost(leaves).truth, places)


def _scaled(task: S, tree: Tree) -> S:
    return task if tree.table.classes else replace(task, scale=Scale.of(task.truth))
