"""Step 2 in words, for classes: what an impurity measures, and what it is for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.analysis.picking import Chance
from dtree_core.common.arrays import Ints
from dtree_core.common.phrases import amount
from dtree_core.explain.prose import prose
from dtree_core.explain.words import census, fixed, share
from dtree_core.model.impurity import ENTROPY, ERROR, GINI, Impurity
from dtree_core.model.table import Table

Picked = Sequence[tuple[str, Chance]]  # each row's name, and the chance of its class


class Telling(NamedTuple):
    """An impurity, as a game of picking rows blind."""

    question: str
    picks: int
    button: str
    column: str  # what is said of each class
    of_class: Callable[[Chance], str]
    outcome: Callable[[Picked, Table], str]
    total: str
    unit: str
    meaning: str
    why: str  # a heading
    because: Sequence[str]
    term_titles: Sequence[str]
    terms: Callable[[Chance], Sequence[str]]
    adding_up: str


LEAD = "A tree sorts rows by class. So it first needs a number that says how mixed the rows are."


def fraction(chance: Chance) -> str:
    return share(chance.rows, chance.total)


def odds(chance: Chance) -> str:
    return f"{amount(chance.rows)} in {amount(chance.total)}"


def bits(surprise: float) -> str:
    if surprise == 1:
        return "1 bit"
    return f"{surprise:.0f} bits" if surprise.is_integer() else f"{fixed(surprise)} bits"


def _surprised(picked: Picked, table: Table) -> str:
    name, chance = picked[0]
    return f"Row {name} is {table.classes[chance.of_class]}. Your surprise is {bits(chance.surprise)}."


def _compared(picked: Picked, _: Table) -> str:
    (first, one), (second, other) = picked
    return f"Row {first}, then row {second}: {'the same class' if one == other else 'their classes differ'}."


def _judged(picked: Picked, table: Table) -> str:
    name, chance = picked[0]
    return f"Row {name} is {table.classes[chance.of_class]}. Your guess is {_right_or_wrong(chance)}."


def _right_or_wrong(chance: Chance) -> str:
    return "right" if chance.is_commonest else "wrong"


_LETTERS = "The sign Σ means “add up”, and the small i stands for each class in turn."
_TELLINGS = {
    ENTROPY: Telling(
        question="Pick a row without looking. Can you guess its class?",
        picks=1,
        button="Pick a row",
        column="Your surprise",
        of_class=lambda chance: bits(chance.surprise),
        outcome=_surprised,
        total="Entropy: the average surprise",
        unit="bits",
        meaning=prose(
            "We measure [[surprise]] in [[bit|bits]]: a coin toss gives 1, and a rarer result gives more. "
            "[[entropy|Entropy]] is your average surprise. "
            "The tree will look for the question that lowers it most."
        ),
        why="Why bits, and why a logarithm?",
        because=[
            "What is certain does not surprise you. A coin toss surprises you by one bit: one yes-or-no answer "
            "settles it. Each time that the chance is halved, you need one more answer.",
            prose(
                "The [[logarithm]] log₂ counts halvings, and gives each a minus sign: log₂(1/2) = −1, log₂(1/4) = −2. "
                "So the surprise of a chance p is −log₂(p). A chance in between gives a number in between. "
                "On a calculator, log₂(p) is log(p) ÷ log(2)."
            ),
        ],
        term_titles=["log₂(p)", "Surprise, −log₂(p)", "p × surprise"],
        terms=lambda chance: [fixed(-chance.surprise), fixed(chance.surprise), fixed(chance.part_of_entropy)],
        adding_up=prose(
            "A class's chance, or [[probability]] p, is its share of the rows. Multiply each surprise by its chance, "
            "and add them up. {}",
            _LETTERS,
        ),
    ),
    GINI: Telling(
        question="Pick two rows without looking. Will their classes differ?",
        picks=2,
        button="Pick two rows",
        column="Both picks",
        of_class=lambda chance: fixed(chance.twice),
        outcome=_compared,
        total="Gini impurity: the chance that they differ",
        unit="",
        meaning=prose(
            "Pick a row, put it back, and pick again. [[Gini impurity]] is the chance that the two classes differ: "
            "1 minus the chance that both are alike. "
            "The tree will look for the question that lowers it most."
        ),
        why="Why are the chances squared?",
        because=[
            "The square shows every way that two picks can turn out: the first pick across, and the second down. "
            "Picking one class twice has the chance p × p, which is the area of its coloured square.",
            "In all the rest of the picture, the two picks differ. So subtract the coloured squares from 1.",
        ],
        term_titles=["Picked twice, p × p"],
        terms=lambda chance: [fixed(chance.twice)],
        adding_up=prose(
            "A class's chance, or [[probability]] p, is its share of the rows. Square each one, add them up, and "
            "subtract the total from 1. {}",
            _LETTERS,
        ),
    ),
    ERROR: Telling(
        question="Always guess the commonest class. How often are you wrong?",
        picks=1,
        button="Pick a row",
        column="Your guess is",
        of_class=_right_or_wrong,
        outcome=_judged,
        total="Error rate: the chance that you are wrong",
        unit="",
        meaning=prose(
            "If you cannot see the row, your best guess is the commonest class. The [[error rate]] is how often that "
            "guess is wrong. The tree will look for the question that lowers it most."
        ),
        why="Why 1 minus the largest chance?",
        because=[
            "The bar shows all the rows, class by class. Your guess is right for the widest class, and its width is "
            "the largest chance, p. If two classes are equally wide, it does not matter which one you guess.",
            "For all the rest of the bar, you are wrong. The whole bar is 1, so subtract the largest p from 1.",
        ],
        term_titles=["Guessed wrong"],
        terms=lambda chance: [fixed(chance.guessed_wrong)],
        adding_up=prose(
            "A class's chance, or [[probability]] p, is its share of the rows. Find the largest, and subtract it from "
            "1. “Max” means “the largest”, and the small i stands for each class in turn."
        ),
    ),
}


def telling(impurity: Impurity) -> Telling:
    return _TELLINGS[impurity]


def heavier_first(table: Table) -> list[str]:
    return ["The more a dot counts for, the more often it is picked."] if np.ptp(table.weights) else []


def imagined(counts: Ints, table: Table) -> str:
    return f"Suppose that there were {counts.sum()} rows: {census(counts, table)}. The sum works in the same way."


def about_the_curve(name: str, impurity: Impurity, classes: int) -> str:
    said = (
        f"Drag along the curve to change how many rows are {name}. "
        f"The more even the mix, the higher the {impurity.name}."
    )
    return said if classes <= 2 else f"{said} The other classes share the rest in their present proportions."
