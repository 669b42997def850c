import secrets
from dataclasses import dataclass

import streamlit as st

from dtree_core.classroom.exercises import Mark, exercises
from dtree_core.classroom.generate import Request, generate, themes
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.model.settings import Settings
from dtree_core.render.html import joined, markup
from pages.ui import course, state, widgets


@dataclass
class Attempt:
    mark: Mark | None = None
    misses: int = 0
    help_given: int = 0  # 1 after the hint, 2 after the working

    @property
    def is_right(self) -> bool:
        return bool(self.mark and self.mark.is_right)


def fresh_table() -> None:
    settings = Settings(state.lesson().settings.criterion, state.lesson().settings.splits)
    (made,) = generate(Request(secrets.choice(list(themes())), seed=secrets.randbelow(2**31), settings=settings))
    if state.session().current != "practice":
        state.session().works.setdefault("practice", state.Work(made, made))
        state.switch_to("practice")
    if state.lesson() is not made:
        state.work().original = made
        state.reset()


course.begin(
    "Practice", "Work the tree out by hand, one answer at a time. If one is wrong, you are told the likely slip."
)
st.button("Give me a fresh table", on_click=fresh_table, icon=":material/casino:")
tree, case, progress = state.tree(), state.case(), state.derived().progress
tasks = state.remember(lambda values: exercises(tree, dict(values)), tuple(case.items()))
attempts = [progress.setdefault(f"attempt: {task.prompt}", Attempt()) for task in tasks]
at = min(progress.get("task", 0), len(tasks) - 1)
task, attempt, slips = tasks[at], attempts[at], state.session().slips
answer_key = f"answer-{id(tree)}-{at}"


def check() -> None:
    try:
        attempt.mark = task.mark(state.widget_value(answer_key) or "")
    except InputError as problem:
        attempt.mark = Mark(False, str(problem))
        return
    slips.update(attempt.mark.slips)
    attempt.misses += not attempt.is_right
    attempt.help_given = max(attempt.help_given, attempt.misses - 1)


def give_help() -> None:
    attempt.help_given += 1


desk, record = st.columns([3, 2], gap="medium")
with desk:
    with st.form("answer"):
        widgets.show(widgets.subheading(f"Question {at + 1} of {len(tasks)}"), task.prompt)
        if task.sum:
            st.text_input(
                "Your answer", key=answer_key, placeholder="Two decimals or more, or a fraction", autocomplete="off"
            )
        else:
            st.radio("Your answer", list(task.choices), index=None, key=answer_key, format_func=widgets.literal)
        st.form_submit_button("Check", on_click=check, type="primary")
    if attempt.mark:
        widgets.say(attempt.mark.remark, kind="good" if attempt.is_right else "warning")
    if attempt.help_given and not attempt.is_right:
        widgets.say(f"Hint: {task.hint}", kind="key")
    if attempt.help_given > 1 or attempt.is_right:
        widgets.show(*task.working, kind="card")
    with st.container(horizontal=True):
        if not attempt.is_right and attempt.help_given < 2:
            st.button("Show the working" if attempt.help_given else "Give me a hint", on_click=give_help, key="help")
        if at + 1 < len(tasks):
            st.button(
                "Next question" if attempt.is_right else "Skip",
                on_click=progress.update,
                kwargs={"task": at + 1},
                type="primary" if attempt.is_right else "secondary",
                key="onward",
            )

with record:
    right = sum(one.is_right for one in attempts)
    widgets.show(widgets.bars([("Right so far", right, f"{right} of {len(tasks)}")], len(tasks)))
    widgets.choose(
        "Go to",
        range(len(tasks)),
        at,
        lambda new: progress.update(task=new),
        "task",
        lambda n: f"{'✓' if attempts[n].is_right else f'{n + 1}.'} {tasks[n].title}",
    )
    if slips:
        items = (
            markup("<li>You {}: <b>{}</b></li>", slip.value, phrases.count(times, "time"))
            for slip, times in slips.most_common()
        )
        widgets.show(widgets.subheading("Your slips"), markup("<ul>{}</ul>", joined(items)))
