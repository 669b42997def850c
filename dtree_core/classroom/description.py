"""A lesson's TOML file: every entry that it may have. docs/lessons.md explains them."""

import sys
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, convert, field

from dtree_core.classroom.lesson import Challenge, Lesson, Story, Unit
from dtree_core.classroom.samples import Package
from dtree_core.classroom.schema import SavedBoosting, SavedForest, SavedSettings
from dtree_core.common.errors import InputError
from dtree_core.model.settings import Settings
from dtree_core.tables import files
from dtree_core.tables.guess import Kind
from dtree_core.tables.held_out import HeldOut
from dtree_core.tables.reading import read_sheet

Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]  # TOML can write inf and nan


class UnitEntry(Struct, forbid_unknown_fields=True):
    prefix: str = ""
    suffix: str = ""
    scale: Finite = 1.0


class ChallengeEntry(Struct, forbid_unknown_fields=True):
    text: str
    most_leaves: int
    avoid: tuple[str, ...] = ()


class Description(Struct, forbid_unknown_fields=True):
    title: str = ""
    shelf: Literal["lesson", "sample", "trap"] = "lesson"
    order: int = 10
    about: str = ""
    source: str = ""
    noun: str = "case"
    package: Package | None = None  # where the table is, if not in a file
    sheet: str | None = None  # of a workbook
    encoding: str | None = None
    header: bool | None = None
    target: str = ""
    quantity: bool | None = None
    counts: list[str] | None = None  # an empty list says that no column counts the rows
    held_out: str = ""  # test or validation rows, as the text of a CSV file
    kinds: dict[str, Kind] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)  # `Settings` checks these itself
    forest: SavedForest = field(default_factory=SavedForest)
    boosting: SavedBoosting = field(default_factory=SavedBoosting)
    case: dict[str, str | int | float | bool] = field(default_factory=dict)
    first_guesses: dict[str, Finite] = field(default_factory=dict)
    units: dict[str, UnitEntry] = field(default_factory=dict)
    challenge: ChallengeEntry | None = None
    awkward_rows: list[dict[str, str | int | float]] = field(default_factory=list)

    def __post_init__(self) -> None:
        if unknown := self.settings.keys() - set(SavedSettings.__struct_fields__):
            raise ValueError(f"There is no setting “{min(unknown)}”")

    def lesson(self, name: str, table: bytes | str) -> Lesson:
        goal = self.challenge
        story = Story(
            title=self.title or name.replace("_", " ").capitalize(),
            shelf=self.shelf,
            about=self.about,
            source=self.source,
            noun=self.noun,
            units={column: Unit(unit.prefix, unit.suffix, unit.scale) for column, unit in self.units.items()},
            first_guesses=self.first_guesses,
            challenge=Challenge(goal.text, goal.most_leaves, goal.avoid) if goal else None,
        )
        settings = Settings(**self.settings)
        by_criterion = settings.impurity.is_for_quantity if "criterion" in self.settings else None
        sheet = read_sheet(
            table,
            self.header,
            self.target or None,
            encoding=self.encoding,
            worksheet=self.sheet,
            quantity=by_criterion if self.quantity is None else self.quantity,
            weight=() if self.counts is None else self.counts or False,
        )
        if unknown := self.kinds.keys() - set(sheet.names):
            raise InputError(f"Its “kinds” name a column “{min(unknown)}”, which the table does not have.")
        for column, kind in self.kinds.items():
            sheet = sheet.with_kind(column, kind)
        # People write `Age = 32` in TOML, but a case is kept as typed.
        case = {column: str(value) for column, value in self.case.items()}
        held_out = HeldOut.read(self.held_out, sheet) if self.held_out else None
        forest, boosting = self.forest.choices(), self.boosting.choices()
        return Lesson(story, sheet, settings, case=case, held_out=held_out, forest=forest, boosting=boosting)

    def columns_named(self) -> list[str]:
        avoided = self.challenge.avoid if self.challenge else ()
        in_rows = (column for row in self.awkward_rows for column in row)
        return sorted({*self.case, *self.first_guesses, *self.units, *avoided, *in_rows})


def read_description(path: Path) -> Description:
    try:
        return convert(tomllib.loads(files.load(path).decode("utf-8-sig")), Description)
    except UnicodeDecodeError:
        raise InputError(f"{path.name} must be saved as UTF-8.") from None
    except (tomllib.TOMLDecodeError, ValidationError) as error:
        raise InputError(f"{path.name} has a mistake: {str(error).replace('`$.', '`')}.") from None
