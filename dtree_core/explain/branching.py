"""Step 4 in words: the winning question becomes a node."""

import numpy as np

from dtree_core.analysis.heaps import Heap, heaps_of, size_with_pieces
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain import cutting, words
from dtree_core.explain.prose import Prose, prose
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost, Question
from dtree_core.model.records import Role
from dtree_core.model.table import Table
from dtree_core.model.tree import Node

MOST_NAMED = 4  # values


def question(is_root: bool) -> str:
    return "What does the tree ask first?" if is_root else "What does the tree ask next?"


def lead(is_root: bool, shares_blanks: bool) -> Prose:
    kind = prose("the tree's first [[node]], called the [[root]]" if is_root else "the tree's next [[node]]")
    rows = "Each row that can answer it" if shares_blanks else "Each row answers it, and"
    return prose("The winning question becomes {}. {} goes down one [[branch]].", kind, rows)


def why_it_won(asked: Question, working: Working, is_root: bool) -> Prose:
    winner, name = working.tied[0], working.settings.scoring.score_name
    highest = f"the highest {name}"
    if working.settings.by_ratio or working.settings.min_leaf > 1:
        highest += " of those that may compete"
    if len(working.tied) == 1:
        why = prose("it has {}, {}", highest, words.figure(winner.score, working))
    else:
        why = prose(
            "it is one of {} that tie for {}, {}, and {} picked it",
            cutting.how_many_tie(working),
            highest,
            words.figure(winner.score, working),
            prose("the [[gap]] rule") if asked == winner.question else "you",
        )
    return prose(
        "“{}” is {} because {}.", words.asks(asked, working.whole), "the root" if is_root else "asked here", why
    )


def answered(asked: Question, branch: int, table: Table, row: int) -> str:
    value = words.cell(table.columns[asked.feature].value(row))
    return f"Row {table.row_name(row)} has {asked.feature} {value}, so it goes down {words.answer(asked, branch)}."


def how_to_read(split: Split, has_values: bool) -> list[str]:
    """A quantity's picture has two kinds of number in it."""
    if split.rows.classes:
        return []
    band = f"Each band runs from the branch's lowest {split.rows.target.name} to its highest, with a mark at the mean."
    return [f"Under each dot is its {split.question.feature}.", band] if has_values else [band]


def arrived(heap: Heap, asked: Question) -> str:
    return f"{cutting.heap_title(heap, asked)}: {count(heap.size, 'row')}."


def shared(split: Split) -> str:
    return f"A row with no value for {split.question.feature} goes down every branch, in pieces."


def about_the_pieces(split: Split, working: Working) -> list[str]:
    """Nothing, unless blanks are shared here."""
    if not split.blank_weight:
        return []
    first = heaps_of(split, working.settings.impurity, np.arange(0))[0]
    share, size = words.share(first.size, split.sizes.sum()), size_with_pieces(first, split)
    return [
        prose(
            "A row with a [[blank]] cannot answer, so it is divided just as the other rows were. "
            "{} took {} of them, so it gets that much of each such row. In all, it holds {} + {} × {} {} {}.",
            cutting.heap_title(first, split.question),
            share,
            amount(first.size),
            amount(split.blank_weight),
            share,
            "=" if float(f"{size:.4g}") == size else "≈",
            count(size, "row"),
        )
    ]


def about_the_unseen(node: Node) -> list[str]:
    if not node.unseen:
        return []
    return [
        f"No row here has {listing(node.unseen, MOST_NAMED, 'or')}, so there is no branch for that. A new case with "
        f"such a value stops at this node, and gets its answer: {words.prediction(node)}. That is the dashed leaf."
    ]


def unsettled(table: Table) -> str:
    """What is said of rows that need another question."""
    return "still mixed" if table.classes else "still spread out"


def what_next(node: Node) -> Prose:
    """What becomes of its branches."""
    first = int(node.tree.first_child[node.index])
    goes_on = node.tree.fanout[first : first + node.tree.fanout[node.index]] > 0
    if not goes_on.any():
        return prose("Here, no branch gets another question. Each ends in a [[leaf]]: a node that gives an answer.")
    mixed = f"A branch that is {unsettled(node.tree.table)} is a smaller table, and gets a question of its own."
    if goes_on.all():
        return prose("{}", mixed)
    if (node.tree.role[first : first + len(goes_on)] == Role.PRUNED).any():
        return prose("One branch ends in a [[leaf]] because [[pruning]] took its questions away. Another goes on.")
    return prose("A branch that needs no more questions ends in a [[leaf]], which gives an answer. {}", mixed)


def why_heading(asked: Question, table: Table) -> str:
    if isinstance(asked, AtMost):
        return f"Why {words.threshold(asked.threshold, table.columns[asked.feature])}?"
    return "Why these branches?"
