"""Step 2 for a quantity: one guess for all the rows, dragged along their number line."""

from dataclasses import replace

from markupsafe import Markup

from dtree_core.analysis import guessing
from dtree_core.analysis.ruler import Ruler
from dtree_core.analysis.sample import drawn_rows
from dtree_core.common.phrases import capital
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain import guessing as said
from dtree_core.explain.steps import Block, Heading
from dtree_core.explain.words import cell
from dtree_core.learn.working import Working
from dtree_core.model.tree import Node
from dtree_core.render import html, scenery
from dtree_core.render.chapter import Chapter
from dtree_core.render.film import Film, Frame, Showing
from dtree_core.render.html import concat, markup

LONGEST_MARK = 4  # for all of them to fit on a phone
FIRST_GUESS = 0.2  # of the way along the line, from the end that is further from the mean


def chapter(node: Node, working: Working) -> Chapter:
    table, scoring, group = node.tree.table, working.settings.scoring, formulas.Group.of(node)
    mean, *rest = formulas.in_full(group, scoring)
    distances = scenery.folded("See each row's distance from the mean", html.blocks(sentences.distances(group), table))
    blocks: list[Block] = [
        Heading(said.WHY_SQUARE),
        scenery.illustrated(_tiles(), html.blocks(said.BECAUSE_OF_SQUARES, table)),
        Heading("The sum, term by term"),
        said.adding_up(working),
        scenery.to_reveal(html.blocks([mean, distances, *rest], table)),
        sentences.about_the_impurity(node),
    ]
    best = guessing.guess(working.table, guessing.mean_of(working.table))
    told = Chapter(one_guess(working), markup('<span class="reveal">{}</span>', said.meaning(working, best)), blocks)
    if not working.impurity:
        return told
    what_if: list[Block] = [Heading("What if the rows were further apart?"), said.about_stretching(scoring.impurity)]
    return replace(told, what_if=what_if, experiment=stretching(working))


def one_guess(working: Working) -> Showing:
    """Each row has a lane, in which a line joins it to the guess. Beside that are its miss and the square."""
    table = working.table
    rows = scenery.by_target(table, drawn_rows(table).tolist())
    amounts = table.y[rows]
    ruler = Ruler.around([*amounts, guessing.mean_of(table)])
    guesses = guessing.guesses(table, ruler)
    best = min(guesses, key=lambda guess: abs(guess.above_mean))
    largest = max(square for guess in (guesses[0], guesses[-1]) for _, square in guessing.misses(amounts, guess.amount))

    frames: list[Frame] = []
    for guess in guesses:
        amount, score = words.quantity(guess.amount, working.whole), said.squared(guess.mean_square, working)
        frame: dict[str, dict[str, object] | str] = {
            "board": {"style": f"--at:{ruler.place(guess.amount):.2%}", "data-best": guess is best},
            "track": {"aria-valuetext": f"{amount}: {said.SCORE.lower()} {score}"},
            "guess": f"Mean: {amount}" if guess is best else f"Your guess: {cell(guess.amount)}",
            "score": score,
            "verdict": said.verdict(guess, best, working),
        }
        for row, (miss, square) in zip(rows, guessing.misses(amounts, guess.amount), strict=True):
            frame[f"bar-{row}"] = {"style": f"width:{square / (largest or 1):.1%}"}
            if scenery.is_named(table):
                frame[f"miss-{row}"] = words.quantity(miss, working.whole)
                frame[f"square-{row}"] = said.square(square, working)
        frames.append(frame)

    lane = '<span data-rows="{}" style="--x:{:.2%}"><i></i>{}</span>'
    cost = (
        '<p data-rows="{0}"><span data-key="miss-{1}"></span><span data-key="square-{1}"></span>'
        '<span><i data-key="bar-{1}"></i></span></p>'
    )
    picture = markup(
        '<div class="board" data-key="board"><div class="line" data-track data-key="track" aria-label="Your guess">'
        '<div class="knife"><b data-key="guess"></b><i></i></div><div class="lanes">{}</div></div>'
        '<div class="costs"><p><small>Miss</small><small>Squared</small></p><div>{}</div></div>{}'
        '<p class="total"><span>{}</span> <b data-key="score"></b></p></div>'
        '<div class="hint"><p data-key="verdict" aria-live="polite"></p>'
        '<button type="button" class="film-button" data-go="{}">Show the best guess</button></div>',
        concat(markup(lane, table.line(row), ruler.place(table.y[row]), scenery.dot(working, row)) for row in rows),
        concat(markup(cost, table.line(row), row) for row in rows),
        _axis(ruler, table.target.name),
        said.SCORE,
        guesses.index(best),
    )
    stops = [ruler.place(guess.amount) for guess in guesses]
    start = FIRST_GUESS if ruler.place(best.amount) > 0.4 else 1 - FIRST_GUESS
    film = Film(scenery.scene("guessing", working, picture, scenery.notes(working, shades=False)), frames, stops)
    return Showing(film, min(range(len(stops)), key=lambda at: abs(stops[at] - start)))


def _axis(ruler: Ruler, name: str) -> Markup:
    kind = "ends-only" if scenery.longest_mark(ruler) > LONGEST_MARK else ""
    return markup('<div class="axis {}"><div>{}</div><small>{}</small></div>', kind, scenery.marks(ruler), name)


def _tiles() -> Markup:
    square = '<p><i style="--side:{0}"></i><small>Miss {0}</small><b>{0} × {0} = {1}</b></p>'
    return markup('<div class="tiles">{}</div>', concat(markup(square, side, side * side) for side in (1, 2, 3, 4)))


def stretching(working: Working) -> Showing:
    """The rows around their mean, which stays where it is."""
    table, name = working.table, capital(working.settings.impurity.name)
    rows = scenery.by_target(table, drawn_rows(table).tolist())
    mean, most = guessing.mean_of(table), guessing.STRETCHES[-1]
    reach = most * max(abs(table.y[rows] - mean)) or 1
    frames: list[Frame] = []
    for times in guessing.STRETCHES.tolist():
        spread = words.figure(guessing.spread_when_stretched(working, times), working)
        frames.append(
            {
                "swarm": {"style": f"--times:{times}"},
                "spot": {"style": f"left:{times / most:.1%}"},
                "track": {"aria-valuetext": f"{said.stretch(times)}: {spread}"},
                "caption": markup("{}. {} <b>{}</b>", said.stretch(times), name, spread),
            }
        )
    placed = (
        markup(
            '<span style="--off:{:.2%};--lane:{}">{}</span>',
            (table.y[row] - mean) / reach / 2,
            at % 4,
            scenery.dot(working, row),
        )
        for at, row in enumerate(rows)
    )
    picture = markup(
        '<div class="swarm" data-key="swarm"><small>Mean</small>{}</div>'
        '<p class="caption" data-key="caption"></p>'
        '<div class="arch" data-track data-key="track" aria-label="How far apart the rows are">'
        '<i class="as-it-is" style="left:{:.1%}"></i><i class="spot" data-key="spot"></i></div>'
        '<p class="ends"><span>Together</span><span>Far apart</span></p>',
        concat(placed),
        1 / most,
    )
    film = Film(scenery.scene("stretching", working, picture), frames, (guessing.STRETCHES / most).tolist())
    return Showing(film, int(guessing.STRETCHES.searchsorted(1)))
