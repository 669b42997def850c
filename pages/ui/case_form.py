"""The fields in which the learner types a new case."""

from itertools import islice

import streamlit as st

from dtree_core.analysis import typical
from dtree_core.explain import sentences, words
from dtree_core.model.ensemble import Ensemble
from dtree_core.model.table import Case, Column, Table
from dtree_core.model.tree import Tree
from dtree_core.tables import cases
from pages.ui import state, widgets

MOST_FIELDS, MOST_OPTIONS = 8, 200


def ask(model: Tree | Ensemble, is_wide: bool = True) -> Case:
    """Draws the fields, with any warnings, and gives the case that they hold."""
    lesson = state.lesson()
    case, problems = state.read_case(lesson, lesson.sheet.table)
    columns = _columns(model)
    abreast = min(len(columns), MOST_FIELDS if is_wide else 4) or 1
    form = st.container(key="case-form")
    for first in range(0, len(columns), abreast):
        for place, column in zip(form.columns(abreast), columns[first : first + abreast], strict=False):
            typed = lesson.case.get(column.name, cases.as_typed(case[column.name], lesson.sheet.decimal))
            with place:
                if column.is_number:
                    _number_field(model.table, column.name, typed, case, problems.get(column.name))
                else:
                    _word_field(column, typed)
    with st.empty():
        off_the_form = [problem for name, problem in problems.items() if model.table.columns[name] not in columns]
        widgets.say(*[*off_the_form, *sentences.surprises(case, model.table)][:3], kind="warning")
    return case


def type_in(changes: dict[str, str]) -> None:
    state.update(case={**state.lesson().case, **changes})


def _columns(model: Tree | Ensemble) -> list[Column]:
    table = model.table
    if len(table.features) <= MOST_FIELDS:
        return list(table.features)
    by_use = typical.by_importance(model)
    rest = [column.name for column in by_use[MOST_FIELDS - 1 :]]
    label = (
        f"This table has {len(by_use):,} features. You can set the {MOST_FIELDS - 1} that matter most, "
        "and one more that you choose here. The others keep typical values."
    )
    return [*by_use[: MOST_FIELDS - 1], table.columns[widgets.control(label, rest, rest[0], "another-field")]]


def _word_field(column: Column, typed: str) -> None:
    blank = words.BLANK
    while blank == typed or blank in column.codes:  # a pivot table writes (blank) as a value
        blank = "(an empty cell)" if blank == words.BLANK else f"({blank})"
    options = [word for word in dict.fromkeys([*islice(column.codes, MOST_OPTIONS), typed, blank]) if word]
    key = state.watch(
        f"case-word-{column.name}",
        typed or blank,
        lambda new: type_in({column.name: "" if new in (None, blank) else new}),
    )
    st.selectbox(widgets.literal(column.name), options, options.index(typed or blank), accept_new_options=True, key=key)


def _number_field(table: Table, name: str, typed: str, case: Case, problem: str | None) -> None:
    lesson = state.lesson()
    key = state.watch(f"case-number-{name}", typed, lambda new: type_in({name: new or ""}))
    with st.container(gap=None, key=f"field-{table.positions[name]}"):
        st.text_input(widgets.literal(name), typed, placeholder="blank", key=key)
        if problem:
            used = cases.as_typed(case[name], lesson.sheet.decimal) or "a blank"
            widgets.say(f"{problem} Until you change it, the tree uses {used}.", kind="warning")
        elif (unit := lesson.story.units.get(name)) and unit.scale != 1 and isinstance(value := case[name], float):
            widgets.say(f"{typed} = {unit.amount(value)}", kind="note")
