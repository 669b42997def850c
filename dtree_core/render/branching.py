"""Step 4's pictures: a new node with its rows going down the branches, and where its cut lies."""

from markupsafe import Markup

from dtree_core.analysis.heaps import Heap, heaps_of, set_aside, size_with_pieces
from dtree_core.analysis.ruler import Ruler
from dtree_core.analysis.sample import drawn_rows
from dtree_core.analysis.trials import in_order
from dtree_core.common.phrases import capital, count
from dtree_core.explain import branching, cutting, sentences, words
from dtree_core.explain.words import cell
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost
from dtree_core.model.records import Role
from dtree_core.model.tree import Node
from dtree_core.render import dots, html, scenery
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import colour_of

MOST_ONE_BY_ONE = 10  # more rows than this go down a branch at a time
LONGEST_VALUE = 7  # that is written under a dot


def new_node(node: Node, working: Working, split: Split) -> Film:
    table, question = working.table, split.question
    column, drawn = table.columns[question.feature], drawn_rows(table)
    heaps, aside = heaps_of(split, working.settings.impurity, drawn), set_aside(split, drawn)

    frames = _going_down(split, heaps, drawn.tolist())
    if split.blank_weight:
        frames[0] = {**frames[0], **_pieces(working, heaps, aside, are_down=False)}
        frames.append({**_pieces(working, heaps, aside, are_down=True), "caption": branching.shared(split)})

    values = {row: cell(column.value(row)) for row in in_order(column, drawn).tolist()}
    has_values = column.is_number and scenery.is_named(table) and max(map(len, values.values())) <= LONGEST_VALUE
    travellers = [
        scenery.traveller(working, row, order, markup("<small>{}</small>", value) if has_values else "")
        for order, (row, value) in enumerate(values.items())
        if row not in aside
    ]
    piece = (
        '<span class="traveller" data-key="piece-{0}-{1}" style="order:{2}"><span data-key="dot-{0}-{1}"></span></span>'
    )
    travellers += [markup(piece, row, at, len(values)) for row in aside for at in range(len(heaps))]

    label = markup('<small class="of-dots">{}</small>', question.feature) if has_values else Markup()
    ends = [_child(node, working, split, heap, at, label) for at, heap in enumerate(heaps)]
    if node.unseen:
        ends.append(_no_branch(node))
    wire = '<path class="{}" d="M50 0L{:.1f} 10"/>'
    wires = (markup(wire, "" if at < len(heaps) else "dashed", 100 * (at + 0.5) / len(ends)) for at in range(len(ends)))
    picture = markup(
        '<div class="above"><div class="holder ghosts" aria-hidden="true">{}</div>'
        '<div class="holder" data-holder="above">{}</div></div>'
        '<p class="asking"><b data-rows="{}" tabindex="0">{}?</b></p>'
        '<div class="fork"><svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">{}</svg>'
        '<div class="heaps">{}</div></div>'
        '<div class="playing"><div data-controls></div><p data-key="caption"></p></div>',
        concat(scenery.dot(working, row) for row in values),
        concat(travellers),
        dots.lines(table, drawn),
        words.asks(question, working.whole),
        concat(wires),
        concat(ends),
    )
    scene = scenery.scene(
        "branching", working, picture, scenery.notes(working, *branching.how_to_read(split, has_values))
    )
    return Film(scene, frames, controls=True, autoplay=True, seconds=0.6)


def _going_down(split: Split, heaps: list[Heap], drawn: list[int]) -> list[Frame]:
    """The rows that can answer."""
    frames: list[Frame] = [{**scenery.send(drawn, "above"), "caption": "The rows arrive at the question."}]
    if len(drawn) <= MOST_ONE_BY_ONE and len(heaps) == len(split.counts):
        for row, at in sorted((row, at) for at, heap in enumerate(heaps) for row in heap.drawn):
            frames.append(
                {**scenery.send([row], at), "caption": branching.answered(split.question, at, split.rows, row)}
            )
    else:
        for at, heap in enumerate(heaps):
            frames.append({**scenery.send(heap.drawn, at), "caption": branching.arrived(heap, split.question)})
    return frames


def _pieces(working: Working, heaps: list[Heap], rows: list[int], are_down: bool) -> Frame:
    """Until they go down, the first piece of each row stands for all of it, and the others wait unseen."""
    frame: dict[str, dict[str, object] | str] = {}
    for row in rows:
        for at, heap in enumerate(heaps):
            frame[f"piece-{row}-{at}"] = {"data-in": at if are_down else "above", "data-waits": at > 0 and not are_down}
            frame[f"dot-{row}-{at}"] = scenery.dot(working, row, heap.share if are_down else 1.0)
    return frame


def _child(node: Node, working: Working, split: Split, heap: Heap, holder: int, label: Markup) -> Markup:
    child = node.child(heap.branches[0])
    if len(heap.branches) > 1:
        outcome = markup('<p class="note">In all: {}</p>', count(size_with_pieces(heap, split), "row"))
    elif child.question:
        outcome = _rows_of(child, node) + markup(
            "<p>{}: <b>ask again</b></p>", capital(branching.unsettled(split.rows))
        )
    else:
        kind = "Pruned to a leaf" if child.role is Role.PRUNED else "Leaf"
        outcome = _rows_of(child, node) + markup("<p>{}: <b>{}</b></p>", kind, _answer(child))
    return markup(
        '<div class="heap" data-rows="{}" tabindex="0"><b class="branch-name">{}</b>'
        '<div class="holder" data-holder="{}">{}<span class="also">{}</span></div><div class="reveal">{}</div></div>',
        dots.lines(working.table, heap.drawn),
        cutting.heap_title(heap, split.question),
        holder,
        label,
        scenery.undrawn(heap, split),
        outcome,
    )


def _rows_of(child: Node, parent: Node) -> Markup:
    """Its classes; or its mean, among its own amounts, on a line that all the branches share."""
    table = child.tree.table
    if table.classes:
        total = count(child.size, "row") if words.is_weighted(child) else "In all"
        return markup('<p class="note">{}: {}</p>', total, html.mix(child.counts, table))
    ruler, amounts = Ruler.around(table.y[parent.rows]), table.y[child.rows]
    return markup(
        '<div class="gauge"><small class="name">{}</small> <small>{}</small> '
        '<span style="--low:{:.1%};--high:{:.1%};--at:{:.1%};--class:{}"></span><small>{}</small></div><p>{}, {}</p>',
        table.target.name,
        cell(ruler.marks[0]),
        *map(ruler.place, (amounts.min(), amounts.max(), child.mean)),
        colour_of(child),
        cell(ruler.marks[-1]),
        count(child.size, "row"),
        scenery.mean(child.mean, table),
    )


def _answer(node: Node) -> str:
    table = node.tree.table
    return html.label(int(node.tree.votes[node.index]), table) if table.classes else words.prediction(node)


def _no_branch(node: Node) -> Markup:
    return markup(
        '<div class="heap dashed"><b class="branch-name">Any other</b><div class="holder note">No rows</div>'
        '<p class="reveal">Stops here: <b>{}</b></p></div>',
        _answer(node),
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
