import streamlit as st

from dtree_core.explain import contest, differences, formulas, sentences, words
from dtree_core.learn.working import Split
from dtree_core.render import html
from dtree_core.render.html import markup
from pages.ui import course, cuts, nodes, state, widgets

MOST_CARDS = 6


def switch_to(switch: differences.Switch) -> None:
    """Another method grows another tree, in which the chosen node may not exist."""
    state.update(settings=switch.settings, node=())


course.begin()
settings = state.lesson().settings
course.heading(
    "Best feature",
    f"A question's gain is the {settings.impurity.name} that it removes. {contest.rule(settings)}",
)
node, working = nodes.trail()
nodes.stop_at_a_leaf(node)
table, question = node.tree.table, node.question
guesses = {} if node.parent else state.lesson().story.first_guesses
summary, verdict = st.columns([11, 9], gap="medium")

offers = contest.leading(working, question, MOST_CARDS)
shown = {offer.question.feature for offer in offers}
if others := [offer for offer in working.candidates if offer.question.feature not in shown]:
    label = f"Showing the best {MOST_CARDS} of {len(working.candidates):,} features. See another"
    if extra := widgets.control(
        label, [None, *others], None, "another", shown=lambda offer: offer.question.feature if offer else "—"
    ):
        offers.append(extra)

tried: list[Split] = []
for place, offer in nodes.abreast(offers):
    with place.container(key=f"card-{len(tried)}", height="stretch"):
        widgets.show(widgets.subheading(offer.question.feature))
        tried.append(cuts.try_out(working, offer, f"cut-{node.index}", guesses.get(offer.question.feature)))
        widgets.show(*contest.sums(tried[-1], offer, working), kind="compact")

is_tied = len(working.tied) > 1
with summary:
    widgets.show(contest.beside_your_cuts(node, working, offers, tried), html.mix(node.counts, table))
    nodes.take_a_tied_question(node, working)
with verdict:
    said = [" ".join(contest.choice(node, working))]
    if is_tied:
        said.append(markup('<span class="note">{}</span>', sentences.GAP))
    widgets.say(*said, kind="key")
if split := contest.taken(working, question):
    with st.container() if is_tied else verdict:  # wherever there is room
        heading = widgets.subheading(f"The sum for “{words.asks(split.question, table)}”")
        widgets.show(heading, *formulas.score(split, settings.scoring), kind="compact")

if part := widgets.section("The three criteria, side by side"):
    with part:
        widgets.show(state.remember(differences.side_by_side, working, question))
if part := widgets.section("Why does my book, or scikit-learn, say otherwise?"):
    with part:
        for reason in state.remember(differences.reasons, working, question):
            widgets.say(markup("<b>{}.</b> {}", reason.title, reason.text))
            if reason.switch:
                st.button(reason.switch.label, on_click=switch_to, args=(reason.switch,))
