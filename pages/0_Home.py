import streamlit as st

from dtree_core.classroom.lesson import Story
from dtree_core.common.errors import InputError
from dtree_core.explain import welcome
from dtree_core.render import diagrams, scenery, tree_films
from dtree_core.render.html import markup
from pages.ui import course, pictures, state, widgets

BOOKS_LESSON = "play_tennis"  # a sample, but the one that most courses teach from


def lesson_card(name: str, story: Story) -> None:
    with st.container(key=f"lesson-{name}"):
        course.link("Dataset", story.title, lesson=name, node="")
        widgets.say(story.about)


course.begin(wide=True)
with st.container(key="welcome", horizontal=True, vertical_alignment="center"):
    with st.container(key="invitation"):
        widgets.html(markup('<h1>{}</h1><p class="lead">{}</p>', welcome.QUESTION, welcome.INVITATION), "hero")
        course.link("Dataset", "Start with the table", ":material/arrow_forward:", node="")
    with st.container(key="falling"):
        try:
            tree = state.tree()
        except InputError as problem:  # the lessons below must stay within reach
            widgets.explain_problem(problem)
        else:
            pictures.tree_film(lambda: state.remember(tree_films.falling, tree), "falling")
            widgets.say(welcome.caption(tree, state.lesson().story.noun), kind="note")
            if sampled := scenery.sample_note(tree.table):
                widgets.show(sampled)

with st.container(key="lessons"):
    widgets.html(markup("<h2>{}</h2>", "Choose a lesson"))
    with st.container(key="shelf"):
        for name, lesson in state.lessons().items():
            if lesson.story.shelf == "lesson" or name == BOOKS_LESSON:
                lesson_card(name, lesson.story)
        with st.container(key="lesson-own"):
            course.link("Dataset", "Use your own table")
            widgets.say(welcome.OWN_TABLE)
    widgets.html(
        markup(
            "<h2>{}</h2><p>{}</p>{}{}",
            welcome.NETWORK_QUESTION,
            welcome.NOT_A_NETWORK,
            diagrams.flow(welcome.LAYERS),
            scenery.folded("The same, in a textbook's words", welcome.in_the_books(state.settings().scoring)),
        )
    )
