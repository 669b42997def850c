"""A set of printable worksheets, a worked key for each, and the answers in one CSV file."""

import io
import zipfile
from collections.abc import Callable

from dtree_core import cases, explain
from dtree_core.exercises import exercises
from dtree_core.generate import Request, generate
from dtree_core.grower import grow_tree
from dtree_core.render import handout, html, text
from dtree_core.sheet import text_grid, to_csv
from dtree_core.steps import Block, Grid, Heading


def worksheets(request: Request, progress: Callable[[float], object] = float) -> dict[str, str]:
    """The files, by name."""
    files, answers, sheets, keys = {}, [], [], []
    for number, lesson in enumerate(generate(request), start=1):
        table = lesson.sheet.table
        tree = grow_tree(table, lesson.settings)
        # A question about a later node would give the root away, so the sheet asks for the tree instead.
        *by_hand, classify = exercises(tree, cases.read_case(lesson.case, table), nodes=1)
        tasks = [(task.prompt, task.answer) for task in by_hand]
        tasks.append(("Finish the tree, and draw it.", "; ".join(text.rules(tree, sizes=False).splitlines())))
        tasks.append((classify.prompt, classify.answer))
        title = f"Decision trees: sheet {number} (set {request.seed})"

        opening: list[Block] = [
            Heading(title, level=1),
            "Name: " + "_" * 40,
            f"Method: {explain.method(tree.settings)}. Give figures to three decimals. "
            "Split until every leaf has one class. The table is made up.",
            *explain.table_grid(tree),
        ]
        spaces = (
            html.markup('<p class="task"><b>{}.</b> {}</p>', at, prompt)
            for at, (prompt, _) in enumerate(tasks, 1)
        )
        sheets.append(html.blocks([*opening, *spaces], table))
        summary = Grid(["No.", "Question", "Answer"], [[str(at), *task] for at, task in enumerate(tasks, 1)])
        keys.append(
            html.blocks(
                [
                    handout.solution(tree, f"{title}, key", [summary]),
                    Heading("The new case"),
                    *classify.working,
                ],
                table,
            )
        )
        files[f"sheet-{number:03}.html"] = handout.document(title, sheets[-1])
        files[f"key-{number:03}.html"] = handout.document(f"{title}, key", keys[-1])
        files[f"table-{number:03}.csv"] = to_csv(lesson.sheet.grid)
        answers += [[str(number), str(at), *task] for at, task in enumerate(tasks, 1)]
        progress(number / request.count)
    return {
        "all-sheets.html": handout.document("Decision trees: worksheets", *sheets),
        "all-keys.html": handout.document("Decision trees: keys", *keys),
        "answers.csv": to_csv(text_grid(answers, ["sheet", "number", "question", "answer"])),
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
