"""The app, and beside it the bare page that it is measured against.

In a session with the cookie `bench=app:NAME` this runs the real app, and notes each Streamlit call that it
makes. In one with `bench=bare:NAME`, the n-th run just repeats the calls of that session's n-th run: the
same elements with the same arguments, all precomputed.
"""

import sys
import threading
from functools import wraps
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

ROOT = Path(__file__).parent.parent
ELEMENTS = """_bidi_component button code columns container data_editor download_button empty expander file_uploader
form form_submit_button graphviz_chart html number_input page_link plotly_chart popover radio segmented_control
select_slider selectbox slider tabs text_area text_input toggle""".split()  # noqa: SIM905


@st.cache_resource(show_spinner=False)
def set_up():
    sys.path.insert(0, str(ROOT))
    here = threading.local()

    def noting(name, call):
        @wraps(call)
        def noted(self, *arguments, **options):
            calls, here.calls = getattr(here, "calls", None), None  # not the calls that it makes itself
            try:
                result = call(self, *arguments, **options)
            finally:
                here.calls = calls
            if calls is not None:
                idle = {
                    key: (lambda *_, **__: None)
                    for key, value in options.items()
                    if key[:3] == "on_" and callable(value)
                }
                calls.append((self._active_dg, name, arguments, options | idle, result))
            return result

        return noted

    for name in ELEMENTS:
        setattr(DeltaGenerator, name, noting(name, getattr(DeltaGenerator, name)))
        setattr(st, name, getattr(st._main, name))
    return here, {}, compile((ROOT / "app.py").read_text(encoding="utf-8"), "app.py", "exec")


def containers(result):
    return list(result) if isinstance(result, list | tuple) else [result]


here, recordings, app = set_up()
mode, _, name = st.context.cookies.get("bench", "").partition(":")
run = st.session_state["run"] = st.session_state.get("run", -1) + 1
if mode == "bare":
    from pages.ui import course

    course.navigate()
    made = {}
    for parent, element, arguments, options, result in recordings[name, run]:
        again = getattr(made.get(id(parent), st._main), element)(*arguments, **options)
        if element in ("columns", "container", "empty", "expander", "form", "popover", "tabs"):
            made.update(zip(map(id, containers(result)), containers(again), strict=True))
else:
    here.calls = recordings[name, run] = [] if mode == "app" else None
    exec(app, {"__name__": "__main__"})
