"""Pruning's printed sums, worked out again, and its verdicts."""

import re

from any_tree import trees_at_any_scale
from calculator import evaluate, with_parts
from hypothesis import given, settings
from pruning import trees_and_rows
from pytest import approx
from support import CASES

from dtree_core import grow
from dtree_core.explain import pruning
from dtree_core.explain.figures import read
from dtree_core.explain.pruning import cost_complexity
from dtree_core.explain.pruning.methods import METHODS
from dtree_core.explain.steps import Step
from dtree_core.learn.prune import methods_for, prune
from dtree_core.render import html, text
from dtree_core.render.pruning import every_turn, one_turn


def printed(pruned):
    return "\n".join(text.lines(pruning.working(pruned), pruned.whole.table))


@given(trees_and_rows())
@settings(max_examples=40)
def test_every_sum_comes_to_its_result_and_every_verdict_to_its_decision(case):
    tree, rows = case
    for method in methods_for(tree.table.target):
        pruned = prune(tree, method, rows)
        for at, decision in enumerate(pruned.decisions):
            turn = METHODS[method].turn(pruned, at)
            assert ("we cut the branch off" in turn.verdict) == decision.is_cut
            sums = [block for block in turn.working if isinstance(block, Step)]
            for step in with_parts(sums):
                if "…" not in (numbers := step.terms or step.numbers):
                    found, unit = evaluate(numbers), 10.0**-step.places
                    assert (abs(found - read(step.result)) <= 0.5001 * unit) or step.relation == "≈"
                    assert found == approx(step.value, rel=0.03, abs=0.01)
            if len(sums) == 2:
                assert (read(sums[0].result) <= read(sums[1].result)) == decision.is_cut
            assert html.blocks(turn.working, tree.table)
        if not tree.table.classes:
            assert not re.search(r"\b(class|mix|vote|entropy)", printed(pruned))


@given(trees_and_rows())
def test_the_printed_alpha_gives_the_same_tree(case):
    tree, _ = case
    chosen = prune(tree, "cost-complexity")
    typed = read(cost_complexity.price(chosen))
    assert prune(tree, "cost-complexity", alpha=typed).tree.leaf_count == chosen.tree.leaf_count


def test_the_health_plan_shows_witten_and_franks_figures():
    said = printed(prune(grow(CASES / "textbook" / "health_plan.csv", splits="multiway"), "pessimistic"))
    assert "6/14 × 0.474 + 2/14 × 0.719 + 6/14 × 0.474 = 0.509" in said
    assert "(0.449 against 0.509), so we cut the branch off." in said
    assert "from 3 leaves down to 1." in said


@given(trees_at_any_scale)
@settings(max_examples=25)
def test_any_tree_at_any_scale_is_told_and_filmed(tree):
    rows = tree.table.with_y(tree.table.y[::-1])
    for method in methods_for(tree.table.target):
        pruned = prune(tree, method, rows)
        assert not re.search(r"\b(nan|inf)\b|−0\.0+\b", printed(pruned))
        last = every_turn(pruned).frames[-1]
        standing = [node for node in tree if last[f"node-{node.index}"]["data-state"] != "fallen"]
        assert [node.trail for node in standing] == [node.trail for node in pruned.tree]
        for turn, decision in enumerate(pruned.decisions):
            sums, verdict = ([*frame.values()] for frame in one_turn(pruned, turn).frames)
            assert {"data-state": "kept", "aria-current": "true"} in sums
            assert {"data-state": "waiting" if decision.is_cut else "kept", "aria-current": "true"} in verdict
