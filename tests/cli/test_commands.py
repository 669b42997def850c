"""The `dtree` command."""

import json
import os
import re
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
        (["--target", "Age", "--max-depth", "0", "--format", "sql"], "ELSE 32.83"),
        (["--target", "Age", "--criterion", "entropy", "--max-depth", "0", "--format", "sql"], "ELSE '22'"),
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


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    latest = re.search(r"(?m)^## (.+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))[1]
    assert capsys.readouterr().out == f"dtree {latest}\n"


@pytest.mark.parametrize(
    "command", [["explain", CREDIT], ["explain", CREDIT, "--format", "png"], ["predict", CREDIT, CREDIT]]
)
def test_out_holds_what_would_be_printed(command, tmp_path, capsysbinary):
    (out := tmp_path / "result").write_text("older")
    assert main([*command, "--out", str(out)]) == main(command) == 0
    assert out.read_bytes() == capsysbinary.readouterr().out != b""
    assert list(tmp_path.iterdir()) == [out]


def test_out_never_overwrites_what_is_read(tmp_path, capsys):
    (cases := tmp_path / "new.csv").write_text("Credit Score\n700\n")
    assert main(["predict", CREDIT, str(cases), "--out", str(cases)]) == 1
    assert "is being read" in capsys.readouterr().err
    assert cases.read_text() == "Credit Score\n700\n"


def test_a_refusal_tells_the_guess_that_may_have_caused_it(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("result,x,y\n" + "".join(f"{n}.5,1,{n % 3}\n" for n in range(101)))
    assert main(["explain", str(path), "--criterion", "entropy"]) == 1
    assert capsys.readouterr().err.endswith('--target "y"\n')


def run_with(prepare, *options, **streams):
    command = [sys.executable, "-u", "-m", "dtree_core", "explain", CREDIT, *options]
    return subprocess.run(command, preexec_fn=prepare, stderr=subprocess.PIPE, encoding="utf-8", cwd=ROOT, **streams)


def test_a_full_disk_is_an_error_and_leaves_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (out := tmp_path / "tree.json").write_text("older")
    written = run_with(fill_the_disk, "--format", "json", "--out", str(out))
    assert (out.read_text(), list(tmp_path.iterdir())) == ("older", [out])
    with out.open("wb") as file:
        printed = run_with(fill_the_disk, "--format", "json", stdout=file)
    for run in written, printed:
        assert (run.returncode, run.stderr.count("\n"), "Cannot write" in run.stderr) == (1, 1, True)


@pytest.mark.skipif(os.name != "posix", reason="closes a file descriptor in the child")
def test_a_closed_output():
    closed = run_with(lambda: os.close(1))
    assert (closed.returncode, closed.stderr.count("\n"), "closed" in closed.stderr) == (1, 1, True)
    reader, writer = os.pipe()
    os.close(reader)
    unread = run_with(None, stdout=writer)
    os.close(writer)
    assert (unread.returncode, unread.stderr) == (0, "")
