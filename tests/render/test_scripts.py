"""The programs to learn from."""

import re
import subprocess
import sys
from contextlib import chdir

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, CRITERIA, ROOT, frame_of, options, tables, weighted_case

from dtree_core import grow
from dtree_core.classroom.library import library
from dtree_core.explain import from_scratch, scikit_learn
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.prune import prune
from dtree_core.model.routing import leaves_of
from dtree_core.model.settings import Settings
from dtree_core.render import scripts
from dtree_core.tables.grids import to_csv
from dtree_core.tables.reading import read_sheet


@pytest.mark.filterwarnings("ignore:.* the tree does not ask about it")
@settings(max_examples=80)
@given(tables, st.sampled_from(["entropy", "variance"]), st.sampled_from([[1], [1, 2, 5]]), st.sampled_from([1, 1e-9]))
def test_the_script_from_scratch_grows_the_same_tree(table, criterion, pool, scale):
    columns, y, weight = weighted_case(table, criterion, pool, seed=0)
    y = y if criterion == "entropy" else [amount * scale for amount in y]
    frame = frame_of(columns, y).assign(n=weight).dropna()
    if len(frame):
        tree, script = grow(frame, "y", criterion=criterion, weight="n"), {"__name__": "imported"}
        exec(scripts.from_scratch(scripts.rows_for_script(tree.table)), script)

        def nested(node):
            if not (question := node.question):
                return node.prediction if tree.table.classes else pytest.approx(node.mean, rel=1e-9, abs=0)
            value = question.category if hasattr(question, "category") else pytest.approx(question.threshold)
            return script["COLUMNS"].index(question.feature), value, *map(nested, node.children)

        assert script["grow"](script["TABLE"], script["TABLE"]) == nested(tree.root)


def test_the_downloaded_script_and_the_scikit_learn_call_run(tmp_path):
    sheet = library().lessons["penguins"].sheet
    sheet.grid.to_csv(tmp_path / "table.csv", index=False)
    call = scripts.scikit_learn(sheet.table, Settings("gini", max_depth=2)) + "print(model.get_depth())"
    for code, ending in (
        (scripts.from_scratch(scripts.rows_for_script(sheet.table)), "333 of 333 rows right"),
        (call, "2"),
    ):
        (tmp_path / "script.py").write_text(f"import sys; sys.path.append({str(ROOT)!r})\n{code}", "utf-8")
        assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True).strip().endswith(ending)


def agrees_with_scikit_learn(sheet, chosen, folder):
    """Run the call on the downloaded table. It must agree, unless the page says why it may not."""
    (folder / "table.csv").write_bytes(to_csv(sheet.grid, sheet.decimal).encode("utf-8-sig"))
    table, script = sheet.table, {}
    tree = grow_tree(table, chosen)
    if chosen.prune:
        tree = prune(tree, chosen.prune, table, chosen.alpha).tree
    with chdir(folder):
        exec(scripts.scikit_learn(table, tree.settings, sheet.counts), script)
    X = script["X"][script["weight"].to_numpy() > 0] if sheet.counts else script["X"]
    ours = leaves_of(tree, table.columns, len(table))
    if len(sheet.counts) > 1:
        ours = ours[np.argsort(table.lines, kind="stable")]
    if table.classes:
        theirs = script["model"].apply(X)
        agrees = len(set(ours)) == len(set(theirs)) == len(set(zip(ours, theirs, strict=True)))
        agrees &= script["model"].predict(X).tolist() == [tree.node(leaf).prediction for leaf in ours]
    else:
        agrees = script["model"].predict(X) == pytest.approx(tree.predictions[ours], rel=1e-12, abs=0)
    assert agrees or list(scikit_learn.differences(tree))
    return agrees


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@settings(max_examples=100)
@given(tables, options)
def test_scikit_learn_agrees_or_the_page_says_why_not(tmp_path, table, options):
    sheet = read_sheet(frame_of(*table).to_csv(index=False).encode(), header=True, target="y")
    if sheet.table.features:
        agrees_with_scikit_learn(sheet, Settings(**options), tmp_path)


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@settings(max_examples=200)
@given(
    tables,
    st.builds(
        Settings,
        criterion=st.sampled_from([*CRITERIA, "variance", "gini"]),
        splits=st.sampled_from(["binary", "subsets"]),
        min_leaf=st.sampled_from([1, 3]),
        blanks=st.sampled_from(["together", "shared"]),
        prune=st.sampled_from([None, None, "cost-complexity", "reduced-error"]),
    ),
    st.sampled_from([[1], [0, 1, 2, 5], [0.5, 1.25, 3]]),
)
def test_it_does_so_for_every_kind_of_tree(tmp_path, table, chosen, pool):
    columns, y, weight = weighted_case(table, chosen.criterion, pool, seed=0)
    content = frame_of(columns, y).assign(n=weight).to_csv(index=False).encode()
    sheet = read_sheet(content, header=True, target="y", quantity=chosen.impurity.is_for_quantity, weight=["n"])
    if sheet.table.features:
        agrees_with_scikit_learn(sheet, chosen, tmp_path)


