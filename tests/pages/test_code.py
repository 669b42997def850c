"""The Code page, for a quantity, counts, sets, shared blanks and pruning."""

import pytest
from driving import opened
from showing import markup, words
from support import CASES

from dtree_core.model.settings import Settings
from dtree_core.tables.reading import read_sheet


@pytest.mark.parametrize(
    ("name", "settings", "said"),
    [
        ("textbook/golf_hours.csv", Settings("sd"), ["def variance", "DecisionTreeRegressor", "uses the variance"]),
        ("textbook/employee_counts.csv", Settings(), ["as many times as it counts", "sample_weight", "0.899"]),
        ("textbook/class_counts.csv", Settings("error"), ["one for each row and class", "uses Gini impurity"]),
        ("awkward/four_colours.csv", Settings(splits="subsets"), ["never about a set", "cannot ask about a set"]),
        ("awkward/blanks.arff", Settings(blanks="shared"), ["none with a blank", "cannot share it"]),
        ("textbook/health_plan.csv", Settings(prune="pessimistic"), ["does not prune", "no pessimistic pruning"]),
        ("textbook/regression.csv", Settings("variance", prune="cost-complexity", alpha=0.1), ["ccp_alpha"]),
    ],
)
def test_the_page_fits_the_tree(name, settings, said):
    app = opened(read_sheet((CASES / name).read_bytes()), settings=settings)
    app.switch_page("pages/11_Code.py").run()
    assert not app.exception
    shown = words(markup(app)) + "".join(component.proto.json for component in app.get("bidi_component"))
    assert [phrase for phrase in said if phrase not in shown] == []
