"""What a worksheet asks about its table: to grow the tree, to prune it, or to play a round of boosting."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

import numpy as np

from dtree_core.classroom import prune_exercises
from dtree_core.classroom.clear_cut import has_tied_leaf
from dtree_core.classroom.exercises import at_the_root, new_case
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.many_exercises.adaboost import one_round
from dtree_core.classroom.many_exercises.setting import in_words
from dtree_core.classroom.marking import Exercise
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import numbered
from dtree_core.explain import contest, pruning, solution, words
from dtree_core.explain.adaboost import sums
from dtree_core.explain.steps import Block, Heading
from dtree_core.learn.adaboost import AdaBoost, adaboost
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune import prune
from dtree_core.learn.prune.links import WeakestLinks
from dtree_core.model.plan import Plan
from dtree_core.model.settings import Settings
from dtree_core.model.tree import Tree
from dtree_core.render import handout, text
from dtree_core.tables import cases

SETS = "For a text feature, try every way to divide its values into two sets, such as two values against the other two."


@dataclass(frozen=True)
class Question:
    number: int
    prompt: str
    answer: str
    exercise: Exercise | None = None  # a drawing has none
    letters: dict[str, str] = field(default_factory=dict)  # for choices that are too long to copy out
    drawing: Tree | None = None


@dataclass(frozen=True)
class Paper:
    """One sheet's content."""

    lesson: Lesson
    instructions: list[str]
    questions: list[Question]
    given: Tree | None = None  # to be printed on the sheet


class Topic(ABC):
    title: str
    least_depth = 2
    asks_for_root = False

    def check(self, depth: int, settings: Settings) -> None:
        if depth < self.least_depth:
            raise InputError(f"Sheets on {self.title.lower()} need a depth of at least {self.least_depth}.")

    @abstractmethod
    def pose(self, lesson: Lesson, random: np.random.Generator) -> Lesson | None:
        """With whatever else the questions need; None if they would not have one clear answer."""

    @abstractmethod
    def paper(self, lesson: Lesson) -> Paper:
        """From a lesson that was posed. Saved sets rely on these questions and their order: see `sets`."""

    def working(self, paper: Paper) -> list[Block]:
        """For the worked key."""
        blocks: list[Block] = []
        for question in paper.questions:
            if question.exercise:
                blocks += [Heading(f"{question.number}. {question.exercise.title}"), *question.exercise.working]
        return blocks


class Growing(Topic):
    title = "Growing a tree"
    least_depth = 1
    asks_for_root = True

    def pose(self, lesson: Lesson, random: np.random.Generator) -> Lesson:
        return lesson

    def paper(self, lesson: Lesson) -> Paper:
        tree, settings = _grown(lesson), lesson.settings
        # A question about a later node would give the root away, so the sheet asks for the tree instead.
        *figures, root = at_the_root(tree)
        questions = [
            *map(_asking, figures),
            replace(_asking(root), letters=dict(zip(ascii_uppercase, root.choices, strict=False))),
            _drawing("Finish the tree, and draw it.", tree),
            _asking(new_case(tree, cases.read_case(lesson.case, tree.table))),
        ]
        instructions = [f"Method: {solution.method(settings)}. {_when_to_stop(settings)}", contest.rule(settings)]
        if settings.tries_sets:
            instructions.append(SETS)
        return Paper(lesson, instructions, _in_order(questions))

    def working(self, paper: Paper) -> list[Block]:
        *_, finished, classified = paper.questions
        assert finished.drawing
        assert classified.exercise
        blocks = [*solution.working(finished.drawing, handout.drawn)]
        if any(node.unseen for node in finished.drawing):
            blocks.append("A dashed leaf, and its rule, are for values that have no branch. Students need not draw it.")
        return [*blocks, Heading("The new case"), *classified.exercise.working]


