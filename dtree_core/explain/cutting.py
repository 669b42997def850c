"""Step 3 in words: what one question gains, and how the best is chosen."""

from collections.abc import Iterator, Sequence

from dtree_core.analysis.heaps import Heap, drop_of, is_perfect
from dtree_core.common.phrases import amount, capital, count
from dtree_core.explain import contest, figures, formulas, sentences, words
from dtree_core.explain.formulas import Group
from dtree_core.explain.prose import Prose, prose, term
from dtree_core.explain.steps import Block, Grid, Heading, Step
from dtree_core.explain.words import cell, figure, fixed, share
from dtree_core.learn.lineup import MOST_TRIED
from dtree_core.learn.split import Split
from dtree_core.learn.working import MOST_TIES, Working
from dtree_core.model.impurity import TIE
from dtree_core.model.questions import AtMost, OneOf, Question, Which
from dtree_core.model.settings import Scoring

QUESTION = "Which question sorts the rows best?"
GAPS = (
    "The gap is the shaded space around a cut. We divide its width by the whole line, from the feature's lowest value "
    "to its highest, so that features in different units can be compared."
)
MOST_MOVES = 2  # from a tried cut to the best one, that are told


def lead(scoring: Scoring) -> Prose:
    name = term(scoring.impurity.name)
    if scoring.impurity.is_for_quantity:
        aim = prose("puts like numbers together, so that each branch has a small {}", name)
    else:
        aim = prose(
            "leaves each branch nearly [[pure]], with {} {}", "little" if scoring.impurity.is_in_bits else "a low", name
        )
    return prose("A question sends each row down a [[branch]]. A good one {}.", aim)


def meaning(scoring: Scoring) -> Prose:
    name = scoring.gain_name
    return prose(
        "{}{} is how much the {} drops. To find what is left after the question, multiply each branch's {} "
        "by its share of the rows, and add.",
        term(name, capital(name)),
        "" if "gain" in name else ", also called gain,",
        scoring.impurity.name,
        scoring.impurity.name,
    )


def worked_out(heap: Heap, split: Split, scoring: Scoring) -> list[tuple[int | None, str]]:
    """A heap's impurity in a few short lines: one for each class, with that class, and then their total.

    A quantity has its mean, and then its squares, in place of the classes.
    """
    if len(heap.branches) > 1:
        return [(None, "Each of these branches counts by its share of their rows.")]
    if not heap.size:
        return [(None, "No row goes this way.")]
    if scoring.impurity.is_for_quantity:
        steps = formulas.in_full(Group.in_branch(split, heap.branches[0]), scoring, symbols=False)
        return [(None, _in_a_line(step)) for step in steps]
    total = formulas.impurity(heap.counts, scoring, symbols=False)
    sign = "−" if scoring.impurity.is_in_bits else ""
    lines: list[tuple[int | None, str]] = []
    for part in total.parts:
        sums = f"= {part.numbers} {part.relation}" if part.parts else "counts as"
        lines.append((part.of_class, f"{sign}{part.written} {sums} {part.result}"))
    return [*lines, (None, f"{total.terms} {total.relation} {total.result}")]


def _in_a_line(step: Step) -> str:
    return f"{' = '.join(filter(None, [step.name, step.numbers, step.terms]))} {step.relation} {step.result}"


def asks(question: Question, working: Working) -> str:
    """A learner's own set may have no value in it yet."""
    if isinstance(question, OneOf) and not question.categories:
        return f"{question.feature} is one of …"
    return words.asks(question, working.whole)


def how_to_try(question: Question, working: Working) -> str:
    """What the picture shows, and what to do with it."""
    if isinstance(question, AtMost):
        said = f"The rows are in order of {question.feature}. This cut starts as a guess: drag it."
    elif isinstance(question, Which):
        said = "Each value gets a branch of its own."
    else:
        said = "Choose a value to ask about."
    return f"{said} {about_the_levels(working)}".strip()


def about_the_levels(working: Working) -> str:
    if working.table.classes:
        return ""
    return "Each thick line is a branch's mean, and the thin lines are its misses."


