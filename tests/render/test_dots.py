import pandas as pd

from dtree_core import grow
from dtree_core.render import dots, palette

RENTS = pd.DataFrame({"Rooms": [1, 2, 3, 4], "Rent": [10.0, 20.0, 30.0, 40.0]})


def test_a_quantity_is_shaded_from_its_lowest_amount_to_its_highest():
    tree = grow(RENTS, criterion="variance")
    assert palette.shades(tree.table, [-5, 10, 20, 30, 40, 99]) == [palette.SCALE[at] for at in (0, 0, 1, 2, 3, 3)]
    assert palette.colour_of(tree.root) == palette.shade(tree.table, 25)
    assert "<title>4: 40</title>" in dots.dot(tree.table, 3)
    assert palette.SCALE[-1] in dots.dot(tree.table, 3)


def test_a_dot_shows_what_its_row_weighs():
    table = grow(RENTS, criterion="variance").table
    assert "×" not in dots.dot(table, 0)
    heavy, piece = dots.dot(table, 0, weight=30), dots.dot(table, 0, weight=7 / 15)
    assert all(part in heavy for part in ('class="behind"', ">×30<", "counting as 30 rows"))
    assert all(part in piece for part in ('class="piece"', ">×0.47<", "inset(53%"))
