"""What each command does. Each imports what it alone needs, so that `explain` starts quickly."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dtree_core.common import output
from dtree_core.common.errors import InputError
from dtree_core.explain import solution
from dtree_core.learn.grower import grow_tree
from dtree_core.model.settings import DEFAULT_METHOD, METHODS, Criterion, Settings, Splits
from dtree_core.model.tree import Tree
from dtree_core.render import text
from dtree_core.tables import files
from dtree_core.tables.notes import Note
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet


def explain(options: argparse.Namespace) -> None:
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


def predict(options: argparse.Namespace) -> None:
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
        say(f"{options.cases}: {note}")


def worksheet(options: argparse.Namespace) -> None:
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


def serve(options: argparse.Namespace) -> None:
    from dtree_core import server

    server.serve(options.host, options.port, options.lessons, open_browser=not options.no_browser)


def say(message: str) -> None:
    if sys.stderr:  # were it closed, `print` would write among the results
        with suppress(OSError):
            print(f"dtree: {text.printable(message)}", file=sys.stderr)


def _method(options: argparse.Namespace) -> tuple[Criterion, Splits]:
    method = METHODS.get(options.method, DEFAULT_METHOD)
    return options.criterion or method.for_classes, options.splits or method.splits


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
    return grow_tree(table, settings.suited_to(table.target))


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
        say(note)


@contextmanager
def _about(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
