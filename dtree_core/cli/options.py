"""What may be typed after `dtree`."""

import argparse
from pathlib import Path
from typing import NoReturn, get_args

from dtree_core.common.phrases import capital
from dtree_core.model.settings import METHODS, Criterion, Splits

RELEASE = "1.0.0"
EXAMPLES = """examples:
  dtree                                       open the tutorial in a browser
  dtree explain loans.csv --method ID3        print the full working
  dtree explain loans.csv --format html --out solution.html
  dtree predict loans.csv new.csv             classify the rows of new.csv
  dtree worksheet --count 30 --seed 1 --out sheets"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def parser() -> Parser:
    method = Parser(add_help=False)
    method.add_argument("--method", type=str.upper, choices=METHODS, help="sets the criterion and the splits")
    method.add_argument("--criterion", choices=get_args(Criterion), help="how questions are scored (default: entropy)")
    method.add_argument(
        "--splits",
        choices=get_args(Splits),
        help="for text: one value against the rest (default), or a branch for each",
    )

    table = Parser(add_help=False, parents=[method])
    table.add_argument("file", metavar="FILE", help="the table to learn from: CSV, TSV, xlsx, xls, ods, ARFF or .tab")
    table.add_argument("--target", metavar="COLUMN", help="the column to predict (default: guess)")
    table.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook (default: the first with a table)")
    table.add_argument("--encoding", metavar="NAME", help="of text that is not Unicode, as in cp1252 (default: guess)")
    table.add_argument("--out", metavar="FILE", type=Path, help="write to this file (default: standard output)")
    for option, purpose in ("--ignore", "leave a column out"), ("--text", "treat a column as a text feature"):
        table.add_argument(option, metavar="COLUMN", action="append", default=[], help=f"{purpose}; repeatable")
    table.add_argument("--max-depth", metavar="N", type=int, help="most questions on any path (default: no limit)")
    table.add_argument("--min-leaf", metavar="N", type=int, default=1, help="fewest rows in a leaf (default: 1)")
    table.add_argument("--min-gain", metavar="G", type=float, default=0.0, help="least gain of a split (default: 0)")
    table.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns (default: guess)",
    )

    top = Parser(
        prog="dtree",
        description="Decision trees that show their working.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"dtree {RELEASE}")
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

    explaining = command("explain", "grow a tree and print its working", table)
    explaining.add_argument(
        "--format",
        choices=["text", "json", "html", "dot", "python", "sql", "rules", "svg", "png"],
        default="text",
        help="default: text",
    )

    predicting = command("predict", "print CASES as CSV, with a last column `prediction`", table)
    predicting.add_argument("cases", metavar="CASES", help="the rows to classify; columns are matched by name")

    sheets = command("worksheet", "write printable worksheets, their keys and the answers", method)
    sheets.add_argument("--out", metavar="FOLDER", required=True, type=Path, help="a new or empty folder")
    sheets.add_argument("--theme", default="loans", help="exams, loans (default) or picnic")
    for option, default in ("count", 1), ("seed", 1), ("rows", 10), ("features", 3), ("depth", 2):
        sheets.add_argument(f"--{option}", metavar="N", type=int, default=default, help=f"default: {default}")
    return top
