"""The figures are read back out of each sentence, and checked against sums made on the rows themselves."""

import re

import naive
import numpy as np
from hypothesis import given, settings
from pytest import approx
from support import frame_of, options, tables, vegetables_twice

from dtree_core import grow
from dtree_core.classroom.generate import Request
from dtree_core.classroom.library import library
from dtree_core.classroom.worksheets import preview
from dtree_core.explain import contest, growth, recap, sentences, solution, words
from dtree_core.learn.by_hand import grow_with_picks
from dtree_core.learn.grower import grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.questions import AtMost
from dtree_core.model.routing import trace
from dtree_core.model.settings import Settings

FIGURE = r"(\d+\.\d+)"


def printed(value):
    return approx(value, abs=5.001e-4)


def lesson_tree(name, *method, picks=None, **limits):
    return grow_with_picks(library().lessons[name].sheet.table, Settings(*method, **limits), picks or {})


def splits_of(tree):
    return [(node, Working.of(node)) for node in tree if node.question]


def by_hand(node, question):
    """Gain and score."""
    table, criterion = node.tree.table, node.tree.settings.criterion
    y = table.y[node.rows]
    branch = question.branches(table.columns[question.feature].take(node.rows))
    left = sum(np.mean(branch == at) * naive.impurity(y[branch == at].tolist(), criterion) for at in set(branch))
    gain = naive.impurity(y.tolist(), criterion) - left
    return gain, gain / naive.impurity(branch.tolist(), "entropy") if criterion == "gain-ratio" else gain


def questions_by_name(working):
    every = [question for split in working.candidates for question in questions_about(working, split)]
    return {words.asks(question, working.whole): question for question in every + [s.question for s in working.tied]}


def questions_about(working, split):
    return working.questions(working.sweep(split.question.feature))


@given(tables, options)
def test_each_figure_in_the_choice_belongs_to_the_question_that_it_names(table, options):
    for node, working in splits_of(grow(frame_of(*table), **options))[:4]:
        said, named = " ".join(contest.choice(node, working)), questions_by_name(working)
        gain, score = by_hand(node, node.question)
        assert named[re.search(r"“([^”]*)” wins", said)[1]] == node.question
        assert float(re.search(rf"(?:wins, with|each have) an? [\w ]+ of {FIGURE}", said)[1]) == printed(score)
        for name in re.findall("“([^”]*)”", "".join(re.findall("A tie: (.*) each have", said))):
            assert by_hand(node, named[name])[1] == approx(score)
        assert ("gains anything here" in said) == (gain < 1e-9)

        offers = [by_hand(node, split.question) for split in working.candidates]
        assert ("may not compete" in said) == any(
            their_gain < working.mean_gain - 1e-9 and theirs > score - 1e-9
            for their_gain, theirs in offers
            if options["criterion"] == "gain-ratio"
        )
        for name, *figures in re.findall(rf"“([^”]*)” has a gain ratio of {FIGURE}, but.*?{FIGURE}.*?{FIGURE}", said):
            ratio, own, mean = map(float, figures)
            assert (own, ratio) == printed(by_hand(node, named[name]))
            assert own < mean == printed(working.mean_gain)


@given(tables, options)
def test_the_stated_rule_picks_the_marked_row(table, options):
    for node, working in splits_of(grow(frame_of(*table), **options))[:4]:
        grid = contest.candidates(node, working)[0]
        competing = [float(row[-1]) for row in grid.rows if "below the mean" not in row[-1]]
        assert float(grid.rows[grid.marked][-1]) == max(competing)
        assert "at least the mean" in contest.rule(working.settings) or len(competing) == len(grid.rows)


@given(tables, options)
def test_a_tie_is_settled_as_the_sentence_says(table, options):
    for _, working in splits_of(grow(frame_of(*table), **options)):
        winner, *others = working.tied
        if not others:
            continue
        said, order = sentences.tie(working), list(working.whole.columns)
        as_wide = [order.index(split.question.feature) for split in others if split.gap == approx(winner.gap)]
        if gaps := re.search(r"widest gap settles it \((.*?)\)", said):
            first, *rest = map(float, re.findall(FIGURE, gaps[1]))
            assert printed(winner.gap) == first > max(rest)
        else:
            assert float(re.search(f"widest gap, {FIGURE}", said)[1]) == printed(max(s.gap for s in others))
        assert ("earlier column" in said) == any(at > order.index(winner.question.feature) for at in as_wide)
        assert ("value that comes first" in said) == (order.index(winner.question.feature) in as_wide)


@settings(max_examples=60)
@given(tables, options)
def test_no_cut_of_the_learners_seems_to_beat_the_best_cut(table, options):
    for node, working in splits_of(grow(frame_of(*table), **options))[:2]:
        for offer in contest.leading(working, node.question):
            for own in map(working.ask, questions_about(working, offer)):
                sums = contest.sums(own, offer, working)
                assert (
                    printed(by_hand(node, own.question)[0]) == float(sums[0].result) <= float(words.fixed(offer.gain))
                )
                assert len(sums) == 1 or own.question == offer.question


