"""The lessons on offer."""

import io

import pandas as pd
import pytest
from sklearn.datasets import load_iris
from support import CASES

from dtree_core.classroom.library import FOLDER_VARIABLE, library


def test_a_lecturers_folder(tmp_path, monkeypatch):
    for name in "week_1", "week_2", "broken":
        (tmp_path / f"{name}.csv").write_text("y;x\na;1\nb;2\n")
    (tmp_path / "week_2.toml").write_text(
        'title = "Two"\ntarget = "y"\n[settings]\ncriterion = "gini"\n[case]\nx = 1.5'
    )
    (tmp_path / "broken.toml").write_text("[settings]\ndeep = 1")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    found = library.__wrapped__()
    assert list(found.lessons)[:4] == ["credit_card", "vegetables", "red_green", "rent"]
    assert [name for name in found.lessons if name.startswith("week")] == ["week_1", "week_2"]
    two = found.lessons["week_2"]
    assert (two.story.title, two.sheet.target, two.settings.criterion, two.case) == ("Two", "y", "gini", {"x": "1.5"})
    assert ["“broken”" in problem and "“deep”" in problem for problem in found.problems] == [True]


TABLE = "x,y\n1,a\n2,b\n"


@pytest.fixture
def folder_of(tmp_path, monkeypatch):
    def read(files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
        return library.__wrapped__()

    return read


def workbook():
    content = io.BytesIO()
    pd.read_csv(io.StringIO(TABLE)).to_excel(content, index=False)
    return content.getvalue()


def test_any_letter_case_and_any_format_is_read(folder_of):
    tables = {
        "WEEK5.CSV": TABLE,
        "tabs.tsv": TABLE.replace(",", "\t"),
        "book.Xlsx": workbook(),
        "weka.arff": "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n1,a\n2,b\n",
        "week.6.txt": TABLE,
    }
    clutter = dict.fromkeys(["README.md", "~$book.xlsx", "._tabs.tsv", "slides.pdf"], b"\0")
    found = folder_of(tables | clutter | {"week5.Toml": 'title = "Five"'})
    assert found.problems == []
    for name in "WEEK5", "tabs", "book", "weka", "week.6":
        assert found.lessons[name].sheet.grid.to_numpy().tolist() == [["1", "a"], ["2", "b"]]
    assert found.lessons["WEEK5"].story.title == "Five"


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ('tittle = "Five"', "tittle"),
        ("order = 'first'", "order"),
        ("shelf = 'traps'", "traps"),
        ("[units]\nx = { prefx = '$' }", "prefx"),
        ("[units]\nx = { scale = nan }", "scale"),
        ("[challenge]\ntext = 'Go'\nmost_leaves = 2\navoids = []", "avoids"),
        ("[kinds]\nx = 'word'", "word"),
        ("[kinds]\nz = 'text'", "“z”"),
        ("[settings]\nmin_leaf = 0", "leaf size"),
        ("title = Five", "line 1"),
        ("title = 'Café'".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_mistake_in_a_toml_file_is_named(folder_of, toml, named):
    found = folder_of({"five.csv": TABLE, "five.toml": toml})
    (problem,) = found.problems
    assert named in problem and "“five”" in problem and "five" not in found.lessons


@pytest.mark.parametrize("name", ["iris.csv", "IRIS.tsv"])
def test_our_lessons_are_never_replaced(folder_of, name):
    found = folder_of({name: TABLE})
    (problem,) = found.problems
    assert name in problem and len(found.lessons["iris"].sheet.grid) == 150 and "IRIS" not in found.lessons


def test_whatever_is_not_used_is_named(folder_of):
    found = folder_of({"a.csv": TABLE, "a.xlsx": b"", "a.toml": "[case]\nAeg = 3", "lonely.toml": ""})
    assert "a" in found.lessons
    for named, problem in zip(["a.xlsx", "“Aeg”", "lonely.toml"], found.problems, strict=True):
        assert named in problem


def test_a_missing_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "gone"))
    (problem,) = library.__wrapped__().problems
    assert "gone" in problem


def test_the_irises_are_fishers():
    measured = library().lessons["iris"].sheet.grid.iloc[:, :4].astype(float)
    assert measured.to_numpy().tolist() == load_iris().data.tolist()


def test_a_toml_file_settles_each_guess(folder_of):
    awkward = CASES / "awkward"
    found = folder_of(
        {
            "book.xlsx": (awkward / "merged_and_percent.xlsx").read_bytes(),
            "book.toml": 'sheet = "Data"',
            "swim.csv": (awkward / "degrees_cp1252.csv").read_bytes(),
            "swim.toml": 'encoding = "cp1252"',
            "bare.csv": TABLE,
            "bare.toml": "header = false",
        }
    )
    assert "Humidity" in found.lessons["book"].sheet.names
    assert found.lessons["swim"].sheet.kind_of("Temp") == "number"
    assert len(found.lessons["bare"].sheet) == 3


def test_a_column_that_the_lesson_uses_is_not_said_to_be_unused():
    assert library().lessons["identifier"].sheet.notes == ()
