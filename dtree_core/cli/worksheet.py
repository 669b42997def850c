"""`dtree worksheet`: from the options to a folder of files."""

import argparse

from dtree_core.api.options import Options
from dtree_core.classroom.class_list import ClassList, read_names
from dtree_core.classroom.request import Request
from dtree_core.classroom.themes import theme_for
from dtree_core.classroom.worksheets import WorksheetSet, encoded
from dtree_core.cli.job import read_as_asked
from dtree_core.cli.terminal import Progress, say, with_option
from dtree_core.common import output
from dtree_core.common.errors import InputError, about
from dtree_core.common.phrases import count
from dtree_core.tables import files
from dtree_core.tables.sheet import Sheet

OF_A_TABLE = "target", "ignore", "text", "weight", "no_weight", "header", "sheet"


def write_set(given: argparse.Namespace) -> None:
    options = Options(given.method, given.criterion, given.splits, given.blanks)
    with Progress() as progress:
        progress.doing = "Making the worksheets"
        table, students = _table(given, options), _students(given)
        theme = theme_for(given.theme, given.criterion)
        request = Request(
            theme.name,
            given.rows,
            given.features,
            given.depth,
            max(len(students.names), 1) if given.count is None else given.count,
            given.seed,
            options.settings(theme.is_quantity if table is None else table.is_quantity),
            given.topic,
            table,
        )
        made = WorksheetSet(request, students.names)
        contents = {given.out / name: encoded(name, content) for name, content in made.files().items()}
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(f"{path} is already there, from another set. Choose a new folder.")
    given.out.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        output.write(content, path)
    done = (
        f"Wrote {count(request.count, 'sheet')}, with keys and answers, to {given.out}. "
        "Print all-sheets.html and short-keys.html, and fill in blank-answers.csv for dtree mark.\n"
    )
    output.write(done.encode(errors="backslashreplace"))
    for note in [*map(with_option, () if table is None else table.told), *students.notes, *made.notes]:
        say(note)


def _table(given: argparse.Namespace, options: Options) -> Sheet | None:
    if given.table is not None:
        return read_as_asked(files.load(given.table), given, options)
    if named := [name for name in OF_A_TABLE if getattr(given, name) not in (None, [], False)]:
        raise InputError(f"--{named[0].replace('_', '-')} is for a table of your own. Add --table FILE.")
    return None


def _students(given: argparse.Namespace) -> ClassList:
    if given.names is None:
        return ClassList([], [])
    content = files.load(given.names)
    with about(given.names):
        return read_names(content, given.encoding)
