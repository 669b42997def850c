"""Driving this checkout, or an older one to stand beside it, in a browser and over a websocket."""

import json
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect
from streamlit.proto.WidgetStates_pb2 import WidgetState

from tests import browsing, gridding

IDLE = """() => {
    const app = document.querySelector(".stApp")?.dataset;
    if (app?.testScriptState !== "notRunning" || !window.idleSince) window.idleSince = performance.now();
    return performance.now() - window.idleSince > 800 && !(window.idleSince = 0);
}"""


def releases(older=None):
    """This checkout, and then the one in that folder."""
    folders = [browsing.ROOT, *([Path(older).resolve()] if older else [])]
    kinds = [Release if (folder / "pages/ui/assets/table.js").exists() else FirstRelease for folder in folders]
    return [kind(folder, name) for kind, folder, name in zip(kinds, folders, ("Now", "Before"), strict=False)]


def trigger(component, event, value):
    sent = json.dumps([{"event": event, "value": value}])
    return WidgetState(id=f"$$STREAMLIT_INTERNAL_KEY_{component.id}__events", json_trigger_value=sent)


class Release:
    def __init__(self, folder, name):
        self.folder = folder
        self.name = name

    @contextmanager
    def serving(self):
        with browsing.serving(cwd=self.folder, STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1") as (address, _):
            yield address

    def settle(self, page):
        page.wait_for_selector("[data-testid=stMain] [data-testid=stElementContainer]", state="attached")
        page.wait_for_load_state("networkidle")
        page.wait_for_function(IDLE)

    def type_in_cell(self, page, column, row, text):
        """All but the Enter."""
        browsing.settle(page)
        browsing.show_table(page)
        gridding.type_in_cell(page, column, row, text, enter=False)

    def stage_control(self, page):
        return page.get_by_role("slider", name="Stage").first

    # Over a websocket. `seen` has the latest component of each name, and the latest element of each other kind.

    def nothing_kept(self, seen):
        """What a browser with no lessons in it answers on its first visit."""
        return trigger(seen["storage"], "report", {"turn": json.loads(seen["storage"].json)["turn"], "news": {}})

    def edit(self, seen, edits):
        """`edits` are all of this learner's, by row, with the new one last. They are to the first feature."""
        row, text = list(edits.items())[-1]
        action = {"cells": [{"column": 1, "rows": [row], "texts": [text]}]}
        return WidgetState(id=seen["table"].id, json_value=gridding.message(json.loads(seen["table"].json), [action]))


class FirstRelease(Release):
    """17cb0d6, whose table is `st.data_editor`."""

    def type_in_cell(self, page, column, row, text):
        cell = page.locator(f'[data-testid="glide-cell-{column + 1}-{row}"][aria-selected="true"]')
        for _ in range(5):  # the grid is a canvas, and a click just after it is drawn can be swallowed
            page.locator(".dvn-scroller").click(position={"x": 45, "y": 35 * (row + 1.5)})
            for _ in range(column):
                page.wait_for_timeout(60)
                page.keyboard.press("ArrowRight")
            with suppress(AssertionError):
                expect(cell).to_be_attached(timeout=1500)
                break
        page.keyboard.press("Enter")
        page.locator("#portal .gdg-input").fill(text)

    def stage_control(self, page):
        return page.get_by_role("slider", name="Splits made")

    def nothing_kept(self, seen):
        return trigger(seen["storage"], "stored", {})

    def edit(self, seen, edits):
        rows = {row: {"1": text} for row, text in edits.items()}
        state = {"edited_rows": rows, "added_rows": [], "deleted_rows": []}
        return WidgetState(id=seen["dataframe"].id, string_value=json.dumps(state))


class ThreeLines(FirstRelease):
    """The least that Streamlit can do with an edit, under the app's own settings."""

    def __init__(self):
        super().__init__(browsing.ROOT, "Three lines")

    @contextmanager
    def serving(self):
        port = browsing.free_port()
        command = [sys.executable, "-m", "streamlit", "run", "benchmarks/three_lines.py", f"--server.port={port}"]
        with browsing.running(command, f"http://127.0.0.1:{port}/_stcore/health"):
            yield f"http://127.0.0.1:{port}"
