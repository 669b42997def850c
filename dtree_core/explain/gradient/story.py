"""What the page says about gradient boosting: of each round, of the held-out rows, and in its fine print."""

import numpy as np

from dtree_core.analysis import gradient
from dtree_core.analysis.gradient import Round
from dtree_core.analysis.gradient_trial import Trial
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain import figures, words
from dtree_core.explain.gradient import rounds, sums
from dtree_core.explain.prose import paragraph, prose
from dtree_core.explain.steps import Block, Grid, Heading
from dtree_core.learn.gradient import GradientBoost
from dtree_core.model.table import Table
from dtree_core.model.tree import Node

QUESTION = "Can small trees correct each other's misses?"
LEAD = prose(
    "[[gradient boosting|Gradient boosting]] starts with one guess. In each [[round]] it grows a small tree on what "
    "was missed, and adds a part of it."
)
MOST_LEAVES = 4  # beside the picture
MOST_NAMED = 20  # rows


def in_round(model: GradientBoost, number: int, total: int) -> str:
    table, errors = model.table, gradient.own_errors(model)
    if not number:
        first = sums.figure(gradient.predicted_by(model, model.start[None], total)[0], table)
        guess = f"a probability of {first} for {table.classes[total]}" if table.classes else f"the mean, {first}"
        return f"Every row starts with the same guess: {guess}. Each thin line is a miss, called a residual."
    tree = model.members[gradient.member_index(model, number, total)].tree
    if not (question := tree.root.question):
        return f"Round {number}. The tree for the residuals finds no question to ask, so it is one leaf."
    asks = "asks" if tree.depth == 1 else "first asks"
    return (
        f"Round {number}. A small tree is grown on the misses, called residuals. "
        f"It {asks}: {words.inquiry(question, table)} "
        f"{_what_is_added(model)}, and {_change(table, errors[number - 1], errors[number])}."
    )


def _what_is_added(model: GradientBoost) -> str:
    trees = "Each class's tree" if model.trees_per_round > 1 else "The tree"
    how = "in full" if model.plan.rate == 1 else f"at a rate of {words.cell(model.plan.rate)}"
    return f"{trees} is added {how}"


def _change(table: Table, before: float, after: float) -> str:
    name, old, new = sums.error_name(table), sums.error_figure(before, table), sums.error_figure(after, table)
    if old == new:
        return f"the {name} stays at about {new}"
    return f"the {name} {'falls' if after < before else 'rises'} from {old} to {new}"


def what_it_adds(model: GradientBoost, number: int, total: int) -> list[Block]:
    """A round's tree in brief, to stand beside its picture."""
    table = model.table
    if not number:
        return [Grid(["Where", f"First {sums.total_name(table)}"], [["All rows", sums.start(model, total).result]])]
    tree, _, amounts = model.members[gradient.member_index(model, number, total)]
    leaves = rounds.leaves_in_order(tree)
    cells = [
        [_with_rows(tree.node(at)), sums.figure(amounts[at] / model.plan.rate, table), sums.figure(amounts[at], table)]
        for at in leaves[:MOST_LEAVES]
    ]
    if more := len(leaves) - len(cells):
        cells.append([f"and {count(more, 'more leaf', 'more leaves')}", "", ""])
    return [Grid(["Where", "Newton step" if table.classes else "Leaf", f"× {words.cell(model.plan.rate)}"], cells)]


def _with_rows(leaf: Node) -> str:
    """The charts may not show the feature that was asked about, so a few rows are named."""
    table = leaf.tree.table
    if not leaf.parent or len(table) > MOST_NAMED:
        return sums.where(leaf)
    names = [table.row_name(row) for row in np.sort(leaf.rows)]
    return f"{sums.where(leaf)} ({'row' if len(names) == 1 else 'rows'} {listing(names, 5)})"


def outcome(model: GradientBoost) -> str:
    table, errors = model.table, gradient.own_errors(model)
    said = [f"Over {count(model.rounds, 'round')}, {_change(table, errors[0], errors[-1])}."]
    if table.classes:
        right = gradient.weight_right(model, gradient.totals_after(model, model.rounds))
        said.append(f"The likeliest class is then right for {amount(right)} of {count(table.weights.sum(), 'row')}.")
    if not model.features_asked:
        said.append("No tree found a question to ask, so every row keeps the first guess.")
    elif model.plan.rate > 1:
        said.append(prose("At a [[rate]] above 1, more than the whole tree is added, so it can go past the mark."))
    else:
        said.append(
            prose(
                "Drag the [[rate]] to add more, or less, of each tree. Why not always add all of it? "
                "One small tree is only a rough guess, and many short steps usually do better on new rows."
            )
        )
    return paragraph(said)


def what_the_error_is(table: Table) -> str:
    if table.classes:
        return prose("The [[log loss]] adds up a cost for each row. It is high if the row's own class seems unlikely.")
    return prose("For the [[squared error]], square each row's miss, and add them up. Lower is better.")


def what_is_predicted(table: Table, total: int) -> str:
    return f"The probability of {table.classes[total]}" if table.classes else f"Predicting {table.target.name}"


def order_of_rows(table: Table) -> str:
    return "The rows, class by class" if table.classes else f"The rows, in order of their {table.target.name}"


def mean_error_name(table: Table) -> str:
    return f"mean {sums.error_name(table)}"


