import numpy as np

from dtree_core.explain import formulas, mixing, sentences
from dtree_core.explain.steps import Heading
from dtree_core.render import bag, curves, html
from pages.ui import course, films, nodes, state, widgets

course.begin()
scoring = state.lesson().settings.scoring
telling = mixing.telling(scoring.impurity)
course.heading(telling.question, mixing.LEAD)
node, working = nodes.trail()
table = node.tree.table

films.play(state.remember(bag.blind_pick, working), "bag", at=0)
widgets.say(telling.meaning, kind="key")

widgets.show(
    Heading(telling.why),
    html.markup(
        '<div class="illustrated">{}<div>{}</div></div>', bag.reason(working), html.blocks(telling.because, table)
    ),
    Heading("The sum, term by term"),
    telling.adding_up,
    state.remember(bag.term_by_term, working),
    html.markup(
        '<div class="reveal">{}</div>', html.step(formulas.impurity(node.counts, scoring, rows=node.rows), table)
    ),
    sentences.about_the_impurity(node),
    kind="chapter",
)

if len(table.classes) > 1:
    about = mixing.about_the_curve(node.prediction, scoring.impurity, int(np.count_nonzero(node.counts)))
    example = state.remember(bag.uneven_example, working)
    widgets.show(Heading("What if the mix were different?"), example, about, kind="chapter")
    curve, here = state.remember(curves.mix_curve, working)
    films.play(curve, "mix", at=here)
