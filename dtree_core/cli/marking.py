"""`dtree mark`. Students are named only in the results, and on standard error where a row needs mending."""

import argparse
import os
from pathlib import Path

from dtree_core.cli.terminal import Progress, say
from dtree_core.common import output
from dtree_core.common.errors import InputError, about
from dtree_core.tables import files

MOST_SLIPS = 3  # that are told on standard error


def mark(given: argparse.Namespace) -> None:
    from dtree_core.classroom.marks import notes
    from dtree_core.classroom.marks.results import mark_class
    from dtree_core.classroom.sets import files_at, read_set
    from dtree_core.classroom.worksheets import encoded

    with Progress() as progress:
        progress.doing = "Reading the set"
        set_files, content = files_at(given.folder), files.load(given.submissions)
        read = [given.submissions, given.folder, *(given.folder / name for name in set_files)]
        _check_nothing_is_lost(read, [path for path in (given.out, given.notes, given.slips) if path])
        with about(given.folder):
            sheets = read_set(set_files)
        progress.doing = "Marking"
        with about(given.submissions):
            results = mark_class(sheets, content)
        progress.doing = "Writing"
        for path, document in (given.notes, notes.notes), (given.slips, notes.slips_to_teach):
            if path:
                output.write(document(results).encode(), path)
    output.write(encoded("marks.csv", results.csv()) if given.out else results.csv().encode(), given.out)
    for problem in results.problems:
        say(problem)
    if results.common_slips:
        say(f"The commonest slips: {notes.slips_in_brief(results.common_slips[:MOST_SLIPS])}.")


def _check_nothing_is_lost(read: list[Path], written: list[Path]) -> None:
    for path in written:
        if path.is_file() and any(path.samefile(other) for other in read if other.exists()):
            raise InputError(f"{path} is being read, so it was not overwritten. Write to another name.")
    if len(set(map(os.path.realpath, written))) < len(written):
        raise InputError("--out, --notes and --slips each need a file of their own.")
