import streamlit as st

from dtree_core.explain import contest, cutting, differences, formulas, members, sentences, words
from dtree_core.explain.prose import paragraph
from dtree_core.explain.steps import Heading
from dtree_core.model.questions import Which
from dtree_core.render import contest as pictures
from dtree_core.render.film import Film
from dtree_core.render.html import concat, markup
from pages.ui import course, cuts, films, nodes, state, widgets

MOST_SHOWN = 6  # features


def switch_to(switch: differences.Switch) -> None:
    """Another method grows another tree, in which the chosen node may not exist."""
    state.update(settings=switch.settings, node=())


course.begin()
scoring = state.tree_settings().scoring
course.heading(cutting.QUESTION, cutting.lead(scoring))
node, working = nodes.trail()
nodes.stop_at_a_leaf(node)
widgets.say(*members.allowed(working), kind="key")
table, question = node.tree.table, node.question
guesses = {} if node.parent else state.lesson().story.first_guesses

offers = {offer.question.feature: offer for offer in state.remember(contest.leading, working, question, MOST_SHOWN)}
every = {offer.question.feature: offer for offer in working.candidates} | offers
feature = widgets.control(
    "Feature to ask about",
    list(every),
    next(iter(offers)),
    "feature-tried",
    widget=st.segmented_control if len(every) <= MOST_SHOWN else st.selectbox,
    label_visibility="collapsed",
)
offers[feature] = every[feature]
benches = {name: cuts.Bench(working, offer, f"cut-{node.index}", guesses.get(name)) for name, offer in offers.items()}
with_a_choice = [bench for bench in benches.values() if not isinstance(bench.trials.questions[0], Which)]

entries = tuple(None if name == feature else bench.tried() for name, bench in benches.items()) if with_a_choice else ()
benches[feature].play(state.remember(pictures.with_contest, benches[feature].film(), working, entries))

tried = [bench.tried() for bench in benches.values()]
moves = cutting.moves(working, tried, list(offers.values()))
widgets.show(
    Heading("Which question wins?"),
    cutting.about_the_best(working, tried),
    markup('<p class="reveal">{}</p>', moves) if moves else concat([]),
    pictures.best_questions(working, list(offers.values()), question),
    *sentences.cut_short(len(offers), len(every), "features: the best ones, and any other that you choose above"),
    kind="chapter",
)
widgets.say(paragraph(contest.choice(node, working, cutting.tie)), kind="key reveal")
nodes.take_a_tied_question(node, working)

if len(working.tied) > 1 and (part := widgets.section("How the gap settles a tie")):
    with part:
        if gaps := state.remember(pictures.gaps, working):
            films.play(Film(gaps), "gaps")
        widgets.show(*cutting.gap_rule(working))
if part := widgets.section("Check your homework: every feature's working"):
    with part:
        if split := state.remember(contest.taken, working, question):
            heading = Heading(f"The sum for “{words.asks(split.question, table)}”", 3)
            widgets.show(heading, *formulas.score(split, scoring, rows=node.rows), cutting.about_the_letters(scoring))
        listed = {offer.question.feature: offer for offer in contest.leading(working, question)} | offers
        widgets.show(*cutting.homework(working, list(listed.values()), tried))
if with_a_choice and (part := widgets.section(f"The {words.gain(scoring)} of each question tried")):
    with part:
        widgets.html(concat(pictures.gain_at_each(working, bench.trials) for bench in with_a_choice), "profiles")
if part := widgets.section("Why does my book or program give another answer?"):
    with part:
        reasons = [] if state.member() else state.remember(differences.reasons, working, question)
        for reason in reasons:
            widgets.say(markup("<b>{}.</b> {}", reason.title, reason.text))
            if reason.switch:
                st.button(reason.switch.label, on_click=switch_to, args=(reason.switch,))
        widgets.show(
            Heading("Other ways to score a question", 3), state.remember(differences.side_by_side, working, question)
        )
