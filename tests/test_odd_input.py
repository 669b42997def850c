"""Whatever is typed, pasted or uploaded gives a result or an `InputError`. Nothing else may come out."""

import csv
import gzip
import io
import json
import math
import zipfile
from contextlib import redirect_stderr, suppress
from functools import cache
from pathlib import Path
from random import Random

import odd_input
import pytest
from keeping import contents
from odd_input import CELLS, mutated
from showing import words
from support import CASES, ROOT
from wandering import SETS, not_json, words_not_for_people

from dtree_core.analysis.testing import results
from dtree_core.analysis.typical import typical_case
from dtree_core.classroom import ensembles, saving, sets, worksheets
from dtree_core.classroom.choices import ForestChoices
from dtree_core.classroom.class_list import as_lines, read_names
from dtree_core.classroom.description import read_description
from dtree_core.classroom.exercises import exercises
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.library import library
from dtree_core.classroom.many_exercises import exercises_on, topics_for
from dtree_core.classroom.marks import notes
from dtree_core.classroom.marks.results import mark_class
from dtree_core.classroom.practice import Progress
from dtree_core.classroom.request import Request
from dtree_core.classroom.schema import SavedBoosting, SavedForest, SavedSettings
from dtree_core.classroom.topics import TOPICS
from dtree_core.cli import main
from dtree_core.common.errors import InputError
from dtree_core.explain import testing
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.learn.prune import prune
from dtree_core.model.settings import METHODS
from dtree_core.render.report import Report
from dtree_core.tables import cases, cells
from dtree_core.tables.grids import text_grid, to_csv
from dtree_core.tables.held_out import HeldOut
from dtree_core.tables.reading import read_sheet
from tests.tables.test_workbooks import cell, ods_of, row, xlsx, zipped

TEXTBOOK = sorted((CASES / "textbook").iterdir())
TEXT_FILES = [path for path in [*TEXTBOOK, *sorted((CASES / "awkward").iterdir())] if ".xls" not in path.name]
SMALL_LESSONS = ["credit_card", "play_tennis", "rent", "vegetables", "tomatoes"]
VALUES = [None, True, 0, -1, 1, 2, 0.5, 1e308, -1e308, 2**64, "", "x", "text", "variance", [], [0], [-1], [9, 9], {}]
TOML_KEYS = [
    *("sheet", "encoding", "header", "target", "quantity", "counts", "held_out", "kinds.Age", "case.Age", "order"),
    *(f"settings.{key}" for key in SavedSettings.__struct_fields__),
    *(f"forest.{key}" for key in SavedForest.__struct_fields__),
    *(f"boosting.{key}" for key in SavedBoosting.__struct_fields__),
]
ONE_STUDENT = "student,sheet,1,2,3\nFirst,1,0.5,1,A"
WHOLE = ["0", "1", "1", "2", "2", "3", "-1", "9" * 30]
REAL = ["0", "0.1", "0.5", "1", "2", "-1", "nan", "inf", "1e308", "1e-320"]


def tree_of(lesson):
    table = lesson.sheet.table
    return grow_with_picks(table, lesson.settings.suited_to(table.target), lesson.picks)


def use(lesson):
    """What opens must also save, and grow."""
    assert contents(saving.from_bytes(saving.to_bytes(lesson))) == contents(lesson)
    tree = tree_of(lesson)
    tree.at(lesson.node)
    grow_with_picks(tree.table, tree.settings, lesson.built)
    if lesson.held_out:
        results(tree, lesson.held_out.matched(tree, lesson.sheet).table)
    return tree


def a_table(random):
    content = random.choice([odd_input.table(random).encode(), random.choice(TEXT_FILES).read_bytes()])
    if random.random() < 0.3:
        content = content.replace(b",", random.choice([b";", b"\t", b" ", b"   ", b" | "]))
    if random.random() < 0.1:
        content = content.replace(b",", b"|").replace(b"\n", b"\n|---|---|\n", 1)
    content = mutated(random, content)
    sheet = read_sheet(
        random.choice([content, content.decode(errors="replace")]), random.choice([None, None, True, False])
    )
    Report(use(Lesson(Story("Mine"), sheet)), sheet, "Mine").text()


