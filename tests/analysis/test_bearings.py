from dtree_core.analysis import bearings
from dtree_core.classroom.library import library
from dtree_core.learn.by_hand import build_tree
from dtree_core.model.questions import NO, YES, AtMost, Equals, Which
from dtree_core.model.settings import Settings

TENNIS = library().lessons["play_tennis"].sheet.table
CREDIT = library().lessons["credit_card"].sheet.table
SUNNY, WEAK = Equals("Outlook", "Sunny"), Equals("Wind", "Weak")


def found(table, before, trail, after, settings=Settings()):  # noqa: B008
    answers = bearings.answers_to(build_tree(table, Settings(), before).at(trail))
    return bearings.nearest(build_tree(table, settings, after), answers).trail


def test_the_same_answers_are_found_in_another_order():
    assert found(TENNIS, {(): SUNNY, (NO,): WEAK}, (NO, YES), {(): WEAK, (YES,): SUNNY}) == (YES, NO)


def test_a_value_is_found_among_the_branches_of_a_multiway_question():
    which = {(): Which("Outlook", ("Overcast", "Rain", "Sunny"))}
    assert found(TENNIS, {(): SUNNY}, (YES,), which, Settings(splits="multiway")) == (2,)
    assert found(TENNIS, {(): SUNNY}, (NO,), which, Settings(splits="multiway")) == ()


def test_it_stops_where_the_questions_differ():
    before = {(): AtMost("Age", 27.5), (NO,): AtMost("Age", 37.5)}
    assert found(CREDIT, before, (NO, NO), before | {(NO,): AtMost("Age", 32.5)}) == (NO,)
    assert found(CREDIT, before, (NO, NO), {(): AtMost("Age", 23.5)}) == ()
