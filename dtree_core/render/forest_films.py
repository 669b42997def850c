"""The pictures of a forest: a sample being drawn, the features that nodes drew, and the trees joining the vote."""

from collections.abc import Mapping, Sequence

import numpy as np
from markupsafe import Markup

from dtree_core.analysis import parts
from dtree_core.analysis.forest import Match, answers_to, sample_of, tally, together
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.arrays import Floats, Ints
from dtree_core.common.phrases import count
from dtree_core.explain import many_keys, words
from dtree_core.explain.forest import samples, scores, votes
from dtree_core.learn.forest import Forest
from dtree_core.model.table import Case, Table
from dtree_core.model.tree import Node
from dtree_core.render import dots, folding, html, plots, stage_plots, tree_films
from dtree_core.render.axes import Trace
from dtree_core.render.canvas import Canvas, legend
from dtree_core.render.film import Film, Frame
from dtree_core.render.html import concat, markup
from dtree_core.render.palette import looks, shades
from dtree_core.render.tree_picture import TreePicture

MOST_PICKS, MOST_LEAVES, MOST_FEATURES, MOST_CLASSES = 20, 5, 8, 6
MOST_NAMED = 99  # rows; a longer number would not fit its dot
PRESENTED = 1, 2, 3, 5, 10, 25  # numbers of trees
HIDDEN, SHOWN = {"data-state": "unborn"}, {"data-state": ""}


def drawing(forest: Forest, index: int) -> Film:
    """The rows are picked one by one, or all at once if they are many. Then their tree grows."""
    table, tree, sample = forest.table, forest.trees[index], sample_of(forest, index)
    rows = drawn_rows(table)
    are_few = max(len(sample.rows), len(table.counted_rows)) <= MOST_PICKS
    picks = sample.rows if are_few else sample.rows[:0]
    window = folding.window(tree, tree.root, MOST_LEAVES)
    picture = TreePicture(window, with_rows=len(table) <= dots.MOST_NAMED)
    stages = parts.stages(tree, tuple(node for node, children in window.items() if children))

    start = {**tree_films.grown(picture, stages[0]), "tree": HIDDEN}
    frames: list[Frame] = []
    for done in range(max(len(picks), 1)):
        frame = {f"pick-{at}": {"data-in": f"slot-{at}" if at < done else f"row-{row}"} for at, row in enumerate(picks)}
        times = np.bincount(picks[:done], minlength=len(table))
        frames.append({**start, **frame, **_times(rows, times), "said": samples.one_pick(table, picks[:done])})
    drawn = {f"pick-{at}": {"data-in": f"slot-{at}"} for at in range(len(picks))}
    said = samples.what_came(forest, index, in_order=False)
    frames.append({**drawn, **_times(rows, sample.times, is_over=True), "said": said})
    for stage in stages[1:] or stages:
        frames.append({**tree_films.grown(picture, stage), "tree": SHOWN})

    layout = markup(
        '<div class="sampling"><div class="telling"><div data-controls></div><p data-key="said" aria-live="polite"></p>'
        '</div><div class="views"><div class="picking">{}<p>{}</p><p class="note">{}</p></div><div class="sprout">'
        '<h2 class="minor">Tree {}, grown on that sample</h2>'
        '<div data-key="tree">{}<p class="note">{}</p></div></div></div></div>',
        _picking(table, rows, picks),
        samples.how_drawn(forest),
        samples.chance_of_missing(forest),
        index + 1,
        picture.svg(),
        many_keys.the_boxes(tree, window),
    )
    return Film(layout, frames, controls=True, seconds=0.9)


def _times(rows: Ints, times: Ints, is_over: bool = False) -> Frame:
    frame: dict[str, Mapping[str, object] | str] = {}
    for row in rows:
        is_left_out = is_over and not times[row]
        frame[f"source-{row}"] = {"data-state": "left-out" if is_left_out else ""}
        frame[f"times-{row}"] = "out" if is_left_out else f"×{times[row]:,}" if times[row] else ""
    return frame


def _picking(table: Table, rows: Ints, picks: Ints) -> Markup:
    def dot_of(row: int) -> Markup:
        return dots.boxed(dots.dot(table, row, named=len(table) <= MOST_NAMED, weight=1))

    sources = concat(
        markup(
            '<span class="source" data-key="source-{0}"><span class="holder" data-holder="row-{0}">{1}</span>'
            '<b data-key="times-{0}"></b></span>',
            row,
            dot_of(row),
        )
        for row in rows
    )
    drawn = _titled(samples.table_title(len(rows), len(table.counted_rows)), sources, len(rows))
    drawn += markup('<div class="plot-key">{}</div>', legend(table))
    if not len(picks):
        return drawn
    slots = concat(
        markup(
            '<span class="holder slot" data-holder="slot-{0}"><span data-key="pick-{0}" data-in="slot-{0}">{1}</span>'
            "</span>",
            at,
            dot_of(row),
        )
        for at, row in enumerate(picks)
    )
    return drawn + _titled("The sample", slots, len(rows))


def _titled(title: str, drawn: Markup, dots_in_table: int) -> Markup:
    return markup('<h2 class="minor">{}</h2><div class="dots" style="--dots:{}">{}</div>', title, dots_in_table, drawn)


