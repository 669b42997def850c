"""What Home and steps 6 to 8 say and draw, of every kind of tree."""

import re

import pandas as pd
import pytest
from any_tree import trees, trees_at_any_scale
from hypothesis import given, settings
from showing import frame, words
from support import CASES, tables

from dtree_core import grow
from dtree_core.analysis import fragility, parts, typical
from dtree_core.analysis.network import network_of, small_network_of
from dtree_core.analysis.what_if import Aim, what_ifs
from dtree_core.classroom.library import library
from dtree_core.explain import growth, journey, likeness, network, recap, welcome
from dtree_core.explain.what_if import no_change, smallest_change
from dtree_core.learn.grower import grow_tree
from dtree_core.model.records import Role
from dtree_core.model.routing import trace
from dtree_core.render import diagrams, folding, html, tree_films
from dtree_core.render.tree_picture import MOST_LEAVES, Spare, TreePicture, moved_to
from dtree_core.tables.reading import read_sheet

RENT = library().lessons["rent"]
RUPEES = {name: unit.amount for name, unit in RENT.story.units.items()}


def tree_of(name):
    lesson = library().lessons[name]
    return grow_tree(lesson.sheet.table, lesson.settings.suited_to(lesson.sheet.table.target))


def employees():
    return grow(pd.read_csv(CASES / "textbook" / "employee_counts.csv"), "status", weight="count", splits="multiway")


def whole(tree):
    return folding.window(tree, tree.root, MOST_LEAVES)


def growing(tree):
    shown = whole(tree)
    return tree_films.growing(shown, parts.stages(tree, [node for node in shown if shown[node]]), tree.root)


def all_that_is_said(tree, case):
    route, scoring, film = trace(tree, case), tree.settings.scoring, growing(tree)
    said = [
        welcome.caption(tree, "case"),
        welcome.in_the_books(scoring),
        tree_films.falling(tree).picture,
        film.picture,
        *(one[key] for one in film.frames for key in ("said", "ifs", "levels")),
        *growth.how_it_grows(tree.settings),
        *growth.agreeing_splits(tree),
        growth.importances(tree)[0],
        *growth.fragility(tree, fragility.fragility(tree)),
        tree_films.travelling(tree, route, "case").picture,
        journey.on_the_plot(tree, "case"),
        *(smallest_change(to) if to else no_change(route.leaf, aim) for aim, to in what_ifs(tree, case).items()),
        diagrams.flow(likeness.layers(tree, case, route)),
        *likeness.captions(tree, route, "case"),
        likeness.where_it_ends(scoring),
        *(sentence for pair in recap.questions(tree, case, route, "case") for sentence in pair),
    ]
    if tree.depth:
        copy = network_of(tree, case)
        said += [*network.how_to_read(copy, "case", True), diagrams.network(copy, case, tree.table)]
        said += network.first_sum(copy, case, tree.table)
    return words(html.printed(said, tree.table))


@settings(max_examples=50)
@given(trees(tables) | trees_at_any_scale)
def test_every_tree_is_told_in_words_that_suit_it(tree):
    usual = typical.typical_case(tree.table)
    strange = {name: None if column.is_number else "new" for name, column in tree.table.columns.items()}
    for case in usual, strange:
        said = all_that_is_said(tree, case)
        assert not re.search(r"\b(nan|None|inf)\b|\.\d*[1-9]\d*(0{9}|9{9})\d", said)
        if not tree.table.classes:
            assert not re.search(r"\b(class(es)?|mix(ed)?|vot(e|es|ed)|entropy|label)\b", said)


@settings(max_examples=50)
@given(trees(tables))
def test_the_pieces_of_each_row_come_to_rest_in_its_leaves_and_add_up_to_it(tree):
    picture = TreePicture(whole(tree), with_rows=True)
    last = frame(growing(tree).data, len(tree))
    for row in picture.moving_rows if tree.leaf_count <= MOST_LEAVES else []:
        own = [one for one in picture.travellers if one.row == row]
        assert [one.way[-1] for one in own] == [node for node in tree if not node.question and row in node.rows]
        for one in own:
            place = moved_to(picture.tray(one.way[-1])[row])["style"].partition(";")[0]
            assert last[one.key]["style"].startswith(place)
        weights = [one.way[-1].weights[one.way[-1].rows == row].item() for one in own]
        assert sum(weights) == pytest.approx(tree.table.weights[row])


def test_a_shared_row_is_whole_until_it_is_divided():
    rows = pd.DataFrame({"x": ["p", "p", "p", "q", None], "y": list("aaabb")})
    before, after = growing(grow(rows, blanks="shared")).frames
    assert [words(before[key]) for key in ("row-4-look", "row-4-1-look")] == ["5: b 5", "5: b 5"]
    assert [words(after[key]).split()[-1] for key in ("row-4-look", "row-4-1-look")] == ["×0.75", "×0.25"]


def test_a_quantity_grows_by_means_and_its_error_falls():
    first, second, *_, last = growing(tree_of("rent")).frames
    assert words(first["said"]) == "With no question, every row gets the same answer: the mean , 15."
    assert words(second["said"]) == "Question 1, “Size ≤ 50?”, splits 8 rows into 4 and 4, whose means are 10 and 20."
    assert words(second["ifs"]) == "if Size ≤ 50: ● 10 else : ● 20"
    assert words(last["levels"]) == "At first 36 Depth 1 11 Depth 2 1"
    assert "Rows F and G have the same Size and Location, so no question can split them." in words(last["said"])


