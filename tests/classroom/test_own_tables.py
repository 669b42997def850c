"""Reading a learner's file again, in another way."""

from dataclasses import replace

from dtree_core.classroom.own_tables import TableFile, holds_work, own_lesson, with_choices
from dtree_core.model.settings import Settings

FILE = TableFile(
    "t", "Café,Temp,Étage,Swim\noui,12 °C,1,no\nnon,15 °C,2,no\noui,23 °C,1,yes\n".encode("cp1252"), "cp1251"
)


def test_the_method_stays_and_the_limits_do_not():
    assert own_lesson("t", FILE.read(), Settings("gini", "multiway", 1, 5)).settings == Settings("gini", "multiway")


def test_another_encoding_keeps_each_choice():
    first = FILE.read()
    now = first.with_target(first.names[0]).with_kind(first.names[2], "text")
    sheet = with_choices(replace(FILE, encoding="cp1252").read(), first, now)
    assert (sheet.target, sheet.having("text"), sheet.having("number")) == ("Café", ["Étage", "Swim"], ["Temp"])


def test_another_encoding_keeps_the_first_row_as_data():
    first = FILE.read()
    sheet = with_choices(replace(FILE, encoding="cp1252").read(), first, first.with_header(False))
    assert sheet.grid.iloc[0].tolist() == ["Café", "Temp", "Étage", "Swim"]


def test_edits_are_work_and_choices_are_not():
    first = FILE.read()
    lesson = own_lesson("t", first.with_target("Temp").with_header(False), Settings())
    assert not holds_work(lesson, first)
    assert holds_work(replace(lesson, sheet=first.with_row({"Temp": "3"})), first)
    assert holds_work(replace(lesson, case={"Temp": "3"}), first)


def test_only_text_with_other_letters_depends_on_an_encoding():
    assert FILE.depends_on_encoding
    assert not any(TableFile("t", other).depends_on_encoding for other in ("Café", b"x,y", b"PK\x03\x04\xff"))