def a_workbook(random):
    rows = [random.choices([*CELLS, *"abab1212"], k=3) for _ in range(random.randint(1, 5))]
    plain = [[text.replace("<", "").replace("&", "") for text in texts] for texts in rows]
    book = random.choice([xlsx(rows, ["A1:B2"]), xlsx(rows), ods_of(A=[row(*map(cell, texts)) for texts in plain])])
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = random.choice([name for name in parts if "sheet1" in name or name == "content.xml"])
    digits = parts[name].replace(b"%d" % random.randint(1, 3), random.choice([b"0", b"-1", b"7", b"9999999999"]), 2)
    parts[name] = random.choice([parts[name], digits, mutated(random, parts[name])])
    use(Lesson(Story("Mine"), read_sheet(random.choice([zipped(parts)] * 4 + [mutated(random, book)]))))


def a_number(random):
    signs = [*"0123456789" * 2, *".,.,-+eEkM%$₹() '٣²１", " g", "Rs.", "e308", "e-330"]
    typed = "".join(random.choices(signs, k=random.randint(1, 7)))
    value, _ = cells.measure(typed, random.choice(".,"))
    assert value is None or math.isfinite(value) or typed == "-"
    cells.in_order([typed, "1"])


def rows_for_a_tree(random):
    sheet = read_sheet(random.choice([odd_input.table(random), random.choice(TEXTBOOK).read_bytes()]))
    tree = tree_of(Lesson(Story("Mine"), sheet))
    grid = sheet.grid.sample(random.randint(1, 4), replace=True, random_state=random.randrange(99))
    grid = grid[random.choice([sheet.names, random.sample(sheet.names, random.randint(1, len(sheet.names)))])]
    grid.iloc[0, random.randrange(grid.shape[1])] = random.choice([*CELLS, *grid.iloc[0]])
    text = to_csv(grid).split("\n", random.randint(0, 1))[-1]
    content = random.choice([text, mutated(random, text)]).encode()
    with suppress(InputError):
        file = cases.CaseFile.read(content, sheet)
        file.aim(sheet)
        file.classify(tree, sheet)
    held_out = HeldOut.read(content, sheet)
    table = held_out.matched(tree, sheet).table
    testing.parts(results(tree, table))
    prune(tree, "reduced-error", table)
    use(Lesson(Story("Mine"), sheet, held_out=held_out))


@cache
def exercises_of(name):
    lesson = library().lessons[name]
    tree = tree_of(lesson)
    about_many = (exercises_on(topic, tree.table, tree.settings, 0, 0.3) for topic in topics_for(tree.table)[1:])
    return [task for tasks in (exercises(tree, typical_case(tree.table)), *about_many) for task in tasks if task.sum]


def an_answer(random):
    exercise = random.choice(exercises_of(random.choice(SMALL_LESSONS)))
    typed = random.choice([exercise.answer, *random.sample(CELLS, 2), "/".join(random.sample(CELLS, 2)), "2×10^-3"])
    typed = random.choice([typed, mutated(random, typed)])
    Progress().answered(exercise, "1").answered(exercise, typed).mark(exercise)


def a_sample(random):
    sheet = read_sheet(random.choice([odd_input.table(random), random.choice(TEXTBOOK).read_bytes()]))
    names = [sheet.table.row_name(random.randrange(len(sheet.table))) for _ in range(random.randint(1, 8))]
    samples = ", ".join(names), mutated(random, " ".join(names))
    ensembles.recipe(Lesson(Story("Mine"), sheet, forest=ForestChoices(trees=2, samples=samples)), "forest").grow()


@cache
def saved_lessons():
    links = (json.loads(path.read_text()) for path in sorted(CASES.glob("saved/*/links.json")))
    files = [saving._bytes_of(link) for some in links for link in some.values()]
    return [*files, *(path.read_bytes() for path in sorted(CASES.glob("saved/**/*.dtree")))]


