"""What the pictures of steps 2 to 5 share."""

import pandas as pd
from showing import words

from dtree_core import grow_forest
from dtree_core.learn.working import Working
from dtree_core.render import canvas, palette, scenery


def test_the_key_names_the_amounts_at_the_ends_of_its_colours_even_if_a_sample_left_them_out():
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6], "y": [10, 20, 30, 40, 50, 60]})
    trees = grow_forest(frame, "y", trees=20, criterion="variance").trees
    tree = next(tree for tree in trees if not tree.table.weights[0])
    assert palette.shades(tree.table, [10, 60]) == [palette.SCALE[0], palette.SCALE[-1]]
    assert "Colour shows y: 10 60" in words(scenery.notes(Working.of(tree.root)))
    assert words(canvas.legend(tree.table)) == "y 10 60"
