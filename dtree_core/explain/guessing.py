"""Step 2 in words, for a quantity: its spread is how badly one guess must miss."""

from dtree_core.analysis.guessing import Guess
from dtree_core.explain import figures, words
from dtree_core.explain.prose import Prose, paragraph, prose
from dtree_core.learn.working import Working
from dtree_core.model.impurity import SD, VARIANCE, Impurity

QUESTION = "You get one guess for all the rows. Which number is best?"
LEAD = "A tree groups rows whose numbers are alike. So it first needs to measure how spread out they are."
SCORE = "Average squared miss"

WHY_SQUARE = "Why do we square each miss?"
BECAUSE_OF_SQUARES = [
    "Some rows are above the guess, and some are below it. With plus and minus signs, their misses would cancel out. "
    "A square is never negative, so every miss counts.",
    "Squaring also makes a big miss count for much more: a miss of 3 costs as much as nine misses of 1.",
]


def takes_root(impurity: Impurity) -> bool:
    return impurity == SD


def squared(value: float, working: Working) -> str:
    """A figure in the quantity's units squared, with the decimals that the rows' variance needs."""
    return words.fixed(value, figures.quantity_places(VARIANCE.of(working.counts) or value))


def square(value: float, working: Working) -> str:
    """One row's, with no zeros at its end."""
    return figures.trimmed(value, words.places(VARIANCE.of(working.counts) or value))


def verdict(guess: Guess, best: Guess, working: Working) -> str:
    if guess is not best:
        way = "left" if guess.above_mean > 0 else "right"
        return f"Each line shows how far you miss a row. You can do better: drag your guess to the {way}."
    said = "This is the mean. No guess does better! What is left is the variance."
    if takes_root(working.settings.impurity):
        return f"{said} Its square root, {words.figure(working.impurity, working)}, is the standard deviation."
    return said


def meaning(working: Working, best: Guess) -> Prose:
    mean, variance = words.quantity(best.amount, working.whole), squared(best.mean_square, working)
    said = [
        prose(
            "The best guess is always the [[mean]], here {}. Its average squared miss is called the [[variance]]: {}.",
            mean,
            variance,
        )
    ]
    if takes_root(working.settings.impurity):
        root = words.figure(working.impurity, working)
        said.append(prose("The square root of that is the [[standard deviation]]: {}.", root))
    return paragraph([*said, "The tree will look for the question that lowers it most."])


def adding_up(working: Working) -> Prose:
    said = [
        prose(
            "First find the mean. Each row's miss is its [[distance]] from the mean. "
            "Square each one, add them up, and divide by n, the number of rows."
        ),
        "A row that counts more, or less, than once has its square multiplied by that weight."
        if (working.table.weights != 1).any()
        else "",
        f"Then take the square root, which brings the answer back to the units of {working.table.target.name}."
        if takes_root(working.settings.impurity)
        else "",
        f"The sign Σ means “add up”, y is a row's {working.table.target.name}, "
        "and the small i stands for each row in turn.",
    ]
    return paragraph(said)


def about_stretching(impurity: Impurity) -> str:
    effect = "doubles too" if takes_root(impurity) else "is four times as large, because each miss is squared"
    return (
        "Drag the handle to pull the rows together, or push them apart. "
        f"When they are twice as far from the mean, the {impurity.name} {effect}."
    )


def stretch(times: float) -> str:
    if times == 0:
        return "All the same"
    return "As they are" if times == 1 else f"{times:g} times as far apart"
