"""A quantity's figure has no zeros at its end, unless it is rounded there."""

import pytest
from support import grown

from dtree_core.explain.figures import apart, decimals, figure, places_at
from dtree_core.explain.steps import Step

OF_A_QUANTITY = grown({"x": [1, 2]}, [9.0, 21.0], criterion="variance").root
OF_CLASSES = grown({"x": [1, 2]}, ["a", "b"]).root


@pytest.mark.parametrize(
    ("value", "printed"), [(36, "36"), (4.72, "4.72"), (100, "100"), (0.1 + 0.2, "0.3"), (0, "0"), (36.0002, "36.000")]
)
def test_only_an_exact_figure_is_shortened(value, printed):
    assert figure(value, OF_A_QUANTITY) == printed


def test_classes_and_decimals_that_were_asked_for_keep_their_zeros():
    assert figure(1, OF_CLASSES) == "1.000"
    with decimals(3):
        assert figure(36, OF_A_QUANTITY) == "36.000"


def test_a_shortened_figure_is_compared_by_its_value():
    assert apart(25, 25.0002, at=OF_A_QUANTITY) == ["25.0000", "25.0002"]
    assert Step("Gain", "", "36 − 11", 25, by_hand=24.9998, places=places_at(OF_A_QUANTITY)).relation == "="
