"""What a learner has chosen on the Forest and Boosting pages. None leaves a choice to suit the table."""

from dataclasses import dataclass
from typing import Literal

from dtree_core.common.errors import InputError
from dtree_core.model.plan import Plan
from dtree_core.model.settings import check_choice, is_whole

Family = Literal["forest", "boosting"]  # each has a page, and is a part of a lesson

MOST_TREES = 500  # or rounds
MOST_DEPTH = 10
MOST_TYPED = 2_000  # characters in one sample


@dataclass(frozen=True)
class ForestChoices:
    kind: Literal["bagging", "forest"] = "bagging"
    trees: int | None = None
    seed: int = 0
    features: int | None = None
    samples: tuple[str, ...] = ()  # the first trees', as typed; an empty one is drawn as usual

    def __post_init__(self) -> None:
        check_choice("kind of forest", self.kind, ("bagging", "forest"))
        _check_count("number of trees", self.trees, MOST_TREES)
        Plan(self.kind, 1, seed=self.seed, features=self.features)  # which checks these
        if len(self.samples) > MOST_TREES or any(len(sample) > MOST_TYPED for sample in self.samples):
            raise InputError(f"You can type at most {MOST_TREES} samples, of at most {MOST_TYPED:,} characters each.")


@dataclass(frozen=True)
class BoostingChoices:
    kind: Literal["adaboost", "gradient"] | None = None
    rounds: int | None = None
    rate: float = 0.3
    depth: int | None = None

    def __post_init__(self) -> None:
        if self.kind is not None:
            check_choice("kind of boosting", self.kind, ("adaboost", "gradient"))
        _check_count("number of rounds", self.rounds, MOST_TREES)
        _check_count("depth of a boosted tree", self.depth, MOST_DEPTH)
        Plan("gradient", 1, self.rate)  # which checks it


def _check_count(name: str, count: int | None, most: int) -> None:
    if count is not None and not (is_whole(count, least=1) and count <= most):
        raise InputError(f"The {name} must be from 1 to {most:,}, not {count!r}.")
