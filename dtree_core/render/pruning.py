"""The film of a tree being pruned. A branch that is cut off stays in the picture, faded."""

from collections.abc import Mapping

from markupsafe import Markup

from dtree_core.explain import words
from dtree_core.explain.pruning import outcome
from dtree_core.explain.pruning.methods import METHODS
from dtree_core.learn.prune import Pruned
from dtree_core.model.tree import Node
from dtree_core.render import dot, html
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.tree_picture import MOST_LEAVES, TreePicture, key_of


def fits_one_film(pruned: Pruned) -> bool:
    return pruned.whole.leaf_count <= MOST_LEAVES


def every_turn(pruned: Pruned) -> Film:
    """It opens on the whole tree, and ends on a list of the decisions."""
    tree = pruned.whole
    picture = TreePicture(dot.window(tree, tree.root, MOST_LEAVES), with_rows=True, with_impurity=False)
    order = METHODS[pruned.method].order
    frames = [_frame(picture, None, set(), markup("<p>{}</p>", order))]
    cut: set[Node] = set()
    lines = []
    for turn, decision in enumerate(pruned.decisions):
        node = pruned.node(turn)
        lines.append(_line(pruned, turn, frame=len(frames) + 1))
        frames += _turn(picture, pruned, turn, node, cut)
        if decision.is_cut:
            cut.add(node)
    listed = markup('<p>{} {}</p><ol class="decisions">{}</ol>', order, outcome.CHOOSE_A_DECISION, concat(lines))
    return _film(picture, [*frames, _frame(picture, None, cut, listed)])


def one_turn(pruned: Pruned, turn: int) -> Film:
    """Around the node, in the tree that the earlier decisions left."""
    tree = pruned.after(turn)
    node = tree.at(pruned.node(turn).trail)
    picture = TreePicture(_around(node), with_impurity=False)
    return _film(picture, _turn(picture, pruned, turn, node, set()))


def _around(node: Node) -> dot.Window:
    """Its parent and siblings, and two levels of its branch: few enough to leave the result in view."""
    wide = dot.window(node.tree, node, MOST_LEAVES)
    opened = [one for one in (node.parent, node, *wide[node]) if one]
    shown = {one: wide[one] for one in opened}
    return shown | {child: [] for one in opened for child in wide[one] if child not in shown}


def _film(picture: TreePicture, frames: list[Frame]) -> Film:
    drawn = markup(
        '<div class="pruning">{}<div class="reasons"><div data-controls></div>'
        '<div class="compact" data-key="sums"></div><div data-key="verdict" aria-live="polite"></div></div></div>',
        picture.svg(),
    )
    return Film(drawn, frames, controls=True, seconds=3.0)


def _turn(picture: TreePicture, pruned: Pruned, turn: int, node: Node, cut: set[Node]) -> list[Frame]:
    """The sums, and then what follows from them."""
    told = METHODS[pruned.method].turn(pruned, turn)
    title = markup('<h2 class="minor">{}</h2>', outcome.title(pruned, turn))
    sums = title + html.blocks(told.working, picture.table)
    cut_after = cut | {node} if pruned.decisions[turn].is_cut else cut
    verdict = markup('<div class="tutor key"><p>{}</p></div>', told.verdict)
    return [_frame(picture, node, cut, sums), _frame(picture, node, cut_after, sums, verdict)]


def _frame(picture: TreePicture, looked_at: Node | None, cut: set[Node], sums: Markup, verdict: str = "") -> Frame:
    states: dict[Node, str] = {}
    frame: dict[str, Mapping[str, object] | str] = {"sums": sums, "verdict": verdict}
    for node in picture.shown:  # parents come first
        if node.parent and states.get(node.parent, "kept") != "kept":
            states[node] = "fallen"
        else:
            states[node] = "waiting" if node in cut else "kept"  # a node that waits shows its prediction
        frame[key_of(node)] = {"data-state": states[node], "aria-current": "true" if node == looked_at else "false"}
    for spare in picture.spares:
        frame[key_of(spare)] = {"data-state": "kept" if states[spare.node] == "kept" else "fallen"}
    trays = {node: picture.tray(node) for node in picture.shown}
    for traveller in picture.travellers:  # the rows of a branch that is cut off gather under its new leaf
        reached = [node for node in traveller.way if states[node] != "fallen"][-1]
        frame.update(picture.arriving(traveller, reached, trays[reached][traveller.row]))
    return frame


def _line(pruned: Pruned, turn: int, frame: int) -> Markup:
    node = pruned.node(turn)
    assert node.question
    return markup(
        '<li><button type="button" data-go="{}"><span>{}</span> <b>{}</b></button></li>',
        frame,
        words.inquiry(node.question, node.tree.table),
        outcome.fate(pruned, turn),
    )
