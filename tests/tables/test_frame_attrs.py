"""`grow(read_table(file))` grows the tree that the command does."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_core import InputError, grow, read_table
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import Settings
from dtree_core.render.json import to_dict
from dtree_core.tables.reading import read_sheet

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def saved(tmp_path):
    def save(rows):
        (path := tmp_path / "table.csv").write_text(rows.replace(" / ", "\n"), encoding="utf-8")
        return path

    return save


@pytest.mark.parametrize("classes", [("1.1", "1.10"), ("01", "1"), ("1", "NA"), ("1", "1.0")])
@pytest.mark.parametrize("line", ["{0},{1}", "{1},{0}"])
def test_classes_differ_as_written(classes, line, saved):
    rows = [("x", "y"), *zip("1234", sorted(classes * 2), strict=True)]
    frame = read_table(saved(" / ".join(line.format(*row) for row in rows)))
    tree = grow(frame.iloc[::-1], "y")
    assert tree.table.classes == classes
    assert tree.predict(frame).tolist() == sorted(classes * 2)


def test_classes_that_can_no_longer_be_told_apart_are_refused(saved):
    frame = read_table(saved("x,y / 1,1.1 / 2,1.10 / 3,2"))
    with pytest.raises(InputError, match=r"text=\['y'\]"):
        grow(frame.iloc[::-1].reset_index(drop=True))


def test_a_program_may_drop_the_rows_that_say_na(saved):
    frame = read_table(saved("x,y / 1,NA / 2,01 / 3,2")).dropna().reset_index(drop=True)
    assert grow(frame).table.classes == ("01", "2")


def test_a_last_row_of_totals(saved):
    tree = grow(read_table(saved("Day,x,y / 1,10,a / 2,20,a / 3,70,b / Total,100,")))
    assert (len(tree.table), list(tree.table.columns), tree.root.question.threshold) == (3, ["x"], 45)


@pytest.mark.parametrize("codes", ["01 01 02 02", "01 02 03 04"])
def test_codes_named_as_text(codes, saved):
    path = saved(" / ".join(["x,zip,y", *(f"1,{code},{y}" for code, y in zip(codes.split(), "aabb", strict=True))]))
    tree = grow(read_table(path, text=["zip"]))
    for cases in read_table(path, text="zip"), read_table(path), pd.read_csv(path):
        assert tree.predict(cases).tolist() == list("aabb")


def test_a_column_that_a_program_has_changed_is_guessed_afresh(saved):
    frame = read_table(saved("Name,x,y / Mr A,1,a / Mr B,1,a / Ms C,1,b / Ms D,1,b"))
    assert list(grow(frame).table.columns) == ["x"]
    assert list(grow(frame.assign(Name=frame["Name"].str[:2])).table.columns) == ["Name", "x"]
    assert list(grow(frame, text="Name").table.columns) == ["Name", "x"]


def test_the_unit_comes_along(saved):
    tree = grow(read_table(saved("x,y / 5 g,a / 900 g,b")))
    assert tree.predict(pd.DataFrame({"x": ["7 g", "800"]})).tolist() == ["a", "b"]
    with pytest.raises(InputError, match="is in kg, but the table's numbers are in g"):
        tree.predict(read_table(saved("x,y / 2.5 kg,b")))


POOLS = [["1", "01", "1.0", "2", "NA", ""], ["a", "A", "b.", "b", "?", "c"], ["2024-01-01", "2024-01-02"], [*"0123456"]]


@st.composite
def files(draw):
    names = draw(st.lists(st.sampled_from(["ID", "Day", "class", "x", "z", "Notes"]), min_size=2, unique=True))
    row = st.tuples(*(st.sampled_from(draw(st.sampled_from(POOLS))) for _ in names))
    return "\n".join(map(",".join, [names, *draw(st.lists(row, min_size=1, max_size=9))]))


@given(files())
def test_a_sheet_and_its_frame_grow_one_tree(text):
    try:
        sheet = read_sheet(text, header=True)
        table = sheet.table
    except InputError:
        return
    assert grow(sheet.typed()).to_dict() == to_dict(grow_tree(table, Settings()))
