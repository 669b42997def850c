"""Bringing one's own table to the Table page, in Chromium."""

import pytest
from browsing import choose, expect, settle, shows, upload
from support import CASES

from dtree_core.classroom.library import library

QUESTION = "What should the tree predict?"


@pytest.fixture
def page(visit):
    return visit("Dataset")


def unfold(page, title):
    page.get_by_text(title).click()
    page.wait_for_timeout(600)  # it slides open
    settle(page)


def bring(page, name, then, content=None):
    unfold(page, "Use your own table")
    upload(page, name, content or (CASES / "awkward" / name).read_bytes())
    shows(page, then)
    settle(page)


def box(page, label):
    return page.get_by_role("combobox", name=label)


def own_tables(page):
    box(page, "Lesson").click()
    expect(page.get_by_role("option", name="Credit card")).to_be_visible()
    titles = page.get_by_role("option").all_inner_texts()
    page.keyboard.press("Escape")
    ours = {lesson.story.title for lesson in library().lessons.values()}
    return sorted(set(titles) - ours, key=str.lower)


def test_the_guessed_target_is_chosen_and_each_guess_changes_alone(page):
    bring(page, "dates_as_words.csv", "“Date” holds dates")
    expect(box(page, QUESTION)).to_have_value("Sail")
    choose(page, QUESTION, "Wind")
    shows(page, "The target is “Wind”. Text: Sail. Not used: Date.")
    page.get_by_role("button", name="Use “Date”").click()
    shows(page, "The target is “Wind”. Text: Date and Sail.")


def test_the_question_is_asked_when_the_guess_is_refused(page):
    rows = "".join(f"{'mf'[n % 2]},{'yn'[n % 3 > 0]},T{n % 150}\n" for n in range(300))
    bring(page, "people.csv", "the limit is 100 classes", f"sex,smoker,town\n{rows}".encode())
    expect(box(page, QUESTION)).to_be_in_viewport()
    expect(box(page, QUESTION)).to_have_value("town")
    choose(page, QUESTION, "smoker")
    shows(page, "300 rows. The target is “smoker”")


def test_another_sheet_takes_the_tables_place(page):
    bring(page, "merged_and_percent.xlsx", "The workbook has 2 sheets")
    choose(page, "Sheet", "Data")
    shows(page, "Numbers: Humidity")
    assert own_tables(page) == ["merged_and_percent"]


def test_another_encoding_keeps_the_target_and_any_work(page):
    bring(page, "degrees_cp1252.csv", "is not Unicode")
    choose(page, QUESTION, "Day")
    box(page, "Encoding").fill("nonsense")
    page.get_by_role("option", name="nonsense").click()
    shows(page, "There is no encoding “nonsense”")
    settle(page)
    choose(page, "Encoding", "Western European (cp1252)")
    shows(page, "The target is “Day”. Numbers: Temp")
    assert own_tables(page) == ["degrees_cp1252"]

    unfold(page, "Change the columns")
    page.get_by_label("Add a column").fill("Wind")
    page.keyboard.press("Enter")
    settle(page)
    choose(page, "Encoding", "Central European")
    shows(page, "Your work on “degrees_cp1252” is kept")
    assert own_tables(page) == ["degrees_cp1252", "degrees_cp1252 (2)"]


def test_the_method_stays(page):
    choose(page, "Method", "ID3")
    bring(page, "other_workbook.xls", "“Grows”")
    expect(box(page, "Method")).to_have_value("ID3: entropy, multiway")
    unfold(page, "Use your own table")
    page.get_by_role("tab", name="Paste").click()
    page.get_by_label("Rows copied").fill("x,y\n1,a\n2,b")
    page.get_by_role("button", name="Use this table").dblclick(delay=60)
    shows(page, "2 rows")
    settle(page)
    expect(box(page, "Method")).to_have_value("ID3: entropy, multiway")
    assert own_tables(page) == ["other_workbook", "Pasted table"]


@pytest.mark.parametrize("gap", [0, 500])
def test_a_second_click_does_nothing(page, gap):
    def click_twice(label):
        button = page.get_by_role("button", name=label)
        button.hover()
        for _ in range(2):
            page.mouse.down()
            page.mouse.up()
            page.wait_for_timeout(gap)
        settle(page)

    unfold(page, "Change the columns")
    choose(page, "Column", "Age")
    click_twice("Remove")
    shows(page, "Numbers: Salary ₹000 and Credit Score. Row names: Customer.")
    bring(page, "two_edits.csv", "5 rows")
    bring(page, "orange_header.tab", "fur")
    page.get_by_role("button", name="Close this table").click()
    click_twice("Close it")
    assert own_tables(page) == ["two_edits"]
    choose(page, "Lesson", "Credit card")
    shows(page, "Numbers: Salary ₹000 and Credit Score.")


def test_a_table_is_renamed_for_good(page):
    bring(page, "two_edits.csv", "5 rows")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("The name of this table").fill("Week *3*")
    page.keyboard.press("Enter")
    expect(box(page, "Lesson")).to_have_value("Week *3*")
    settle(page)
    page.reload()
    expect(box(page, "Lesson")).to_have_value("Week *3*")


def test_a_quantity_and_counts_are_shown_and_each_changes_alone(page):
    bring(
        page,
        "games.csv",
        "is read as a quantity",
        b"sky,hours,n\nsun,1.5,10\nfog,2,20\nrain,4,30\nsun,3,40\nfog,2,55\n",
    )
    choose(page, QUESTION, "hours")
    unfold(page, "Change the columns")
    choose(page, "What counts the rows?", "n")
    shows(page, "Row 1 counts as 10 rows.")
    shows(page, "hours goes from 1.5 to 4.")
    page.get_by_text("Classes", exact=True).click()
    shows(page, "Together the rows count as 155")
    page.get_by_role("button", name="Undo").click()
    shows(page, "hours goes from 1.5 to 4.")
    page.get_by_role("button", name="Undo").click()
    shows(page, "Each row is one case.")
