"""A set is marked from what it stores."""

import csv
import io
import json

import pytest
from support import CASES, ROOT

from dtree_core import InputError
from dtree_core.classroom.generate import Request
from dtree_core.classroom.sets import files_at, read_set
from dtree_core.classroom.worksheets import worksheets, zipped
from dtree_core.cli import main

SAVED = sorted((CASES / "saved" / "sets").glob("*.json"))


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_a_set_of_version_1_can_still_be_marked(path):
    (sheet,) = read_set(files_at(path)).values()
    marked = [question for question in sheet.questions if question.exercise]
    assert len(marked) >= 4
    assert all(question.exercise.mark(question.answer).is_right for question in marked)


def test_a_folder_and_its_zip_give_the_questions_that_were_printed(tmp_path):
    table = str(ROOT / "data" / "play_tennis.csv")
    assert main(["worksheet", "--table", table, "--count", "3", "--out", str(tmp_path)]) == 0
    _, *printed = csv.reader(io.StringIO((tmp_path / "answers.csv").read_text(encoding="utf-8-sig")))
    archive = zipped({f"week 3/{path.name}": path.read_text(encoding="utf-8") for path in tmp_path.iterdir()})
    for files in files_at(tmp_path), {"worksheets.zip": archive}:
        sheets = read_set(files).items()
        assert [[str(n), str(q.number), q.prompt, q.answer] for n, sheet in sheets for q in sheet.questions] == printed


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda saved: saved.update(version=2), "newer"),
        (lambda saved: saved.update(sheets=[]), "damaged"),
        (lambda saved: saved["sheets"][0]["rows"][0].pop(), "damaged"),
        (lambda saved: saved["sheets"][0]["rows"].pop(), "do not follow"),
        (lambda saved: saved["sheets"][0].update(topic="pruning"), "price"),
        (lambda saved: [row.__setitem__(-1, "Granted") for row in saved["sheets"][0]["rows"]], "do not follow"),
    ],
)
def test_a_set_that_was_changed_is_refused(change, reason):
    saved = json.loads(worksheets(Request())["set.json"])
    change(saved)
    with pytest.raises(InputError, match=reason):
        read_set({"set.json": json.dumps(saved).encode()})


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"answers.csv": b"", "table-001.csv": b""}, "before release 2.0.0"),
        ({"a.zip": b"PK\x03\x04 cut short"}, "cannot be opened"),
        ({"a/set.json": b"", "b/set.json": b""}, "2 sets"),
        ({}, "not a set"),
    ],
)
def test_what_is_no_set_is_named(files, reason):
    with pytest.raises(InputError, match=reason):
        read_set(files)


def test_a_zip_that_has_lost_its_middle_is_refused():
    whole = zipped({"set.json": (CASES / "saved" / "sets" / "tree.json").read_text(encoding="utf-8")})
    with pytest.raises(InputError, match="cannot be opened"):
        read_set({"worksheets.zip": whole[:40] + whole[80:]})
