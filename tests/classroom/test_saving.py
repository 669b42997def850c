"""Links and lesson files."""

import gzip
import json
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keeping import contents
from support import AWKWARD_TEXT, CASES

from dtree_core import InputError
from dtree_core.classroom import saving, schema
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.classroom.library import library
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.model.questions import AtMost, Equals, Which
from dtree_core.model.settings import Settings
from dtree_core.tables import limits
from dtree_core.tables.grids import text_grid
from dtree_core.tables.sheet import Sheet


@pytest.mark.parametrize("name", library().lessons)
def test_every_lesson_survives_a_link(name):
    lesson = library().lessons[name]
    assert contents(saving.from_link(saving.to_link(lesson))) == contents(lesson)


@given(st.lists(st.sampled_from([*AWKWARD_TEXT, "", "NA", "a\r\nb", "007"]), max_size=5), st.booleans())
def test_any_cells_survive_a_file(texts, alone):
    names = ["y"] if alone else ['a"b', "y"]
    lesson = Lesson(Story("T"), Sheet(text_grid([[text] * len(names) for text in texts], names), "y", {}))
    assert contents(saving.from_bytes(saving.to_bytes(lesson))) == contents(lesson)


def test_version_1_still_opens_whole():
    """These two files stand for links and lessons that people hold. Never make them afresh."""
    from_link = saving.from_link((CASES / "saved" / "version-1.link").read_text().strip())
    lesson = saving.from_bytes((CASES / "saved" / "version-1.dtree").read_bytes())
    assert contents(from_link) == contents(lesson)
    assert lesson.sheet.grid.iloc[2].tolist() == ["C", "30", "40,5", "", 'a"b\\ 採用']
    assert (lesson.sheet.kinds["Customer"], lesson.sheet.target, lesson.sheet.decimal) == ("names", "Decision", ",")
    assert (lesson.settings, lesson.node, lesson.case["Age"]) == (
        Settings("gini", "multiway", 3, 1, 0.01),
        (1, 0),
        "32",
    )
    assert lesson.picks == {(): AtMost("Age", 32.5, 1)}
    assert lesson.built == {(): Equals("Credit Score", None), (1,): Which("Customer", ("A", None))}
    assert (lesson.story.units["Salary ₹000"].amount(45), lesson.story.first_guesses["Age"]) == ("₹45,000", 35)
    assert (lesson.story.title, lesson.story.noun, lesson.story.challenge.avoid) == (
        "Credit card",
        "customer",
        ("Age",),
    )


LINK = saving.to_link(library().lessons["credit_card"])
HEAD, BODY = gzip.decompress(saving.to_bytes(library().lessons["credit_card"])).split(b"\n", 1)


@given(st.integers(0, len(LINK) - 2))
def test_a_link_cut_short_is_refused(length):
    with pytest.raises(InputError, match="cut short"):
        saving.from_link(LINK[:length])


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["Age", "Decision", "", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["Age", "node", "feature", "min_leaf", "criterion", "max_depth"]), inner)
    ),
    max_leaves=4,
)


@given(st.sampled_from(schema.Head.__struct_fields__), junk)
def test_a_tampered_lesson_is_refused_or_works(name, value):
    try:
        lesson = saving.from_bytes(gzip.compress(json.dumps(json.loads(HEAD) | {name: value}).encode() + b"\n" + BODY))
        assert len(grow_with_picks(lesson.sheet.table, lesson.settings, lesson.picks).table) == 6
    except InputError as refusal:
        assert str(refusal).endswith(".")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"version": 3}\n', "newer"),
        (b"[" * 10**5, "damaged"),
        (HEAD + b"\n1,2\n", "damaged"),
        (HEAD + b"\n" + bytes(limits.BYTES), "limit"),
    ],
    ids=["newer", "nested", "ragged", "bomb"],
)
def test_other_refusals(content, cause):
    with pytest.raises(InputError, match=cause):
        saving.from_bytes(gzip.compress(content, 1), most=2**20)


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