@given(tables, options)
def test_what_is_said_of_a_split_is_true_of_its_children(table, options):
    tree = grow(frame_of(*table), **options)
    agreeing = 0
    for node, working in splits_of(tree):
        said = " ".join(sentences.what_it_gained(working.winner, node) + sentences.why_this_cut(node.question, working))
        gain, _ = by_hand(node, node.question)
        for before, after in re.findall(f"from {FIGURE} (?:down )?to {FIGURE}", said):
            assert printed(node.impurity) == float(before) > float(after) == printed(node.impurity - gain)
        assert ("perfect" in said) == all(np.count_nonzero(child.counts) == 1 for child in node.children)
        assert ("recursion" in said) == any(child.question for child in node.children)
        verdicts = {None if child.question else child.prediction for child in node.children}
        agrees = len(verdicts) == 1 and None not in verdicts
        assert re.findall(r"of this split say (\w+)", said) == ([*verdicts] if agrees else [])
        agreeing += agrees
        for low, high, cut in re.findall(r"\((\S+) \+ (\S+)\) ÷ 2 = (\S+?)\.(?: |$)", said.replace("−", "-")):
            assert (float(low) + float(high)) / 2 == approx(float(cut))
    assert sum("changes no prediction" in str(block) for block in solution.node_by_node(tree)) == agreeing
    assert bool(growth.agreeing_splits(tree)) == bool(agreeing)


@given(tables, options)
def test_importances_are_shares(table, options):
    tree = grow(frame_of(*table), **options)
    earned = dict.fromkeys(tree.table.columns, 0.0)
    for node, _ in splits_of(tree):
        earned[node.question.feature] += node.size * by_hand(node, node.question)[0]
    total = sum(earned.values())
    shares = {name: amount / total for name, amount in earned.items()} if total > 1e-9 else {}
    assert {bar.name: float(bar.shown) for bar in growth.importances(tree)[1]} == printed(shares)


def test_the_least_of_many_features_share_a_bar():
    random = np.random.default_rng(0)
    columns = {f"f{at}": random.normal(size=200).tolist() for at in range(14)}
    _, bars = growth.importances(grow(frame_of(columns, random.choice(["a", "b"], 200))))
    assert (bars[-1].name, sum(bar.value for bar in bars)) == ("5 other features", approx(1))


def test_the_many_valued_feature_that_the_mean_leaves_out_is_named():
    root = lesson_tree("identifier", "gain-ratio", "multiway").root
    said = " ".join(contest.choice(root, Working.of(root)))
    assert "The mean gain leaves out Ticket" in said
    assert "“Leaves home” wins" in said


def test_the_vegetables_under_c45():
    tree = grow_tree(vegetables_twice().table, Settings("gain-ratio", "multiway"))
    said = " ".join(contest.choice(tree.root, Working.of(tree.root)))
    assert "“Weight g ≤ 3” has a gain ratio of 1.000, but it may not compete: its gain, 0.811, is below" in said
    assert "“Color” wins, with a gain ratio of 0.825" in said
    assert contest.rule(tree.settings) in list(solution.node_by_node(tree))
    assert contest.rule(tree.settings) in preview(Request(settings=tree.settings))


def test_the_working_follows_a_pick_within_one_feature():
    table = grow(frame_of({"x": [1.0, 2.0, 3.0, 4.0]}, list("abba"))).table
    root = grow_with_picks(table, Settings(), {(): AtMost("x", 3.5)}).root
    grid = contest.candidates(root, Working.of(root))[0]
    assert grid.rows[grid.marked][0] == "x ≤ 3.5"


def test_figures_that_are_compared_never_print_alike():
    assert words.apart(0.24675, 0.24671, 0.1) == ["0.2468", "0.2467", "0.1000"]
    assert words.apart(0.3, 0.1 + 0.2) == ["0.300", "0.300"]


def test_a_least_gain_blames_the_winner_and_not_every_question():
    root = lesson_tree("red_green", "gain-ratio", min_gain=0.9).root
    assert "that would win here gains less than 0.9" in sentences.why_leaf(root)


def test_a_depth_limit_that_gained_nothing_does_not_claim_a_fall():
    assert "entropy is still 1.000" in growth.good_enough(lesson_tree("xor", max_depth=1))


def test_the_recap_counts_the_children_that_it_leaves_out():
    tree = grow(frame_of({"x": list("abcdefghijk") * 2}, list("pqpqpqpqpqp") * 2), splits="multiway")
    answers = dict(recap.questions(tree, {"x": "a"}, trace(tree, {"x": "a"}), "case"))
    assert answers["How mixed were they after the best question?"].endswith("0.000 (x = h) and 3 more.")
