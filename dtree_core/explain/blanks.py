"""Shared blanks in words: the rows that a question is scored on, and the piece that each branch gets of the rest."""

from dtree_core.common.phrases import amount, capital, count, listing
from dtree_core.explain import figures, words
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Step
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import NO_BRANCH
from dtree_core.model.settings import Settings

MOST_NAMED, MOST_PIECES = 6, 12  # written out; the rest are counted


def rule(settings: Settings) -> str:
    said = (
        "Blanks are shared. A question is scored on the rows that have a value for it, and its gain is multiplied by "
        "their share of the node. A row with a blank then goes down every branch, in pieces. "
        "We never split just to separate such pieces."
    )
    if settings.by_ratio:
        said += " In the split information, the blanks count as one more branch."
    return said


def who(split: Split, working: Working) -> str:
    """`Rows 8 and 10 have a blank for Colour`."""
    rows = working.rows[split.branch_of_row == NO_BRANCH]
    if len(rows) > MOST_NAMED:
        named = count(len(rows), "row")
    else:
        named = f"{'row' if len(rows) == 1 else 'rows'} {listing([working.whole.row_name(row) for row in rows])}"
    return f"{capital(named)} {'has' if len(rows) == 1 else 'have'} a blank for {split.question.feature}"


def set_aside(split: Split, working: Working) -> list[str]:
    """Nothing, if the question has no blank to share."""
    if not split.blank_weight:
        return []
    known = float(split.sizes.sum())
    return [
        f"{who(split, working)}. We score the question on the others, "
        f"which weigh {amount(known)} of the node's {amount(known + split.blank_weight)}."
    ]


def pieces(split: Split, working: Working) -> list[Block]:
    """How much of the shared rows goes down each branch."""
    if not split.blank_weight:
        return []
    said = prose(
        "{}. Such a row is [[shared blanks|shared]]: it goes down every branch, divided as the other rows are. "
        "So a branch weighs its own rows + the blanks' {} × its share.",
        who(split, working),
        amount(split.blank_weight),
    )
    steps = [_weight_of_branch(split, branch) for branch in range(min(len(split.sizes), MOST_PIECES))]
    rest = ["The other branches get their pieces in the same way."] if len(steps) < len(split.sizes) else []
    return [said, *steps, *rest]


def _weight_of_branch(split: Split, branch: int) -> Step:
    own, known, blank = float(split.sizes[branch]), float(split.sizes.sum()), split.blank_weight
    own_printed, blank_printed = figures.weight(own), figures.weight(blank)
    total = own + blank * own / known
    return Step(
        f"Weight of the branch {words.answer(split.question, branch)}",
        "",
        f"{own_printed} + {blank_printed} × {figures.share(own, known)}",
        total,
        by_hand=figures.read(own_printed) + figures.read(blank_printed) * figures.read_share(own, known),
        places=max(figures.places(), figures.places(total)),
    )
