"""Step 3 in words: what one question gains, and how the best is chosen."""

from collections.abc import Iterator, Sequence

from dtree_core.analysis.heaps import Heap, is_perfect
from dtree_core.common.phrases import capital, count
from dtree_core.explain import contest, formulas, sentences, words
from dtree_core.explain.prose import Prose, prose, term
from dtree_core.explain.steps import Block, Grid, Heading
from dtree_core.explain.words import cell, fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import MOST_TIES, Working
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import AtMost, Question
from dtree_core.model.settings import Scoring

QUESTION = "Which question sorts the rows best?"
GAPS = (
    "The gap is the shaded space around a cut. We divide its width by the whole line, from the feature's lowest value "
    "to its highest, so that features in different units can be compared."
)
MOST_MOVES = 2  # from a tried cut to the best one, that are told


def lead(scoring: Scoring) -> Prose:
    return prose(
        "A question sends each row down a [[branch]]. A good one leaves each branch nearly [[pure]], with little {}.",
        term(scoring.impurity.name),
    )


def meaning(scoring: Scoring) -> Prose:
    name = scoring.gain_name
    return prose(
        "{} is how much the {} drops. To find what is left after the question, multiply each branch's {} "
        "by its share of the rows, and add.",
        term(name, capital(name)),
        scoring.impurity.name,
        scoring.impurity.name,
    )


def worked_out(heap: Heap, scoring: Scoring) -> list[tuple[int | None, str]]:
    """A heap's impurity in a few short lines: one for each class, with that class, and then their total."""
    if len(heap.branches) > 1:
        return [(None, "Each of these branches counts by its share of their rows.")]
    if not heap.size:
        return [(None, "No row goes this way.")]
    total = formulas.impurity(heap.counts, scoring, symbols=False)
    sign = "−" if scoring.impurity.is_in_bits else ""
    lines: list[tuple[int | None, str]] = []
    for part in total.parts:
        sums = f"= {part.numbers} {part.relation}" if part.parts else "counts as"
        lines.append((part.of_class, f"{sign}{part.written} {sums} {part.result}"))
    return [*lines, (None, f"{total.terms} {total.relation} {total.result}")]


def heap_title(heap: Heap, question: Question) -> str:
    if len(heap.branches) > 1:
        return f"{len(heap.branches):,} more branches"
    return words.answer(question, heap.branches[0])


def what_is_left(heaps: Sequence[Heap]) -> str:
    total = sum(heap.size for heap in heaps)
    return " + ".join(f"{heap.size}/{total} × {fixed(heap.impurity)}" for heap in heaps)


def about_first_guesses(scoring: Scoring) -> Prose:
    return prose(
        "To start you off, we guessed one question for each [[feature]]. It may not be the best one. "
        "Try another above, and its bar shows the new {}.",
        scoring.gain_name,
    )


def about_the_best(working: Working, tried: Sequence[Split]) -> Prose:
    how = "tries every question"
    if any(isinstance(split.question, AtMost) for split in tried):
        how = prose("tries a cut, or [[threshold]], halfway between each value and the next")
    return prose(
        "The tree does better than guessing: it {}, and keeps each feature's best. {}",
        how,
        contest.rule(working.settings),
    )


def moves(working: Working, tried: Sequence[Split], offers: Sequence[Split]) -> str:
    """What becomes of a tried cut when it is moved to its feature's best place."""
    best_of = {offer.question.feature: offer for offer in offers}
    said = []
    for own in tried:
        best = best_of[own.question.feature]
        if isinstance(own.question, AtMost) and isinstance(best.question, AtMost) and best.gain > own.gain + TIE:
            column = working.whole.columns[own.question.feature]
            start, end = (words.threshold(cut.threshold, column) for cut in (own.question, best.question))
            before, after = words.apart(own.gain, best.gain)
            perfect = ": a perfect split" if is_perfect(best) else ""
            said.append(
                f"Move the cut of {column.name} from {start} to {end}, "
                f"and its gain rises from {before} to {after}{perfect}."
            )
    return " ".join(said[:MOST_MOVES])


def about_the_letters(scoring: Scoring) -> Prose:
    return prose(
        "{} is the {}, and the [[parent]] is all n rows before the question. The small k stands for each branch in "
        "turn, so nₖ/n is that branch's share of the rows, and Σ adds the branches up. "
        "Choose an underlined number to see how it is worked out.",
        scoring.impurity.letter,
        scoring.impurity.name,
    )


def tie(working: Working) -> Prose:
    """In short. `sentences.tie` has the whole rule."""
    winner, *others = working.tied
    if any(abs(split.gap - winner.gap) <= TIE for split in others):
        which = prose("the first of those with the widest [[gap]]")
    elif isinstance(winner.question, AtMost):
        which = prose("the one with the widest [[gap]]")
    else:
        which = prose("a question about text, which counts as the widest [[gap]]")
    return prose(
        "{} questions tie at {}: on these rows, they are equally good. "
        "Just to choose the same way every time, the tree takes {}: “{}”.",
        how_many_tie(working),
        fixed(winner.score),
        which,
        words.asks(winner.question, working.whole),
    )


def how_many_tie(working: Working) -> str:
    return f"{MOST_TIES} or more" if len(working.tied) == MOST_TIES else str(len(working.tied))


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
    return f"{gap_division(split.question, working)} = {fixed(split.gap)}"


def gap_division(question: AtMost, working: Working) -> str:
    low, high = sentences.neighbours(question, working)
    values = working.whole.columns[question.feature].distinct
    return f"{_distance(low, high)} ÷ {_distance(values[0], values[-1])}"


def _distance(low: float, high: float) -> str:
    return f"({cell(high)} − ({cell(low)}))" if low < 0 else f"({cell(high)} − {cell(low)})"


def homework(working: Working, offers: Sequence[Split], tried: Sequence[Split]) -> Iterator[Block]:
    """Each feature's best question in full, and the learner's own where it is another."""
    by_feature = {split.question.feature: split for split in tried}
    for offer in offers:
        own = by_feature.get(offer.question.feature, offer)
        yield from _worked(offer, offer, working, "")
        if own.question != offer.question:
            yield from _worked(own, offer, working, "The question tried above: ")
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
