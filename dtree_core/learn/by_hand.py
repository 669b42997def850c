"""Trees in which a learner has had a say: by settling ties, or by asking every question."""

from collections.abc import Callable, Mapping

import numpy as np

from dtree_core.common.arrays import Ints
from dtree_core.learn.grower import Review, grow_tree
from dtree_core.learn.working import Working
from dtree_core.model.questions import Question, Trail, fits
from dtree_core.model.records import Records, Role, encode
from dtree_core.model.settings import Settings
from dtree_core.model.table import Table
from dtree_core.model.tree import Tree

# Is given a node's working and the question wanted there. Returns the question to ask, if it may be asked.
Judge = Callable[[Working, Question], Question | None]


def grow_with_picks(table: Table, settings: Settings, picks: Mapping[Trail, Question]) -> Tree:
    """Grow greedily. A pick is asked at its node in place of the winner, provided that they tie."""

    def if_tied(working: Working, pick: Question) -> Question | None:
        return pick if pick in [split.question for split in working.tied] else None

    return grow_tree(table, settings, _review(table, settings, picks, if_tied, asks_only_these=False))


def build_tree(table: Table, settings: Settings, questions: Mapping[Trail, Question]) -> Tree:
    """The tree that a learner makes by hand. A question that no longer fits the table is passed over."""

    def if_it_separates(working: Working, question: Question) -> Question | None:
        if fits(question, table) and (split := working.ask(question)).separates:
            return split.question
        return None

    return grow_tree(table, settings, _review(table, settings, questions, if_it_separates, asks_only_these=True))


def _review(
    table: Table, settings: Settings, wanted: Mapping[Trail, Question], judge: Judge, asks_only_these: bool
) -> Review:
    def review(records: Records, first: int, depth: int, rows: Ints) -> None:
        can_split = records["role"][first:] <= Role.WHICH
        if asks_only_these:
            records["role"][first:][can_split] = Role.UNSPLIT
        for trail, question in wanted.items():
            if len(trail) == depth and (index := _locate(trail, records)) is not None and can_split[index - first]:
                node = records[index]
                working = Working(table, np.sort(rows[node["start"] : node["stop"]]).astype(int), settings)
                if allowed := judge(working, question):
                    encode(allowed, table, node)

    return review


def _locate(trail: Trail, records: Records) -> int | None:
    index, fanout = 0, records["fanout"]
    for branch in trail:
        if not 0 <= branch < fanout[index]:
            return None
        index = 1 + int(fanout[:index].sum()) + branch
    return index
