"""A learner's progress through the exercises. What was typed is kept, and marked afresh whenever it is shown."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from dtree_core.classroom.marking import Exercise, Mark
from dtree_core.classroom.slips import Slip
from dtree_core.common.errors import InputError

HINT, WORKING = 1, 2
MOST_ATTEMPTS = 200  # for each lesson
MOST_ANSWERS = 30  # for each attempt


class Attempt(Struct, frozen=True, omit_defaults=True):
    answers: tuple[str, ...] = ()  # each different one, the latest last
    slips: tuple[str, ...] = ()  # by name: one for each answer that a single slip explains
    help_given: int = 0  # HINT, and then WORKING


class Progress(Struct, frozen=True, omit_defaults=True):
    """Attempts go by what the exercise asks, so they outlast any edit that leaves it the same."""

    attempts: dict[str, Attempt] = field(default_factory=dict)
    current: str = ""
    topic: str = ""  # of `many_exercises`, unless the questions are about one tree

    def attempt(self, exercise: Exercise) -> Attempt:
        return self.attempts.get(identity(exercise), Attempt())

    def mark(self, exercise: Exercise) -> Mark | None:
        """For the latest answer."""
        answers = self.attempt(exercise).answers
        try:
            return exercise.mark(answers[-1]) if answers else None
        except InputError:  # a choice that is no longer offered
            return None

    def is_right(self, exercise: Exercise) -> bool:
        mark = self.mark(exercise)
        return mark is not None and mark.is_right

    def place(self, exercises: list[Exercise]) -> int:
        return next((at for at, exercise in enumerate(exercises) if identity(exercise) == self.current), 0)

    def at(self, exercise: Exercise) -> "Progress":
        return replace(self, current=identity(exercise))

    def about(self, topic: str) -> "Progress":
        return replace(self, topic=topic)

    def answered(self, exercise: Exercise, typed: str) -> "Progress":
        """Raises InputError for what is no answer. The same answer again is not counted again.

        A right answer brings up the working, so nothing after it is recorded.
        """
        mark = exercise.mark(typed)
        if self.is_right(exercise):
            return self
        attempt = self.attempt(exercise)
        earlier = [answer for answer in attempt.answers if not _same_answer(exercise, answer, typed)]
        is_new_miss = len(earlier) == len(attempt.answers) and not mark.is_right
        if is_new_miss and len(mark.slips) == 1:  # where several fit, we do not know which was made
            attempt = replace(attempt, slips=(*attempt.slips, mark.slips[0].name)[-MOST_ANSWERS:])
        if is_new_miss:  # the second try brings the hint, and the third the working
            attempt = replace(attempt, help_given=max(attempt.help_given, min(len(earlier), WORKING)))
        return self._with(exercise, replace(attempt, answers=(*earlier, typed)[-MOST_ANSWERS:]))

    def helped(self, exercise: Exercise, level: int) -> "Progress":
        attempt = self.attempt(exercise)
        return self._with(exercise, replace(attempt, help_given=max(attempt.help_given, level)))

    def _with(self, exercise: Exercise, attempt: Attempt) -> "Progress":
        name = identity(exercise)
        others = [(other, kept) for other, kept in self.attempts.items() if other != name]
        return replace(self, attempts=dict([*others, (name, attempt)][-MOST_ATTEMPTS:]))

    def merged(self, base: "Progress", theirs: "Progress") -> "Progress":
        """With what another tab has done since `base`. Where both answered one exercise, this tab's answer stands."""
        attempts = dict(self.attempts)
        for name in base.attempts | theirs.attempts:
            if self.attempts.get(name) == base.attempts.get(name):
                attempts[name] = theirs.attempts.get(name, Attempt())
        attempts = {name: attempt for name, attempt in attempts.items() if attempt != Attempt()}
        moved = theirs if (self.current, self.topic) == (base.current, base.topic) else self
        return Progress(attempts, moved.current, moved.topic)


def identity(exercise: Exercise) -> str:
    counts = [heap.counts for heap in exercise.sum.heaps] if exercise.sum else []
    asked = exercise.prompt, exercise.answer, [list(map(float, group)) for group in counts]
    return hashlib.blake2b(repr(asked).encode(), digest_size=8).hexdigest()


def _same_answer(exercise: Exercise, one: str, other: str) -> bool:
    try:
        return exercise.read(one) == exercise.read(other) if exercise.sum else one == other
    except InputError:
        return False


def count_slips(lessons: Iterable[Progress]) -> Counter[Slip]:
    names = (name for progress in lessons for attempt in progress.attempts.values() for name in attempt.slips)
    return Counter(Slip[name] for name in names if name in Slip.__members__)
