"""The `dtree` command."""

import json
import subprocess
import sys

import pytest
from support import CASES, ROOT

from dtree_core import grow, read_table
from dtree_core.cli import main

CREDIT = str(ROOT / "data" / "credit_card.csv")


def test_explain_prints_the_documented_json(capsys):
    assert main(["explain", CREDIT, "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == grow(read_table(CREDIT)).to_dict()
    assert printed["nodes"][0]["split"] == {"feature": "Credit Score", "threshold": 675.0, "gain": 1.0, "score": 1.0}
    assert printed["nodes"][1] == {
        "counts": {"Rejected": 3},
        "impurity": 0.0,
        "prediction": "Rejected",
        "candidates": [],
        "split": None,
        "children": [],
    }


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "A tie"),
        (["--ignore", "credit score", "--ignore", "Age", "--format", "rules"], "Salary ₹000 ≤ 45"),
        (["--method", "id3", "--text", "Age", "--format", "rules"], "IF Age = 22"),
        (["--target", "Age", "--max-depth", "0", "--format", "sql"], "ELSE '22'"),
        (["--no-header", "--text", "Column 2", "--text", "Column 3", "--text", "Column 4"], "7 rows"),
        (["--min-leaf", "4"], "fewer than 4 rows"),
        (["--format", "html"], "<svg"),
        (["--format", "dot"], "digraph"),
    ],
)
def test_explain_options(options, expected, capsys):
    assert main(["explain", CREDIT, *options]) == 0
    assert expected in capsys.readouterr().out


def test_predict(tmp_path, capsys):
    (tmp_path / "new.csv").write_text("hours\n2.5\n2.6\n")
    assert main(["predict", str(CASES / "awkward" / "value_on_threshold.csv"), str(tmp_path / "new.csv")]) == 0
    assert capsys.readouterr().out == "hours,prediction\n2.5,fail\n2.6,pass\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["explain", "nowhere.csv"], "nowhere.csv"),
        (["explain", CREDIT, "--target", "Z"], "“Z”"),
        (["explain", CREDIT, "--max-depth", "-1"], "depth"),
        (["explain", CREDIT, "--criterion", "best"], "'best'"),
        (["predict", CREDIT, str(ROOT / "data" / "xor.csv")], "“Credit Score”"),
        (["worksheet", "--out", "unused", "--count", "0"], "count"),
        (["--port", "99999"], "99999"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    run = subprocess.run(
        [sys.executable, "-m", "dtree_core", *arguments], capture_output=True, encoding="utf-8", cwd=ROOT
    )
    assert (run.returncode != 0, run.stdout, run.stderr.count("\n")) == (True, "", 1)
    assert cause in run.stderr
