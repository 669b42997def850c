"""How books and libraries differ over AdaBoost, with this table's own figures."""

import math

from dtree_core.analysis.adaboost import Change, changes_weights, class_count
from dtree_core.explain.adaboost import story
from dtree_core.explain.adaboost.sums import brief
from dtree_core.explain.prose import prose, term
from dtree_core.explain.steps import Block, Heading
from dtree_core.learn.adaboost import AdaBoost


def choice_of_tree(model: AdaBoost) -> list[Block]:
    tree = story.noun(model)
    if model.settings.criterion == "error":
        said = (
            f"Here each question is the one with the least weighted error, as in most worked examples. Libraries "
            f"score questions by Gini impurity or entropy, and may choose another {tree}."
        )
    else:
        said = prose(
            "Here each question is chosen by its {}, like every other in this lesson. Most worked examples take the "
            "question with the least weighted error, which is not always the same one.",
            term(model.settings.scoring.score_name),
        )
    return [Heading(f"How is each {tree} chosen?", 3), said]


def would_change(model: AdaBoost, change: Change) -> str:
    own, other = story.asks(change.own.tree), story.asks(change.other.tree)
    instead = "other questions" if own == other else f"{other}, and not {own}"
    return (
        f"Here each {story.noun(model)} is chosen by its {model.settings.scoring.score_name}. Checking a book? "
        f"Many choose by the weighted error, and round {change.number} would then ask {instead}."
    )


def other_formulas(model: AdaBoost) -> list[Block]:
    first = model.played[0] if model.played and changes_weights(model.played[0]) else None
    doubled = f" In round 1, that is {brief(2 * first.say)} in place of {brief(first.say)}." if first else ""
    said: list[Block] = [
        Heading("Is your say twice as large?", 3),
        f"Some books drop the ½, and so does scikit-learn, whose estimator_weights_ are 2α.{doubled}",
        "They multiply only the wrong rows, by exp(2α). After rescaling, the weights are the same as here, and so is "
        "the winner of every vote.",
        Heading("Are your weights rescaled in another way?", 3),
        "Some books make the weights add up to the number of rows. Divide each by that number to get ours.",
    ]
    if class_count(model.table) == 2:
        beta = f" In round 1, β is {brief(math.exp(-2 * first.say))}." if first else ""
        said += [
            "Others multiply only the right rows, by β = ε ÷ (1 − ε), rescale, and give the tree a say of ln(1 ÷ β), "
            f"which is 2α.{beta} Or they divide each wrong row's weight by 2ε, and each right row's by 2(1 − ε), "
            "with no Z at all. Both ways give the same weights as here."
        ]
    else:
        said += [
            Heading("Has your book no ln(K − 1)?", 3),
            "The rule here is called SAMME. The older AdaBoost.M1 leaves that term out, and stops as soon as an "
            "error reaches 0.5. With more than two classes, its says and weights differ from these.",
        ]
    return [
        *said,
        Heading("Is only the last digit different?", 3),
        "A book may round each error before it takes the logarithm. Here nothing is rounded until it is printed, and "
        "≈ marks a line whose rounded figures come to something slightly different.",
    ]
