"""Cost-complexity pruning, and the cross-validation that chooses its α, in words and sums."""

from collections.abc import Sequence

from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.figures import cell, fixed, quantity_places, read, read_share, share, trimmed
from dtree_core.explain.prose import prose, term
from dtree_core.explain.pruning.turn import Turn, ending, is_tied, places_apart, places_of_count, short_name, the_choice
from dtree_core.explain.steps import Block, Grid, Step
from dtree_core.learn.prune import Pruned
from dtree_core.learn.prune.links import collapses_at
from dtree_core.model.tree import Node, Tree

MOST_SIZES = 12  # that cross-validation tried, around the best
ORDER = "The branch with the smallest α is the weakest, and goes first. We stop when the weakest is worth its leaves."


def idea(tree: Tree) -> str:
    return prose(
        "Every leaf has a price. A branch's [[alpha|α]] is how much {} it removes for each extra leaf that it needs. "
        "The branch stays only if that is more than the price.",
        term(tree.settings.impurity.name),
    )


def price(pruned: Pruned, alpha: float | None = None) -> str:
    """The tree's α, or another. One that was worked out is printed with enough digits to give the same tree."""
    alpha = pruned.settings.alpha if alpha is None else alpha
    assert pruned.links
    assert alpha is not None
    if not pruned.cross_validation:
        return cell(alpha)
    to, alphas = words.places(alpha), pruned.links.alphas
    while collapses_at(alphas, read(fixed(alpha, to))) != collapses_at(alphas, alpha):
        to += 1
    return trimmed(alpha, to)


def turn(pruned: Pruned, at: int) -> Turn:
    assert pruned.links
    decision, link, node = pruned.decisions[at], pruned.links.links[at], pruned.node(at)
    cost = float(pruned.links.costs[link.node])
    places = words.places if pruned.whole.table.classes else quantity_places
    to = places(cost)
    as_leaf = cost_of("Cost as a leaf", [node], cost, to)
    as_branch = cost_of("Cost as a branch", pruned.branch(at)[1], cost - link.saved, to)
    alpha = Step(
        "α",
        "(cost as a leaf − cost as a branch) ÷ (leaves − 1)",
        f"({as_leaf.result} − {as_branch.result}) ÷ ({link.extra_leaves + 1} − 1)",
        link.alpha,
        by_hand=(read(as_leaf.result) - read(as_branch.result)) / link.extra_leaves,
        places=places_apart(link.alpha, read(price(pruned)), places(link.alpha or cost)),
        parts=(as_leaf, as_branch),
    )
    meaning = f"A leaf's cost is its share of the rows × its {pruned.settings.impurity.name}."
    verdict = "The price of a leaf is 0, and then nothing is cut off."
    if decision.limit:
        how = "the same as" if is_tied(decision) else "less than" if decision.is_cut else "more than"
        verdict = f"Its α of {alpha.result} is {how} the price of {price(pruned)}, {ending(decision)}"
    if not decision.is_cut:
        verdict += " No other branch is weaker, so we stop here."
    reason = f"Its α is {alpha.result}, and the price is {price(pruned)}"
    return Turn([f"{the_choice(pruned, at)} {meaning}", alpha], verdict, reason)


def cost_of(name: str, leaves: Sequence[Node], value: float, to: int) -> Step:
    total, shown = leaves[0].tree.root.size, leaves[: formulas.MOST_TERMS]
    parts = tuple(map(_impurity, shown))
    terms = (f"{share(leaf.size, total)} × {part.result}" for leaf, part in zip(shown, parts, strict=True))
    by_hand = sum(read_share(leaf.size, total) * read(part.result) for leaf, part in zip(shown, parts, strict=True))
    numbers = formulas.joined(" + ", terms, len(leaves))
    return Step(name, "", numbers, value, by_hand if len(shown) == len(leaves) else None, places=to, parts=parts)


def _impurity(leaf: Node) -> Step:
    scoring = leaf.tree.settings.scoring
    name = f"{scoring.impurity.letter}({short_name(leaf)})"
    return formulas.impurity(formulas.Group.of(leaf), scoring, name, symbols=False)


def error_name(tree: Tree) -> str:
    return "Errors" if tree.table.classes else "Squared error"


def choice_of_alpha(pruned: Pruned) -> list[Block]:
    """Nothing, unless cross-validation chose it."""
    if not (trial := pruned.cross_validation):
        return []
    first = max(0, min(trial.best - MOST_SIZES // 2, len(trial.alphas) - MOST_SIZES))
    shown = range(len(trial.alphas))[first : first + MOST_SIZES]
    to = places_of_count(*trial.errors.ravel()) if pruned.whole.table.classes else words.places(trial.totals.max())
    rows = [
        [
            price(pruned, trial.alphas[at]),
            f"{trial.leaves[at]:,}",
            " + ".join(trimmed(errors, to) for errors in trial.errors[:, at]),
            trimmed(trial.totals[at], to),
        ]
        for at in shown
    ]
    error = error_name(pruned.whole)
    return [
        prose(
            "[[cross-validation|Cross-validation]] chooses the price. We deal the rows into {} parts. Each part in "
            "turn is hidden, a new tree is grown on the others and pruned at each price, and the hidden part tests it.",
            len(trial.errors),
        ),
        Grid(["Price α", "Leaves of our tree", f"{error} in each part", "Total"], rows, trial.best - first),
        *sentences.cut_short(len(rows), len(trial.alphas), "prices, those around the best"),
        f"The lowest total wins, and on a tie the smaller tree does. So the price is α = {price(pruned)}.",
    ]