def about_sets(values: int) -> str:
    said = "Choose the values that go down YES. The others go down NO."
    if values > MOST_TRIED:
        return f"{said} There are too many sets to try them all, so the tree lines the values up and cuts once."
    return f"{said} The tree tries all {2 ** (values - 1) - 1:,} ways to divide these {values} values."


def set_aside(split: Split) -> str:
    """Of the rows whose blank is shared."""
    known = split.sizes.sum()
    return prose(
        "Set aside: {} with no value for {}. We score the question on the other {}. It says nothing about a [[blank]], "
        "so only {} of its gain counts.",
        count(split.blank_weight, "row"),
        split.question.feature,
        amount(known),
        known_share(split),
    )


def known_share(split: Split) -> str:
    known = split.sizes.sum()
    return share(known, known + split.blank_weight)


def relation(split: Split, working: Working) -> str:
    """Whether the printed figures come to just the printed gain."""
    before, after = (figures.read(figure(end, working)) for end in drop_of(split, working))
    return "=" if figure((before - after) * split.known_share, working) == figure(split.gain, working) else "≈"


def heap_size(heap: Heap, split: Split) -> str:
    return f"{amount(heap.size)} of {count(split.sizes.sum(), 'row')}"


def heap_title(heap: Heap, question: Question) -> str:
    if len(heap.branches) > 1:
        return f"{len(heap.branches):,} more branches"
    return words.answer(question, heap.branches[0])


def what_is_left(heaps: Sequence[Heap], working: Working) -> str:
    total = sum(heap.size for heap in heaps)
    return " + ".join(f"{share(heap.size, total)} × {figure(heap.impurity, working)}" for heap in heaps)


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
    """What becomes of a tried cut, or set, when it is changed to its feature's best."""
    best_of = {offer.question.feature: offer for offer in offers}
    said = []
    for own in tried:
        best = best_of[own.question.feature]
        if best.gain <= own.gain + working.tie:
            continue
        before, after = words.apart(own.gain, best.gain, at=working)
        rise = f"its {words.gain(working.settings.scoring)} rises from {before} to {after}"
        if is_perfect(best, working):
            rise += ": a perfect split"
        if isinstance(own.question, AtMost) and isinstance(best.question, AtMost):
            column = working.whole.columns[own.question.feature]
            start, end = (words.threshold(cut.threshold, column) for cut in (own.question, best.question))
            said.append(f"Move the cut of {column.name} from {start} to {end}, and {rise}.")
        elif isinstance(best.question, OneOf):
            said.append(f"Change the set to “{words.asks(best.question, working.whole)}”, and {rise}.")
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
        figure(winner.score, working),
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
    return f"{_distance(low, high)} ÷ {_distance(*sentences.extent(question.feature, working))}"


def _distance(low: float, high: float) -> str:
    return f"({cell(high)} − ({cell(low)}))" if low < 0 else f"({cell(high)} − {cell(low)})"


def homework(working: Working, offers: Sequence[Split], tried: Sequence[Split]) -> Iterator[Block]:
    """Each feature's best question in full, and the learner's own where it is another."""
    by_feature = {split.question.feature: split for split in tried}
    for offer in offers:
        own = by_feature.get(offer.question.feature, offer)
        yield from _worked(offer, offer, working, "")
        if own.question != offer.question and own.separates:
            yield from _worked(own, offer, working, "The question tried above: ")
    yield from sentences.cut_short(len(offers), len(working.candidates), "features: choose any other at the top")


def _worked(split: Split, offer: Split, working: Working, prefix: str) -> Iterator[Block]:
    scoring = working.settings.scoring
    yield Heading(prefix + words.asks(split.question, working.whole), 3)
    shown = split.sizes[: sentences.MOST_BRANCHES]
    for branch, size in enumerate(shown):
        name = f"{scoring.impurity.letter}({words.answer(split.question, branch)}, {count(size, 'row')})"
        yield formulas.impurity(Group.in_branch(split, branch), scoring, name, symbols=False)
    yield from sentences.cut_short(len(shown), len(split.sizes), "branches")
    yield from contest.sums(split, offer, working)
