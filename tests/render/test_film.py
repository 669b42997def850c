import numpy as np
from markupsafe import Markup

from dtree_core.analysis.sample import drawn_rows
from dtree_core.classroom.library import library
from dtree_core.render import dots
from dtree_core.render.film import Film


def test_frames_are_escaped_and_say_only_what_changes():
    frames = [{"a": "<b>", "b": {"style": "left:0"}}, {"a": Markup("<b>"), "b": {"style": "left:0"}}]
    assert Film(Markup(""), frames).data["frames"] == [{"a": "&lt;b&gt;", "b": {"style": "left:0"}}, {"a": "<b>"}]


def test_the_sample_keeps_each_class_its_share():
    table = library().lessons["penguins"].sheet.table
    drawn = drawn_rows(table)
    assert len(set(drawn)) == 40
    assert abs(np.bincount(table.y[drawn]) - np.bincount(table.y) * 40 / len(table)).max() < 1


def test_a_dot_has_its_rows_name_and_place_in_the_sheet():
    table = library().lessons["credit_card"].sheet.table.take(np.array([3, 4]))
    assert drawn_rows(table).tolist() == [0, 1]
    assert 'data-rows="4"><title>E: Approved</title>' in dots.dot(table, 1)
    assert ">E</text>" in dots.dot(table, 1)