def a_saved_lesson(random):
    saved = random.choice(saved_lessons())
    head, body = gzip.decompress(saved).split(b"\n", 1)
    values = [*VALUES, *json.loads(head)["columns"]]
    changed = json.dumps(odd_input.with_one_value_changed(random, json.loads(head), values)).encode()
    unpacked = random.choice([changed + b"\n" + body] * 4 + [mutated(random, head + b"\n" + body)])
    link = saving.as_link(gzip.compress(unpacked))
    use(saving.from_link(random.choice([link] * 9 + [mutated(random, link)])))


def a_lessons_description(random):
    name = random.choice(SMALL_LESSONS)
    text = (ROOT / "data" / f"{name}.toml").read_text(encoding="utf-8")
    sheet = library().lessons[name].sheet
    key = random.choice(TOML_KEYS)
    value = random.choice([*map(json.dumps, [*VALUES, *sheet.names, sheet.names[-2:]]), "nan", "inf", "2024-01-31"])
    text = random.choice([f"{key} = {value}", f"{key} = {value}\n{text}", mutated(random, text)])
    path = Path("lesson.toml")
    path.write_text(text, encoding="utf-8")
    use(read_description(path).lesson(name, to_csv(sheet.grid)))


def a_command(random):
    file = Path("table.csv")
    file.write_bytes(random.choice([odd_input.table(random).encode(), random.choice(TEXTBOOK).read_bytes()]))
    names = [*file.read_text(encoding="utf-8").splitlines()[0].split(","), ""]
    options = {
        **{f"--{name}": names for name in ("target", "ignore", "text", "weight")},
        **{f"--{name}": WHOLE for name in ("max-depth", "min-leaf")},
        "--min-gain": REAL,
        "--method": ["ID3", "c4.5", "CART"],
        "--criterion": ["gini", "gain-ratio", "error", "variance", "sd"],
        "--splits": ["multiway", "subsets"],
        "--blanks": ["shared"],
        "--encoding": ["cp1252", "utf-16", "hex", "idna", "unicode_escape", "undefined", ""],
    }
    given = [f"{name}={random.choice(options[name])}" for name in random.sample(list(options), random.randint(0, 3))]
    many = [f"--trees={random.choice(WHOLE)}"]
    given += random.choice(
        [
            [],
            [random.choice(["--no-header", "--header", "--no-weight"])],
            [f"--prune={random.choice(['pessimistic', 'leaf-penalty', 'chi-square', 'cost-complexity'])}"],
            ["--prune=reduced-error", f"--validation={file}"],
            ["--prune=cost-complexity", f"--alpha={random.choice(REAL)}"],
            [f"--ensemble={random.choice(['bagging', 'forest'])}", *many, f"--seed={random.choice(WHOLE)}"],
            ["--ensemble=adaboost", *many],
            ["--ensemble=gradient", *many, f"--rate={random.choice(REAL)}"],
        ]
    )
    shape = random.choice(["text", "text", "json", "html", "dot", "python", "sql", "rules"])
    extra = random.choice([[], [f"--test={file}"], [f"--test={file}"], [f"--decimals={random.choice(WHOLE)}"]])
    command = random.choice([["explain", file, f"--format={shape}", *extra]] * 3 + [["predict", file, file]])
    out = Path("out")
    with redirect_stderr(io.StringIO()) as said:
        status = main([*map(str, command), *given, f"--out={out}"])
    if status:
        raise InputError(said.getvalue())
    written = out.read_text(encoding="utf-8")
    if command[0] == "predict" or shape in ("text", "rules", "dot"):
        assert not words_not_for_people(written, typed=file.read_text(encoding="utf-8"))
    elif shape == "json":
        json.loads(written, parse_constant=not_json)


@cache
def saved_set(path):
    return sets.read_set({"set.json": path.read_bytes()})


def hand_back(marks):
    typed = str([script.submission for script in marks.scripts])
    pages = notes.notes(marks) + notes.slips_to_teach(marks)
    assert "<b>x</b>" not in pages
    assert not words_not_for_people(f"{words(pages)} {marks.csv()} {marks.problems}", typed)


