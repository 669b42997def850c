"""Whether a forest does better than one tree, and which features it leans on."""

import numpy as np

from dtree_core.analysis.forest import MOST_ONE_BY_ONE, Marks, Match, answers_to, roots, strangers_to, together
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain import figures, growth, words
from dtree_core.explain.forest import votes
from dtree_core.explain.formulas.group import MOST_TERMS, joined
from dtree_core.explain.prose import paragraph, prose
from dtree_core.explain.steps import Block, Cell, Grid, Heading, Step
from dtree_core.learn.forest import Forest
from dtree_core.model.table import Table

QUESTION = "Does it do better than one tree?"
WHICH_MATTER = "Which features do the trees lean on?"
NONE_LEFT_OUT = "Every tree drew every row, so no row is left to test the trees on."


def measure(table: Table) -> str:
    return "Accuracy" if table.classes else "Root mean squared error"


def described(table: Table) -> str:
    return f"{measure(table)} out of bag, by the number of trees, beside that of one tree"


def what_is_measured(table: Table) -> str:
    early = "With few trees the line jumps about, since only some rows have been left out yet."
    if table.classes:
        return prose("[[accuracy|Accuracy]] is the share of the rows that get the right class. {}", early)
    return prose("The [[root mean squared error]] is the size of a typical miss, so lower is better. {}", early)


def how_marked(forest: Forest, found: Match) -> list[Block]:
    rows, marked = len(forest.bag.rows), len(found.tickets)
    if found.folds == rows:
        alone = "We hide one row, grow a tree on the rest, and test it on the hidden row. Every row has a turn."
    else:
        alone = (
            f"We divide the rows into {found.folds} groups. We hide one group, grow a tree on the rest, "
            "and test it on the hidden rows. Every group has a turn."
        )
    said: list[Block] = [
        prose(
            "It is not fair to test a tree on rows that it learned from. A tree's sample is called its bag, and a row "
            "that it did not draw is [[out of bag]]. For each row, we ask only the trees that did not draw it."
        ),
        prose("A single tree needs a fair test too, called [[cross-validation]]. {}", alone),
    ]
    if marked < rows:
        said.append(f"Every tree drew {rows - marked:,} of the rows, so both are marked on the other {marked:,}.")
    return said


def sums(found: Match) -> list[Step]:
    score = _accuracy if found.forest.table.classes else _error
    return [score("Many trees", found.forest), score("One tree", found.tree)]


def _accuracy(name: str, marks: Marks) -> Step:
    by_hand = figures.read_share(marks.right, marks.size)
    return Step(name, "rows right ÷ rows asked", words.share(marks.right, marks.size), marks.score, by_hand)


def _error(name: str, marks: Marks) -> Step:
    table, squared = marks.table, marks.loss / marks.size
    to = figures.quantity_places(squared)
    total, size = words.fixed(marks.loss, to), figures.weight(marks.size)
    numbers = f"{total} ÷ {size}"
    by_hand = figures.read(total) / figures.read(size)
    if len(marks.rows) <= MOST_ONE_BY_ONE and (marks.weights == 1).all():
        errors = [words.quantity(error, table) for error in abs(table.y[marks.rows] - marks.answers)]
        numbers = f"({' + '.join(f'{error}²' for error in errors)}) ÷ {size}"
        by_hand = sum(figures.read(error) ** 2 for error in errors) / marks.size
    mean = Step("Mean squared error", "Σ miss² ÷ rows asked", numbers, squared, by_hand, places=to)
    return Step(
        name,
        "√(mean squared error)",
        f"√{mean.result}",
        marks.score,
        by_hand=figures.read(mean.result) ** 0.5,
        places=figures.quantity_places(marks.score),
        parts=(mean,),
    )


def verdict(forest: Forest, found: Match) -> str:
    ours, theirs = found.forest, found.tree
    if forest.table.classes:
        facts = f"get {amount(ours.right)} of {count(ours.size, 'row')} right, and one tree gets {amount(theirs.right)}"
    else:
        first, second = (step.result for step in sums(found))
        facts = f"have an error of {first}, and one tree has {second}"
    facts = f"Together, the trees {facts}."
    rows = len(found.tickets)
    too_few = f"With only {count(rows, 'row')} to test on, luck counts for a lot." if rows <= MOST_ONE_BY_ONE else ""
    if found.is_a_win:
        return f"Yes. {facts} Each tree makes mistakes of its own, and together they put many of them right."
    if found.lead > 0:
        return f"Perhaps. {facts} {too_few or 'A lead as small as that could be luck.'}"
    why = prose(
        "Many trees help most where there are plenty of rows, with some [[noise]]: chance errors in the table, "
        "which one tree would learn by heart."
    )
    return paragraph([f"No, not here. {facts}", too_few, why])


