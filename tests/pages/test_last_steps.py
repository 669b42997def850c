"""Home and steps 6 to 8 on awkward quantities, and on a pruned tree."""

import re
from dataclasses import replace

import pytest
from driving import TABLES, open_sections, opened, sheet_of, start, text, visit, widget
from showing import markup

from dtree_core.classroom.library import library
from dtree_core.model.settings import METHODS, Settings

QUANTITIES = {
    "one row": sheet_of(["1", "red", "2.5"]),
    "one amount": sheet_of(["1", "red", "2.5"], ["2", "blue", "2.5"]),
    "all blank": sheet_of(["", "", "1"], ["", "", "2"]),
    "no features": sheet_of(["1", "red", "1"], ["2", "blue", "2"], x="ignore", colour="ignore"),
    "blanks": sheet_of(["1", "red", "-3"], ["2", "", "0"], ["", "blue", "4"], ["4", "green", "9"], ["5", "red", "0"]),
    "huge": sheet_of(["-1.7e308", "a", "-1e100"], ["0", "a", "0"], ["1.7e308", "b", "1e100"]),
    "tiny": sheet_of(["1", "a", "1e-9"], ["2", "a", "2e-9"], ["3", "b", "9e-9"]),
    "many": sheet_of(*([str(n), f"v{n % 60}", str(n * n % 97)] for n in range(700))),
    "awkward text": sheet_of(["1", "<b>x</b>", "1"], ["2", "$5", "3"], names=TABLES["awkward text"].names),
}


@pytest.mark.parametrize("name", QUANTITIES)
@pytest.mark.parametrize("method", ["C4.5", "CART"])
def test_an_awkward_quantity(name, method):
    app = opened(replace(QUANTITIES[name], is_quantity=True), settings=METHODS[method].settings(for_quantity=True))
    for page in "Home", "Whole_tree", "Classify", "Tree_vs_network":
        open_sections(app)
        said = visit(app, page)
        assert "Nothing is lost" not in said
        assert not re.search(r"\b(nan|inf|vote|entropy)\b", said)
        assert not re.search("<b>x</b>|<i>y</i>", markup(app))


def test_each_way_to_change_an_amount_can_be_tried():
    app = start(lesson="rent")
    assert "the tree says: ●₹24,000" in visit(app, "Classify")
    assert "Nothing would. No leaf says more than ₹24,000" in text(app)
    app.button("try-LOWER").click().run()
    assert "the tree says: ●₹12,000" in text(app)
    app.button("try-HIGHER").click().run()
    assert "the tree says: ●₹24,000" in text(app)


def test_the_quantity_is_one_of_the_things_that_can_go_up_the_plot():
    app = start(lesson="rent")
    open_sections(app)
    visit(app, "Whole_tree")
    up = widget(app.selectbox, "Up")
    assert (up.value, up.options) == ("Rent ₹000", ["Rent ₹000", "Size", "Location"])


def test_a_pruned_tree_says_so_and_links_to_its_pruning():
    app = opened(library().lessons["tomatoes"].sheet, settings=Settings(prune="leaf-penalty"))
    assert "and then pruning cut it back in 2 places" in visit(app, "Whole_tree")
    assert "See the pruning" in [link.proto.label for link in app.get("page_link")]
