"""What one worksheet asks: numbered questions on a lesson's table."""

from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from dtree_core.classroom.exercises import at_the_root, new_case
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.marking import Exercise
from dtree_core.learn.grower import grow_tree
from dtree_core.render import text
from dtree_core.tables import cases


@dataclass(frozen=True)
class Question:
    number: int
    prompt: str
    answer: str
    exercise: Exercise | None = None  # a drawing has none
    letters: dict[str, str] = field(default_factory=dict)  # for choices that are too long to copy out


@dataclass(frozen=True)
class SetSheet:
    number: int
    title: str
    lesson: Lesson
    questions: list[Question]


def questions_on(lesson: Lesson) -> list[Question]:
    tree = grow_tree(lesson.sheet.table, lesson.settings)
    # A question about a later node would give the root away, so the sheet asks for the tree instead.
    *figures, root = at_the_root(tree)
    classify = new_case(tree, cases.read_case(lesson.case, tree.table))
    asked = [
        *map(_asking, figures),
        replace(_asking(root), letters=dict(zip(ascii_uppercase, root.choices, strict=False))),
        Question(0, "Finish the tree, and draw it.", " / ".join(text.rules(tree, sizes=False).splitlines())),
        _asking(classify),
    ]
    return [replace(question, number=number) for number, question in enumerate(asked, start=1)]


def _asking(exercise: Exercise) -> Question:
    return Question(0, str(exercise.prompt), exercise.answer, exercise)  # on paper, a term is just a word
