"""Step 5 in words: why each branch counts by its share of the rows."""

from dtree_core.analysis.heaps import drop_of, plain_average
from dtree_core.analysis.picking import Chance
from dtree_core.common.phrases import count
from dtree_core.explain import cutting, mixing, words
from dtree_core.explain.figures import read
from dtree_core.explain.prose import Prose, prose, term
from dtree_core.explain.steps import Grid
from dtree_core.explain.words import figure, fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost
from dtree_core.model.settings import Scoring

QUESTION = "How much did the question help?"


def lead(scoring: Scoring) -> Prose:
    return prose(
        "Each branch is a bar. Its height is its {}, and its width is its share of the rows. "
        "The dashed line is the average height, in which a wider bar counts for more.",
        term(scoring.impurity.name),
    )


def rival_title(other: Split, own: Split, working: Working) -> str:
    if other.gain >= own.gain - working.tie:
        return "Another question, to compare"
    return f"A poorer {'cut' if isinstance(other.question, AtMost) else 'question'}, to compare"


def at_its_best(split: Split, working: Working) -> str:
    """So that a poor question is not taken for a poor feature."""
    feature = split.question.feature
    best = next((offer for offer in working.candidates if offer.question.feature == feature), split)
    if best.gain <= split.gain + working.tie:
        return ""
    return f"{feature} can do better: “{words.asks(best.question, working.whole)}” gains {figure(best.gain, working)}."


def discount(split: Split, working: Working) -> str:
    """What stands before the gain: where blanks are shared, the way to it from the drop in the picture."""
    if not split.blank_weight:
        return ""
    drop = figure(drop_of(split, working).size, working)
    relation = "=" if figure(read(drop) * split.known_share, working) == figure(split.gain, working) else "≈"
    return f"= {drop} × {cutting.known_share(split)} {relation}"


def left_out(split: Split) -> str:
    return f"The bars leave out {count(split.blank_weight, 'row')} with a blank." if split.blank_weight else ""


def why_weigh(split: Split, working: Working) -> list[str]:
    impurity, sizes = working.settings.impurity, split.sizes
    plain, weighted = plain_average(split, impurity), impurity.left_by(split.counts)
    return [
        f"Take “{words.asks(split.question, working.whole)}”. A plain average lets a branch of "
        f"{count(sizes.min(), 'row')} count as much as a branch of {count(sizes.max(), 'row')}. "
        f"It says that {figure(plain, working)} is left, which makes the question look "
        f"{'better' if plain < weighted else 'worse'} than it is.",
        prose(
            "Every row should count once. So each branch gets a [[weight]]: its share of the rows. Then {} is left.",
            figure(weighted, working),
        ),
    ]


NOTHING_TO_WEIGH = (
    "Every row should count once, so each branch counts by its share of the rows. "
    "Otherwise a question could look good just by splitting off one row."
)


def about_the_children(split: Split, scoring: Scoring) -> Prose:
    return prose(
        "Work it out as in step 2, from that branch's rows alone. Books call it the [[child]] {}.{}",
        scoring.impurity.name,
        " Rows with a blank are left out here. Their pieces join the branches afterwards."
        if split.blank_weight
        else "",
    )


def offer_of_awkward_rows(rows: int, noun: str) -> str:
    return f"Add {count(rows, f'unusual {noun}')}"


AWKWARD = "Real tables are seldom this tidy. See what happens when some rows break the rule. Undo takes them out again."


def how_to_add_up(split: Split, scoring: Scoring) -> str:
    name = scoring.impurity.name
    said = f"Multiply each branch's {name} by its weight, nₖ/n, and add these up. Then subtract the total from the"
    if split.blank_weight:
        return f"{said} {name} of all the rows that have a value. Last, multiply by their share of the node's rows."
    return f"{said} parent's {name}: the one before the question."


def shrinking_term() -> Grid:
    """Why a class with no rows adds nothing."""
    rarer = [Chance(0, 1, total) for total in (10, 100, 1000)]
    header = ["Chance, p", *map(mixing.odds, rarer), "Never"]
    return Grid(header, [["−p × log₂(p)", *(fixed(chance.part_of_entropy) for chance in rarer), "0"]])
