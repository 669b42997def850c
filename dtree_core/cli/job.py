"""What `explain` and `predict` share: from the tree options to a sheet and a model, and then out to the user."""

import argparse
from pathlib import Path

from dtree_core.api.options import Options
from dtree_core.cli.terminal import Progress, say, with_option
from dtree_core.common import output
from dtree_core.common.errors import InputError, about
from dtree_core.explain import solution
from dtree_core.learn.prune import Pruned, prune
from dtree_core.model.plan import USUAL_TREES, Plan
from dtree_core.model.predictor import Model
from dtree_core.model.table import Table
from dtree_core.tables import files
from dtree_core.tables.reading import read_sheet
from dtree_core.tables.sheet import Sheet


class Job:
    """Notes wait until the result is out, so that a refusal is the only line on standard error."""

    def __init__(self, given: argparse.Namespace) -> None:
        self.given = given
        self.options = Options(
            given.method, given.criterion, given.splits, given.blanks, given.max_depth, given.min_leaf, given.min_gain
        )
        _check_mix(given)
        self.plan = _plan(given)
        self.progress = Progress()
        self.notes: list[str] = []
        self._inputs: list[str] = []

    def load(self, file: str) -> bytes:
        self._inputs.append(file)
        return files.load(file)

    def read(self) -> Sheet:
        self.progress.doing = "Reading the table"
        return read_as_asked(self.load(self.given.file), self.given, self.options)

    def table(self, sheet: Sheet) -> Table:
        try:
            return sheet.table
        except InputError as error:  # a wrong guess may be the cause
            error.add_note(" ".join(map(with_option, sheet.told)))
            raise

    def model(self, sheet: Sheet) -> tuple[Model, Pruned | None]:
        """The tree or trees to use, and how one was pruned if it was."""
        table, given = self.table(sheet), self.given
        if self.plan:
            self._count_trees(0, self.plan.trees)
            return self.options.grow_many(table, self.plan, progress=self._count_trees), None
        self.progress.doing = "Growing the tree"
        tree = self.options.grow(table)
        if not given.prune:
            return tree, None
        validation = None if given.validation is None else self.held_out(given.validation, tree, sheet)
        self.progress.doing = "Pruning"
        pruned = prune(tree, given.prune, validation, given.alpha, self._count_folds)
        return pruned.tree, pruned

    def held_out(self, file: str, model: Model, sheet: Sheet) -> Table:
        from dtree_core.tables.held_out import HeldOut

        self.progress.doing = "Reading the held-out rows"
        content = self.load(file)
        with about(file):
            table, notes = HeldOut.read(content, sheet, self.given.encoding).matched(model, sheet)
        self.notes += [f"{file}: {note.text}" for note in notes]
        return table

    def deliver(self, content: str | bytes, sheet: Sheet) -> None:
        out: Path | None = self.given.out
        if out and out.is_file() and any(map(out.samefile, self._inputs)):
            raise InputError(f"{out} is being read, so it was not overwritten. Give --out another name.")
        output.write(content if isinstance(content, bytes) else content.encode(errors="backslashreplace"), out)
        for note in dict.fromkeys([*map(with_option, sheet.told), *solution.rows_left_out(sheet), *self.notes]):
            say(note)

    def _count_trees(self, done: int, trees: int) -> None:
        self.progress.doing = f"Growing the trees: {done:,} of {trees:,} done"

    def _count_folds(self, done: int, folds: int) -> None:
        self.progress.doing = f"Choosing α by cross-validation: {done} of {folds} done"


def read_as_asked(content: bytes, given: argparse.Namespace, options: Options) -> Sheet:
    return read_sheet(
        content,
        header=given.header,
        target=given.target,
        text=given.text,
        ignore=given.ignore,
        encoding=given.encoding,
        worksheet=given.sheet,
        quantity=options.quantity,
        weight=False if given.no_weight else given.weight,
    )


def _plan(given: argparse.Namespace) -> Plan | None:
    named = {name: value for name in ("trees", "rate", "seed") if (value := getattr(given, name)) is not None}
    if "rate" in named and given.ensemble != "gradient":
        raise InputError("--rate is only for --ensemble gradient.")
    if not given.ensemble:
        if named:
            raise InputError(f"--{next(iter(named))} is for many trees. Add --ensemble forest, or another kind.")
        return None
    return Plan(given.ensemble, **{"trees": USUAL_TREES[given.ensemble], **named})


def _check_mix(given: argparse.Namespace) -> None:
    if given.ensemble and given.prune:
        raise InputError("--prune is for one tree. To keep many trees small, use --max-depth or --min-leaf.")
    if given.weight and given.no_weight:
        raise InputError("Give either --weight or --no-weight, not both.")
    if given.prune == "reduced-error" and given.validation is None:
        raise InputError("Reduced-error pruning needs rows that the tree did not learn from. Add --validation FILE.")
    if given.validation is not None and given.prune != "reduced-error":
        raise InputError("--validation is only for --prune reduced-error. To score the tree, use explain --test FILE.")
    if given.alpha is not None and given.prune != "cost-complexity":
        raise InputError("--alpha is only for --prune cost-complexity.")
