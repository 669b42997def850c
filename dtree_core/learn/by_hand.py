"""Trees in which a learner has had a say: by settling ties, or by asking every question."""

from collections.abc import Callable, Mapping

from dtree_core.learn.grower import grow_tree
from dtree_core.learn.search import Search
from dtree_core.learn.working import Working
from dtree_core.model.questions import YES, Question, Trail, fits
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

    return _grow(table, settings, picks, if_tied, asks_only_these=False) if picks else grow_tree(table, settings)


def build_tree(table: Table, settings: Settings, questions: Mapping[Trail, Question]) -> Tree:
    """The tree that a learner makes by hand. A question that no longer fits the table is passed over."""

    def if_it_separates(working: Working, question: Question) -> Question | None:
        if fits(question, table) and (split := working.ask(question)).separates:
            return split.question
        return None

    return _grow(table, settings, questions, if_it_separates, asks_only_these=True)


def _grow(
    table: Table, settings: Settings, wanted: Mapping[Trail, Question], judge: Judge, asks_only_these: bool
) -> Tree:
    settings = settings.suited_to(table.target)

    def review(search: Search, records: Records, level: Records) -> None:
        can_split = records["role"] <= Role.WHICH
        if asks_only_these:
            level["role"][level["role"] <= Role.WHICH] = Role.UNSPLIT
        for trail, question in wanted.items():
            index = _locate(trail, records) if len(trail) == level[0]["depth"] else None
            if index is not None and can_split[index]:
                node = level[index - (len(records) - len(level))]
                rows, weights = search.weights_at(node)
                if allowed := judge(Working(table, rows, settings, weights), question):
                    encode(allowed, table, node)
                    stretch = slice(node["start"], node["stop"])
                    column = table.columns[allowed.feature].take(search.rows[stretch])
                    search.is_in_set[stretch] = allowed.branches(column) == YES

    return grow_tree(table, settings, review)


def _locate(trail: Trail, records: Records) -> int | None:
    index, fanout = 0, records["fanout"]
    for branch in trail:
        if not 0 <= branch < fanout[index]:
            return None
        index = 1 + int(fanout[:index].sum()) + branch
    return index