def row_by_row(forest: Forest, found: Match) -> list[Block]:
    """Of a table small enough to check by hand."""
    table = forest.table
    if len(found.tickets) > MOST_ONE_BY_ONE:
        return []
    rows: list[list[Cell]] = []
    for at, row in enumerate(found.forest.rows):
        answers = table.y[row], found.forest.answers[at], found.tree.answers[at]
        rows.append([table.row_name(row), *(votes.as_cell(answer, table) for answer in answers)])
    header = ["Row", f"Real {table.target.name}", "Many trees say", "One tree says"]
    return ["These are the answers that are marked, row by row.", Grid(header, rows)]


def one_row(forest: Forest, ticket: int) -> list[Block]:
    """Its out-of-bag answer. Some tree must have left it out."""
    table, row = forest.table, int(forest.bag.rows[ticket])
    name, case, trees = table.row_name(row), table.case(row), strangers_to(forest, ticket)
    answers = answers_to(forest, case)[trees]
    answer, own = together(answers, table), table.y[row]
    if table.classes:
        mark = f"Its real class is {table.classes[own]}, so that is {'right' if answer == own else 'wrong'}."
    else:
        miss = words.quantity(abs(own - answer), table)
        mark = f"Its real {table.target.name} is {words.observed(own, table)}, so the miss is {miss}."
    which = f"Row {name}" if (forest.bag.rows == row).sum() == 1 else f"One of the rows that {name} stands for"
    return [
        Heading(f"The out-of-bag answer for row {name}", 3),
        f"{which} was left out by {len(trees):,} of the {count(forest.rounds, 'tree')}. No other tree is asked.",
        *votes.ways(forest, case, trees.tolist()),
        *votes.sums(answers, table),
        f"{votes.outcome(answers, table)} {mark}",
    ]


def importances(forest: Forest) -> tuple[list[Block], list[growth.Bar]]:
    """What the figures mean, with the first worked; and each feature's share."""
    table, gains = forest.table, forest.feature_gains
    if gains.sum() <= max(tree.settings.impurity.tie(tree.root.impurity) for tree in forest.trees):
        return ["No question in any of the trees gains anything, so no feature has any importance."], []
    first, to = int(gains.argmax()), figures.places(gains.sum())
    own = _added("Its gains, tree by tree", [tree.feature_gains[first] for tree in forest.trees], to)
    total = _added("All the gains, feature by feature", sorted(gains, reverse=True), to)
    meaning = prose(
        "Add up what each feature's questions gain, over all the trees. Every question counts, not just the first, "
        "and one with more rows counts for more. "
        "A feature's [[importance]] is its share of the total. A question can gain a little by luck, so even a "
        "useless feature gets a share, above all if it has many different values."
    )
    worked = Step(
        table.features[first].name,
        "its gains ÷ all the gains",
        f"{own.result} ÷ {total.result}",
        gains[first] / gains.sum(),
        by_hand=figures.read(own.result) / figures.read(total.result),
        parts=(own, total),
    )
    return [meaning, worked], growth.shares_of_gain(table, gains)


def _added(name: str, gains: list[float], to: int) -> Step:
    terms = [words.fixed(gain, to) for gain in gains]
    by_hand = sum(map(figures.read, terms)) if len(terms) <= MOST_TERMS else None
    return Step(name, "", joined(" + ", terms, len(terms)), sum(gains), by_hand, places=to)


def importances_on_paper(forest: Forest) -> list[Block]:
    blocks, shares = importances(forest)
    if shares:
        blocks.append(Grid(["Feature", "Importance"], [[name, shown] for name, _, shown in shares]))
    return blocks


def at_the_roots(forest: Forest) -> list[str]:
    trees = roots(forest)
    order = [at for at in np.argsort(-trees, kind="stable") if trees[at]]
    asked = [f"{forest.table.features[at].name} in {count(trees[at], 'tree')}" for at in order]
    if not asked:
        return []
    said = f"Over all the trees, the first question is about {listing(asked, 5)}."
    if silent := forest.rounds - trees.sum():
        said += f" In {count(silent, 'tree')} there is no question, because the sample gave no reason to ask one."
    return [said]