def a_set(random):
    text = random.choice(SETS).read_text(encoding="utf-8")
    changed = json.dumps(odd_input.with_one_value_changed(random, json.loads(text), [*VALUES, *CELLS]))
    archive = worksheets.zipped({"set.json": text})
    content = random.choice([changed.encode()] * 6 + [mutated(random, text.encode()), mutated(random, archive)])
    hand_back(mark_class(sets.read_set({"set.json" if content[:1] == b"{" else "set.zip": content}), ONE_STUDENT))


def handed_in_answers(random):
    """One student's odd answers must not cost the others their marks."""
    sheets = saved_set(random.choice(SETS))
    right = [question.answer for question in sheets[1].questions]
    odd = [random.choice([answer, random.choice(CELLS), mutated(random, answer)]) for answer in right]
    header = ["student", "sheet", *(f"Q{question.number}" for question in sheets[1].questions)]
    who = [random.choice(CELLS), random.choice(["1", "1", "1", "2", mutated(random, "1"), random.choice(CELLS)])]
    file = io.StringIO()
    rows = [header, [*who, *odd], ["Second", "1", *right]]
    csv.writer(file, delimiter=random.choice(",;\t")).writerows(rows)
    try:
        marks = mark_class(sheets, file.getvalue().encode())
    except InputError as problem:
        raise AssertionError(problem) from problem
    assert {answer.verdict for answer in marks.scripts[-1].answers} - {"by hand"} == {"right"}
    hand_back(marks)
    hand_back(mark_class(sheets, mutated(random, file.getvalue().encode())))


def a_class_list(random):
    names = random.choices(
        [*CELLS, *["First Student", "Student, Second", "Name", "1. Third"] * 6], k=random.randint(1, 5)
    )
    text = random.choice(["", "Name\n", "ID,First name,Surname\n"]) + random.choice(["\n", "\n", ", ", ";"]).join(names)
    read = read_names(random.choice([text, mutated(random, text).encode()])).names
    assert len(set(read)) == len(read)
    assert read_names(as_lines(read)).names == read


def sheets_from_a_table(random):
    """If they can be made, then the key's own answers get every mark."""
    sheet = read_sheet(random.choice([odd_input.table(random), random.choice(TEXTBOOK).read_bytes()]))
    settings = random.choice([*METHODS.values()]).settings(sheet.is_quantity)
    request = Request(
        rows=6, features=2, depth=random.randint(1, 2), settings=settings, topic=random.choice([*TOPICS]), table=sheet
    )
    files = worksheets.WorksheetSet(request, ["<b>x</b>"]).files()
    for name in "all-sheets.html", "all-keys.html", "short-keys.html":
        assert "<b>x</b>" not in files[name]
        assert not words_not_for_people(words(files[name]), typed=to_csv(sheet.grid))
    try:
        sheets = sets.read_set({"set.json": files["set.json"].encode()})
    except InputError as problem:
        raise AssertionError(problem) from problem
    answers = [question.answer for question in sheets[1].questions]
    header = ["student", "sheet", *(f"Q{question.number}" for question in sheets[1].questions)]
    (script,) = mark_class(sheets, to_csv(text_grid([["First", "1", *answers]], header))).scripts
    assert script.score == script.out_of


TRIES = {
    a_table: 80,
    a_workbook: 30,
    a_number: 2000,
    rows_for_a_tree: 40,
    an_answer: 300,
    a_sample: 40,
    a_saved_lesson: 300,
    a_lessons_description: 100,
    a_command: 60,
    a_set: 100,
    a_class_list: 200,
    sheets_from_a_table: 20,
    handed_in_answers: 40,
}


@pytest.mark.parametrize("attempt", TRIES)
def test_only_a_result_or_a_refusal_comes_out(attempt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    taken = 0
    for seed in range(TRIES[attempt]):
        try:
            attempt(Random(seed))
            taken += 1
        except InputError:
            pass
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
    assert taken > TRIES[attempt] / 25, "too little got past the first check to test the rest"
