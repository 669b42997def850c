"""Practice, worksheets, saved lessons and a lecturer's folder."""

import csv
import gzip
import io
import json
import re
from dataclasses import replace

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_TEXT, CASES, frame_of, options, tables

from dtree_core import InputError, cases, grow, limits, read_table, saving
from dtree_core.cli import main
from dtree_core.exercises import exercises
from dtree_core.generate import MARGIN, Request, generate, themes
from dtree_core.grower import grow_tree
from dtree_core.lesson import Lesson, Story
from dtree_core.library import FOLDER_VARIABLE, library
from dtree_core.marking import Slip
from dtree_core.model import METHODS, AtMost, Equals, Settings, Which
from dtree_core.sheet import Sheet, text_grid
from dtree_core.worksheets import worksheets, zipped


def tasks_of(tree):
    return {task.title: task for task in exercises(tree, cases.typical_case(tree.table))}


BUYS = tasks_of(grow(read_table(CASES / "textbook" / "buys_computer.csv"), splits="multiway"))


@pytest.mark.parametrize("typed", ["0.247", "0,247", ".25", "0.246", "0.2467", "0.24675", " = 0.247 bits", "24.7%"])
def test_right_answers(typed):
    assert BUYS["Gain of age"].mark(typed).is_right


@pytest.mark.parametrize(
    ("title", "typed", "slips"),
    [
        ("Gain of age", "0.171", [Slip.LN]),
        ("Gain of age", "0.074", [Slip.LOG10]),
        ("Gain of age", "0.293", [Slip.UNWEIGHTED]),
        ("Gain of age", "−1.002", [Slip.ADDED]),
        ("Gain of age", "0.694", [Slip.NOT_SUBTRACTED]),
        ("Gain of age", "1.577", [Slip.OF_FEATURE]),
        ("Gain of age", "-0.247", [Slip.MINUS]),
        ("Gain of age", "0.116", [Slip.GINI]),
        ("Entropy of node 3", "0.940", [Slip.WHOLE_TABLE]),
        ("Entropy of a branch", "0.94", [Slip.WHOLE_TABLE]),
        ("Gain of age", "0.2", []),
        ("Gain of age", "0.27", []),
        ("Gain of age", "3/8", []),
    ],
)
def test_wrong_answers_and_their_slips(title, typed, slips):
    mark = BUYS[title].mark(typed)
    assert (mark.is_right, mark.slips) == (False, slips)


def test_slips_that_coincide():
    tasks = tasks_of(grow(frame_of({"x": list("ppqq")}, list("aabb"))))
    assert tasks["Gain of x"].mark("1").is_right  # although the entropy of the feature is 1 too
    assert tasks["Entropy of the table"].mark("1/2").slips == [Slip.GINI]
    assert BUYS["Gain of student"].mark("0.152").is_right  # equal branches need no weights
    both = tasks_of(grow(frame_of({"x": list("ppqq")}, list("abab"))))["Gain of x"].mark("1.00")
    assert both.slips == [Slip.NOT_SUBTRACTED, Slip.OF_FEATURE]
    assert all(slip.value in both.remark for slip in both.slips)


@pytest.mark.parametrize("typed", ["", "abc", "1/0", "1.2.3", "1/2/3"])
def test_what_is_no_number_is_told_so(typed):
    with pytest.raises(InputError, match="not a number"):
        BUYS["Gain of age"].mark(typed)


def test_any_tied_root_is_right():
    root = tasks_of(grow_tree(library().lessons["credit_card"].sheet.table, Settings()))["The root"]
    assert [root.mark(choice).is_right for choice in root.choices] == [True, True, True]


@given(tables, options)
def test_every_exercise_accepts_its_own_answer(table, options):
    assert all(task.mark(task.answer).is_right for task in tasks_of(grow(frame_of(*table), **options)).values())


def naive_tree(rows, settings):
    header, *body = rows
    columns = {name: [float(r[at]) if r[at].isdigit() else r[at] for r in body] for at, name in enumerate(header[:-1])}
    y = [row[-1] for row in body]
    return columns, y, naive.grow(columns, y, settings.criterion, settings.splits)


def naive_branch(split, value):
    if "categories" in split:
        return split["categories"].index(value) if value in split["categories"] else None
    return int(value > split["threshold"] if "threshold" in split else value != split["category"])


def naive_rules(nodes, target, at=0, conditions=None):
    conditions, split = conditions or {}, nodes[at]["split"]
    if not split:
        yield f"IF {' AND '.join(conditions.values())} THEN {target} = {nodes[at]['prediction']}"
    for branch, child in enumerate(nodes[at]["children"]):
        said = naive_condition(split, branch)
        yield from naive_rules(
            nodes, target, child, conditions | {(split["feature"], branch) if "threshold" in split else child: said}
        )


def naive_condition(split, branch):
    if "categories" in split:
        return f"{split['feature']} = {split['categories'][branch]}"
    sign, value = ("≤>", f"{split['threshold']:g}") if "threshold" in split else ("=≠", split["category"])
    return f"{split['feature']} {sign[branch]} {value}"