class Pruning(Topic):
    title = "Pruning"

    def pose(self, lesson: Lesson, random: np.random.Generator) -> Lesson | None:
        """The price of a leaf is near the α of the node that is asked about, and clearly above or below every α."""
        tree = _grown(lesson)
        own = prune_exercises.alpha_of(prune_exercises.last_split(tree)).truth
        price = float(f"{own * random.uniform(0.4, 1.5):.2g}")
        gap = max(price / 10, 0.01 if tree.table.classes else 0.0)
        if min(abs(alpha - price) for alpha in (own, *WeakestLinks(tree).alphas)) < gap:
            return None
        pruned = prune(tree, "cost-complexity", alpha=price)
        return None if has_tied_leaf(pruned.tree) else replace(lesson, settings=pruned.settings)

    def paper(self, lesson: Lesson) -> Paper:
        tree, price = _grown(lesson), lesson.settings.alpha
        if price is None or tree.depth < self.least_depth:
            raise InputError("A sheet on pruning needs a price for a leaf, and a tree to prune.")
        questions = [
            *map(_asking, prune_exercises.exercises(tree, price)),
            _drawing(
                "Cut off the branch with the smallest α, and repeat for as long as that α is below the price. "
                "Draw the tree that is left.",
                prune(tree, "cost-complexity", alpha=price).tree,
            ),
        ]
        name = tree.settings.impurity.name
        instructions = [
            f"Method: cost-complexity pruning, by {name}. The price of a leaf is {words.cell(price)}.",
            f"A leaf's cost is its share of the table's rows × its {name}. A tree's total is the cost of all its "
            "leaves, plus the price of each. A branch's α is the cost that it saves, for each leaf that it adds.",
        ]
        if not tree.table.classes:
            instructions.append("Divide by n, not n − 1.")
        return Paper(lesson, instructions, _in_order(questions), given=tree)

    def working(self, paper: Paper) -> list[Block]:
        assert paper.given
        pruned = prune(paper.given, "cost-complexity", alpha=paper.lesson.settings.alpha)
        return [*super().working(paper), *pruning.working(pruned), *handout.drawn(pruned.tree)]


class Boosting(Topic):
    title = "A round of AdaBoost"

    def check(self, depth: int, settings: Settings) -> None:
        if settings.impurity.is_for_quantity:
            raise InputError("AdaBoost is for classes, and this target is a quantity. Choose other questions.")
        if depth < self.least_depth:
            raise InputError("Sheets on AdaBoost need a depth of at least 2, or the stump would make no mistake.")

    def pose(self, lesson: Lesson, random: np.random.Generator) -> Lesson | None:
        """With equal weights, most sheets would have the same error. These are whole hundredths, so they are exact."""
        sheet, rows = lesson.sheet, len(lesson.sheet)
        hundredths = 1 + random.multinomial(100 - rows, random.dirichlet(np.full(rows, 2.0)))
        name = numbered("Weight", sheet.names)
        grid = sheet.grid.assign(**{name: [f"{part / 100:.2f}" for part in hundredths]})
        weighted = replace(sheet, grid=grid, kinds={**sheet.kinds, name: "number"}, counts=(name,))
        posed = replace(lesson, sheet=weighted)
        played = _one_round(posed).played
        return posed if played and played[0].tree.depth and 0.045 < played[0].error < 0.455 else None

    def paper(self, lesson: Lesson) -> Paper:
        model = _one_round(lesson)
        if not (model.played and model.played[0].error):
            raise InputError("A sheet on AdaBoost needs a stump that makes some mistakes, but not too many.")
        # What Practice gives with each question is the answer to the one before.
        questions = [_asking(replace(exercise, given=())) for exercise in one_round(model, 1)]
        instructions = [
            "Method: AdaBoost. Round 1 starts from the weights in the table, which add up to 1. "
            + in_words(model.played[0].tree),
            f"The say is α = {sums.say(model, 1).symbols}. "
            "A wrong row's weight is multiplied by exp(α), and a right row's by exp(−α).",
        ]
        if (classes := len(model.table.classes)) > 2:
            instructions.append(f"There are K = {classes} classes.")
        return Paper(lesson, instructions, _in_order(questions))


TOPICS = {"tree": Growing(), "pruning": Pruning(), "boosting": Boosting()}


def _grown(lesson: Lesson) -> Tree:
    return grow_tree(lesson.sheet.table, lesson.settings)


def _one_round(lesson: Lesson) -> AdaBoost:
    return adaboost(lesson.sheet.table, replace(lesson.settings, max_depth=1), Plan("adaboost", 1))


def _when_to_stop(settings: Settings) -> str:
    if settings.max_depth is None:
        return "Split until every leaf has one class."
    leaf = f"A node is a leaf if it is at depth {settings.max_depth} (the root is at depth 0), or if its rows all have"
    if settings.impurity.is_for_quantity:
        return f"Divide by n, not n − 1. {leaf} one value. A leaf predicts its mean."
    return f"{leaf} one class. A leaf predicts its commonest class."


def _asking(exercise: Exercise) -> Question:
    return Question(0, str(exercise.prompt), exercise.answer, exercise)  # on paper, a term is just a word


def _drawing(prompt: str, tree: Tree) -> Question:
    return Question(0, prompt, " / ".join(text.rules(tree, sizes=False).splitlines()), drawing=tree)


def _in_order(questions: Iterable[Question]) -> list[Question]:
    return [replace(question, number=number) for number, question in enumerate(questions, start=1)]
