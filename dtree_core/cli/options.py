"""What may be typed after `dtree`."""

import argparse
from pathlib import Path
from typing import NoReturn, get_args

from dtree_core import __version__
from dtree_core.common.phrases import capital
from dtree_core.model.plan import Kind
from dtree_core.model.settings import METHODS, Blanks, Criterion, Prune, Splits

EXAMPLES = """examples:
  dtree                                       open the tutorial in a browser
  dtree explain loans.csv --method ID3        print the full working
  dtree explain loans.csv --format html --out solution.html
  dtree explain loans.csv --prune pessimistic --test later.csv
  dtree explain loans.csv --ensemble adaboost --trees 3
  dtree predict loans.csv new.csv             classify the rows of new.csv
  dtree worksheet --count 30 --seed 1 --out sheets
  dtree mark sheets class.csv --notes notes.html"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _method_options() -> Parser:
    options = Parser(add_help=False)
    add = options.add_argument_group("the method").add_argument
    add("--method", type=str.upper, choices=METHODS, help="sets the next three, unless they are given")
    add(
        "--criterion",
        choices=get_args(Criterion),
        help="how questions are scored; variance and sd predict a quantity (default: entropy, or variance)",
    )
    add(
        "--splits",
        choices=get_args(Splits),
        help="for text: one value against the rest (default), a branch for each, or a set against the rest",
    )
    add("--blanks", choices=get_args(Blanks), help="keep them together (default), or share them between branches")
    return options


def _table_options() -> Parser:
    options = Parser(add_help=False, parents=[_reading_options()])
    options.add_argument("file", metavar="FILE", help="the table to learn from: CSV, TSV, xlsx, xls, ods, ARFF or .tab")
    options.add_argument("--out", metavar="FILE", type=Path, help="write to this file (default: standard output)")
    return options


def _reading_options() -> Parser:
    options = Parser(add_help=False)
    group = options.add_argument_group("the table")
    add = group.add_argument
    add("--target", metavar="COLUMN", help="the column to predict (default: guess)")
    for option, purpose in ("--ignore", "leave a column out"), ("--text", "treat a column as a text feature"):
        add(option, metavar="COLUMN", action="append", default=[], help=f"{purpose}; repeatable")
    add(
        "--weight",
        metavar="COLUMN",
        action="append",
        default=[],
        help="the column that counts the rows; repeat it for a count of each class (default: guess)",
    )
    add("--no-weight", action="store_true", help="count each row once")
    add(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns (default: guess)",
    )
    add("--sheet", metavar="NAME", help="the sheet of a workbook (default: the first with a table)")
    add("--encoding", metavar="NAME", help="of text that is not Unicode, as in cp1252 (default: guess)")
    return options


def _size_options() -> Parser:
    options = Parser(add_help=False)
    add = options.add_argument_group("keeping the tree small").add_argument
    add("--max-depth", metavar="N", type=int, help="most questions on any path (default: no limit)")
    add("--min-leaf", metavar="N", type=int, default=1, help="fewest rows in a leaf (default: 1)")
    add("--min-gain", metavar="G", type=float, default=0.0, help="least gain of a split (default: 0)")
    add("--prune", choices=get_args(Prune), help="cut the grown tree back (default: do not)")
    add("--validation", metavar="FILE", help="the rows that reduced-error pruning checks each node on")
    add("--alpha", metavar="A", type=float, help="a leaf's price in cost-complexity (default: by cross-validation)")
    return options


def _ensemble_options() -> Parser:
    options = Parser(add_help=False)
    add = options.add_argument_group("many trees").add_argument
    add("--ensemble", choices=get_args(Kind), help="grow many trees that answer together (default: one tree)")
    add("--trees", metavar="N", type=int, help="how many, or how many rounds (default: 100, or 50 for adaboost)")
    add("--rate", metavar="R", type=float, help="how much of each tree gradient boosting adds (default: 0.1)")
    add("--seed", metavar="S", type=int, help="for the draws of bagging and a forest (default: 0)")
    return options


def parser() -> Parser:
    method = _method_options()
    tree = _table_options(), method, _size_options(), _ensemble_options()
    top = Parser(
        prog="dtree",
        description="Decision trees that show their working.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"dtree {__version__}")
    commands = top.add_subparsers(title="commands", dest="command", required=True)

    def command(name: str, purpose: str, *parents: Parser) -> Parser:
        return commands.add_parser(name, help=purpose, description=f"{capital(purpose)}.", parents=parents)

    serving = command("serve", "serve the tutorial (the default)")
    serving.add_argument("--port", metavar="N", type=int, default=8501, help="default: 8501")
    serving.add_argument(
        "--host", metavar="ADDRESS", default="127.0.0.1", help="default: 127.0.0.1, this computer only"
    )
    serving.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serving.add_argument("--lessons", metavar="FOLDER", help="add the lessons in this folder")

    explaining = command("explain", "grow a tree, or many, and print the working", *tree)
    explaining.add_argument(
        "--format",
        choices=["text", "json", "html", "dot", "python", "sql", "rules", "svg", "png"],
        default="text",
        help="default: text",
    )
    explaining.add_argument("--test", metavar="FILE", help="score the tree on these rows, which have the target")
    explaining.add_argument("--decimals", metavar="N", type=int, help="of each printed figure (default: 3)")

    predicting = command("predict", "print CASES as CSV, with a last column `prediction`", *tree)
    predicting.add_argument("cases", metavar="CASES", help="the rows to predict; columns are matched by name")

    sheets = command("worksheet", "write printable worksheets, their keys and the answers", method, _reading_options())
    sheets.add_argument("--out", metavar="FOLDER", required=True, type=Path, help="a new or empty folder")
    sheets.add_argument(
        "--topic", choices=["tree", "pruning", "boosting"], default="tree", help="of the questions (default: tree)"
    )
    sheets.add_argument("--names", metavar="FILE", help="a class list, to put a name on each sheet")
    sheets.add_argument("--count", metavar="N", type=int, help="default: 1, or one for each name")
    rows_from = sheets.add_mutually_exclusive_group()
    rows_from.add_argument("--table", metavar="FILE", help="give each sheet a sample of this table's rows")
    rows_from.add_argument(
        "--theme", help="exams, loans (default), picnic or seeds; for a quantity, delivery (default) or harvest"
    )
    for option, default in ("seed", 1), ("rows", 10), ("features", 3), ("depth", 2):
        sheets.add_argument(f"--{option}", metavar="N", type=int, default=default, help=f"default: {default}")

    add = command("mark", "mark a class's answers to a set of worksheets, and print the marks as CSV").add_argument
    add("folder", metavar="FOLDER", type=Path, help="as `dtree worksheet` wrote it, or the zip from /Worksheets")
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a row for each student: student, sheet, Q1, Q2, …")
    add("--out", metavar="FILE", type=Path, help="write the marks to this file (default: standard output)")
    add("--notes", metavar="FILE", type=Path, help="write a note to hand back to each student, as HTML to print")
    add("--slips", metavar="FILE", type=Path, help="write the class's commonest slips, each with an example, as HTML")
    return top
