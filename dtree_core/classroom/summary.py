"""A learner's practice, summed up to be handed in. It gives away no answer that the learner has not found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum

from markupsafe import Markup

from dtree_core.classroom.marking import Exercise
from dtree_core.classroom.practice import HINT, WORKING, Progress
from dtree_core.common.errors import InputError
from dtree_core.common.phrases import count, listing
from dtree_core.explain import solution
from dtree_core.explain.steps import Block, Grid, Heading
from dtree_core.model.tree import Tree
from dtree_core.render import handout, html
from dtree_core.render.html import concat, markup

MOST_ROWS = 60
PROVES_NOTHING = (
    "This is the student's own record, and it proves nothing. The tutor's other pages show every answer, "
    "and anyone can start the questions again, or change the saved file."
)
NAME_LINE = Markup(
    '<p>Name: <span id="student" style="display:inline-block;min-width:60%;border-bottom:1px solid"></span></p>'
)


class Verdict(Enum):
    FIRST_TRY = "right at the first try, with no help"
    LATER = "right after a hint or another try"
    AFTER_WORKING = "right only after the working was shown"
    WRONG = "not right yet"
    UNANSWERED = "not answered"


def verdict(progress: Progress, exercise: Exercise) -> Verdict:
    attempt = progress.attempt(exercise)
    if not progress.is_right(exercise):
        return Verdict.WRONG if attempt.answers else Verdict.UNANSWERED
    if attempt.help_given >= WORKING:
        return Verdict.AFTER_WORKING
    return Verdict.LATER if attempt.help_given or len(attempt.answers) > 1 else Verdict.FIRST_TRY


def score(progress: Progress, exercises: Sequence[Exercise]) -> int:
    """An answer that could have been copied from the working does not count."""
    return sum(verdict(progress, one) in (Verdict.FIRST_TRY, Verdict.LATER) for one in exercises)


def blocks(progress: Progress, exercises: Sequence[Exercise], tree: Tree, title: str, method: str) -> list[Block]:
    rows, given = [], list[Block]()
    for number, one in enumerate(exercises, 1):
        asked = markup("<b>{}. {}</b>", number, one.title)
        if progress.attempt(one).answers:  # a later question's words may give away an earlier one's answer
            asked += markup("<br>{}", _in_words(one))
            given += _rows_given(number, one)
        rows.append([asked, _answers(progress, one), _result(progress, one)])
    return [
        *_total(progress, exercises),
        PROVES_NOTHING,
        f"Table: {title}. Method: {method}.",
        markup(
            '<div class="record">{}</div>', html.grid(Grid(["Question", "Answers given", "Result"], rows), tree.table)
        ),
        Heading("The table", 3),
        *solution.table_grid(tree, MOST_ROWS),
        *given,
    ]


def document(summary: Sequence[Block], tree: Tree) -> str:
    """With an empty line for a name, which the browser or a pen fills in."""
    title = "Decision trees: practice summary"
    return handout.document(title, html.printed([Heading(title, 1), NAME_LINE, *summary], tree.table))


def _total(progress: Progress, exercises: Sequence[Exercise]) -> list[Block]:
    verdicts = Counter(verdict(progress, one) for one in exercises)
    parts = [f"{verdicts[one]} {one.value}" for one in Verdict if verdicts[one]]
    total = f"{score(progress, exercises)} of {len(exercises)}"
    return [
        markup("<p><b>Total: {}</b> right without seeing the working first.</p>", total),
        markup("<ul>{}</ul>", concat(markup("<li>{}</li>", part) for part in parts)),
    ]


def _in_words(exercise: Exercise) -> str:
    return " ".join([exercise.prompt, *(block for block in exercise.given if isinstance(block, str))])


def _rows_given(number: int, exercise: Exercise) -> Iterator[Block]:
    for block in exercise.given:
        if isinstance(block, Grid):
            yield Heading(f"Given with question {number}", 3)
            yield block


def _answers(progress: Progress, exercise: Exercise) -> Markup:
    return concat(markup("<p>{}</p>", _marked(exercise, typed)) for typed in progress.attempt(exercise).answers)


def _marked(exercise: Exercise, typed: str) -> Markup:
    try:
        mark = exercise.mark(typed)
    except InputError:
        return markup("<b>{}</b> is no longer one of the choices", typed)
    if mark.is_right:
        return markup("<b>{}</b> is right", typed)
    slips = listing([slip.value for slip in mark.slips], last="or")
    return markup("<b>{}</b> is wrong{}", typed, f": perhaps {slips}" if slips else "")


def _result(progress: Progress, exercise: Exercise) -> Markup:
    attempt = progress.attempt(exercise)
    outcome = "Not right yet" if attempt.answers else "Not answered"
    notes = [count(len(attempt.answers), "try", "tries")] if attempt.answers else []
    if progress.is_right(exercise):
        outcome = "Right, but not counted" if attempt.help_given >= WORKING else "✓ Right"
    if attempt.help_given >= WORKING:
        notes.append("working shown first" if progress.is_right(exercise) else "working shown")
    elif attempt.help_given >= HINT:
        notes.append("hint shown")
    return markup("<b>{}</b><br>{}", outcome, ", ".join(notes))
