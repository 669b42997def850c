"""Ways to show text and to ask for a value. Users' text reaches the page only through these."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from markupsafe import Markup

from dtree_core.classroom.ensembles import TooManyTreesError, with_trees
from dtree_core.common.errors import InputError
from dtree_core.explain.steps import Block
from dtree_core.render import html as render
from dtree_core.render.html import concat, markup
from dtree_core.render.text import printable
from dtree_core.tables.cells import NotANumberError
from dtree_core.tables.names import column_names
from dtree_core.tables.sheet import Sheet
from pages.ui import assets, editor, state

T = TypeVar("T")

WORD_JOINER = "\u2060"


def literal(text: str) -> str:
    """For a label, which Streamlit reads as Markdown, and also hands to screen readers as it is.

    Word joiners, which are neither seen nor spoken, keep a sign from being markup. A backslash is spoken, so it is
    kept for the signs that work in pairs whatever stands beside them, as in `*a*` and `:red[a]`.
    """
    paired = {sign for sign in "*`$~" if text.count(sign) > 1}
    if re.search(r":\S*[\[{]", text):
        paired.add(":")

    def guarded(found: re.Match[str]) -> str:
        sign = found[0]
        escape = "\\" if sign in paired else ""
        return f"{WORD_JOINER}{escape}{sign}{WORD_JOINER}"

    return re.sub(r"[!-/:-@\[-`{-~]", guarded, printable(text))


def html(content: Markup, kind: str = "") -> None:
    st.html(markup('<div class="tutor {}">{}</div>', kind, content))


def show(*blocks: Block, kind: str = "") -> None:
    """Paragraphs, steps and grids about the current table."""
    if blocks:
        html(render.blocks(blocks, state.tree().table), kind)


def say(*sentences: str, kind: str = "") -> None:
    """Paragraphs that need no tree. `kind` is a class of app.css: note, key, warning, good or card."""
    if sentences:
        html(concat(markup("<p>{}</p>", sentence) for sentence in sentences), kind)


def code(text: str, language: str | None = None, key: str | None = None) -> None:
    """Text to be copied. `st.code` would cost 1.6 MB of script. Two alike on one page need a `key`."""
    assets.component("code")(key=key, data={"text": text, "language": language})


def subheading(text: str) -> Markup:
    return markup('<h2 class="minor">{}</h2>', text)


def notices() -> None:
    """Always one element, so that what follows keeps its place and is not drawn afresh."""
    waiting = state.session().notices
    with st.empty():
        say(*waiting, kind="warning notices")
    if state.keeper().restored:  # before that, another run follows at once and would wipe them
        waiting.clear()


def explain_problem(problem: InputError) -> None:
    if isinstance(problem, TooManyTreesError):
        say(str(problem), kind="warning")
        if problem.room:
            st.button(f"Grow {problem.fitting}", type="primary", on_click=_make_fit, args=(problem,))
        return
    say(str(problem), "Nothing is lost: mend it, or undo it, and this step carries on.", kind="warning")
    if isinstance(problem, NotANumberError):
        as_text = partial(Sheet.with_kind, name=problem.column, kind="text")
        st.button(literal(f"Treat {problem.column} as text"), on_click=editor.change, args=(as_text,))


def _make_fit(problem: TooManyTreesError) -> None:
    state.work().change(with_trees(state.lesson(), problem.family, problem.room))


def choose(
    label: str,
    options: Sequence[T],
    value: T,
    store: Callable[[T], object],
    key: str,
    shown: Callable[[T], str] = str,
    widget: Callable[..., Any] = st.selectbox,
    **extra: Any,
) -> T:
    """One of the options. Widgets know an option by its text, so no two may read alike."""
    by_text = dict(zip(column_names([shown(option) for option in options]), options, strict=True))
    texts, at = list(by_text), options.index(value)
    key = state.watch(key, texts[at], lambda text: store(by_text[text]) if text in by_text else None)
    if widget == st.selectbox:
        widget(literal(label), texts, index=at, key=key, **extra)
    elif widget == st.select_slider:
        widget(literal(label), texts, value=texts[at], key=key, **extra)
    elif widget == st.radio:
        widget(literal(label), texts, index=at, format_func=literal, key=key, **extra)
    else:
        widget(literal(label), texts, default=texts[at], format_func=literal, required=True, key=key, **extra)
    return value


def control(label: str, options: Sequence[T], default: T, key: str, **extra: Any) -> T:
    """A choice that only changes what a page shows. It is still there when the learner comes back."""
    controls = state.work().controls
    value = controls[key] if key in controls and controls[key] in options else default
    if len(options) < 2 and extra.get("widget") == st.select_slider:  # a slider needs two stops
        return value
    return choose(label, options, value, lambda new: controls.__setitem__(key, new), key, **extra)


def section(title: str) -> Any:
    """A fold whose content is worked out only while it is open: `if part := section(…): with part: …`."""
    fold = st.expander(title, key=f"section-{title}", on_change="rerun")
    return fold if fold.open else None
