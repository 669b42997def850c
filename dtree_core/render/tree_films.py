"""The films of a tree: rows falling through it, the tree growing, and a case finding its leaf."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from markupsafe import Markup

from dtree_core.analysis.parts import Stage
from dtree_core.explain import growth, journey, sentences, words
from dtree_core.model.questions import Which
from dtree_core.model.routing import Route
from dtree_core.model.tree import Node, Tree
from dtree_core.render import dot, html
from dtree_core.render.bars import bars
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.tree_picture import MOST_LEAVES, TreePicture, moved_to

MOST_LINES, MOST_TURNS, MOST_WAVES, QUEUE_COLUMNS = 40, 12, 8, 10
SMALL_TREE, FOLDED_TO = 5, 4  # leaves, on Home: a tree is shown whole, or else only its top
RIPPLE = 150  # milliseconds from the first row's setting off to the last one's


def still(shown: dot.Window, chosen: Node | None, clickable: bool) -> Film:
    return Film(TreePicture(shown).svg(chosen, clickable))


def falling(tree: Tree) -> Film:
    """The rows wait above the root, and then go down to their leaves, a few at a time."""
    leaves = SMALL_TREE if tree.leaf_count <= SMALL_TREE else FOLDED_TO
    picture = TreePicture(dot.window(tree, tree.root, leaves), with_rows=True, with_impurity=False)
    rows = picture.moving_rows
    columns = min(len(rows), QUEUE_COLUMNS if picture.are_named else 2 * QUEUE_COLUMNS)
    headroom = picture.pitch * math.ceil(len(rows) / columns) + 6
    ways = {row: [spot] for row, spot in picture.grid(rows, columns, (picture.boxes[tree.root].x, -headroom)).items()}
    for node, children in picture.shown.items():
        box = picture.boxes[node]
        for row, spot in picture.tray(node).items():
            ways[row].append((box.x, box.bottom + picture.pitch / 2) if children else spot)
    wave = math.ceil(len(rows) / MOST_WAVES)
    for at, row in enumerate(rows):
        ways[row][:0] = [ways[row][0]] * (at // wave)
    frames = [
        {f"row-{row}": moved_to(way[moment]) for row, way in ways.items() if moment < len(way)}
        for moment in range(max(map(len, ways.values())))
    ]
    again = Markup('<button type="button" class="film-button" data-play></button>')
    drawn = markup('<div class="falling">{}{}</div>', picture.svg(headroom=headroom), again)
    return Film(drawn, frames, autoplay=True, seconds=0.55)


def growing(shown: dot.Window, stages: Sequence[Stage], chosen: Node) -> Film:
    """One frame for each stage. The plot is drawn into its place by the browser."""
    picture = TreePicture(shown, with_rows=True)
    tree = picture.tree
    drawn = markup(
        '<div class="growing" style="--leaves:{}"><div class="telling"><div data-controls></div>'
        '<p data-key="said" aria-live="polite"></p></div><div class="views">{}<div class="beside"><div data-plot></div>'
        '<div class="program"><h2 class="minor">The same tree, as a program</h2>'
        '<div class="ifs" data-key="ifs" tabindex="0"></div></div>'
        '<div class="levels"><h2 class="minor">{}</h2><div data-key="levels"></div></div></div></div></div>',
        tree.leaf_count,
        picture.svg(chosen if chosen.parent else None, clickable=True, caption=growth.under_the_tree(chosen)),
        growth.levels_title(tree),
    )
    frames = [
        {
            **_grown(picture, stage),
            "said": markup("{}", growth.what_happened(stage, number, is_last=stage is stages[-1])),
            "ifs": nested_ifs(stage.tree, None if stage is stages[-1] else stage.newest),
            "levels": bars(growth.levels(stage.tree), tree.root.impurity),
        }
        for number, stage in enumerate(stages)
    ]
    return Film(drawn, frames, controls=len(frames) > 1, seconds=1.8)


def _grown(picture: TreePicture, stage: Stage) -> Frame:
    frame: dict[str, dict[str, str]] = {}
    for node in picture.shown:
        young = stage.tree.at(node.trail)
        if young.depth < node.depth:
            frame[f"node-{node.index}"] = {"data-state": "unborn"}
            continue
        frame[f"node-{node.index}"] = {"data-state": "waiting" if node.question and not young.question else ""}
        for row, spot in picture.tray(node).items():  # children come later, and take their rows on
            frame[f"row-{row}"] = moved_to(spot, RIPPLE * row // len(picture.table))
    return frame


def nested_ifs(tree: Tree, newest: Node | None = None) -> Markup:
    lines = list(islice(_if_lines(tree, newest), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        lines[-1] = markup('<div class="note">{}</div>', growth.MORE_IFS)
    return concat(lines)


def _if_lines(tree: Tree, newest: Node | None) -> Iterator[Markup]:
    """A leaf shares the line of the condition that leads to it."""
    pending = tree.root.children[::-1] or [tree.root]
    while pending:
        node = pending.pop()
        pending += node.children[:MOST_LINES][::-1]
        yield markup(
            '<div class="{}" style="--depth:{}">{} {}</div>',
            "new" if newest and node.parent == newest else "",
            max(node.depth - 1, 0),
            _opening(node),
            "" if node.question else html.label(int(tree.votes[node.index]), tree.table),
        )


def _opening(node: Node) -> Markup:
    if not node.parent:
        return Markup("<b>always</b>")
    if node.branch and not isinstance(node.parent.question, Which):
        return Markup("<b>else</b>:")
    return markup("<b>{}</b> {}:", "elif" if node.branch else "if", words.arrival(node))


def travelling(tree: Tree, route: Route, noun: str) -> Film:
    """The case waits at the root, and each frame answers one more question. A long way shows its last few."""
    picture = TreePicture(dot.window(tree, route.leaf, MOST_LEAVES), with_impurity=False)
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
        picture.palette[tree.votes[route.leaf.index]].colour,
        journey.arrival(noun),
        html.label(int(tree.votes[route.leaf.index]), tree.table),
        sentences.vote(route.leaf),
    )
    frames = []
    for answered, here in enumerate([*(turn.node for turn in turns), route.leaf]):
        way = here.lineage
        box = picture.boxes.get(here, picture.boxes[picture.top])
        frame = {f"node-{node.index}": {"data-state": "passed" if node in way else ""} for node in picture.shown}
        for at in range(len(turns)):
            frame[f"turn-{at}"] = {"data-state": "" if at < answered else "waiting" if at == answered else "ahead"}
        frame["outcome"] = {"data-state": "" if here == route.leaf else "ahead"}
        frame["case"] = moved_to((box.x, box.bottom + 3))
        frames.append(frame)
    return Film(drawn, frames, controls=bool(turns), autoplay=True, seconds=1.1)
