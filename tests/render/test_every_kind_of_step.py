"""Steps 2 to 5 for a quantity, counts, the error rate, sets and shared blanks."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from showing import frame, shown, words
from support import CASES, CRITERIA, ROOT, WEIGHTS, grown, small_tables, weighted_case

from dtree_core import grow
from dtree_core.analysis import blind_spot, picking, trials
from dtree_core.analysis.rivals import rivals
from dtree_core.analysis.ruler import Ruler
from dtree_core.explain import blind_spot as about_blind_spot
from dtree_core.explain import branching as about_branching
from dtree_core.explain import cutting as about_cutting
from dtree_core.explain.words import figure
from dtree_core.learn.working import Working
from dtree_core.model.impurity import ENTROPY, ERROR, GINI
from dtree_core.model.records import Role
from dtree_core.render import bag, branching, contest, curves, cutting, html, measuring, number_line, weighting

BLANKS = pd.DataFrame({"Sky": ["sun", "sun", "sun", "rain", "rain", None], "Play": list("yyynny")})


def root_of(source, **options):
    root = grow(CASES / source if isinstance(source, str) else source, **options).root
    return root, Working.of(root)


def golf():
    return root_of("textbook/golf_hours.csv", criterion="sd", splits="multiway")


def test_no_guess_beats_the_mean_whose_score_is_the_variance():
    film, start = number_line.one_guess(golf()[1])
    frames = [frame(film.data, at) for at in range(len(film.frames))]
    best = min(frames, key=lambda one: float(one["score"]))
    assert (best["guess"], best["score"]) == ("Mean: 39.786", "86.883")
    assert "9.321, is the standard deviation" in best["verdict"]
    assert "to the right" in frames[start]["verdict"]
    assert "to the left" in frames[-1]["verdict"]
    thirty = next(one for one in frames if one["guess"] == "Your guess: 30")
    assert (thirty["miss-0"], thirty["square-0"], thirty["score"]) == ("5", "25", "182.643")


def test_rows_twice_as_far_apart_have_twice_the_deviation():
    film, here = number_line.stretching(golf()[1])
    assert words(frame(film.data, here)["caption"]) == "As they are. Standard deviation 9.321"
    assert words(frame(film.data, len(film.frames) - 1)["caption"]).endswith("18.642")


def test_the_golf_hours_contest_and_each_branchs_mean():
    root, working = golf()
    bars = words(contest.best_questions(working, working.candidates, root.question))
    assert bars == "Outlook 1.662 ✓ chosen Temp 0.480 Humidity 0.272 Wind 0.282"
    cut = frame(cutting.one_cut(working, trials.trials_of(working, working.winner)).data, 0)
    assert words(cut["title-0"]) == "Overcast mean 46.25"
    assert cut["flat-0"]["style"].endswith("--level:65.62%")  # on a scale from 20 to 60
    assert "5 rows, mean 35.2 Still spread out" in words(branching.new_node(root, working, working.winner).picture)


@pytest.mark.parametrize(
    ("amounts", "marks"),
    [([23, 52], [20, 30, 40, 50, 60]), ([0.11, 0.39], [0.1, 0.2, 0.3, 0.4]), ([0, 0], [-1, -0.5, 0, 0.5, 1])],
)
def test_a_ruler_is_marked_in_round_numbers(amounts, marks):
    assert Ruler.around(amounts, 5).marks == marks


def test_a_blind_pick_goes_by_weight():
    picks = picking.blind_picks(np.arange(3), np.array([90, 9, 1]), 1000, 1)
    assert np.bincount(np.ravel(picks)) == pytest.approx([900, 90, 10], abs=25)
    _, working = root_of("textbook/employee_counts.csv", target="status", weight="count")
    said = words(shown(bag.blind_pick(working).data, 0))
    assert all(part in said for part in ("×30", "junior 113 in 165", "0.899", "row 2 counts as 40 rows"))


def test_a_shared_blank_is_set_aside_and_then_goes_down_in_pieces():
    root, working = root_of(BLANKS, splits="multiway", blanks="shared")
    said = words(shown(cutting.one_cut(working, trials.trials_of(working, working.winner)).data, 0))
    assert "Set aside: 1 row with no value for Sky" in said
    assert "( Entropy before 0.971 − Entropy after 0.000 ) × With a value 5/6 = Information gain 0.809" in said
    film = branching.new_node(root, working, working.winner).data
    last = frame(film, len(film["frames"]) - 1)
    assert [last[f"piece-5-{at}"]["data-in"] for at in (0, 1)] == [0, 1]
    assert "×0.4<" in last["dot-5-0"]
    assert "×0.6<" in last["dot-5-1"]
    assert about_branching.about_the_pieces(working.winner, working)[0].endswith("2 + 1 × 2/5 = 2.4 rows.")
    assert "Information gain = 0.971 × 5/6 = 0.809" in words(weighting.gains(working, working.winner, None).picture)


def test_any_set_can_be_tried_even_none_or_all():
    _, working = root_of("awkward/four_colours.csv", splits="subsets")
    listed = trials.trials_of(working, working.winner)
    best = trials.one_set(working, listed, working.winner.question.categories)
    assert best.gains == [pytest.approx(working.winner.gain)]
    for chosen in ((), listed.values):
        now = frame(cutting.one_cut(working, trials.one_set(working, listed, chosen)).data, 0)
        assert now["gain"] == "0.000"
        assert "No row goes this way." in (now["working-0"], now["working-1"])
    assert "all 2,047 ways" in about_cutting.about_sets(12)


def test_the_error_rate_is_drawn_beside_the_others_and_has_a_blind_spot():
    _, working = root_of("textbook/error_rate.csv", criterion="error")
    assert "the chance that you are wrong 0.444" in words(shown(bag.blind_pick(working).data, 0))
    film, here = curves.mix_curve(working, blind_spot.MEASURES)
    assert words(frame(film.data, here)["caption"]).endswith("Entropy 0.991 Gini impurity 0.494 Error rate 0.444")
    own, made_up = blind_spot.blind_spot(working), blind_spot.blind_spot(root_of(BLANKS[2:4])[1])
    assert own.question
    assert not made_up.question
    for case in (own, made_up):
        assert ERROR.gain(case.counts) == 0
        assert min(ENTROPY.gain(case.counts), GINI.gain(case.counts)) > 0.005


def test_a_sample_does_not_make_a_mixed_branch_look_pure():
    x = np.arange(1000)
    root, working = root_of(pd.DataFrame({"x": x % 500 * 1.5, "y": np.where((x % 500 < 250) ^ (x == 3), "a", "b")}))
    assert branching.new_node(root, working, working.winner).picture.count("+ some") == 1


def test_a_pruned_branch_and_a_value_with_no_branch_say_so():
    root, _ = golf()
    tree = root.tree.keeping(root.tree.depths < 1, Role.PRUNED)
    working = Working.of(tree.root)
    assert "Pruned to a leaf: 46.25" in words(branching.new_node(tree.root, working, working.winner).picture)
    node = next(node for node in root.tree if node.unseen)
    working = Working.of(node)
    assert "Any other No rows Stops here" in words(branching.new_node(node, working, working.winner).picture)


def test_a_pruned_tree_is_not_compared_with_rivals_that_are_whole():
    tree = root_of(ROOT / "data" / "credit_card.csv")[0].tree
    assert len(rivals(tree)) == 2
    assert not rivals(replace(tree, settings=replace(tree.settings, prune="leaf-penalty")))


@settings(max_examples=120, deadline=None)
@given(
    small_tables,
    st.sampled_from(CRITERIA),
    st.sampled_from(["binary", "multiway", "subsets"]),
    st.sampled_from(["together", "shared"]),
    st.sampled_from(WEIGHTS),
    st.integers(0, 99),
)
def test_every_picture_has_its_nodes_figures_and_its_targets_words(table, criterion, splits, blanks, pool, seed):
    columns, y, weight = weighted_case(table, criterion, pool, seed)
    tree = grown(columns, y, criterion=criterion, splits=splits, blanks=blanks, weight=weight)
    for node in {tree.root, tree.node(seed % len(tree))}:
        working = Working.of(node)
        chapter = measuring.chapter(node, working)
        films = [showing.film for showing in (chapter.game, chapter.experiment) if showing]
        blocks = [chapter.meaning, *chapter.blocks, *chapter.what_if]
        if chapter.compares_measures:
            films.append(curves.mix_curve(working, blind_spot.MEASURES).film)
            blocks += about_blind_spot.case(working)
        if node.question:
            split = working.ask(node.question)
            uneven = trials.uneven_split(working, split, {})
            films += [branching.new_node(node, working, split), weighting.gains(working, split, uneven)]
            films += [weighting.averages(working, uneven)] if uneven else []
            blocks += [weighting.branch_working(child, split, working) for child in node.children]
            blocks += [*about_cutting.homework(working, working.candidates, []), about_branching.what_next(node)]
            for offer in working.candidates:
                tried = trials.trials_of(working, offer)
                films.append(cutting.one_cut(working, tried))
                gains = [frame(films[-1].data, at)["gain"] for at in range(len(tried.gains))]
                assert gains == [figure(gain, working) for gain in tried.gains]
        pictures = [shown(film.data, at) for film in films for at in (0, len(film.frames) - 1)]
        assert not re.search(r"\b(nan|inf)\b", str([film.data for film in films]))
        said = words(" ".join([*pictures, html.blocks(blocks, tree.table)]))
        assert figure(node.impurity, working) in said
        assert not re.search(r"\d\.\d{9}", said)
        if not tree.table.classes:
            assert not re.search(r"(?i)\b(class|mix|vote|entropy)", said)
