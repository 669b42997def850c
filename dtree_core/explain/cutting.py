"""Step 3 in words: what one question gains, and how the best is chosen."""

from collections.abc import Iterator, Sequence

from dtree_core.analysis.heaps import Heap
from dtree_core.common.phrases import capital, count
from dtree_core.explain import contest, formulas, sentences, words
from dtree_core.explain.prose import Prose, prose, term
from dtree_core.explain.steps import Block, Grid, Heading
from dtree_core.explain.words import cell, fixed
from dtree_core.learn.working import MOST_TIES, Split, Working
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import AtMost, Question
from dtree_core.model.settings import Scoring

QUESTION = "Which question sorts the rows best?"
GAPS = (
    "Each line runs from a feature's lowest value to its highest. The shaded part, between the two heaps, is the gap."
)


def lead(scoring: Scoring) -> Prose:
    return prose(
        "A question splits the rows into heaps. A good one leaves heaps that are nearly [[pure]], with little {}.",
        term(scoring.impurity.name),
    )


def meaning(scoring: Scoring) -> Prose:
    name = scoring.gain_name
    return prose(
        "{} is how much the {} dropped. What is left after the question is the average of the heaps, "
        "in which a bigger heap counts for more.",
        term(name, capital(name)),
        scoring.impurity.name,
    )


def heap_title(heap: Heap, question: Question) -> str:
    if len(heap.branches) > 1:
        return f"{len(heap.branches):,} more branches"
    return words.answer(question, heap.branches[0])


def what_is_left(heaps: Sequence[Heap]) -> str:
    total = sum(heap.size for heap in heaps)
    return " + ".join(f"{heap.size}/{total} × {fixed(heap.impurity)}" for heap in heaps)


def about_your_cuts(scoring: Scoring) -> Prose:
    return prose(
        "Here is one question about each [[feature]]. A longer bar is a higher {}. "
        "These are your own questions, so they change as you try others above.",
        scoring.gain_name,
    )


def about_the_best(working: Working, has_cuts: bool) -> Prose:
    how = prose("tries every [[threshold]] and every value") if has_cuts else "tries every feature"
    return prose("The tree does not guess: it {}. {}", how, contest.rule(working.settings))


def about_the_letters(scoring: Scoring) -> Prose:
    return prose(
        "{} stands for {}. The [[parent]] is all n rows before the question, and each [[branch]] is one heap, "
        "with nₖ of them. Choose an underlined figure to see where it comes from.",
        scoring.impurity.letter,
        scoring.impurity.name,
    )


def tie(working: Working) -> Prose:
    """In one sentence. `sentences.tie` has the whole rule."""
    winner, *others = working.tied
    many = f"{MOST_TIES} or more" if len(working.tied) == MOST_TIES else len(working.tied)
    if any(abs(split.gap - winner.gap) <= TIE for split in others):
        why = prose("by a fixed rule: of those with the widest [[gap]], it comes first")
    elif isinstance(winner.question, AtMost):
        why = prose("because its cut has the most empty room around it: the widest [[gap]]")
    else:
        why = prose("because a question about text has no near misses: it counts as the widest [[gap]]")
    asked = words.asks(winner.question, working.whole)
    return prose("{} questions tie at {}, and the tree takes “{}” {}.", many, fixed(winner.score), asked, why)


def gap_rule(working: Working) -> list[Block]:
    shown = working.tied[: contest.MOST_FEATURES]
    rows = [[words.asks(split.question, working.whole), _gap(split, working)] for split in shown]
    return [
        sentences.GAP,
        Grid(["Tied question", "Gap"], rows, 0),
        *sentences.cut_short(len(shown), len(working.tied), "tied questions"),
        sentences.tie(working),
    ]


def _gap(split: Split, working: Working) -> str:
    if not isinstance(split.question, AtMost):
        return fixed(split.gap)
    low, high = sentences.neighbours(split.question, working)
    values = working.whole.columns[split.question.feature].distinct
    return f"{_distance(low, high)} ÷ {_distance(values[0], values[-1])} = {fixed(split.gap)}"


def _distance(low: float, high: float) -> str:
    return f"({cell(high)} − ({cell(low)}))" if low < 0 else f"({cell(high)} − {cell(low)})"


def homework(working: Working, offers: Sequence[Split], tried: Sequence[Split]) -> Iterator[Block]:
    """Each feature's best question in full, and the learner's own where it is another."""
    by_feature = {split.question.feature: split for split in tried}
    for offer in offers:
        own = by_feature.get(offer.question.feature, offer)
        yield from _worked(offer, offer, working, "")
        if own.question != offer.question:
            yield from _worked(own, offer, working, "Your question: ")
    yield from sentences.cut_short(len(offers), len(working.candidates), "features: choose any other at the top")


def _worked(split: Split, offer: Split, working: Working, prefix: str) -> Iterator[Block]:
    scoring = working.settings.scoring
    yield Heading(prefix + words.asks(split.question, working.whole), 3)
    shown = split.counts[: sentences.MOST_BRANCHES]
    for branch, counts in enumerate(shown):
        name = f"{scoring.impurity.letter}({words.answer(split.question, branch)}, {count(counts.sum(), 'row')})"
        yield formulas.impurity(counts, scoring, name, symbols=False)
    yield from sentences.cut_short(len(shown), len(split.counts), "branches")
    yield from contest.sums(split, offer, working)
