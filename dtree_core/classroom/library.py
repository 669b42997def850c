"""The lessons on offer, ours and a lecturer's: each is a table, and perhaps a TOML file of the same name."""

import os
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dtree_core.classroom import awkward, samples
from dtree_core.classroom.description import Description, read_description
from dtree_core.classroom.lesson import Lesson
from dtree_core.common.errors import InputError
from dtree_core.common.paths import DATA
from dtree_core.tables import files

FOLDER_VARIABLE = "DTREE_LESSONS"
DEFAULT = "credit_card"
# Of two tables with one name, the one that comes first here is read.
TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".arff", ".xlsx", ".xls", ".ods", ".data", ".txt", ".md")


@dataclass(frozen=True)
class Library:
    lessons: dict[str, Lesson]
    problems: list[str]  # with a lecturer's files
    awkward_rows: dict[str, awkward.Rows]  # by lesson; no part of one, so that links and lesson files do not hold them


@cache
def library() -> Library:
    lessons: dict[str, Lesson] = {}
    descriptions: dict[str, Description] = {}
    problems = []
    folders = [DATA]
    if lecturers := os.environ.get(FOLDER_VARIABLE):
        folders.append(Path(lecturers))
    for folder in folders:
        try:
            groups = _files_by_lesson(folder)
        except OSError as error:
            problems.append(f"The lessons folder, {folder}, cannot be read: {error.strerror}.")
            continue
        for paths in groups:
            name = paths[0].stem
            try:
                if name.casefold() in lessons:
                    raise InputError(f"One of the app's own lessons has that name. Give {paths[0].name} another.")
                lessons[name], descriptions[name], remarks = _load(name, paths)
                problems += remarks
            except InputError as error:
                problems.append(f"The lesson “{name}” was left out. {error}")
    in_order = sorted(lessons, key=lambda name: descriptions[name].order)
    awkward_rows = {name: awkward.as_typed(descriptions[name].awkward_rows) for name in lessons}
    return Library({name: lessons[name] for name in in_order}, problems, awkward_rows)


def _files_by_lesson(folder: Path) -> list[list[Path]]:
    """Each lesson's tables, the best first, and then its TOML file. Letter case does not count."""
    endings = (*TABLE_ENDINGS, ".toml")
    groups = defaultdict(list)
    for path in sorted(folder.iterdir()):
        is_hidden = path.name.startswith((".", "~$"))  # Excel keeps ~$NAME beside an open workbook
        if path.suffix.lower() in endings and not is_hidden and path.stem.casefold() != "readme":
            groups[path.stem.casefold()].append(path)
    return [sorted(paths, key=lambda path: endings.index(path.suffix.lower())) for paths in groups.values()]


def _load(name: str, paths: list[Path]) -> tuple[Lesson, Description, list[str]]:
    """A lesson, its description, and a remark on each part of its files that is not used."""
    tables = [path for path in paths if path.suffix.lower() in TABLE_ENDINGS]
    tomls = [path for path in paths if path not in tables]
    description = read_description(tomls[0]) if tomls else Description()
    if description.package:
        lesson = description.lesson(name, samples.as_csv(description.package))
    elif tables:
        lesson = description.lesson(name, files.load(tables[0]))
    else:
        raise InputError(f"{tomls[0].name} has no table of the same name beside it, such as {name}.csv.")
    remarks = [
        f"{spare.name} was not read, because {used[0].name} has the same name."
        for used in (tables, tomls)
        for spare in used[1:]
    ]
    remarks += [
        f"{tomls[0].name} names a column “{column}”, which the table does not have."
        for column in description.columns_named()
        if column not in lesson.sheet.names
    ]
    return lesson, description, remarks
