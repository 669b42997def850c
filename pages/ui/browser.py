"""Lessons are kept in the learner's own browser, so that a reload or another server finds them again."""

import secrets
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from dtree_core.classroom.keeping import Report
from pages.ui import assets, state


@dataclass
class Inbox:
    report: Report | None = None


def keep_lessons() -> None:
    # A new `run` makes the browser compare again, so a report that was lost is repeated.
    orders = msgspec.to_builtins(state.keeper().orders()) | {"run": secrets.token_hex(4)}
    assets.component("storage")(
        key="storage", data=orders, on_report_change=_put_by, on_reconnected_change=lambda: None
    )


def _put_by() -> None:
    """Callbacks come before the run's own edits are taken, and those must be made on the table that they were for."""
    with suppress(msgspec.ValidationError):
        state.part(Inbox).report = msgspec.convert(state.event("storage", "report"), Report)


def take_report() -> None:
    inbox = state.part(Inbox)
    if inbox.report:
        state.keeper().receive(inbox.report)
        inbox.report = None
