"""The contest between a node's questions: the rule, who took part, who won, and why the others did not."""

from collections.abc import Callable, Sequence

from dtree_core.common.phrases import capital, indefinite, listing
from dtree_core.explain import formulas, sentences, words
from dtree_core.explain.steps import Block, Grid, Step
from dtree_core.explain.words import fixed
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question
from dtree_core.model.settings import Settings
from dtree_core.model.tree import Node

MOST_FEATURES = 12  # written out; the rest are counted


def rule(settings: Settings) -> str:
    """How a node's question is chosen. It holds no figure, so a worksheet or a hint can say it too."""
    if settings.by_ratio:
        said = (
            "Each feature offers its question of highest gain. Only the offers that gain at least the mean "
            "may compete, and of those the highest gain ratio wins."
        )
        if settings.is_multiway:
            said += (
                " A text feature with at least 3 different values for every 10 rows of the table is left out of "
                "that mean, unless every feature is such."
            )
    else:
        said = f"The question with the highest {settings.scoring.score_name} wins."
    if settings.min_leaf > 1:
        said += f" A question that would leave a branch with fewer than {settings.min_leaf:,} rows is not allowed."
    return said


def taken(working: Working, question: Question | None) -> Split | None:
    """The split that a node makes: the winner, or the tied question that the learner took instead."""
    if question is None:
        return working.winner
    return next((split for split in working.tied if split.question == question), None) or working.ask(question)


def leading(working: Working, question: Question | None = None, most: int = MOST_FEATURES) -> list[Split]:
    """Each feature's offer, in column order; if there are too many, the best. The node's question is always one."""
    own = taken(working, question)
    if not own:
        return []
    offers = [own if split.question.feature == own.question.feature else split for split in working.candidates]
    best = sorted(offers, key=lambda split: (split is not own, not working.in_the_running(split), -split.score))
    return sorted(best[:most], key=offers.index)


def score(split: Split, working: Working) -> str:
    printed = words.figure(split.score, working)
    return printed if working.in_the_running(split) else f"{printed} (gain below the mean)"


def gain_titles(working: Working, with_blanks: bool) -> list[str]:
    """Of the columns that `gain_cells` fills."""
    scoring = working.settings.scoring
    gain = capital(scoring.gain_name.split()[-1])
    if with_blanks:
        return ["Rows with a value", f"{gain} on those", gain]
    return [f"{capital(scoring.impurity.name)} left", gain]


def gain_cells(gain: float, like: Split, working: Working, with_blanks: bool) -> list[str]:
    """A gain and where it comes from. `like` is any question about the same feature, which has the same blanks."""
    if not with_blanks:
        return [words.figure(max(working.impurity - gain, 0), working), words.figure(gain, working)]
    known = like.sizes.sum()
    share = words.share(known, known + like.blank_weight)
    return [share, words.figure(gain / like.known_share, working), words.figure(gain, working)]


def candidates(node: Node, working: Working) -> list[Block]:
    scoring = working.settings.scoring
    shown = leading(working, node.question)
    with_blanks = working.settings.shares_blanks and any(split.blank_weight for split in shown)
    header = [f"Question of highest {words.gain(scoring)}", *gain_titles(working, with_blanks)]
    rows = [
        [words.asks(split.question, working.whole), *gain_cells(split.gain, split, working, with_blanks)]
        for split in shown
    ]
    if scoring.by_ratio:
        header += ["Split information", "Gain ratio"]
        for row, split in zip(rows, shown, strict=True):
            row += [formulas.split_information(split).result, score(split, working)]
    return [
        Grid(header, rows, _row_of(node, shown)),
        *sentences.cut_short(len(shown), len(working.candidates), "features, the best ones"),
    ]


def sums(tried: Split, offer: Split, working: Working) -> list[Step]:
    """The working of a learner's cut. Only the cut that its feature offers goes on to have a ratio."""
    scoring = working.settings.scoring
    if tried.question == offer.question:
        return formulas.score(tried, scoring, symbols=False)
    return [formulas.gain(tried, scoring, symbols=False)]


def _row_of(node: Node, offers: Sequence[Split]) -> int | None:
    question = node.question
    return next((at for at, offer in enumerate(offers) if offer.question == question), None)


def choice(node: Node, working: Working, tie: Callable[[Working], str] = sentences.tie) -> list[str]:
    """Which question wins, and why."""
    winner, question = working.winner, node.question
    if not (winner and question):
        return [sentences.about_a_leaf(node)]
    said = []
    if many := working.left_out_of_mean:
        said.append(
            f"The mean gain leaves out {listing(many)}: a feature with so many different values gains a lot by chance."
        )
    out = [split for split in working.candidates if not working.in_the_running(split)]
    if out:
        strongest = max(out, key=lambda split: split.score)
        if strongest.score >= winner.score - working.tie:  # it looks as if it should have won
            said.append(why_not(strongest, working))
        else:
            said.append(f"The mean gain here is {fixed(working.mean_gain)}.")
    said += [tie(working)] if len(working.tied) > 1 else _outright(winner, working)
    if question != winner.question:
        said.append(f"You took “{words.asks(question, working.whole)}” instead, which is just as good on these rows.")
    if winner.gain <= working.tie:
        allowed = sentences.allowed(working)
        said.append(f"No {allowed} gains anything here. One is asked anyway, since the next may then gain a lot.")
    return said + sentences.leaves_agree(node)


def _outright(winner: Split, working: Working) -> list[str]:
    name = working.settings.scoring.score_name
    best = words.figure(winner.score, working)
    said = [f"“{words.asks(winner.question, working.whole)}” wins, with {indefinite(name)} of {best}."]
    rivals = [
        split for split in working.candidates if split.question != winner.question and working.in_the_running(split)
    ]
    second = max(rivals, key=lambda split: split.score, default=None)
    if second and words.figure(second.score, working) == best:  # it looks like a tie
        said.append(why_not(second, working))
    return said


def why_not(offer: Split, working: Working) -> str:
    """Why a feature's offer, which does not tie with the winner, lost."""
    assert working.winner
    asked, name = words.asks(offer.question, working.whole), working.settings.scoring.score_name
    if working.in_the_running(offer):
        own, best = words.apart(offer.score, working.winner.score, at=working)
        return f"“{asked}” has {indefinite(name)} of {own}, which is less than the winner's {best}."
    gain, mean = words.apart(offer.gain, working.mean_gain)
    return (
        f"“{asked}” has {indefinite(name)} of {fixed(offer.score)}, but it may not compete: "
        f"its gain, {gain}, is below the mean gain, {mean}."
    )