def about_the_trial(found: Trial, table: Table) -> str:
    lead = prose(
        "A fair check is on [[held-out rows]], which no tree has learned from. To compare them with the training rows, "
        "we divide each {} by its number of rows.",
        sums.error_name(table),
    )
    if found.source == "own":
        return paragraph([lead, f"Here we use yours: {count(found.tested_on, 'row')}."])
    if found.source == "set aside":
        spared = (
            f"For this picture only, we set aside one row in three from your table ({count(found.tested_on, 'row')}), "
            "and boost again on the rest."
        )
        return paragraph([lead, spared])
    made_up = prose(
        "Your table is too small to spare any, so this picture uses made-up rows, not yours. Their amounts rise and "
        "fall smoothly, with [[noise]] added{}. We boost on {} of them for {} rounds, with your rate and depth, and "
        "test on {} more.",
        ", and each is classed as high or low" if table.classes else "",
        amount(found.learned_from),
        found.rounds,
        amount(found.tested_on),
    )
    return paragraph([lead, made_up])


def verdict(found: Trial) -> str:
    to = figures.places(found.held_out[found.best] or found.held_out.max())
    lowest, last = (words.fixed(found.held_out[at], to) for at in (found.best, -1))
    error = "On the made-up rows, the held-out error" if found.source == "made up" else "The held-out error"
    if found.turns_up and not found.best:
        return f"{error} is lowest before any tree, at {lowest}, and ends at {last}. No round does better."
    if found.turns_up:
        return prose(
            "{} is lowest after {}, at {}. Then it rises, and ends at {}. {}",
            error,
            count(found.best, "round"),
            lowest,
            last,
            _why_it_turns_up(found),
        )
    if found.best == found.rounds:
        return (
            f"{error} does not rise again within {count(found.rounds, 'round')}: it is lowest at the very end, "
            f"at {last}. With more rounds, deeper trees or a higher rate, it may."
        )
    when = f"after {count(found.best, 'round')}" if found.best else "before any tree"
    return f"{error} does not clearly rise again. It is lowest {when}, at {lowest}, and ends at {last}."


def _why_it_turns_up(found: Trial) -> str:
    if found.training[-1] < found.training[found.best]:
        return prose("The later trees help the training rows, but harm new ones. That is [[overfitting]].")
    return "The training rows get no better either. Try a lower rate, so that each step is shorter."


def why_gradient(one: Round) -> list[Block]:
    table = one.model.table
    row = int(table.counted_rows[np.abs(one.residuals[table.counted_rows]).argmax()])
    loss = prose("its [[log loss]]") if table.classes else prose("half its [[squared error]], ½ × (y − F)²")
    blocks: list[Block] = [
        prose(
            "Think of one row's loss as a hill, and of its F as a place on that hill. The height is {}. "
            "The slope of the hill is called the [[gradient]], and it comes to {}: exactly minus the residual.",
            loss,
            "p − y" if table.classes else "F − y",
        ),
        f"You can check this. Take row {table.row_name(row)} in round {one.number}, and see how its loss changes "
        "from just below its F to just above it.",
        sums.slope(one, row),
        sums.residual(one, row),
        prose(
            "So a tree that is fitted to the residuals points downhill, and each round is one step of "
            "[[gradient descent]]. The [[rate]] sets the length of that step. Another loss gives other residuals, "
            "and the same method still works."
        ),
    ]
    if table.classes:
        blocks.append(
            prose("To judge how far to go, the [[Newton step]] also uses how fast the slope changes: p × (1 − p).")
        )
    return blocks


def other_books(model: GradientBoost, number: int) -> list[Block]:
    """With their figures for the first round, and for this one if those differ too."""
    if model.table.classes:
        return [
            "We start from the number of rows in each class, and give each leaf a Newton step, as scikit-learn does.",
            "Some books start at F = 0, where every class is equally likely. Their figures match these only if your "
            "classes are the same size. Some write two classes as −1 and +1, and use half the log-odds, so their F and "
            "their leaves are half of ours, with the same probabilities. XGBoost adds a number, λ, to the bottom of "
            "each Newton step, and chooses its questions by another score.",
        ]
    if model.plan.rate == 1:
        differing = [1]
        effect = (
            "At a rate of 1, only the first tree's leaves differ: the mean is added to each. Every question, "
            "every later tree and the error after each round are the same."
        )
    else:
        differing = sorted({1, number})
        effect = (
            "Every question is the same, but each leaf also holds the part of the mean that has not been added yet. "
            "That is the whole mean in round 1, and (1 − rate) times as much in each round after it. So their "
            "predictions and errors differ too, unless the rate is 1."
        )
    blocks: list[Block] = [
        "Some books, such as Li Hang's, start at 0 and not at the mean, so their first tree is fitted to "
        f"{model.table.target.name} itself. If your book names no rate, set the rate to 1.",
        effect,
    ]
    for one in (gradient.round_of(model, shown) for shown in differing):
        blocks.append(Heading(f"Their leaves in round {one.number}", 3))
        blocks += [sums.leaf_from_zero(one, leaf) for leaf in rounds.leaves_in_order(one.tree)[: rounds.MOST_LEAVES]]
    return [*blocks, "Some books divide the squared error by the number of rows, or by 2. That changes no tree."]
