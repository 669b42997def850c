"""Step 5 in words: why each branch counts by its share of the rows."""

from collections.abc import Sequence

from dtree_core.analysis.heaps import plain_average
from dtree_core.analysis.picking import Chance
from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import count
from dtree_core.explain import mixing, sentences, words
from dtree_core.explain.prose import Prose, prose, term
from dtree_core.explain.steps import Block, Grid
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Split, Working
from dtree_core.model.settings import Scoring

QUESTION = "How much did the question help?"


def lead(scoring: Scoring) -> Prose:
    return prose(
        "Each branch is a bar, as wide as its share of the rows and as tall as its {}. "
        "Level the bars out, like sand, and you get the dashed line: what is left after the question.",
        term(scoring.impurity.name),
    )


def why_weigh(split: Split, working: Working) -> list[str]:
    impurity, sizes = working.settings.impurity, split.sizes
    plain, weighted = plain_average(split, impurity), impurity.left_by(split.counts)
    return [
        f"Take “{words.asks(split.question, working.whole)}”. A plain average lets a branch of "
        f"{count(sizes.min(), 'row')} count as much as a branch of {count(sizes.max(), 'row')}. "
        f"It says that {fixed(plain)} is left, which makes the question look "
        f"{'better' if plain < weighted else 'worse'} than it is.",
        prose(
            "But a row picked blind lands in the big branch more often. So each branch gets a [[weight]], its share "
            "of the rows, and every row counts once. Then {} is left.",
            fixed(weighted),
        ),
    ]


NOTHING_TO_WEIGH = (
    "A row picked blind lands in a big branch more often than in a small one, so each branch counts by its share of "
    "the rows. Otherwise a question could look good just by splitting off one row."
)


def about_the_children(scoring: Scoring) -> Prose:
    return prose(
        "The node that asks is the [[parent]], and each branch leads to a [[child]]. "
        "A child's {} is worked out as in step 2, from its own rows alone.",
        scoring.impurity.name,
    )


def offer_of_awkward_rows(rows: int, noun: str) -> str:
    return f"Add {count(rows, f'awkward {noun}')}"


AWKWARD = "Real tables are seldom this tidy. See what happens when some rows break the rule. Undo takes them out again."


def how_to_add_up(scoring: Scoring) -> str:
    return (
        f"Multiply each child's {scoring.impurity.name} by its weight, add these up, and take the total from the "
        "parent's. In the formula, n is the number of rows in the parent, and nₖ the number in one branch."
    )


def zero_term(many_counts: Sequence[Ints], scoring: Scoring) -> list[Block]:
    """Why a class with no rows adds nothing, where a formula shows one."""
    if not (said := sentences.zero_terms(many_counts, scoring)):
        return []
    rarer = [Chance(0, 1, total) for total in (10, 100, 1000)]
    header = ["Chance, p", *map(mixing.odds, rarer), "Never"]
    return [*said, Grid(header, [["−p × log₂(p)", *(fixed(chance.part_of_entropy) for chance in rarer), "0"]])]