@pytest.mark.parametrize(("method", "count"), [(("entropy", "binary"), 200), *((m, 15) for m in METHODS.values())])
def test_every_answer_in_the_keys_agrees_with_the_naive_grower(method, count):
    settings = Settings(*method)
    files = worksheets(Request(count=count, seed=7, settings=settings))
    answers = list(csv.DictReader(io.StringIO(files["answers.csv"])))
    assert len({frozenset(files[f"table-{n + 1:03}.csv"].splitlines()) for n in range(count)}) == count
    for number in range(1, count + 1):
        rows = list(csv.reader(io.StringIO(files[f"table-{number:03}.csv"])))
        columns, y, nodes = naive_tree(rows, settings)
        whole, branch, *scores, root, rules, new = (row for row in answers if row["sheet"] == str(number))
        first, asked = nodes[0]["candidates"][0], nodes[0]["split"]
        side = next(b for b in range(9) if f"where {naive_condition(first, b)}." in branch["question"])
        labels = [
            label for label, x in zip(y, columns[first["feature"]], strict=True) if naive_branch(first, x) == side
        ]
        expected = [
            nodes[0]["impurity"],
            naive.impurity(labels, method[0]),
            *(c["score"] for c in nodes[0]["candidates"]),
        ]
        assert [float(row["answer"]) for row in (whole, branch, *scores)] == pytest.approx(expected, abs=5.001e-4)
        assert root["answer"] == (asked["feature"] if "categories" in asked else naive_condition(asked, 0))
        assert rules["answer"] == " / ".join(naive_rules(nodes, rows[0][-1]))
        case, node = dict(re.findall(r"[?,] ([^=,]+) = ([^,]+)", new["question"])), nodes[0]
        while split := node["split"]:
            typed = case[split["feature"]]
            node = nodes[node["children"][naive_branch(split, float(typed) if typed.isdigit() else typed)]]
        assert new["answer"] == node["prediction"]
        assert all(row["answer"].replace(">", "&gt;") in files[f"key-{number:03}.html"] for row in (root, rules, new))


@pytest.mark.parametrize("theme", themes())
@pytest.mark.parametrize(
    ("method", "depth", "rows"), [(("entropy", "binary"), 3, 14), (METHODS["ID3"], 2, 10), (METHODS["CART"], 1, 8)]
)
def test_generated_tables_need_the_depth_and_have_no_near_tie(theme, method, depth, rows):
    for lesson in generate(Request(theme, rows, 3, depth, count=8, settings=Settings(*method))):
        columns, y, _ = naive_tree([lesson.sheet.names, *lesson.sheet.grid.to_numpy().tolist()], lesson.settings)
        tree = grow_tree(lesson.sheet.table, lesson.settings)
        assert (tree.depth, tree.rows_right) == (depth, rows)
        for node in filter(lambda node: node.question, tree):
            left = {
                (name, frozenset(map(tuple, parts))): sum(
                    len(p) * naive.impurity([y[r] for r in p], method[0]) for p in parts
                )
                for name, column in columns.items()
                for _, _, parts in naive.questions(column, node.rows.tolist(), isinstance(column[0], float), method[1])
                if len(parts) > 1 and all(parts)
            }
            best, second, *_ = sorted([*left.values(), float("inf")])
            assert (second - best) / node.size >= MARGIN[method[0]] - 1e-9


def test_the_same_seed_gives_the_same_sheets(tmp_path):
    assert zipped(worksheets(Request(count=2))) == zipped(worksheets(Request(count=2)))
    command = ["worksheet", "--count", "2", "--out", str(tmp_path), "--seed"]
    assert [main([*command, seed]) for seed in "112"] == [0, 0, 1]  # another set never overwrites the first


def test_a_request_that_cannot_be_met_says_so():
    with pytest.raises(InputError, match="Too few tables"):
        generate(Request(rows=6, features=2, depth=4))


def contents(lesson):
    sheet = lesson.sheet
    cells = sheet.names, sheet.grid.to_numpy().tolist(), sheet.target, sheet.kinds, sheet.decimal, sheet.had_header
    return cells, replace(lesson, sheet=None, story=replace(lesson.story, shelf="own"))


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


@given(st.sampled_from(list(json.loads(HEAD))), junk)
def test_a_tampered_lesson_is_refused_or_works(name, value):
    try:
        lesson = saving.from_bytes(gzip.compress(json.dumps(json.loads(HEAD) | {name: value}).encode() + b"\n" + BODY))
        assert len(grow_tree(lesson.sheet.table, lesson.settings, lesson.picks).table) == 6
    except InputError as refusal:
        assert str(refusal).endswith(".")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"version": 2}\n', "newer"),
        (b"[" * 10**5, "damaged"),
        (HEAD + b"\n1,2\n", "damaged"),
        (HEAD + b"\n" + bytes(limits.BYTES), "limit"),
    ],
    ids=["newer", "nested", "ragged", "bomb"],
)
def test_other_refusals(content, cause):
    with pytest.raises(InputError, match=cause):
        saving.from_bytes(gzip.compress(content, 1), most=2**20)


def test_a_lecturers_folder(tmp_path, monkeypatch):
    for name in "week_1", "week_2", "broken":
        (tmp_path / f"{name}.csv").write_text("y;x\na;1\nb;2\n")
    (tmp_path / "week_2.toml").write_text(
        'title = "Two"\ntarget = "y"\n[settings]\ncriterion = "gini"\n[case]\nx = 1.5'
    )
    (tmp_path / "broken.toml").write_text("[settings]\ndeep = 1")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    found = library.__wrapped__()
    assert list(found.lessons)[:5] == ["credit_card", "vegetables", "red_green", "week_1", "week_2"]
    two = found.lessons["week_2"]
    assert (two.story.title, two.sheet.target, two.settings.criterion, two.case) == ("Two", "y", "gini", {"x": "1.5"})
    assert ["“broken”" in problem and "“deep”" in problem for problem in found.problems] == [True]