@pytest.mark.parametrize(
    ("name", "chosen", "ending"),
    [
        ("regression", Settings("variance", max_depth=2), "Mean squared error: 0.0"),
        ("employee_counts", Settings(min_leaf=4), "165 of 165 rows right"),
        ("class_counts", Settings("gini"), "180 of 200 rows right"),
    ],
)
def test_both_programs_run_on_the_books_tables(name, chosen, ending, tmp_path, capsys):
    sheet = read_sheet(
        (CASES / "textbook" / f"{name}.csv").read_bytes(), weight=["C1", "C2"] * (name == "class_counts")
    )
    assert agrees_with_scikit_learn(sheet, chosen, tmp_path)
    exec(scripts.from_scratch(scripts.rows_for_script(sheet.table)), {"__name__": "__main__"})
    assert capsys.readouterr().out.strip().endswith(ending)


@pytest.mark.parametrize(("weight", "said"), [(3, "as many times"), (0.5, "each row once"), (10**9, "each row once")])
def test_the_page_says_what_the_script_does_with_counts(weight, said):
    tree = grow(frame_of({"x": [1.0, 2.0]}, ["a", "b"]), weight=[1, weight])
    assert said in from_scratch.scope(tree, scripts.rows_for_script(tree.table))


def test_the_script_for_a_quantity_does_not_speak_of_classes():
    table = grow(CASES / "textbook" / "golf_hours.csv", criterion="sd").table
    assert not re.search("class|mix|vote|entropy", scripts.from_scratch(scripts.rows_for_script(table)))


@pytest.mark.parametrize(
    "name", ["decimal_comma", "na_is_a_category", "numeric_classes", "rupees", "special_characters"]
)
def test_the_scikit_learn_call_runs_on_awkward_tables(name, tmp_path):
    assert agrees_with_scikit_learn(read_sheet((CASES / "awkward" / f"{name}.csv").read_bytes()), Settings(), tmp_path)


@pytest.mark.parametrize(
    ("rows", "text", "chosen", "reason"),
    [
        ("a,p b,p c,p ,q ,q a,p b,p c,p", [], Settings(), None),
        ("1,p 2,q 3,p 1,p 2,q 3,p", ["x"], Settings(), None),
        ("1,p 7O0,q 3,p 4,p 5,p 6,p", ["x"], Settings(), None),
        ("1,1 2,1 3,01 4,", [], Settings(), None),
        ("1,p 2,q", [], Settings(max_depth=0), None),
        ("1,p 1e300,q", [], Settings(), None),
        ("1,p 2,p 3,p 4,p 5,q 6,q 7,q 8,r", [], Settings(min_gain=0.6), "before it checks your limit"),
        ("1,p 2,q 3,q 9,p", [], Settings(max_depth=1), "Questions tie at the root"),
        ("1000000001,p 1000000002,q", [], Settings(), "less exactly"),
        ("1,a 1,B", [], Settings(), "tied vote"),
        ("1,1.5e-9 2,2.5e-9 3,2.7e-9 4,9e-9", [], Settings("variance"), "rounding may hide"),
        ("1,p 2,p 3,q ,q ,q ,q", [], Settings(blanks="shared"), "cannot share"),
        ("a,p b,q c,r a,p b,q b,q b,q a,p c,r", [], Settings(splits="multiway", max_depth=1), "yes-or-no"),
    ],
)
def test_each_reason_is_given_just_where_it_makes_a_difference(rows, text, chosen, reason, tmp_path):
    sheet = read_sheet("\n".join(["x,y", *rows.split()]).encode(), header=True, target="y", text=text)
    assert agrees_with_scikit_learn(sheet, chosen, tmp_path) == (reason is None)
    (said,) = scikit_learn.comparison(grow_tree(sheet.table, chosen))
    assert (reason or "just as our tree does") in said


def test_scikit_learn_picks_at_random_only_between_features():
    from sklearn.tree import DecisionTreeClassifier

    x, y = np.array([[1, 1], [2, 2], [3, 3], [9, 9]]), list("pqqp")
    roots = [DecisionTreeClassifier(random_state=seed).fit(x, y).tree_ for seed in range(10)]
    assert {(root.feature[0], root.threshold[0]) for root in roots} == {(0, 1.5), (1, 1.5)}
