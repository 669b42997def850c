from dtree_core.explain import branching, sentences, words
from dtree_core.explain.steps import Heading
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost
from dtree_core.render import branching as pictures
from dtree_core.render import html, scenery
from pages.ui import course, films, nodes, state, widgets

course.begin()
is_root = not (state.lesson().node and state.node().parent)
course.heading(branching.question(is_root), branching.lead(is_root, state.tree_settings().shares_blanks))
node, working = nodes.trail()
nodes.stop_at_a_leaf(node)
table, question = node.tree.table, node.question
assert question
split = state.remember(Working.ask, working, question)

films.play(state.remember(pictures.new_node, node, working, split), "node")
won = branching.why_it_won(question, working, is_root)
widgets.say(won, branching.what_next(node), *sentences.leaves_agree(node), kind="key reveal")
widgets.say(*branching.about_the_pieces(split, working), *branching.about_the_unseen(node))

why = html.blocks(sentences.why_this_cut(question, working), table)
if isinstance(question, AtMost):
    why = scenery.illustrated(pictures.midpoint(question, working), why)
widgets.show(
    Heading(branching.why_heading(question, table)), why, Heading("What becomes of each branch?"), kind="chapter"
)
for child in nodes.shown_children(node):
    widgets.say(html.markup("<b>{}.</b> {}", words.arrival(child), sentences.what_comes_next(child)))
    nodes.go_on(child)
nodes.take_a_tied_question(node, working)
