"""The films of a tree: rows falling through it, the tree growing, and a case finding its leaf."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from markupsafe import Markup

from dtree_core.analysis.parts import Stage
from dtree_core.explain import growth, journey, sentences, words
from dtree_core.explain.journey import Amounts
from dtree_core.model.questions import Which
from dtree_core.model.routing import Route
from dtree_core.model.tree import Node, Tree
from dtree_core.render import folding, html
from dtree_core.render.bars import bars
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import Look, colour_of
from dtree_core.render.tree_picture import MOST_LEAVES, Place, Spare, TreePicture, key_of, moved_to

MOST_LINES, MOST_TURNS, MOST_WAVES, QUEUE_COLUMNS = 40, 12, 8, 10
SMALL_TREE, FOLDED_TO = 5, 4  # leaves, on Home: a tree is shown whole, or else only its top
RIPPLE = 150  # milliseconds from the first row's setting off to the last one's


def beside_the_plot(chosen: Node) -> folding.Window:
    """What step 6 shows of a tree. A quantity's grows to a leaf a row, and would push its plot out of sight."""
    tree = chosen.tree
    is_halved = not tree.table.classes and tree.leaf_count > MOST_LEAVES
    return folding.window(tree, chosen, MOST_LEAVES // 2 if is_halved else MOST_LEAVES)


def still(shown: folding.Window, chosen: Node | None, clickable: bool) -> Film:
    return Film(TreePicture(shown).svg(chosen, clickable))


def falling(tree: Tree) -> Film:
    """The rows wait above the root, and then go down to their leaves, a few at a time."""
    leaves = SMALL_TREE if tree.leaf_count <= SMALL_TREE else FOLDED_TO
    picture = TreePicture(folding.window(tree, tree.root, leaves), with_rows=True, with_impurity=False)
    rows = picture.moving_rows
    columns = min(len(rows), QUEUE_COLUMNS if picture.are_named else 2 * QUEUE_COLUMNS)
    headroom = picture.line_pitch * math.ceil(len(rows) / columns) + 6
    queue = picture.grid(rows, columns, (picture.boxes[tree.root].x, -headroom))
    wave = math.ceil(len(rows) / MOST_WAVES)
    ways = []
    for traveller in picture.travellers:
        way = [picture.arriving(traveller, tree.root, queue[traveller.row])] * (1 + rows.index(traveller.row) // wave)
        for node in traveller.way:
            box = picture.boxes[node]
            spot = (box.x, box.bottom + picture.pitch / 2) if picture.shown[node] else picture.tray(node)[traveller.row]
            way.append(picture.arriving(traveller, node, spot))
        ways.append(way)
    frames = [
        {key: change for way in ways if moment < len(way) for key, change in way[moment].items()}
        for moment in range(max(map(len, ways)))
    ]
    again = Markup('<button type="button" class="film-button" data-play></button>')
    drawn = markup('<div class="falling">{}{}</div>', picture.svg(headroom=headroom), again)
    return Film(drawn, frames, autoplay=True, seconds=0.55)


def growing(shown: folding.Window, stages: Sequence[Stage], chosen: Node) -> Film:
    """One frame for each stage. The plot is drawn into its place by the browser."""
    picture = TreePicture(shown, with_rows=True)
    tree = picture.tree
    caption = growth.under_the_tree(
        chosen,
        has_letters=not picture.is_compact,
        has_spares=bool(picture.spares),
        has_pieces=len(picture.travellers) > len(picture.moving_rows),
    )
    drawn = markup(
        '<div class="growing" style="--leaves:{}"><div class="telling"><div data-controls></div>'
        '<p data-key="said" aria-live="polite"></p></div><div class="views">{}<div class="beside"><div data-plot></div>'
        '<div class="program"><h2 class="minor">The same tree, as a program</h2>'
        '<div class="ifs" data-key="ifs" tabindex="0"></div></div>'
        '<div class="by-depth"><h2 class="minor">{}</h2><div data-key="levels"></div></div></div></div></div>',
        tree.leaf_count,
        picture.svg(chosen if chosen.parent else None, clickable=True, caption=caption),
        growth.levels_title(tree),
    )
    frames = [
        {
            **grown(picture, stage),
            "said": markup("{}", growth.what_happened(stage, number, is_last=stage is stages[-1])),
            "ifs": nested_ifs(stage.tree, None if stage is stages[-1] else stage.newest),
            "levels": bars(growth.levels(stage.tree), tree.root.impurity),
        }
        for number, stage in enumerate(stages)
    ]
    return Film(drawn, frames, controls=len(frames) > 1, seconds=1.8)


def grown(picture: TreePicture, stage: Stage) -> Frame:
    states = {}
    for node in picture.shown:
        young = stage.tree.at(node.trail)
        if young.depth < node.depth:
            states[node] = "unborn"
        else:
            states[node] = "waiting" if node.question and not young.question else ""
    frame: dict[str, Mapping[str, object] | str] = {key_of(node): {"data-state": states[node]} for node in states}
    for spare in picture.spares:
        frame[key_of(spare)] = {"data-state": "unborn" if states[spare.node] else ""}
    trays = {node: picture.tray(node) for node in picture.shown}
    for traveller in picture.travellers:
        reached = [node for node in traveller.way if states[node] != "unborn"][-1]
        delay = RIPPLE * traveller.row // len(picture.table)
        frame.update(picture.arriving(traveller, reached, trays[reached][traveller.row], delay))
    return frame


def verdict(node: Node, amounts: Amounts | None = None) -> Markup:
    """What a node predicts, after its class's marker or its amount's shade."""
    table = node.tree.table
    if table.classes:
        return html.label(int(node.tree.votes[node.index]), table)
    marker = html.marker(Look(colour_of(node), "●", "circle"))
    return markup('<span class="label">{}{}</span>', marker, journey.says(node, amounts))


def nested_ifs(tree: Tree, newest: Node | None = None) -> Markup:
    lines = list(islice(_if_lines(tree, newest), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        lines[-1] = markup('<div class="note">{}</div>', growth.MORE_IFS)
    return concat(lines)


def _if_lines(tree: Tree, newest: Node | None) -> Iterator[Markup]:
    """A leaf shares the line of the condition that leads to it."""
    pending = _branches(tree.root)[::-1] or [tree.root]
    while pending:
        place = pending.pop()
        if isinstance(place, Spare):
            parent, said = place.node, verdict(place.node)
        else:
            parent, said = place.parent or place, Markup() if place.question else verdict(place)
            pending += _branches(place)[::-1]
        yield markup(
            '<div class="{}" style="--depth:{}">{} {}</div>',
            "new" if parent == newest else "",
            parent.depth,
            _opening(place),
            said,
        )


def _branches(node: Node) -> list[Place]:
    children: list[Place] = [*node.children[:MOST_LINES]]
    return [*children, Spare(node)] if node.unseen else children


def _opening(place: Place) -> Markup:
    if isinstance(place, Spare):
        return Markup("<b>else</b>:")
    if not place.parent:
        return Markup("<b>always</b>")
    if place.branch and not isinstance(place.parent.question, Which):
        return Markup("<b>else</b>:")
    return markup("<b>{}</b> {}:", "elif" if place.branch else "if", words.arrival(place))


def travelling(tree: Tree, route: Route, noun: str, amounts: Amounts | None = None) -> Film:
    """The case waits at the root, and each frame answers one more question. A long way shows its last few."""
    picture = TreePicture(folding.window(tree, route.leaf, MOST_LEAVES), with_impurity=False, stop=route.leaf)
    end = Spare(route.leaf) if route.leaf.question else route.leaf
    turns = route.turns[-MOST_TURNS:]
    skipped = len(route.turns) - len(turns)
    case = Markup(
        '<g class="case" data-key="case"><rect x="-18" width="36" height="17" rx="8.5"/><text y="12.5">new</text></g>'
    )
    answers = []
    for at, turn in enumerate(turns):
        answers.append(
            markup(
                '<li data-key="turn-{}"><b>{}</b><div class="answer">{}<div class="note">{}</div></div></li>',
                at,
                journey.question(turn),
                *sentences.turn(turn, tree),
            )
        )
    drawn = markup(
        '<div class="travelling">{}<div class="reasons"><div data-controls></div>{}<ol start="{}">{}</ol>'
        '<div class="outcome" data-key="outcome" style="--class:{}"><p>{}</p><div class="verdict">{}</div> <p>{}</p>'
        "</div></div></div>",
        picture.svg(extra=case),
        html.blocks(journey.opening(tree, skipped), tree.table),
        skipped + 1,
        concat(answers),
        colour_of(route.leaf),
        journey.arrival(route, noun, amounts or {}),
        verdict(route.leaf, amounts),
        journey.reason(route.leaf, amounts or {}),
    )
    frames = []
    stations: list[Place] = [*(turn.node for turn in turns), end]
    for answered, here in enumerate(stations):
        way = [*here.node.lineage, here] if isinstance(here, Spare) else here.lineage
        box = picture.boxes.get(here, picture.boxes[picture.top])
        frame = {key_of(place): {"data-state": "passed" if place in way else ""} for place in picture.boxes}
        for at in range(len(turns)):
            frame[f"turn-{at}"] = {"data-state": "" if at < answered else "waiting" if at == answered else "ahead"}
        frame["outcome"] = {"data-state": "" if here == end else "ahead"}
        frame["case"] = moved_to((box.x, box.bottom + 3))
        frames.append(frame)
    return Film(drawn, frames, controls=bool(turns), autoplay=True, seconds=1.1)
