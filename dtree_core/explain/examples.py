"""What the glossary's words come to in the learner's own table."""

from dtree_core.analysis.testing import QuantityResults
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain import blanks, figures, formulas, sentences, words
from dtree_core.explain.words import fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.impurity import ENTROPY, ERROR, GINI, VARIANCE
from dtree_core.model.questions import AtMost, OneOf
from dtree_core.model.settings import SCORINGS, Scoring
from dtree_core.model.tree import Node, Tree

MOST_NAMED = 5


def in_this_table(tree: Tree) -> dict[str, str]:
    """A sentence for each word that has one."""
    table, root = tree.table, tree.root
    said = {
        "row": f"Your tree learns from {count(len(words.own_rows(root)), 'row')}.",
        "target": f"In your table, it is “{table.target.name}”.",
        "node": f"Your tree has {count(len(tree), 'node')}.",
        "leaf": f"Your tree has {count(tree.leaf_count, 'leaf', 'leaves')}.",
        "depth": f"The depth of your tree is {tree.depth}.",
    }
    if table.features:
        said["feature"] = f"Your tree may ask about {listing(list(table.columns), MOST_NAMED)}."
    if words.is_weighted(root):
        said["row weight"] = f"Your table has {words.holding(root)}."
    if with_blanks := [column.name for column in table.features if column.blank.any()]:
        said["blank"] = f"Your table has blanks in {listing(with_blanks, MOST_NAMED)}."
    said |= _of_classes(tree) if table.classes else _of_a_quantity(tree)
    return said | _of_the_first_question(root)


def _of_classes(tree: Tree) -> dict[str, str]:
    root = tree.root
    most = root.counts.max()
    share = formulas.shares(root.counts, tree.table)[formulas.written_out(root.counts).index(int(root.counts.argmax()))]
    right = f"Your tree gets {amount(tree.rows_right)} of its {count(root.size, 'row')} right."
    if words.is_weighted(root):
        right = f"The rows that your tree gets right weigh {amount(tree.rows_right)}, out of {amount(root.size)}."
    return {
        "class": f"Your table has {sentences.census(root)}.",
        "probability": (
            f"In your table, p for {root.prediction} is {words.share(most, root.size)} {share.relation} {share.result}."
        ),
        "entropy": f"The entropy of your whole table is {fixed(ENTROPY.of(root.counts))} bits.",
        "Gini impurity": f"The Gini impurity of your whole table is {fixed(GINI.of(root.counts))}.",
        "error rate": f"The error rate of your whole table is {fixed(ERROR.of(root.counts))}.",
        "accuracy": right,
    }


def _of_a_quantity(tree: Tree) -> dict[str, str]:
    table, group = tree.table, formulas.Group.of(tree.root)
    squares = formulas.squares(group)
    distance = squares.parts[0].parts[-1]
    said = {
        "quantity": f"Your target, “{table.target.name}”, has {sentences.census(tree.root)}.",
        "regression tree": "Your tree is one.",
        "mean": f"The mean of your whole table is {words.prediction(tree.root)}.",
        "distance": (
            f"For row {table.row_name(group.rows[0])}, it is {distance.numbers} {distance.relation} {distance.result}."
        ),
        "sum of squares": f"For your whole table, it is {squares.result}.",
    }
    for scoring in _scorings(tree):
        name = scoring.impurity.name
        said[name] = f"The {name} of your whole table is {formulas.impurity(group.counts, scoring).result}."
    if variance := VARIANCE.of(group.counts):
        own = QuantityResults(tree, table, tree.predictions[tree.own_leaves])
        printed = fixed(own.mean_squared_error, figures.quantity_places(variance))
        said["mean squared error"] = f"On its own rows, your tree's is {printed}."
        said["R squared"] = f"On its own rows, your tree's is {fixed(own.score)}."
    return said


def _scorings(tree: Tree) -> list[Scoring]:
    """Those that suit the tree's target."""
    for_quantity = tree.settings.impurity.is_for_quantity
    return [scoring for scoring in SCORINGS.values() if scoring.impurity.is_for_quantity == for_quantity]


def _of_the_first_question(root: Node) -> dict[str, str]:
    if not (question := root.question):
        return {}
    table, working = root.tree.table, Working.of(root)
    asked = f"“{words.asks(question, table)}”"
    split = working.ask(question)
    said = {"root": f"Your root asks about {asked}."}
    for scoring in _scorings(root.tree):
        said[scoring.gain_name] = f"For {asked}, it is {_gain(split, scoring)}."
    if table.classes:
        whose = " for the rows that have a value" if split.blank_weight else ""
        said["weighted entropy"] = f"After {asked}, it is {fixed(ENTROPY.left_by(split.counts))}{whose}."
        said["split information"] = f"For {asked}, it is {formulas.split_information(split).result}."
    if split.blank_weight:
        said["shared blanks"] = f"{blanks.who(split, working)}, which your root asks about."
    if isinstance(question, AtMost):
        cut = words.threshold(question.threshold, table.columns[question.feature])
        said["threshold"] = f"At your root, the threshold for {question.feature} is {cut}."
    if isinstance(question, OneOf):
        said["set of values"] = said["root"]
    return said


def _gain(split: Split, scoring: Scoring) -> str:
    measure = scoring.impurity
    places = figures.places_of(measure, measure.of(split.counts.sum(axis=0)))
    return fixed(split.known_share * measure.gain(split.counts), places)
