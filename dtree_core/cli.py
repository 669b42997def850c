"""The `dtree` command."""

import argparse
import gc
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn, get_args

from dtree_core.common import output
from dtree_core.common.errors import InputError
from dtree_core.explain import solution
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import METHODS, Criterion, Settings, Splits, TaughtCriterion
from dtree_core.model.tree import Tree
from dtree_core.render import text
from dtree_core.tables import files
from dtree_core.tables.cells import NotANumberError
from dtree_core.tables.notes import Note
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet

VERSION = "1.0.0"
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
    method.add_argument(
        "--criterion", choices=get_args(TaughtCriterion), help="how questions are scored (default: entropy)"
    )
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
    top.add_argument("--version", action="version", version=f"dtree {VERSION}")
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
    gc.freeze()  # what is imported lives to the end, and searching it for garbage would take a tenth of the run
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help", "--version")):
        given.insert(0, "serve")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Windows would choke on ≤ and ₂
    options = parser().parse_args(given)
    try:
        options.run(options)
    except NotANumberError as error:
        return _refuse(error, f'Mend it, or add --text "{error.column}".')
    except (InputError, OSError) as error:
        return _refuse(error)
    except KeyboardInterrupt:
        return 130
    return 0


def _refuse(error: Exception, *advice: str) -> int:
    _say(" ".join([str(error), *advice, *getattr(error, "__notes__", ())]).rstrip())
    return 1


def _say(message: str) -> None:
    if sys.stderr:  # were it closed, `print` would write among the results
        with suppress(OSError):
            print(f"dtree: {text.printable(message)}", file=sys.stderr)


def _method(options: argparse.Namespace) -> tuple[Criterion, Splits]:
    criterion, splits = METHODS.get(options.method, ("entropy", "binary"))
    return options.criterion or criterion, options.splits or splits


def _read(options: argparse.Namespace) -> Sheet:
    content = files.load(options.file)
    return read_sheet(
        content, options.header, options.target, options.text, options.ignore, options.encoding, options.sheet
    )


def _grow(sheet: Sheet, options: argparse.Namespace) -> Tree:
    settings = Settings(*_method(options), options.max_depth, options.min_leaf, options.min_gain)
    try:
        table = sheet.table
    except InputError as error:  # a wrong guess may be the cause
        error.add_note(" ".join(map(_with_option, sheet.told)))
        raise
    return grow_tree(table, settings)


def _with_option(note: Note) -> str:
    if note.option is None:
        return note.text
    if isinstance(note.value, bool):
        return note.ending_with(f"--{note.option}" if note.value else f"--no-{note.option}")
    return note.ending_with(f'--{note.option} "{note.value}"')


def _deliver(content: bytes, sheet: Sheet, out: Path | None, *inputs: str) -> None:
    if out and out.is_file() and any(map(out.samefile, inputs)):
        raise InputError(f"{out} is being read, so it was not overwritten. Give --out another name.")
    output.write(content, out)
    for note in [*map(_with_option, sheet.told), *solution.rows_left_out(sheet)]:
        _say(note)


def _explain(options: argparse.Namespace) -> None:
    if options.format == "png" and not options.out and sys.stdout and sys.stdout.isatty():
        raise InputError("A PNG picture cannot be shown here. Add --out tree.png.")
    sheet = _read(options)
    tree = _grow(sheet, options)
    if options.format == "text":
        content = text.report(tree, sheet).encode(errors="backslashreplace")
    else:
        from dtree_core.render.exports import EXPORTS

        content = EXPORTS[options.format].write(tree, sheet, Path(options.file).name)
    _deliver(content, sheet, options.out, options.file)


def _predict(options: argparse.Namespace) -> None:
    from dtree_core.tables.cases import CaseFile

    sheet = _read(options)
    content = files.load(options.cases)
    with _about(options.cases):
        cases = CaseFile.read(content, sheet, options.encoding)
    sheet = cases.aim(sheet)
    tree = _grow(sheet, options)
    with _about(options.cases):
        classified = cases.classify(tree, sheet)
    _deliver(classified.csv.encode(), sheet, options.out, options.file, options.cases)
    for note in classified.notes:
        _say(f"{options.cases}: {note}")


@contextmanager
def _about(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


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
        output.write(content, path)
    done = f"Wrote {options.count} sheets, their keys and answers.csv to {options.out}. Print all-sheets.html.\n"
    output.write(done.encode(errors="backslashreplace"))


def _serve(options: argparse.Namespace) -> None:
    from dtree_core.server import serve

    serve(options.host, options.port, options.lessons, open_browser=not options.no_browser)
