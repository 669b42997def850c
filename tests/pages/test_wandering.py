"""Random use of every page. To search further, raise the seeds and the actions."""

import pytest
from wandering import Wanderer


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_a_learner_does_breaks_a_page(seed):
    learner = Wanderer(seed)
    try:
        learner.wander(actions=25)
    except Exception as error:
        error.add_note("\n".join(map(str, learner.story)))
        raise
