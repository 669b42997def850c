"""The `dtree` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn, get_args

from dtree_core.common.errors import InputError
from dtree_core.explain import solution
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import METHODS, Criterion, Settings, Splits
from dtree_core.model.tree import Tree
from dtree_core.render import text
from dtree_core.tables import files, frames
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet

EXAMPLES = """examples:
  dtree                                       open the tutorial in a browser
  dtree explain loans.csv --method ID3        print the full working
  dtree explain loans.csv --format html > solution.html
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
    table.add_argument("file", metavar="FILE", help="the table to learn from: CSV, TSV, xlsx or ARFF")
    table.add_argument("--target", metavar="COLUMN", help="the column to predict (default: the last)")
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
    commands = top.add_subparsers(title="commands", required=True)

    def command(name: str, purpose: str, run: object, *parents: Parser) -> Parser:
        added = commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.", parents=parents
        )
        added.set_defaults(run=run)
        return added

    serving = command("serve", "serve the tutorial (the default)", _serve)
    serving.add_argument("--port", metavar="N", type=int, default=8501, help="default: 8501")
    serving.add_argument(
        "--host", metavar="ADDRESS", default="127.0.0.1", help="default: 127.0.0.1, this computer only"
    )
    serving.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serving.add_argument("--lessons", metavar="FOLDER", help="add the lessons in this folder")

    explaining = command("explain", "grow a tree and print its working", _explain, table)
    explaining.add_argument(
        "--format",
        choices=["text", "json", "html", "dot", "python", "sql", "rules", "svg", "png"],
        default="text",
        help="default: text",
    )

    predicting = command("predict", "print CASES as CSV, with a last column `prediction`", _predict, table)
    predicting.add_argument("cases", metavar="CASES", help="the rows to classify; columns are matched by name")

    sheets = command("worksheet", "write printable worksheets, their keys and the answers", _worksheet, method)
    sheets.add_argument("--out", metavar="FOLDER", required=True, type=Path, help="a new or empty folder")
    sheets.add_argument("--theme", default="loans", help="exams, loans (default) or picnic")
    for option, default in ("count", 1), ("seed", 1), ("rows", 10), ("features", 3), ("depth", 2):
        sheets.add_argument(f"--{option}", metavar="N", type=int, default=default, help=f"default: {default}")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given.insert(0, "serve")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Windows would choke on ≤ and ₂
    options = parser().parse_args(given)
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `dtree explain … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except frames.NotANumberError as error:
        return _refuse(f'{error} Mend it, or add --text "{error.column}".')
    except (InputError, OSError) as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return 130
    return 0


def _refuse(message: str) -> int:
    _say(message)
    return 1


def _say(message: str) -> None:
    print(f"dtree: {text.printable(message)}", file=sys.stderr)


def _method(options: argparse.Namespace) -> tuple[Criterion, Splits]:
    criterion, splits = METHODS.get(options.method, ("entropy", "binary"))
    return options.criterion or criterion, options.splits or splits


def _grow(options: argparse.Namespace) -> tuple[Tree, Sheet]:
    settings = Settings(*_method(options), options.max_depth, options.min_leaf, options.min_gain)
    sheet = read_sheet(files.load(options.file), options.header, options.target, options.text, options.ignore)
    return grow_tree(sheet.table, settings), sheet


def _explain(options: argparse.Namespace) -> None:
    tree, sheet = _grow(options)
    if options.format == "text":
        sys.stdout.write(text.report(tree, sheet))
        return
    from dtree_core.render.exports import EXPORTS

    sys.stdout.buffer.write(EXPORTS[options.format].write(tree, sheet, Path(options.file).name))
    for note in [*sheet.notes, *solution.rows_left_out(sheet)]:
        _say(note)


def _predict(options: argparse.Namespace) -> None:
    from dtree_core.tables.cases import classify_file

    tree, sheet = _grow(options)
    try:
        sys.stdout.write(classify_file(tree, files.load(options.cases), sheet.decimal))
    except InputError as error:
        raise InputError(f"{options.cases}: {error}") from None
    for note in [*sheet.notes, *solution.rows_left_out(sheet)]:
        _say(note)


def _worksheet(options: argparse.Namespace) -> None:
    from dtree_core.classroom.generate import Request
    from dtree_core.classroom.worksheets import encoded, worksheets

    request = Request(
        options.theme,
        options.rows,
        options.features,
        options.depth,
        options.count,
        options.seed,
        Settings(*_method(options)),
    )
    made = {options.out / name: encoded(name, content) for name, content in worksheets(request).items()}
    if clash := next((path for path, content in made.items() if path.exists() and path.read_bytes() != content), None):
        raise InputError(f"{clash} is already there, from another set. Choose a new folder.")
    options.out.mkdir(parents=True, exist_ok=True)
    for path, content in made.items():
        path.write_bytes(content)
    print(f"Wrote {options.count} sheets, their keys and answers.csv to {options.out}. Print all-sheets.html.")


def _serve(options: argparse.Namespace) -> None:
    from dtree_core.server import serve

    serve(options.host, options.port, options.lessons, open_browser=not options.no_browser)
