"""A set of printable worksheets, a worked key for each, and the answers in one CSV file."""

import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from dtree_core.classroom import sets
from dtree_core.classroom.exercises import at_the_root, new_case
from dtree_core.classroom.generate import Request, generate
from dtree_core.classroom.lesson import Lesson
from dtree_core.classroom.paper import SetSheet, questions_on
from dtree_core.common.lazy import cached_property
from dtree_core.explain import contest, solution
from dtree_core.explain.steps import Block, Grid, Heading
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Settings
from dtree_core.render import handout, html, text
from dtree_core.tables import cases
from dtree_core.tables.grids import text_grid, to_csv

SETS = "For a text feature, try every way to divide its values into two sets, such as two values against the other two."


class Worksheet:
    def __init__(self, title: str, lesson: Lesson) -> None:
        self.title = title
        self.lesson = lesson
        self.tree = grow_tree(lesson.sheet.table, lesson.settings)
        # A question about a later node would give the root away, so the sheet asks for the tree instead.
        tasks = [(str(task.prompt), task.answer) for task in at_the_root(self.tree)]  # on paper, a term is just a word
        self.classify = new_case(self.tree, cases.read_case(lesson.case, self.tree.table))
        tasks.append(("Finish the tree, and draw it.", " / ".join(text.rules(self.tree, sizes=False).splitlines())))
        tasks.append((self.classify.prompt, self.classify.answer))
        self.tasks = [[str(number), *task] for number, task in enumerate(tasks, start=1)]

    @cached_property
    def sheet(self) -> Markup:
        blocks: list[Block] = [
            Heading(self.title, level=1),
            "Name: " + "_" * 36,
            f"Method: {solution.method(self.tree.settings)}. Give figures to three decimals, "
            f"and {_when_to_stop(self.tree.settings)} The table is made up.",
            contest.rule(self.tree.settings),
            *([SETS] if self.tree.settings.tries_sets else []),
            *solution.table_grid(self.tree),
            *(html.markup('<p class="task"><b>{}.</b> {}</p>', number, prompt) for number, prompt, _ in self.tasks),
        ]
        return html.printed(blocks, self.tree.table)

    @cached_property
    def key(self) -> Markup:
        opening: list[Block] = [Grid(["No.", "Question", "Answer"], self.tasks)]
        if any(node.unseen for node in self.tree):
            opening.append(
                "A dashed leaf, and its rule, are for values that have no branch. Students need not draw it."
            )
        worked = handout.worked(self.tree, f"{self.title}, key", opening)
        return html.printed([worked, Heading("The new case"), *self.classify.working], self.tree.table)


def _when_to_stop(settings: Settings) -> str:
    if not settings.impurity.is_for_quantity:
        return "split until every leaf has one class."
    return (
        f"divide by n, not n − 1. A node is a leaf if it is at depth {settings.max_depth} (the root is at depth 0), "
        "or if its rows all have one value. A leaf predicts its mean."
    )


def prepare(request: Request) -> Iterator[Worksheet]:
    for number, lesson in enumerate(generate(request), start=1):
        yield Worksheet(f"Decision trees: sheet {number} (set {request.seed})", lesson)


@lru_cache(maxsize=32)
def preview(request: Request) -> Markup:
    """The first sheet of a set, whatever its size."""
    return next(prepare(replace(request, count=1))).sheet


def worksheets(request: Request, progress: Callable[[float], object] = float) -> dict[str, str]:
    """The files, by name."""
    files = {}
    answers = []
    sheets = []
    keys = []
    kept = []
    for number, one in enumerate(prepare(request), start=1):
        sheets.append(one.sheet)
        keys.append(one.key)
        kept.append(SetSheet(number, one.title, one.lesson, questions_on(one.lesson)))
        answers += [[str(number), *task] for task in one.tasks]
        files[f"sheet-{number:03}.html"] = handout.document(one.title, one.sheet)
        files[f"key-{number:03}.html"] = handout.document(f"{one.title}, key", one.key)
        files[f"table-{number:03}.csv"] = to_csv(one.lesson.sheet.grid)
        progress(number / request.count)
    return {
        "all-sheets.html": handout.document("Decision trees: worksheets", *sheets),
        "all-keys.html": handout.document("Decision trees: keys", *keys),
        "answers.csv": to_csv(text_grid(answers, ["sheet", "number", "question", "answer"])),
        sets.SET_FILE: sets.to_json(kept),
        **files,
    }


def encoded(name: str, content: str) -> bytes:
    """Excel needs a byte-order mark to read a CSV file as UTF-8."""
    return content.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")


def zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), encoded(name, content), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
