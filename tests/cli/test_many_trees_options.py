"""Forests and boosting, on the command line."""

import json

import pytest
from support import ROOT

from dtree_core import adaboost, gradient_boost, grow_forest, read_table

TENNIS, RENT = ROOT / "data" / "play_tennis.csv", ROOT / "data" / "rent.csv"


@pytest.mark.parametrize(
    ("flags", "in_python"),
    [
        ("bagging --seed 3", lambda frame: grow_forest(frame, trees=4, features="all", seed=3)),
        ("forest --method CART", lambda frame: grow_forest(frame, trees=4, method="CART")),
        ("adaboost --max-depth 2", lambda frame: adaboost(frame, trees=4, max_depth=2)),
        ("gradient --rate 0.5", lambda frame: gradient_boost(frame, trees=4, rate=0.5)),
    ],
)
def test_the_command_grows_what_python_does(flags, in_python, run):
    frame, flags = read_table(TENNIS), ["--trees", 4, "--ensemble", *flags.split()]
    model = in_python(frame)
    data = json.loads(run("explain", TENNIS, *flags, "--format", "json", "--test", TENNIS).out)
    assert data == model.to_dict() | {"test": {"rows": 14, "score": model.score(frame)}}
    printed = run("predict", TENNIS, TENNIS, *flags)
    assert [line.split(",")[-1] for line in printed.out.splitlines()[1:]] == model.predict(frame).tolist()
    assert f"gets {round(14 * model.score(frame))} of 14 cases right" in printed.err


@pytest.mark.parametrize(
    ("file", "kind", "said"),
    [(TENNIS, "forest", "Forest says Yes"), (RENT, "gradient", "Squared error of the ensemble")],
)
@pytest.mark.parametrize("format", ["text", "html"])
def test_a_test_speaks_of_all_the_trees(file, kind, said, format, run):
    printed = run("explain", file, "--ensemble", kind, "--trees", 2, "--test", file, "--format", format).out
    test = printed[printed.rindex("The test") :]
    assert said in test
    assert "the tree" not in test.lower()
    assert "Its path" not in test


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--trees 5", "Add --ensemble"),
        ("--seed 5", "Add --ensemble"),
        ("--ensemble forest --rate 0.5", "only for --ensemble gradient"),
        ("--ensemble gradient --rate nan", "The rate must be"),
        ("--ensemble forest --prune pessimistic", "--prune is for one tree"),
        ("--ensemble forest --format svg", "use --format html"),
        ("--ensemble forest --trees 1000000", "from 1 to 10,000"),
    ],
)
def test_senseless_mixes_are_refused_before_the_file_is_read(flags, message, run):
    assert message in run("explain", "absent.csv", *flags.split(), status=1).err
