"""The address bar: it names the lesson and the place in it, says if we are presenting, and may bring a shared one."""

from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from dtree_core.classroom import saving
from dtree_core.classroom.library import DEFAULT
from pages.ui import state


@dataclass
class Address:
    # The query as it was last read, and each that was written since. The browser repeats one with every action.
    known: list[dict[str, str]] = field(default_factory=list)
    restored: bool = False  # whether the browser's lessons were back by then
    link: str | None = None  # the shared link that was last opened
    opened: str | None = None  # the table that it gave


def query(**changes: str) -> dict[str, str]:
    """The query that names this lesson and node. The table itself goes in an address only through Share."""
    parts = {
        "lesson": state.session().current,
        "tree": state.lesson().member,
        "node": ".".join(map(str, state.lesson().node)),
        "present": "1" if state.is_presenting() else "",
    }
    return {key: value for key, value in (parts | changes).items() if value}


def follow() -> None:
    """A new address (a link, or the Back button) moves the session. One that is only out of date does not."""
    last, given, restored = state.part(Address), st.query_params.to_dict(), state.keeper().restored
    if given not in last.known or (given and restored != last.restored):
        _go_to(given, last)
        last.known = [given]
    del last.known[: last.known.index(given)]
    last.restored = restored


def write() -> None:
    """A shared link stays in the address until the browser has kept its lesson, so a quick reload is safe."""
    last, wanted = state.part(Address), query()
    is_plain = last.known == [{}] and wanted == {"lesson": DEFAULT}
    if last.restored and last.known != [wanted] and not is_plain:
        if wanted not in last.known:
            last.known.append(wanted)
        st.query_params.from_dict(wanted)


def _go_to(given: dict[str, str], last: Address) -> None:
    state.session().presenting = given.get("present") == "1"
    if "turn" in given and last.restored:
        return  # a link in the bars only turns the page: an edit just before it may have outdated the rest
    if "shared" in given:
        if given["shared"] != last.link:
            last.link = given["shared"]
            with state.reporting():
                state.open_own(saving.from_link(last.link))
                last.opened = state.session().current
        if last.opened == state.session().current:
            state.session().prefer_twin()
    elif (wanted := given.get("lesson", state.session().current)) in state.lessons():
        state.switch_to(wanted)
        with suppress(ValueError):
            node = tuple(int(branch) for branch in given.get("node", "").split(".") if branch)
            state.update(member=given.get("tree", ""), node=node)
    elif state.keeper().restored:  # before then, it may be one that the browser is about to hand back
        state.session().notices.append(
            f"There is no lesson “{wanted[:40]}” here. If it was a table of your own, it has been closed, or is "
            "kept in another browser: open its file or its Share link."
        )
