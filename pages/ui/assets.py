"""Our scripts. The browser fetches each once, as a module; `server/files.py` serves them, and every style sheet."""

from functools import cache
from typing import Any

import streamlit as st

from dtree_core.server.files import ASSETS, our_folder

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
# Sent with every run, so it is short. Streamlit's own files are found from the first address too, under any sub-path.
LOADER = """const at = new URL("{}/{}.js", performance.getEntriesByType("navigation")[0].name);
export default (await import(at)).default;"""


@cache
def component(name: str) -> Any:
    """The `st.components.v2` component whose function is the default export of `assets/NAME.js`."""
    return st.components.v2.component(name, js=LOADER.format(our_folder(), name), isolate_styles=False)
