"""What is said beside the script that grows a tree from scratch."""

from dtree_core.common.phrases import count
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

MOST_ROWS = 500  # the script tries every cut the slow way


def script_settings(table: Table) -> Settings:
    return Settings().suited_to(table.target)


def scope(tree: Tree, held: Table | None) -> str:
    """How the script, which holds these rows, may differ from the learner's tree."""
    table, settings = tree.table, tree.settings
    said = [
        f"To stay short, the script uses only {script_settings(table).impurity.name} and yes-or-no questions, "
        "and it knows nothing of blanks or limits."
    ]
    if settings.tries_sets:
        said.append("It asks about one word at a time, and never about a set.")
    if settings.prune:
        said.append("It does not prune.")
    if (rows := len(held) if held else 0) < len(table):
        said.append(
            f"It holds {rows:,} of your {count(len(table), 'row')}, because it takes no more than {MOST_ROWS}, "
            "and none with a blank."
        )
    if held and (held.weights > 1).any():
        said.append("It writes each row out as many times as it counts, which gives the same tree.")
    elif held and (table.weights != 1).any() and len(held) == len(table):
        said.append("It counts each row once, because your counts are not whole or are too large to write out.")
    elif held and (table.weights != 1).any():
        said.append("It counts each of them once.")
    return " ".join(said)


def notes(table: Table, root: Working | None) -> list[list[Block]]:
    """For each of the script's six pieces: what it does, and what it finds at the root if it has any rows."""
    scoring = script_settings(table).scoring
    if table.classes:
        measure = prose("We count the rows of each class. Each class then adds one term to the [[entropy]].")
        gain = prose("[[Information gain]] is how much the entropy dropped. A branch with more rows counts for more.")
    else:
        measure = prose("We find the rows' [[mean]]. The [[variance]] is the average squared distance from it.")
        gain = prose("The gain is how much the variance dropped. A branch with more rows counts for more.")
    said: list[list[Block]] = [
        [measure],
        [prose("For numbers, we try a [[threshold]] halfway between each two neighbours. For text, we try each word.")],
        [prose("The rows that answer YES go down the first [[branch]], and the others go down the second.")],
        [gain],
        [prose("The highest gain wins, and the [[gap]] settles a tie. Then the function calls itself: [[recursion]].")],
        [prose("A new case answers one question at each [[node]]. The [[leaf]] that it reaches gives the prediction.")],
    ]
    if root:
        said[0].append(formulas.impurity(formulas.Group.of(root), scoring, scoring.impurity.letter, symbols=False))
        if root.impurity and (winner := root.winner):
            asked = words.asks(winner.question, table)
            said[2] += [f"This is what “{asked}” does to your rows.", *sentences.branches(winner, root, brief=True)]
            said[3].append(formulas.gain(winner, scoring, symbols=False))
            said[4].append(f"On your table, the root asks “{asked}”.")
    return said
