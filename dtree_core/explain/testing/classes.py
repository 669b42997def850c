"""Testing a tree that predicts a class: accuracy, the confusion matrix, and the rows that it gets wrong."""

from dataclasses import dataclass, field

import numpy as np

from dtree_core.analysis.testing import ClassResults, results
from dtree_core.common.arrays import Numbers
from dtree_core.common.phrases import amount, count, listing
from dtree_core.explain import figures
from dtree_core.explain.prose import prose
from dtree_core.explain.steps import Block, Cell, Grid, Label, Step
from dtree_core.explain.testing.parts import MOST_LEAVES, MOST_ROWS, Part, counting, ending, says, who, with_paths

MOST_CLASSES = 12  # in the matrix; the rest are put together


@dataclass(frozen=True)
class Confusion(Grid):
    """A grid, with what a page needs to colour it. The rows and columns of `counts` begin with `classes`."""

    counts: Numbers = field(kw_only=True, compare=False)
    classes: list[int] = field(kw_only=True)


def in_brief(found: ClassResults, noun: str) -> str:
    score = f"an accuracy of {_percent(found.score)}"
    if found.is_weighted:
        return f"Going by the {noun}s' counts, the {who(found)} gets {_out_of(found.right, found.size)} right: {score}."
    return f"The {who(found)} gets {amount(found.right)} of {count(found.size, noun)} right: {score}."


def parts(found: ClassResults) -> list[Part]:
    return [
        Part("Accuracy", _accuracy(found)),
        Part("Confusion matrix", _confusion(found)),
        Part("What went wrong", _mistakes(found), lists_rows=True),
        Part("Class by class", _class_by_class(found)),
    ]


def _percent(share: float) -> str:
    return f"{figures.trimmed(100 * share, figures.percent_places(share))}%"


def _out_of(part: float, whole: float) -> str:
    return f"{amount(part)} of {amount(whole)}"


def _share(name: str, symbols: str, part: float, whole: float, of_class: int | None = None) -> Step:
    by_hand = figures.read_share(part, whole)
    return Step(name, symbols, figures.share(part, whole), part / whole, by_hand, of_class)


def _accuracy(found: ClassResults) -> list[Block]:
    model, it = found.model, who(found)
    blocks: list[Block] = [
        prose(
            f"Each row goes down {'the' if found.is_of_one_tree else 'every'} tree, and we compare the {it}'s answer "
            f"with the row's true class. [[accuracy|Accuracy]] is the share that the {it} gets right."
        ),
        *counting(found),
        _share("Accuracy", "right ÷ all", found.right, found.size),
        _share("Error rate", "wrong ÷ all", found.wrong, found.size),
    ]
    if new := found.new_classes:
        named = listing([f"“{name[:40]}”" for name in new], 5, "or")
        blocks.append(f"No row of the table is {named}, so the {it} can never say that. Such rows count as wrong.")
    own = results(model, model.table).score
    blocks.append(prose("On its [[training rows]], the {}'s accuracy is {}.", it, _percent(own)))
    if model.features_asked:
        guessed = _out_of(found.right_by_guessing, found.size)
        said = f"Asking nothing, and always saying {model.table.classes[found.guess]}, would get {guessed} right here."
        if found.right_by_guessing > found.right + 1e-9 * found.size:
            said += f" So the {it} has probably learned some accidents of its training rows, as if they were rules."
        blocks.append(said)
    if found.size < 30 and not found.is_weighted:
        step = _percent(1 / found.size).removesuffix("%")
        blocks.append(f"This is a small test: one row moves the accuracy by {step} percentage points.")
    return blocks


