"""The address bar: it names the lesson and the node, and may bring a shared lesson."""

from contextlib import suppress

import streamlit as st

from dtree_core.classroom import saving
from dtree_core.classroom.library import DEFAULT
from pages.ui import state


def query(**changes: str) -> dict[str, str]:
    """The query that names this lesson and node. The table itself goes in an address only through Share."""
    parts = {"lesson": state.session().current, "node": ".".join(map(str, state.lesson().node))} | changes
    return {key: value for key, value in parts.items() if value}


def follow() -> None:
    """A new address (a link, or the Back button) moves the session; otherwise the address follows it."""
    now, given = state.session(), st.query_params.to_dict()
    if given != now.address:
        now.address = given
        _go_to(given)
    # A shared link stays in the address until the browser has kept its lesson, so a quick reload is safe.
    if now.restored and given != query() and (given or query() != {"lesson": DEFAULT}):
        now.address = query()
        st.query_params.from_dict(now.address)


def _go_to(given: dict[str, str]) -> None:
    now = state.session()
    if "shared" in given:
        if given["shared"] != now.link:
            now.link = given["shared"]
            with state.reporting():
                state.open_own(saving.from_link(now.link))
    elif (wanted := given.get("lesson", now.current)) in state.lessons():
        state.switch_to(wanted)
        with suppress(ValueError):
            state.update(node=tuple(int(branch) for branch in given.get("node", "").split(".") if branch))
    elif now.restored:  # before then, it may be one that the browser is about to hand back
        now.notices.append(
            f"There is no lesson “{wanted[:40]}” here. If it was a table of your own, it was too large for the "
            "browser to keep, or is kept in another browser: open its file or its Share link."
        )
