"""Step 4's pictures: a new node with its rows going down the branches, and where its cut lies."""

from markupsafe import Markup

from dtree_core.analysis.heaps import Heap, heaps_of
from dtree_core.analysis.sample import drawn_rows
from dtree_core.analysis.trials import in_order
from dtree_core.common.phrases import count
from dtree_core.explain import branching, cutting, sentences, words
from dtree_core.explain.words import cell
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost
from dtree_core.model.tree import Node
from dtree_core.render import dots, html, scenery
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup

MOST_ONE_BY_ONE = 10  # more rows than this go down a branch at a time
LONGEST_VALUE = 7  # that is written under a dot


def new_node(node: Node, working: Working, split: Split) -> Film:
    table, question = working.table, split.question
    column, drawn = table.columns[question.feature], drawn_rows(table)
    heaps = heaps_of(split, working.settings.impurity, drawn)

    frames: list[Frame] = [{**scenery.send(drawn.tolist(), "above"), "caption": "The rows arrive at the question."}]
    if len(drawn) <= MOST_ONE_BY_ONE and len(heaps) == len(split.counts):
        for row, at in sorted((row, at) for at, heap in enumerate(heaps) for row in heap.drawn):
            frames.append({**scenery.send([row], at), "caption": branching.answered(question, at, table, row)})
    else:
        for at, heap in enumerate(heaps):
            caption = f"{cutting.heap_title(heap, question)}: {count(heap.size, 'row')}."
            frames.append({**scenery.send(heap.drawn, at), "caption": caption})

    values = {row: cell(column.value(row)) for row in in_order(column, drawn).tolist()}
    has_values = column.is_number and scenery.is_named(table) and max(map(len, values.values())) <= LONGEST_VALUE
    travellers = (
        scenery.traveller(table, row, order, markup("<small>{}</small>", value) if has_values else "")
        for order, (row, value) in enumerate(values.items())
    )
    wires = concat(markup('<path d="M50 0L{:.1f} 10"/>', 100 * (at + 0.5) / len(heaps)) for at in range(len(heaps)))
    picture = markup(
        '<div class="above"><div class="holder ghosts" aria-hidden="true">{}</div>'
        '<div class="holder" data-holder="above">{}</div></div>'
        '<p class="asking"><b data-rows="{}" tabindex="0">{}?</b></p>'
        '<div class="fork"><svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">{}</svg>'
        '<div class="heaps">{}</div></div>'
        '<div class="playing"><div data-controls></div><p data-key="caption"></p></div>',
        concat(scenery.dot(table, row) for row in values),
        concat(travellers),
        dots.lines(table, drawn),
        words.asks(question, working.whole),
        wires,
        concat(_child(node, split, heap, at) for at, heap in enumerate(heaps)),
    )
    scene = scenery.scene("branching", table, picture, scenery.sample_note(table))
    return Film(scene, frames, controls=True, autoplay=True, seconds=0.6)


def _child(node: Node, split: Split, heap: Heap, holder: int) -> Markup:
    table, child = split.rows, node.child(heap.branches[0])
    if len(heap.branches) > 1:
        fate = Markup()
    elif child.question:
        fate = markup("Still mixed: <b>ask again</b>")
    else:
        fate = markup("Leaf: <b>{}</b>", html.label(table.classes.index(child.prediction), table))
    return markup(
        '<div class="heap" data-rows="{}" tabindex="0"><b class="branch-name">{}</b>'
        '<div class="holder" data-holder="{}"></div>'
        '<div class="reveal"><p class="note">In all: {}</p><p>{}</p></div></div>',
        dots.lines(table, heap.drawn),
        cutting.heap_title(heap, split.question),
        holder,
        html.mix(heap.counts, table),
        fate,
    )


def midpoint(question: AtMost, working: Working) -> Markup:
    low, high = sentences.neighbours(question, working)
    return markup(
        '<div class="midpoint"><p><b>{}</b><small>highest YES</small></p><p><b>{}</b><small>halfway</small></p>'
        "<p><b>{}</b><small>lowest NO</small></p></div>",
        cell(low),
        words.threshold(question.threshold, working.whole.columns[question.feature]),
        cell(high),
    )
