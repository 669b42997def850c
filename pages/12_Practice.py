import secrets
from dataclasses import dataclass

import streamlit as st

from dtree_core.classroom import practice, summary
from dtree_core.classroom.exercises import exercises
from dtree_core.classroom.figures import MOST_TYPED
from dtree_core.classroom.generate import Request, generate
from dtree_core.classroom.many_exercises import TOPICS, exercises_on, method_on, topics_for
from dtree_core.classroom.marking import Exercise, Mark
from dtree_core.classroom.practice import HINT, WORKING, Progress
from dtree_core.classroom.themes import themes_for
from dtree_core.common import phrases
from dtree_core.common.errors import InputError
from dtree_core.explain import solution
from dtree_core.explain.steps import Grid, Heading
from dtree_core.render.bars import bars
from dtree_core.render.html import concat, markup, printed
from pages.ui import assets, awkward_rows, course, state, widgets

SUMMARY = "Your summary, to hand in"


@dataclass
class Reply:
    """To the last thing that was checked. It is shown once, even if that is not part of the learner's record."""

    mark: Mark | None = None


def fresh_table() -> None:
    settings = state.settings()
    theme = secrets.choice(themes_for(settings.criterion))
    with state.reporting():
        (made,) = generate(Request(theme, seed=secrets.randbelow(2**31), settings=settings))
        state.session().open(made, "practice")
        state.work().practice = state.work().practice.about(work.practice.topic)


def check(exercise: Exercise, key: str) -> None:
    typed = state.widget_value(key) or ""
    try:
        work.practice = work.practice.answered(exercise, typed)
        state.part(Reply).mark = exercise.mark(typed)
    except InputError as problem:
        state.part(Reply).mark = Mark(False, str(problem))


def give_help(exercise: Exercise, level: int) -> None:
    work.practice = work.practice.helped(exercise, level)


def go_to(exercise: Exercise) -> None:
    work.practice = work.practice.at(exercise)


def start_again() -> None:
    work.practice = Progress(topic=work.practice.topic)


def turn_to(new: str) -> None:
    work.practice = work.practice.about(new)


course.begin(
    "Can you work it out by hand?",
    "Use the table to answer one question at a time. If you slip, we will try to show you where.",
)
work, tree = state.work(), state.tree()
topics, lesson = state.remember(topics_for, tree.table), state.lesson()
topic = work.practice.topic if work.practice.topic in topics else ""
if topic:
    set_on = topic, tree.table, tree.settings, lesson.forest.seed, lesson.boosting.rate
    tasks, method = state.remember(exercises_on, *set_on), method_on(*set_on)
else:
    tasks = state.remember(lambda values: exercises(tree, dict(values)), tuple(state.case().items()))
    method = solution.method(tree.settings)
progress, reply = work.practice, state.part(Reply)
at = progress.place(tasks)
task = tasks[at]
attempt, mark = progress.attempt(task), progress.mark(task)
solved = [progress.is_right(one) for one in tasks]
is_at_the_end = task is tasks[-1] and solved[at]

grids = [block for block in task.given if isinstance(block, Grid)]
asking = st.container()
if grids:  # above the question, they would push its answer off the screen
    asking, beside = asking.columns([3, 2])
    with beside:
        widgets.show(*grids, kind="compact")
with asking:
    with st.container(key="answer-form"), st.form("answer"):
        number = f"Question {at + 1} of {len(tasks)}"
        widgets.show(
            widgets.subheading(f"{TOPICS[topic]}: {number.lower()}" if topic else number), task.prompt, kind="prompt"
        )
        widgets.show(*(block for block in task.given if block not in grids), kind="" if topic else "note")
        key = f"answer-{state.session().current}-{practice.identity(task)}"
        last = attempt.answers[-1] if mark else ""
        if task.sum:
            hint = "Type a number, such as 0.25 or 3/8"
            st.text_input("Your answer", last, max_chars=MOST_TYPED, key=key, placeholder=hint, autocomplete="off")
        else:
            choices = list(task.choices)
            st.radio("Your answer", choices, choices.index(last) if mark else None, widgets.literal, key=key)
        st.form_submit_button("Check", on_click=check, args=(task, key), type="primary")
    if said := reply.mark or mark:
        widgets.say(said.remark, kind="good" if said.is_right else "warning")
        reply.mark = None
    if attempt.help_given >= HINT and not solved[at]:
        widgets.say(f"Hint: {task.hint}", kind="key")
    if attempt.help_given >= WORKING or solved[at]:
        widgets.show(*task.working, kind="card")
    with st.container(horizontal=True):
        if not solved[at] and attempt.help_given < WORKING:
            label = "Show the working" if attempt.help_given else "Give me a hint"
            st.button(label, on_click=give_help, args=(task, attempt.help_given + 1), key=f"help-{attempt.help_given}")
        if at + 1 < len(tasks):
            st.button(
                "Next question" if solved[at] else "Skip",
                on_click=go_to,
                args=(tasks[at + 1],),
                type="primary" if solved[at] else "secondary",
                key=f"onward-{at}",
            )
    if is_at_the_end:
        widgets.say("That was the last question. Your summary is below.")
if topic == "adaboost" and len(tasks) == 1:
    awkward_rows.offer("AdaBoost stops after one round on these rows. With more, there is more to work out.")

score = summary.score(progress, tasks)
widgets.show(Heading("How are you doing?"), bars([("Right so far", score, f"{score} of {len(tasks)}")], len(tasks)))
if copied := sum(solved) - score:
    widgets.say(f"This leaves out {phrases.count(copied, 'answer')} that you gave after the working.", kind="note")
with st.container(horizontal=True):
    widgets.choose(
        "Go to",
        range(len(tasks)),
        at,
        lambda new: go_to(tasks[new]),
        "task",
        lambda n: f"{'✓' if solved[n] else f'{n + 1}.'} {tasks[n].title}",
    )
    widgets.choose("Questions about", topics, topic, turn_to, "topic", TOPICS.__getitem__, width=220)
if slips := practice.count_slips(one.practice for one in state.session().works.values()):
    items = (
        markup("<li>You {}: <b>{}</b></li>", slip.value, phrases.count(times, "time"))
        for slip, times in slips.most_common()
    )
    widgets.show(widgets.subheading("Slips to watch for"), markup("<ul>{}</ul>", concat(items)))
with st.container(horizontal=True):
    st.button("Give me a fresh table", on_click=fresh_table, icon=":material/casino:")
    if progress.attempts:
        with st.popover("Start again"):
            st.button("Forget my answers for this lesson", on_click=start_again)

if is_at_the_end:
    widgets.show(Heading(SUMMARY))
if part := st.container() if is_at_the_end else widgets.section(SUMMARY):
    with part:
        record = summary.blocks(progress, tasks, tree, lesson.story.title, method)
        assets.component("summary")(key="summary", data={"page": summary.document(record, tree)})
        widgets.html(printed(record, tree.table))
assets.component("practice")(key="answer-focus", data={"question": key, "help": attempt.help_given})
