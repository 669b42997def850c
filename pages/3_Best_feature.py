import streamlit as st

from dtree_core.common import phrases
from dtree_core.explain import differences, formulas, sentences, words
from dtree_core.explain.steps import Grid
from dtree_core.explain.words import fixed
from dtree_core.learn.working import Split
from dtree_core.model.questions import Which
from dtree_core.render import html
from dtree_core.render.html import markup
from pages.ui import course, cuts, nodes, state, widgets

MOST_CARDS = 6

course.begin()
criterion = state.lesson().settings.criterion
score_name, impurity_name = words.SCORE_NAME[criterion], words.IMPURITY_NAME[criterion]
course.heading(
    "Best feature",
    f"A question's gain is the {impurity_name} that it removes. Try each feature; the highest {score_name} wins.",
)
node, working = nodes.trail()
nodes.stop_at_a_leaf(node)
table, guesses = node.tree.table, {} if node.parent else state.lesson().story.first_guesses
summary, verdict = st.columns([11, 9], gap="medium")

shown = sentences.leading(working, MOST_CARDS)
if others := [split for split in working.candidates if split not in shown]:
    label = f"Showing the best {MOST_CARDS} of {len(working.candidates):,} features. See another"
    if extra := widgets.control(
        label, [None, *others], None, "another", shown=lambda split: split.question.feature if split else "—"
    ):
        shown.append(extra)

tried: list[Split] = []
across = 2 if len(shown) in (2, 4) else 3
for first in range(0, len(shown), across):
    for column, best in zip(st.columns(across), shown[first : first + across], strict=False):
        with column.container(key=f"card-{len(tried)}", height="stretch"):
            widgets.show(widgets.subheading(best.question.feature))
            tried.append(cuts.try_out(working, best, f"cut-{node.index}", guesses.get(best.question.feature)))
            widgets.show(*formulas.score(tried[-1], criterion, symbols=False), kind="compact")

is_tied, has_cuts = len(working.tied) > 1, not all(isinstance(best.question, Which) for best in shown)
with summary:
    rows = []
    for own, best in zip(tried, shown, strict=True):
        yours = [words.cut(own.question, table), fixed(own.score)] * has_cuts
        theirs = [words.cut(best.question, table), sentences.ratio(best, working), *[fixed(best.gap)] * is_tied]
        rows.append([best.question.feature, *yours, *theirs])
    title = phrases.capital(score_name)
    header = [
        "Feature",
        *["Your cut", title] * has_cuts,
        "Best cut" if has_cuts else "Split",
        title,
        *["Gap"] * is_tied,
    ]
    asked = next((at for at, row in enumerate(rows) if node.question and row[0] == node.question.feature), None)
    widgets.show(Grid(header, rows, asked), html.mix(node.counts, table))
    nodes.take_a_tied_question(node, working)
with verdict:
    widgets.say(
        " ".join(sentences.choice(node, working)),
        *[markup('<span class="note">{}</span>', sentences.GAP)] * is_tied,
        kind="key",
    )
if working.winner:
    with st.container() if is_tied else verdict:  # wherever there is room
        heading = widgets.subheading(f"The sum for “{words.asks(working.winner.question, table)}”")
        widgets.show(heading, *formulas.score(working.winner, criterion), kind="compact")

if part := widgets.section("The three criteria, side by side"):
    with part:
        widgets.show(state.remember(differences.side_by_side, working))
if part := widgets.section("Why does my book, or scikit-learn, say otherwise?"):
    with part:
        reasons = state.remember(lambda solved: list(differences.reasons(solved)), working)
        widgets.say(
            *[markup("<b>{}.</b> {}", *reason) for reason in reasons]
            or [markup("None of the usual differences arises at this node.")]
        )
