"""The pictures of steps 2 to 5."""

import numpy as np
import pytest
from hypothesis import given, settings
from showing import frame, shown, words
from support import frame_of, options, tables

from dtree_core import grow
from dtree_core.analysis import trials
from dtree_core.classroom.library import library
from dtree_core.explain.words import fixed
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.learn.working import Working
from dtree_core.model.settings import Settings
from dtree_core.render import bag, branching, cutting, weighting


def root_of(name, criterion="entropy"):
    root = grow_with_picks(library().lessons[name].sheet.table, Settings(criterion), {}).root
    return root, Working.of(root)


@settings(max_examples=60)
@given(tables, options)
def test_each_frame_of_a_cut_has_the_scorers_gain_and_each_row_in_its_heap(table, options):
    working = Working.of(grow(frame_of(*table), **options).root)
    for offer in working.candidates:
        tried = trials.trials_of(working, offer, 0.75)
        film = cutting.one_cut(working, tried)
        for at, question in enumerate(tried.questions):
            now, split = frame(film.data, at), working.ask(question)
            assert now["gain"] == fixed(split.gain)
            assert split.gain == pytest.approx(tried.gains[at])
            assert split.gain <= offer.gain + 1e-12
            branches = question.branches(working.table.columns[question.feature])
            assert [now[f"row-{row}"]["data-in"] for row in range(len(branches))] == branches.tolist()
        assert (np.diff(film.stops) > 0).all()


def test_the_vegetables_cuts_are_spread_along_their_line():
    _, working = root_of("vegetables")
    film = cutting.one_cut(working, trials.trials_of(working, working.candidates[1]))
    assert film.stops == pytest.approx([step / 16 for step in range(1, 16) if step != 3])  # two weigh 2 g


def test_a_blind_pick_tells_its_surprise_and_two_tell_whether_they_differ():
    film = bag.blind_pick(root_of("vegetables")[1]).data
    assert "Yam 2 in 16 3 bits" in words(shown(film, 0))
    assert "Entropy: the average surprise 2.250 bits" in words(shown(film, 0))
    for turn in range(1, 13):
        said = frame(film, turn)["outcome"]
        assert said.endswith("3 bits." if "Yam" in said or "Pumpkin" in said else "2 bits.")
    film = bag.blind_pick(root_of("credit_card", "gini")[1]).data
    assert "the chance that they differ 0.500" in words(shown(film, 0))
    for turn in range(1, 13):
        said = frame(film, turn)["outcome"]
        assert ("differ" in said) == ((said[4] in "ABC") != (said[16] in "ABC"))


def test_the_rows_go_down_the_new_node_one_by_one():
    root, working = root_of("credit_card")
    film = branching.new_node(root, working, working.winner).data
    assert [frame(film, 4)[f"row-{row}"]["data-in"] for row in range(6)] == [0, 0, 0, 1, "above", "above"]
    assert frame(film, 4)["caption"] == "Row D has Credit Score 700, so it goes down NO."


def test_weighting_is_shown_on_a_first_guess_where_the_split_is_perfect():
    _, working = root_of("credit_card")
    uneven = trials.uneven_split(working, working.winner, {"Age": 35})
    picture = weighting.averages(working, uneven).picture
    assert "Average 0.406" in words(picture.partition("Weighted")[0])
    assert "Average 0.541" in words(picture.partition("Weighted")[2])
    assert "width:66.67%" not in picture.partition("Weighted")[0]
    assert "width:66.67%;height:81.1%" in weighting.gains(working, working.winner, uneven).picture


def test_an_uneven_mix_is_imagined_only_where_the_real_one_is_even():
    assert "1/4 −2.000 2.000 0.500" in words(bag.uneven_example(root_of("credit_card")[1]))
    assert words(bag.uneven_example(root_of("credit_card", "gini")[1])).endswith("0.375")
    assert not bag.uneven_example(root_of("play_tennis")[1])


def test_a_branch_opens_to_its_working_under_gini_too():
    _, working = root_of("credit_card", "gini")
    tried = trials.trials_of(working, working.candidates[0], 35)
    said = words(frame(cutting.one_cut(working, tried).data, tried.start)["working-0"])
    assert "(3/4)² = 0.750² = 0.56" in said
    assert said.endswith("0.375")