def test_a_leaf_s_mean_is_added_up_and_then_given_in_full():
    tree = tree_of("rent")
    film = tree_films.travelling(tree, trace(tree, {"Size": 60.0, "Location": "Centre"}), "flat", RUPEES)
    assert "(22 + 26) ÷ 2 = 24, so ₹24,000." in words(film.picture)
    assert "mean of 2 rows" in words(film.picture)


def test_an_amount_has_its_unit_and_can_be_raised_or_lowered():
    tree, case = tree_of("rent"), {"Size": 40.0, "Location": "Centre"}
    assert "For Rent, the tree says: ● ₹12,000" in words(
        tree_films.travelling(tree, trace(tree, case), "flat", RUPEES).picture
    )
    assert {aim: smallest_change(to, "flat", RUPEES) for aim, to in what_ifs(tree, case).items()} == {
        Aim.HIGHER: "If Size were more than 50 m², the tree would say ₹24,000 for this flat.",
        Aim.LOWER: "If Size were 35 m² or less, the tree would say ₹8,000 for this flat.",
    }


@pytest.mark.parametrize(
    ("low", "high", "said"),
    [("$1", "$2", "$1.5"), ("-$1", "-$2", "−$1.5"), ("1%", "2%", "1.5%"), ("1 kg", "2 kg", "1.5 kg"), (1, 2, "1.5")],
)
def test_an_amount_has_the_unit_that_its_column_was_written_in(low, high, said):
    table = read_sheet(f"x,y\np,{low}\np,{high}\n", quantity=True).table
    assert journey.says(grow_tree(table, RENT.settings.suited_to(table.target)).root) == said


def test_doses_near_a_billionth_still_have_importances_and_what_ifs():
    tree = grow(pd.DataFrame({"x": [1, 2, 3, 4], "y": [1e-9, 1e-9, 3e-9, 3e-9]}), criterion="variance")
    assert [bar.shown for bar in growth.importances(tree)[1]] == ["1.000"]
    assert "would say 3e−9" in smallest_change(what_ifs(tree, {"x": 1.0})[Aim.HIGHER])


def test_a_value_with_no_branch_travels_to_the_dashed_leaf():
    tree = employees()
    route = trace(tree, {"department": "secretary", "age": "31...35", "salary": "46K...50K"})
    picture, film = TreePicture(whole(tree), with_impurity=False), tree_films.travelling(tree, route, "case")
    assert picture.spares == [Spare(route.leaf)]
    box = picture.boxes[Spare(route.leaf)]
    assert film.frames[-1]["case"] == moved_to((box.x, box.bottom + 3))
    assert [one[f"spare-{route.leaf.index}"]["data-state"] for one in film.frames] == ["", "", "passed"]
    assert "stops at this question. The tree says: ▲ senior" in words(film.picture)
    assert "systems: ● junior else : ▲ senior" in words(tree_films.nested_ifs(tree))
    assert [one[f"spare-{route.leaf.index}"]["data-state"] for one in growing(tree).frames] == ["unborn", "unborn", ""]


def test_a_word_that_the_table_lacks_gets_a_dashed_leaf_only_for_its_own_journey():
    tree = tree_of("play_tennis")
    route = trace(tree, typical.typical_case(tree.table) | {"Outlook": "Snow"})
    assert "spare" not in growing(tree).picture
    assert tree_films.travelling(tree, route, "day").frames[-1]["spare-0"] == {"data-state": "passed"}


def test_a_long_set_names_what_fits_and_counts_the_rest():
    values = [f"Country {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    tree = grow(pd.DataFrame({"Home": values * 2, "y": ["a", "b"] * 20}), splits="subsets")
    title = TreePicture(whole(tree)).faces[tree.root]["asks"].title
    assert " ".join(title) == "Home is Country A, Country C, Country E, Country G or 6 others?"


def test_a_set_of_very_many_values_is_too_wide_a_network_to_draw():
    tree = grow(pd.DataFrame({"x": [f"v{n}" for n in range(20)] * 2, "y": ["a", "b"] * 20}), splits="subsets")
    assert len(small_network_of(tree, {"x": "v1"}, most=5).inputs) == 10
    assert small_network_of(tree, {"x": "v1"}, most=4) is None


def test_the_first_screen_explains_its_letter_and_a_tied_vote():
    film = growing(tree_of("vegetables"))
    assert "H is its entropy" in film.picture
    assert "It is a tie, and" in film.frames[-1]["said"]


def test_a_pruned_tree_says_so():
    tree = tree_of("red_green")
    assert growth.pruning(tree) is None
    cut = tree.keeping(tree.depths < 1, Role.PRUNED)
    assert growth.pruning(cut).endswith("cut it back in 1 place.")
    assert words(growing(cut).frames[-1]["said"]).startswith("Pruning has left 1 question.")


def test_features_that_are_named_like_inputs_get_no_second_name():
    tree, case = tree_of("red_green"), {"x0": 1.0, "x1": 2.0}
    (_, inputs), *_ = likeness.layers(tree, case, trace(tree, case))
    assert [text for text, _ in inputs] == ["x0: 1", "x1: 2"]
