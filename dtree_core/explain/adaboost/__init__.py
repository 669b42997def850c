"""AdaBoost's working, for paper and the terminal. The page arranges the same pieces in its own way."""

from dtree_core.analysis.adaboost import changes_weights, still_wrong, tried
from dtree_core.common.phrases import listing
from dtree_core.explain import sentences, words
from dtree_core.explain.adaboost import rounds, story, votes
from dtree_core.explain.path import MOST_VALUES
from dtree_core.explain.prose import paragraph
from dtree_core.explain.steps import Block, Heading
from dtree_core.learn.adaboost import AdaBoost
from dtree_core.model.table import Case

MOST_WORKED = 10  # rounds


def working(model: AdaBoost) -> list[Block]:
    wrong, every = still_wrong(model), tried(model)
    said: list[Block] = [Heading("How AdaBoost works"), story.beginning(model), paragraph(story.the_plan(model))]
    if changes_weights(every[0]):
        said.append(rounds.about_the_say(model))
    for number in range(1, min(len(every), MOST_WORKED) + 1):
        said += [Heading(f"Round {number}"), *rounds.one_round(model, number)]
        if number <= model.rounds:
            said.append(story.standing(model, number, wrong))
    if len(every) > MOST_WORKED:
        said.append("The later rounds are worked in the same way.")
    said += [Heading("The weighted vote"), *rounds.at_a_glance(model)]
    if model.played:
        said += [votes.RULE, *votes.on_rows(model, model.rounds)]
    return [*said, story.outcome(model, wrong)]


def case(model: AdaBoost, case: Case) -> list[Block]:
    said: list[Block] = [Heading("The vote on the case")]
    if case:
        values = [f"{name} = {words.cell(value)}" for name, value in case.items()]
        said.append(f"The case has {listing(values, MOST_VALUES)}.")
    said += sentences.surprises(case, model.table)
    return [*said, votes.RULE, *votes.ballots(model, case), *votes.counted(model, case)]
