"""Trying a question by hand: on Best feature, and when building a tree."""

from dtree_core.analysis.trials import Trials, trials_of
from dtree_core.learn.split import Split
from dtree_core.learn.working import Working
from dtree_core.render import cutting
from dtree_core.render.film import Film
from pages.ui import films, state


class Bench:
    """One feature's questions, and the one that the learner has left it on."""

    def __init__(self, working: Working, best: Split, key: str, guess: float | None = None) -> None:
        self.working = working
        self.key = f"{key}-{working.whole.positions[best.question.feature]}"
        self.trials: Trials = state.remember(trials_of, working, best, guess)
        questions, left_on = self.trials.questions, state.work().controls.get(self.key)
        self.at = questions.index(left_on) if left_on in questions else self.trials.start

    def tried(self) -> Split:
        return state.remember(Working.ask, self.working, self.trials.questions[self.at])

    def film(self) -> Film:
        return state.remember(cutting.one_cut, self.working, self.trials)

    def play(self, film: Film) -> None:
        controls = state.work().controls
        films.play(film, self.key, self.at, lambda at: controls.update({self.key: self.trials.questions[at]}))


def try_out(working: Working, best: Split, key: str) -> Split:
    """Show one feature's questions, and return the one that the learner is on."""
    bench = Bench(working, best, key)
    bench.play(bench.film())
    return bench.tried()
