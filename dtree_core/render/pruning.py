"""The film of a tree being pruned. A branch that is cut off stays in the picture, faded."""

from collections.abc import Mapping

from markupsafe import Markup

from dtree_core.explain import words
from dtree_core.explain.pruning import outcome
from dtree_core.explain.pruning.methods import METHODS
from dtree_core.explain.pruning.turn import Turn
from dtree_core.learn.prune import Pruned
from dtree_core.model.tree import Node, Tree
from dtree_core.render import folding, html
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.tree_picture import MOST_LEAVES, TreePicture, key_of

LEAVES_IN_A_COLUMN = 7
BADGE = 16  # the height of a decision's number, which stands on its box


def portrait(tree: Tree) -> Film:
    return Film(TreePicture(folding.window(tree, tree.root, LEAVES_IN_A_COLUMN), with_impurity=False).svg())


def fits_one_film(pruned: Pruned) -> bool:
    return pruned.whole.leaf_count <= MOST_LEAVES


def every_turn(pruned: Pruned) -> Film:
    """It opens on the whole tree, and ends on a list of the decisions."""
    tree = pruned.whole
    picture = TreePicture(folding.window(tree, tree.root, MOST_LEAVES), with_impurity=False)
    order = METHODS[pruned.method].order
    frames = [_frame(picture, None, set(), markup("<p>{}</p>", order))]
    cut: set[Node] = set()
    lines = []
    for turn, decision in enumerate(pruned.decisions):
        node = pruned.node(turn)
        told = METHODS[pruned.method].turn(pruned, turn)
        lines.append(_line(pruned, turn, told.reason, frame=len(frames) + 1))
        frames += _turn(picture, pruned, turn, told, node, cut)
        if decision.is_cut:
            cut.add(node)
    listed = markup('<p>{} {}</p><ol class="decisions">{}</ol>', order, outcome.CHOOSE_A_DECISION, concat(lines))
    numbers = concat(_number(picture, pruned.node(turn), turn + 1) for turn in range(len(pruned.decisions)))
    drawn = picture.svg(extra=numbers, headroom=BADGE, caption=outcome.under_the_tree(tree))
    return _film(drawn, [*frames, _frame(picture, None, cut, listed)])


def _number(picture: TreePicture, node: Node, number: int) -> Markup:
    box = picture.boxes[node]
    return markup(
        '<g class="number" data-key="number-{0}" transform="translate({1} {2})"><circle r="{3}"/><text y="4">{4}</text>'
        '<text class="scissors" x="-16" y="5">✂</text></g>',
        node.index,
        box.x - box.width / 2 + BADGE / 2,
        box.top - BADGE / 2,
        BADGE / 2,
        number,
    )


def one_turn(pruned: Pruned, turn: int) -> Film:
    """Around the node, in the tree that the earlier decisions left."""
    tree = pruned.after(turn)
    node = tree.at(pruned.node(turn).trail)
    picture = TreePicture(_around(node), with_impurity=False)
    told = METHODS[pruned.method].turn(pruned, turn)
    return _film(picture.svg(), _turn(picture, pruned, turn, told, node, set()))


def _around(node: Node) -> folding.Window:
    """Its parent and siblings, and two levels of its branch: few enough to leave the result in view."""
    wide = folding.window(node.tree, node, MOST_LEAVES)
    opened = [one for one in (node.parent, node, *wide[node]) if one]
    shown = {one: wide[one] for one in opened}
    return shown | {child: [] for one in opened for child in wide[one] if child not in shown}


def _film(tree: Markup, frames: list[Frame]) -> Film:
    drawn = markup(
        '<div class="pruning">{}<div class="reasons"><div data-controls></div>'
        '<div class="compact" data-key="sums"></div><div data-key="verdict" aria-live="polite"></div></div></div>',
        tree,
    )
    return Film(drawn, frames, controls=True, seconds=3.0)


def _turn(picture: TreePicture, pruned: Pruned, turn: int, told: Turn, node: Node, cut: set[Node]) -> list[Frame]:
    """The sums, and then what follows from them."""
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
        if node.question:
            frame[f"number-{node.index}"] = {"data-cut": "true" if node in cut else "false"}
    for spare in picture.spares:
        frame[key_of(spare)] = {"data-state": "kept" if states[spare.node] == "kept" else "fallen"}
    return frame


def _line(pruned: Pruned, turn: int, reason: str, frame: int) -> Markup:
    node = pruned.node(turn)
    assert node.question
    return markup(
        '<li><button type="button" data-go="{}"><span>{} <small>{}</small></span> <b>{}</b></button></li>',
        frame,
        words.inquiry(node.question, node.tree.table),
        reason,
        outcome.fate(pruned, turn),
    )
