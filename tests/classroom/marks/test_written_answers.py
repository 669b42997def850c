"""Choices and figures as people write them."""

import pytest
from marked import answers_of, sheet_of

ROOTS = {
    ("play_tennis", "ID3"): {
        "right": ["A", "a)", "(A)", "A. Outlook", "OUTLOOK", "outlook.", "Split on Outlook", "Outlook (gain = 0.247)"],
        "wrong": ["B", "humidity", "D - wind"],
        "unreadable": ["E", "Outlook or Wind", "A. Wind", "no idea", "A B"],
        "blank": ["", "-", "?", "N/A"],
    },
    ("play_tennis", "CART"): {
        "right": ["Outlook", "outlook==overcast", "Outlook ≠ Overcast", "Is outlook one of Sunny, Rain?"],
        "wrong": ["Outlook = Sunny", "humidity = normal"],
        "unreadable": ["Outlook = Foggy"],
    },
    ("credit_card", None): {  # all three features tie
        "right": ["age <= 32.5", "Age≤32,5", "age > 32.5", "AGE < 35", "Is age =< 30?", "credit_score <= 675", "Age"],
        "wrong": ["age <= 35", "age < 30", "Credit Score <= 600"],
        "unreadable": ["age <= 30 or 40"],
    },
    ("rent", "CART"): {"right": ["size <= 50, because it has a gain of 25", "Size (reduction 25)"]},
}


def verdict(sheet, at, written):
    return answers_of(sheet, [""] * (sheet.questions[at].number - 1) + [written])[-1].verdict


@pytest.mark.parametrize("lesson", ROOTS)
def test_a_typed_root(lesson):
    sheet = sheet_of(*lesson)
    at = next(at for at, question in enumerate(sheet.questions) if question.letters)
    expected = {written: wanted for wanted, many in ROOTS[lesson].items() for written in many}
    assert {written: verdict(sheet, at, written) for written in expected} == expected


def test_a_typed_class():
    expected = dict.fromkeys(["No", "no.", "N", "'NO'", "class: no"], "right")
    expected |= {"yes": "wrong", "Y": "wrong", "no idea": "unreadable", "yes or no": "unreadable"}
    assert {written: verdict(sheet_of(), -1, written) for written in expected} == expected


def test_a_typed_figure():
    expected = dict.fromkeys(["0,940", ".94", "0.94 bits", "H(S) = 0.940", "≈0.9403"], "right")
    expected |= {"0.9": "wrong", "0.94 or 0.97": "unreadable", "2026-03-08": "unreadable", "=": "unreadable"}
    assert {written: verdict(sheet_of(), 0, written) for written in expected} == expected
