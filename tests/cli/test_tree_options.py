"""Methods, counts, pruning and test tables on the command line."""

import json
import time

import pytest
from support import CASES, ROOT

from dtree_core.cli import terminal

TENNIS = ROOT / "data" / "play_tennis.csv"
GOLF, EMPLOYEES, BY_CLASS, HEALTH = (
    CASES / "textbook" / f"{name}.csv" for name in ("golf_hours", "employee_counts", "class_counts", "health_plan")
)


def gains(printed):
    return {one["feature"]: round(one["gain"], 3) for one in json.loads(printed.out)["nodes"][0]["candidates"]}


def test_a_method_picks_the_criterion_for_a_quantity(run):
    printed = run("explain", GOLF, "--method", "id3", "--format", "json")
    assert gains(printed) == {"Outlook": 1.662, "Temp": 0.48, "Wind": 0.282, "Humidity": 0.272}
    assert printed.err.endswith('--criterion "entropy"\n')
    assert not run("explain", GOLF, "--criterion", "sd").err
    assert "counts" in run("explain", GOLF, "--criterion", "gini", "--format", "json").out


def test_counts_are_guessed_named_or_refused(run):
    guessed = run("explain", EMPLOYEES, "--method", "ID3", "--format", "json")
    assert gains(guessed) == {"salary": 0.538, "age": 0.425, "department": 0.049}
    assert "--no-weight" in guessed.err
    assert run("explain", EMPLOYEES, "--method", "ID3", "--format", "json", "--weight", "count").out == guessed.out
    assert json.loads(run("explain", EMPLOYEES, "--no-weight", "--format", "json").out)["rows"] == 11
    by_class = run("explain", BY_CLASS, "--weight", "C1", "--weight", "C2", "--criterion", "error", "--format", "json")
    assert gains(by_class) == {"X": 0, "Y": 0.1, "Z": 0.2}


def test_cart_asks_about_sets(run):
    printed = run("explain", CASES / "awkward" / "four_colours.csv", "--method", "CART", "--format", "json")
    assert json.loads(printed.out)["nodes"][0]["split"]["among"] == ["Blue", "Yellow"]


def test_pruning_is_worked_and_then_used(run, tmp_path):
    printed = run("explain", HEALTH, "--method", "ID3", "--prune", "pessimistic").out
    assert all(figure in printed for figure in ("0.474", "0.719", "0.449", "The pruned tree"))
    rows = tmp_path / "rows.csv"
    rows.write_text("\n".join(line for line in TENNIS.read_text().splitlines() if not line.endswith("No")))
    predicted = run("predict", TENNIS, TENNIS, "--prune", "reduced-error", "--validation", rows)
    assert {line.rsplit(",")[-1] for line in predicted.out.splitlines()} == {"prediction", "Yes"}
    assert "9 of" in predicted.err
    refused = run("explain", TENNIS, "--prune", "reduced-error", "--validation", rows, "--out", rows, status=1)
    assert "not overwritten" in refused.err


def test_a_test_table_is_scored_in_every_format(run):
    stump = "explain", TENNIS, "--method", "ID3", "--max-depth", 1, "--test", TENNIS
    assert json.loads(run(*stump, "--format", "json").out)["test"] == {"rows": 14, "score": 10 / 14}
    assert "0.714" in run(*stump).out.split("\nThe tree\n")[1]
    assert "10 of" in run(*stump, "--format", "sql").err


def test_a_named_criterion_holds_for_the_column_that_the_cases_lack(run, tmp_path):
    (tmp_path / "t.csv").write_text("Late,km,mode\n0,1,bus\n1,1,bus\n1,9,bus\n1,9,car\n")
    (tmp_path / "c.csv").write_text("km,mode\n1,bus\n")
    printed = run("predict", tmp_path / "t.csv", tmp_path / "c.csv", "--criterion", "variance")
    assert printed.out.splitlines()[1] == "1,bus,0.5"


def test_decimals(run):
    assert "0.94029" in run("explain", TENNIS, "--decimals", 5).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([TENNIS, "--prune", "reduced-error"], "Add --validation"),
        ([TENNIS, "--validation", TENNIS], "only for --prune reduced-error"),
        ([TENNIS, "--prune", "pessimistic", "--alpha", 1], "only for --prune cost-complexity"),
        ([TENNIS, "--prune", "cost-complexity", "--alpha", "nan"], "Alpha must be"),
        ([GOLF, "--prune", "chi-square"], "is a quantity"),
        ([TENNIS, "--criterion", "variance"], "no quantity"),
        ([TENNIS, "--weight", "Outlook"], "Outlook"),
        ([EMPLOYEES, "--weight", "count", "--no-weight"], "not both"),
        ([EMPLOYEES, "--weight", "count", "--target", "count"], "both the target"),
        ([BY_CLASS, "--weight", "C1", "--weight", "C2", "--criterion", "sd"], "quantity"),
        ([TENNIS, "--decimals", 99], "0 to 12"),
        ([TENNIS, "--decimals", 2, "--format", "sql"], "every digit"),
        ([TENNIS, "--test", EMPLOYEES], "employee_counts.csv: "),
        ([TENNIS, "--test", "nowhere.csv"], "nowhere.csv"),
    ],
)
def test_a_senseless_mix_gets_one_line(run, arguments, cause):
    printed = run("explain", *arguments, status=1)
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_at_a_terminal_and_is_wiped(is_terminal, monkeypatch, capsys):
    monkeypatch.setattr(terminal, "PATIENCE", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: is_terminal)
    shown = ""
    with terminal.Progress() as progress:
        progress.doing = "Growing"
        while "Growing… " not in shown and progress._watcher.is_alive():
            time.sleep(0.01)
            shown += capsys.readouterr().err
    shown += capsys.readouterr().err
    assert ("Growing… " in shown and shown.endswith(" \r")) if is_terminal else not shown
