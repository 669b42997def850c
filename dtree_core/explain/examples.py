"""What the glossary's words come to in the learner's own table."""

from dtree_core.common.phrases import count, listing
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Working
from dtree_core.model.impurity import ENTROPY, GINI
from dtree_core.model.questions import AtMost
from dtree_core.model.settings import SCORINGS
from dtree_core.model.tree import Tree

MOST_NAMED = 5


def in_this_table(tree: Tree) -> dict[str, str]:
    """A sentence for each word that has one."""
    table, root = tree.table, tree.root
    share = root.counts.max() / root.size
    said = {
        "row": f"Your tree learns from {count(root.size, 'row')}.",
        "class": f"Your table has {sentences.census(root)}.",
        "target": f"In your table, it is “{table.target.name}”.",
        "probability": f"In your table, p for {root.prediction} is {root.counts.max()}/{root.size} = {fixed(share)}.",
        "entropy": f"The entropy of your whole table is {fixed(ENTROPY.of(root.counts))} bits.",
        "Gini impurity": f"The Gini impurity of your whole table is {fixed(GINI.of(root.counts))}.",
        "node": f"Your tree has {count(len(tree), 'node')}.",
        "leaf": f"Your tree has {count(tree.leaf_count, 'leaf', 'leaves')}.",
        "depth": f"The depth of your tree is {tree.depth}.",
        "accuracy": f"Your tree gets {tree.rows_right:,} of its {count(root.size, 'row')} right.",
    }
    if table.features:
        said["feature"] = f"Your tree may ask about {listing(list(table.columns), MOST_NAMED)}."
    if not (question := root.question):
        return said

    asked = f"“{words.asks(question, table)}”"
    split = Working.of(root).ask(question)
    said["root"] = f"Your root asks about {asked}."
    said["weighted entropy"] = f"After {asked}, it is {fixed(ENTROPY.left_by(split.counts))}."
    for scoring in SCORINGS["entropy"], SCORINGS["gini"]:
        said[scoring.gain_name] = f"For {asked}, it is {fixed(scoring.impurity.gain(split.counts))}."
    said["split information"] = f"For {asked}, it is {formulas.split_information(split).result}."
    if isinstance(question, AtMost):
        cut = words.threshold(question.threshold, table.columns[question.feature])
        said["threshold"] = f"At your root, the threshold for {question.feature} is {cut}."
    return said
