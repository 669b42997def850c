from dtree_core.analysis.blind_spot import MEASURES
from dtree_core.explain import blind_spot
from dtree_core.render import curves, measuring
from pages.ui import course, films, nodes, state, widgets

course.begin()
course.heading(*measuring.heading(state.tree_settings().impurity))
node, working = nodes.trail()
chapter = state.remember(measuring.chapter, node, working)

films.play(chapter.game.film, "game", at=chapter.game.at)
widgets.say(chapter.meaning, kind="key")
widgets.show(*chapter.blocks, kind="chapter")

if chapter.experiment:
    widgets.show(*chapter.what_if, kind="chapter")
    films.play(chapter.experiment.film, "mix", at=chapter.experiment.at)

if chapter.compares_measures and (part := widgets.section(blind_spot.TITLE)):
    with part:
        widgets.say(blind_spot.LEAD)
        compared = state.remember(curves.mix_curve, working, MEASURES)
        films.play(compared.film, "measures", at=compared.at)
        widgets.show(*state.remember(blind_spot.case, working))