def _confusion(found: ClassResults) -> list[Block]:
    classes, counts = found.confusion_of(MOST_CLASSES)
    said: list[Cell] = [*map(Label, classes)]
    if counts.shape[1] > len(classes):
        said.append("Another class")
    truly = [*said, listing([name[:40] for name in found.new_classes], 3, "or")][: len(counts)]
    names = [found.rows.classes[at] for at in classes]
    header = ["True class", *(f"{says(found)} {name}" for name in [*names, "another"][: len(said)]), "In all"]
    rows = [[name, *map(amount, line.tolist()), amount(line.sum())] for name, line in zip(truly, counts, strict=True)]
    blocks: list[Block] = [
        prose(
            "The [[confusion matrix]] counts the test rows by two things: their true class, down the side, and what "
            f"the {who(found)} says, along the top. Where the two are the same class, the {who(found)} is right."
        ),
        Confusion(header, rows, counts=counts, classes=classes),
    ]
    if len(said) > len(classes):
        blocks.append(f"The {len(classes)} classes that come up most are shown, and the others are put together.")
    return [*blocks, _commonest_mistake(found)]


def _commonest_mistake(found: ClassResults) -> str:
    mistakes = found.confusion * (1 - np.eye(*found.confusion.shape))
    if not mistakes.any():
        return f"Every row is on the diagonal, from top left to bottom right, so the {who(found)} has confused nothing."
    truly, said = divmod(int(mistakes.argmax()), mistakes.shape[1])
    classes = found.model.table.classes
    truth = classes[truly] if truly < len(classes) else "a class that the table does not have"
    times = "once" if mistakes.max() == 1 else f"{amount(mistakes.max())} times"
    answered = f"the {who(found)} answered {classes[said]} {times}"
    return f"One cell says, for example, that {answered} when the truth was {truth}."


def _mistakes(found: ClassResults) -> list[Block]:
    wrong = found.wrong_rows
    if not len(wrong):
        return [f"Nothing went wrong: the {who(found)} is right on every test row."]
    listed = (
        f"the rows that the {who(found)} gets wrong" if len(wrong) <= MOST_ROWS else f"the first {MOST_ROWS} mistakes"
    )
    header = ["Row", *(["Count"] if found.is_weighted else []), "True class", says(found)]
    rows = {row: _mistake(found, row) for row in wrong[:MOST_ROWS].tolist()}
    if not found.is_of_one_tree:
        return [f"These are {listed}.", Grid(header, list(rows.values()))]
    blocks: list[Block] = [
        prose(
            "A row takes the class of the place where its [[path]] ends. These are {}, and the way that each went.",
            listed,
        ),
        with_paths(found, header, rows),
    ]
    if len(wrong) > MOST_ROWS:
        worst: list[list[Cell]] = [
            [ending(node), Label(int(found.tree.votes[node.index])), _out_of(lost, reached)]
            for node, reached, lost in found.worst_leaves(MOST_LEAVES)
        ]
        blocks += [
            f"There are {amount(found.wrong)} in all. These places make the most of them.",
            Grid(["Where the rows end", "Tree says", "Wrong"], worst),
        ]
    return blocks


def _mistake(found: ClassResults, row: int) -> list[Cell]:
    rows = found.rows
    truly = int(rows.y[row])
    cells: list[Cell] = [rows.row_name(row)]
    if found.is_weighted:
        cells.append(amount(rows.weights[row]))
    cells.append(Label(truly) if truly < len(found.model.table.classes) else rows.classes[truly])
    return [*cells, Label(int(found.predictions[row]))]


def _class_by_class(found: ClassResults) -> list[Block]:
    it = who(found)
    blocks: list[Block] = [
        prose(
            f"Accuracy can hide a class that the {it} is bad at. [[precision|Precision]] asks: when the {it} says this "
            "class, how often is it right? [[recall|Recall]] asks: of the rows that truly are this class, how many "
            f"does the {it} find?"
        )
    ]
    for at in found.confusion_of(MOST_CLASSES)[0]:
        name = found.rows.classes[at]
        right = found.confusion[at, at]
        if said := found.confusion[:, at].sum():
            blocks.append(_share(f"Precision for {name}", "", right, said, at))
        else:
            blocks.append(f"The {it} never says {name} here, so that class has no precision.")
        if truly := found.confusion[at].sum():
            blocks.append(_share(f"Recall for {name}", "", right, truly, at))
        else:
            blocks.append(f"No test row is {name}, so that class has no recall.")
    return blocks
