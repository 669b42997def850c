"""Step 4 in words: the winning question becomes a node."""

from dtree_core.explain import cutting, words
from dtree_core.explain.prose import Prose, prose
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost, Question
from dtree_core.model.table import Table
from dtree_core.model.tree import Node


def question(is_root: bool) -> str:
    return "What does the tree ask first?" if is_root else "What does the tree ask next?"


def lead(is_root: bool) -> Prose:
    kind = prose("the tree's first [[node]], called the [[root]]" if is_root else "the tree's next [[node]]")
    return prose("The winning question becomes {}. Each row answers it, and goes down one [[branch]].", kind)


def why_it_won(asked: Question, working: Working, is_root: bool) -> Prose:
    winner, name = working.tied[0], working.settings.scoring.score_name
    highest = f"the highest {name}"
    if working.settings.by_ratio or working.settings.min_leaf > 1:
        highest += " of those that may compete"
    if len(working.tied) == 1:
        why = prose("it has {}, {}", highest, words.fixed(winner.score))
    else:
        why = prose(
            "it is one of {} that tie for {}, {}, and {} picked it",
            cutting.how_many_tie(working),
            highest,
            words.fixed(winner.score),
            prose("the [[gap]] rule") if asked == winner.question else "you",
        )
    return prose(
        "“{}” is {} because {}.", words.asks(asked, working.whole), "the root" if is_root else "asked here", why
    )


def answered(asked: Question, branch: int, table: Table, row: int) -> str:
    value = words.cell(table.columns[asked.feature].value(row))
    return f"Row {table.row_name(row)} has {asked.feature} {value}, so it goes down {words.answer(asked, branch)}."


def what_next(node: Node) -> Prose:
    """What becomes of its branches."""
    first = int(node.tree.first_child[node.index])
    goes_on = node.tree.fanout[first : first + node.tree.fanout[node.index]] > 0
    if not goes_on.any():
        return prose("Here, no branch gets another question. Each ends in a [[leaf]]: a node that gives an answer.")
    mixed = "A branch that is still mixed is a smaller table, and gets a question of its own."
    if goes_on.all():
        return prose("{}", mixed)
    return prose("A branch that needs no more questions ends in a [[leaf]], which gives an answer. {}", mixed)


def why_heading(asked: Question, table: Table) -> str:
    if isinstance(asked, AtMost):
        return f"Why {words.threshold(asked.threshold, table.columns[asked.feature])}?"
    return "Why these branches?"
