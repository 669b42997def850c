"""A text feature with very many values costs work in proportion to them. Calls are counted, not timed."""

import cProfile

import pytest
from support import frame_of

from dtree_core import grow
from dtree_core.classroom.exercises import exercises
from dtree_core.explain import differences, solution
from dtree_core.learn.working import Working

JOBS = {
    "solution": lambda tree: list(solution.node_by_node(tree)),
    "differences": lambda tree: differences.reasons(Working.of(tree.root)),
    "practice": lambda tree: exercises(tree, {"x": "v0"})[2].mark("0.123"),
}


def calls(job, values):
    columns = {"x": [f"v{row // 3}" for row in range(3 * values)]}
    tree = grow(frame_of(columns, list("aababb") * (values // 2)), splits="multiway")
    with cProfile.Profile() as profile:
        job(tree)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("name", JOBS)
def test_four_times_the_values_take_about_four_times_the_calls_at_most(name):
    assert calls(JOBS[name], 1200) < 5 * calls(JOBS[name], 300)