def allowed_features(nodes: Sequence[tuple[Node, list[str]]], index: int) -> list[Markup]:
    """For each node, every feature: asked, allowed or not drawn. Of many features, only some that were allowed."""
    lines = []
    for node, allowed in nodes:
        assert node.question
        table, asked = node.tree.table, node.question.feature
        names = list(table.columns)
        if len(names) > MOST_FEATURES:
            names = list(dict.fromkeys([asked, *allowed]))[:MOST_FEATURES]
        chips = [_chip(name, is_asked=name == asked, is_allowed=name in allowed) for name in names]
        if unnamed := len(set(allowed) - set(names)):
            chips.append(markup("<span>and {:,} more</span>", unnamed))
        lines.append(
            markup(
                '<tr><td>{}</td><td><span class="chips">{}</span></td><td>{}</td></tr>',
                words.address(node),
                concat(chips, " "),
                words.inquiry(node.question, table),
            )
        )
    grid = markup(
        '<div class="grid allowed" tabindex="0"><table><thead><tr><th scope="col">Node of tree {}</th>'
        '<th scope="col">May ask about</th><th scope="col">Asks</th></tr></thead><tbody>{}</tbody></table></div>',
        index + 1,
        concat(lines),
    )
    return [grid] if nodes else []


def _chip(name: str, is_asked: bool, is_allowed: bool) -> Markup:
    if not is_allowed:
        return markup('<s class="chip" aria-hidden="true">{}</s>', name)
    return markup('<b class="chip">{}</b>' if is_asked else '<span class="chip">{}</span>', name)


def voting(forest: Forest, answers: Floats, noun: str, how_to_read: str) -> Film:
    """A frame for each number of trees from 1. The browser adds the plot."""
    table = forest.table
    frames: list[Frame] = []
    for trees, tree in enumerate(forest.trees, 1):
        frame: Frame = {
            "said": markup("<b>{}.</b> Tree {} {}", count(trees, "tree"), trees, samples.first_question(tree)),
            "cast": {"style": f"--trees:{trees}"},
            "outcome": votes.outcome(answers[:trees], table),
        }
        frames.append({**frame, **_so_far(answers, trees, table)})
    layout = markup(
        '<div class="voting"><div class="telling"><div data-controls></div><p data-key="said"></p></div>'
        '<div class="views"><div data-plot></div><div class="ballot"><p>{} {}</p>'
        '<h2 class="minor">What the trees say about the new {}</h2><div data-key="cast" aria-hidden="true">{}</div>'
        '<p class="so-far" data-key="outcome" aria-live="polite"></p></div></div></div>',
        votes.how_they_answer(table),
        how_to_read,
        noun,
        _ballots(answers, table) if table.classes else _number_line(answers, table),
    )
    highlights = [trees - 1 for trees in (*PRESENTED, len(frames)) if trees <= len(frames)]
    seconds = min(1.0, max(0.15, 20 / len(frames)))
    return Film(layout, frames, controls=len(frames) > 1, seconds=seconds, highlights=highlights)


def _so_far(answers: Floats, trees: int, table: Table) -> Frame:
    if not table.classes:
        return {"mean": {"style": f"left:{_along(together(answers[:trees], table), answers):.1%}"}}
    cast = tally(answers[:trees], table)
    return {f"votes-{at}": str(cast[at]) for at in _leading(answers, table)}


def _leading(answers: Floats, table: Table) -> list[int]:
    """The classes that have a line of their own."""
    return sorted(np.argsort(-tally(answers, table), kind="stable")[:MOST_CLASSES].tolist())


def _ballots(answers: Floats, table: Table) -> Markup:
    lines = []
    for at in _leading(answers, table):
        look = looks(table)[at]
        marks = concat(
            markup('<i style="--tree:{}">{}</i>', tree, look.marker) for tree in np.flatnonzero(answers == at)
        )
        line = '{}<span class="marks" style="color:{}">{}</span><b data-key="votes-{}"></b>'
        lines.append(markup(line, html.label(at, table), look.colour, marks, at))
    return markup('<div class="ballots">{}</div>', concat(lines))


def _along(amount: float, answers: Floats) -> float:
    low, high = answers.min() / 2, answers.max() / 2  # halved, so that no distance overflows
    return float((amount / 2 - low) / (high - low)) if high > low else 0.5


def _number_line(answers: Floats, table: Table) -> Markup:
    """Each tree's answer is a dot. They are at different heights, so that equal ones can be seen."""
    mark = '<i style="--tree:{};left:{:.1%};top:{:.0%};color:{}">●</i>'
    marks = concat(
        markup(mark, tree, _along(answer, answers), (0.5 + tree * 0.618) % 1, shade)
        for tree, (answer, shade) in enumerate(zip(answers, shades(table, answers), strict=True))
    )
    ends = dict.fromkeys(words.quantity(end, table) for end in (answers.min(), answers.max()))
    return markup(
        '<div class="answers marks">{}<b data-key="mean">mean</b></div><div class="ends">{}</div>',
        marks,
        concat(markup("<span>{}</span>", end) for end in ends),
    )


def plot(forest: Forest, axes: Sequence[str], case: Case, noun: str) -> Trace:
    """A view for each frame of `voting`. What is not drawn is held at the case's values, so its ring is in place."""
    canvas, answers = Canvas(forest.table, axes, case), answers_to(forest, case)
    views = stage_plots.views(canvas, forest, case, votes.about_held(noun))[1:]
    if not canvas.has_target_up:
        return canvas.figure(views, over=canvas.ring(case, 0))
    for trees, view in enumerate(views, 1):
        view["data"] += canvas.ring(case, together(answers[:trees], forest.table))
    return canvas.figure(views)


def curve(found: Match) -> Trace:
    table, trees = found.forest.table, list(found.by_trees)
    lines = {
        "One tree": np.full(len(trees), found.tree.score),
        "Many trees, out of bag": np.array(list(found.by_trees.values())),
    }
    ticks = ".1~%" if table.classes else ""
    return plots.accuracy(trees, lines, None, "Number of trees", scores.measure(table), ticks)
