"""The results on paper: a note to hand back to each student, and the class's slips to teach from."""

from collections.abc import Sequence

from markupsafe import Markup

from dtree_core.classroom.marks.results import CommonSlip, Results
from dtree_core.classroom.marks.scripts import Answer, Script, Verdict
from dtree_core.classroom.sets import Question
from dtree_core.common.phrases import capital, count, listing
from dtree_core.explain.steps import Block, Grid, Heading
from dtree_core.model.table import Table
from dtree_core.render import handout, html
from dtree_core.render.html import markup

SIGNS = {
    Verdict.RIGHT: "✓",
    Verdict.FOLLOWS: "↳",
    Verdict.WRONG: "✗",
    Verdict.UNREADABLE: "?",
    Verdict.BLANK: "–",
    Verdict.DRAWN: "✎",
}
# Small enough that most notes take one page.
STYLE = """
body { font-size: 9.5pt; line-height: 1.3 } h1 { margin: 0 0 .2em; font-size: 1.6em }
.tutor td { padding-block: .12em } .missed { break-inside: avoid; padding-top: .6em }
"""


def notes(results: Results) -> str:
    """Each starts on a new page, and tells of no other student."""
    return handout.document("Decision trees: notes to hand back", *map(note, results.marked), style=STYLE)


def note(script: Script, level: int = 1) -> Markup:
    """`level` is that of its heading."""
    assert script.sheet
    table = script.sheet.lesson.sheet.table
    total = markup("<b>You have {} out of {}.</b>", script.score, script.out_of)
    if drawn := [f"question {one.question.number}" for one in script.answers if one.verdict is Verdict.DRAWN]:
        total += f" That leaves out {listing(drawn)}, which your teacher marks by hand."
    lines = [_line(answer) for answer in script.answers if answer.verdict is not Verdict.DRAWN]
    blocks: list[Block] = [
        Heading(script.name, level),
        markup('<p class="note">{}</p><p>{}</p>', script.sheet.title, total),
        Grid(["Question", "You wrote", "Answer", "Mark"], lines),
    ]
    for answer in script.answers:
        if answer.verdict is Verdict.FOLLOWS:  # the step itself was done rightly, so it needs no working
            blocks.append(markup('<p class="missed"><b>Question {}.</b> {}</p>', answer.question.number, answer.remark))
        elif answer.verdict not in (Verdict.RIGHT, Verdict.DRAWN):
            blocks.append(markup('<div class="missed">{}</div>', _worked(answer.question, _said(answer), table)))
    return html.printed(blocks, table)


def _line(answer: Answer) -> list[str]:
    question, verdict = answer.question, answer.verdict
    assert question.exercise
    title = f"{question.number}. {question.exercise.title}"
    return [title, answer.written, question.answer, f"{SIGNS[verdict]}\N{NO-BREAK SPACE}{verdict}"]


def _said(answer: Answer) -> str:
    return f"{answer.remark or 'You left this one blank.'} Here is the working."


def _worked(question: Question, said: str, table: Table) -> Markup:
    assert question.exercise
    asked = markup("<p><b>Question {}.</b> {}<br><em>{}</em></p>", question.number, question.prompt, said)
    return html.printed([asked, *question.exercise.working], table)


def slip_worked(common: CommonSlip) -> Markup:
    """One student's figure beside the right working. The sheet's number would tell the class whose it is."""
    answer = common.example
    said = f"On one sheet, this slip gave {answer.written}. The answer is {answer.question.answer}."
    return _worked(answer.question, said, common.sheet.lesson.sheet.table)


def slips_to_teach(results: Results) -> str:
    parts = [markup("<h1>The class's commonest slips</h1><p>{}</p>", summary(results))]
    for common in results.common_slips:
        title = f"{capital(common.slip.value)}: {count(common.students, 'student')}"
        parts.append(markup("<h2>{}</h2>{}", title, slip_worked(common)))
    return handout.document("Decision trees: slips to teach from", html.concat(parts))


def summary(results: Results) -> str:
    if not results.marked:
        return "No student could be marked."
    students = count(len(results.marked), "student")
    return f"{students} marked. The mean is {results.mean_score:.1f} out of {results.out_of}."


def slips_in_brief(slips: Sequence[CommonSlip]) -> str:
    return "; ".join(f"{count(one.students, 'student')} {one.slip.value}" for one in slips)
