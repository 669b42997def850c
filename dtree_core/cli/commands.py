"""What each command does. Each imports what it alone needs, so that `explain` starts quickly."""

import argparse
import sys
from pathlib import Path

from dtree_core.analysis.testing import Results, results
from dtree_core.api.options import check_decimals
from dtree_core.cli.job import Job
from dtree_core.common.errors import InputError, about
from dtree_core.explain import words
from dtree_core.render.report import FORMATS_FOR_MANY, Report


def explain(given: argparse.Namespace) -> None:
    if given.ensemble and given.format not in FORMATS_FOR_MANY:
        raise InputError(
            f"--format {given.format} is for one tree. For many, use --format html, which draws the first trees and "
            "gives their rules, or --format python, which holds them all."
        )
    if given.format == "png" and not given.out and sys.stdout and sys.stdout.isatty():
        raise InputError("A PNG picture cannot be shown here. Add --out tree.png.")
    check_decimals(given.decimals, given.format)
    job = Job(given)
    with job.progress, words.decimals(given.decimals):
        sheet = job.read()
        model, pruned = job.model(sheet)
        test = None if given.test is None else results(model, job.held_out(given.test, model, sheet))
        job.progress.doing = "Writing"
        content = _written(Report(model, sheet, Path(given.file).name, pruned, test), given.format)
        if test and given.format not in ("text", "html", "json"):  # which have a place for it
            job.notes.append(_score(given.test, test, "test row"))
    job.deliver(content, sheet)


def _written(report: Report, format: str) -> str | bytes:
    if format == "text":
        return report.text()
    from dtree_core.render.exports import EXPORTS

    return EXPORTS[format].make(report)


def predict(given: argparse.Namespace) -> None:
    from dtree_core.tables.cases import CaseFile

    job = Job(given)
    with job.progress:
        sheet = job.read()
        content = job.load(given.cases)
        with about(given.cases):
            cases = CaseFile.read(content, sheet, given.encoding)
        sheet = cases.aim(sheet)
        if job.options.quantity is not None:  # the target may be another by now, but the criterion still decides
            sheet = sheet.with_quantity(job.options.quantity)
        model, _ = job.model(sheet)
        job.progress.doing = "Predicting"
        with about(given.cases):
            classified = cases.classify(model, sheet)
        job.notes += [f"{given.cases}: {note}" for note in classified.notes]
        if classified.labelled:
            job.notes.append(_score(given.cases, results(model, classified.labelled), "case"))
    job.deliver(classified.csv, sheet)


def _score(file: str, test: Results, noun: str) -> str:
    from dtree_core.explain.testing import in_brief

    return f"{file}: {in_brief(test, noun)}"


def worksheet(given: argparse.Namespace) -> None:
    from dtree_core.cli.worksheet import write_set

    write_set(given)


def serve(given: argparse.Namespace) -> None:
    from dtree_core import server

    server.serve(given.host, given.port, given.lessons, open_browser=not given.no_browser)
