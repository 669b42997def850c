"""A marked class, as pictures. A verdict has one sign and one colour throughout."""

from markupsafe import Markup

from dtree_core.classroom.marks.notes import SIGNS, slip_worked
from dtree_core.classroom.marks.results import Results, in_brief
from dtree_core.classroom.marks.scripts import Script, Verdict
from dtree_core.common.phrases import capital, count
from dtree_core.render.html import concat, markup

MEANINGS = {
    Verdict.RIGHT: "Right",
    Verdict.FOLLOWS: "Follows from an earlier slip, and gets the mark",
    Verdict.WRONG: "Wrong",
    Verdict.UNREADABLE: "Could not be read",
    Verdict.BLANK: "Blank",
    Verdict.DRAWN: "For you to mark",
}


def spread(results: Results) -> Markup:
    """A column for each score, as tall as the number of students who have it."""
    scores = results.scores
    columns = (
        markup(
            '<div><b>{}</b><i style="--share:{:.3f}"></i><span>{}</span></div>',
            scores[score] or "",
            scores[score] / max(scores.values()),
            score,
        )
        for score in range(results.out_of + 1)
    )
    spoken = "; ".join(f"{count(scores[score], 'student')} with {score}" for score in sorted(scores))
    return markup(
        '<div class="scores" role="img" aria-label="{}">{}</div><p class="note axis">Marks out of {}</p>',
        spoken,
        concat(columns),
        results.out_of,
    )


def slips(results: Results) -> Markup:
    """Each opens to a worked example."""
    folds = (
        markup(
            '<details><summary style="--share:{:.1%}"><span>{}</span><b>{}</b></summary><div>{}</div></details>',
            common.students / len(results.marked),
            capital(common.slip.value),
            count(common.students, "student"),
            slip_worked(common),
        )
        for common in results.common_slips
    )
    return markup('<div class="slips">{}</div>', concat(folds))


def register(results: Results) -> Markup:
    """A row for each student, and under each question how many got its mark."""
    places = range(len(results.questions))
    numbers = concat(markup('<th scope="col">Q{}</th>', question.number) for question in results.questions)
    present = {verdict for at in places for verdict in results.verdicts(at)}
    key = (markup("<span>{} {}</span>", _sign(one, ""), MEANINGS[one]) for one in Verdict if one in present)
    return markup(
        '<div class="register" tabindex="0" role="region" aria-label="The marks"><table><thead><tr>'
        '<th scope="col">Student</th><th scope="col">Mark</th>{}<th scope="col">Sheet</th></tr></thead>'
        '<tbody>{}</tbody><tfoot><tr><th scope="row" colspan="2">Got the mark</th>{}<td></td></tr></tfoot></table>'
        '</div><p class="note verdict-key">{}</p>',
        numbers,
        concat(_row(script, len(places)) for script in results.scripts),
        concat(markup("<td>{}</td>", _share(results, at)) for at in places),
        concat(key, " "),
    )


def _row(script: Script, questions: int) -> Markup:
    if not script.sheet:
        return markup('<tr><th scope="row">{}</th><td colspan="{}">Not marked</td></tr>', script.name, questions + 2)
    return markup(
        '<tr><th scope="row">{}</th><td><b>{}</b></td>{}<td>{}</td></tr>',
        script.name,
        script.score,
        concat(markup("<td>{}</td>", _sign(answer.verdict, in_brief(answer))) for answer in script.answers),
        script.sheet.number,
    )


def _sign(verdict: Verdict, meaning: str) -> Markup:
    spoken = markup('role="img" title="{0}" aria-label="{0}"', meaning) if meaning else Markup('aria-hidden="true"')
    return markup('<i class="sign is-{}" {}>{}</i>', verdict.name.lower(), spoken, SIGNS[verdict])


def _share(results: Results, at: int) -> str:
    return f"{results.share_with_the_mark(at):.0%}" if results.questions[at].exercise else ""
