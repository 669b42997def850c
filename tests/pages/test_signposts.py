"""The bars above and below a page."""

import pytest
from driving import start, visit


@pytest.mark.parametrize(("lesson", "name", "other"), [("rent", "Spread", "Entropy"), ("xor", "Entropy", "Spread")])
def test_the_second_step_is_named_for_what_it_measures(lesson, name, other):
    app = start(lesson=lesson)
    visit(app, "Dataset")
    (bars,) = [one.proto.json for one in app.get("bidi_component") if '"bottom"' in one.proto.json]
    assert f"Next: {name}" in bars
    assert other not in bars
