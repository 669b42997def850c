"""Trees that a learner builds."""

from hypothesis import given
from support import frame_of, options, tables

from dtree_core import grow
from dtree_core.learn.by_hand import build_tree
from dtree_core.render.json import to_dict


@given(tables, options)
def test_building_the_greedy_questions_by_hand_gives_the_greedy_tree(table, options):
    tree = grow(frame_of(*table), **options)
    depth_first = sorted((node.trail, node.question) for node in tree if node.question)
    assert to_dict(build_tree(tree.table, tree.settings, dict(depth_first))) == tree.to_dict()
