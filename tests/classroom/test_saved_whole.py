"""Whatever is saved opens as the same lesson."""

import gzip
import json
from dataclasses import replace

import pandas as pd
import pytest
from keeping import contents

from dtree_core import InputError
from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.library import library
from dtree_core.tables.grids import text_grid
from dtree_core.tables.sheet import Sheet


@pytest.mark.parametrize(("name", "deleted"), [("credit_card", 6), ("penguins", 171)])
def test_a_table_whose_first_rows_were_deleted_holds_only_its_own_cells(name, deleted):
    sheet = library().lessons[name].sheet
    added = text_grid([["1"] * len(sheet.names)], sheet.names)
    grid = pd.concat([sheet.grid.iloc[:0], added, sheet.grid.iloc[deleted:]], ignore_index=True)
    opened = saving.from_bytes(saving.to_bytes(Lesson(Story("T"), sheet.with_grid(grid))))
    assert opened.sheet.grid.to_numpy().tolist() == grid.to_numpy().tolist()


def lesson_of(rows, names):
    return Lesson(Story("T"), Sheet(text_grid(rows, names), names[-1], {}))


def test_a_short_link_to_a_long_table_opens():
    lesson = lesson_of([["x" * 300] * 10] * 1900, list("abcdefghij"))
    assert contents(saving.from_link(saving.to_link(lesson))) == contents(lesson)


def test_a_lesson_with_megabytes_of_json_opens():
    lesson = replace(lesson_of([["1"]], ["y"]), case={"y": "x" * 2**21})
    assert contents(saving.from_bytes(saving.to_bytes(lesson))) == contents(lesson)


def test_what_would_not_open_is_not_saved():
    with pytest.raises(InputError, match="16 MB or more besides its cells"):
        saving.to_bytes(replace(lesson_of([["1"]], ["y"]), case={"y": "x" * saving.MOST_HEAD}))
    with pytest.raises(InputError, match="A row holds more than 4 MB"):
        saving.to_bytes(lesson_of([["x" * 3 * saving.MOST_ROW]], ["y"]))


def test_commas_inside_cells_are_not_taken_for_cells():
    lesson = lesson_of([["," * 10**6]] * 31, ["y"])
    assert contents(saving.from_bytes(saving.to_bytes(lesson))) == contents(lesson)


def test_a_small_file_of_150_million_cells_is_refused_before_any_is_parsed(monkeypatch):
    monkeypatch.delattr("pyarrow.csv.open_csv")
    names = [str(n) for n in range(1000)]
    head = json.dumps({"version": 1, "columns": names, "target": "0"}).encode()
    file = gzip.compress(head + b"\n") + gzip.compress((b"," * 999 + b"\n") * 1000) * 150
    with pytest.raises(InputError, match="more than 30,000,000 cells"):
        saving.from_bytes(file)


@pytest.mark.parametrize("criterion", ["error", "variance", "sd"])
def test_version_1_has_only_its_three_criteria(criterion):
    head = {"version": 1, "columns": ["y"], "target": "y", "settings": {"criterion": criterion}}
    with pytest.raises(InputError, match="criterion"):
        saving.from_bytes(gzip.compress(json.dumps(head).encode() + b"\n"))
