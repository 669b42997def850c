"""Marked terms, and the glossary that explains them."""

import re

import pytest
from support import ROOT

from dtree_core.classroom.generate import Request
from dtree_core.classroom.worksheets import worksheets
from dtree_core.explain.glossary import GLOSSARY
from dtree_core.explain.prose import paragraph, prose, term
from dtree_core.model.settings import SCORINGS
from dtree_core.render.html import markup


def test_every_marked_term_is_in_the_glossary():
    sources = [*ROOT.glob("dtree_core/**/*.py"), *ROOT.glob("pages/**/*.py")]
    marks = r"""(?<![\w\]])\[\[([A-Za-z][A-Za-z -]*)(?:\|[^\]]+)?]](?!, \w+\])|\bterm\("([^"]+)\""""
    found = [re.findall(marks, path.read_text(encoding="utf-8")) for path in sources if "prose" in path.read_text()]
    marked = {"".join(groups).lower() for in_file in found for groups in in_file}
    assert marked
    assert marked <= set(GLOSSARY)


@pytest.mark.parametrize("criterion", SCORINGS)
def test_each_taught_criterion_has_its_words(criterion):
    scoring = SCORINGS[criterion]
    for name in scoring.impurity.name, scoring.gain_name, scoring.score_name:
        assert term(name) == name


def test_prose_is_plain_text_until_it_is_put_in_a_page():
    said = paragraph([prose("[[leaf|Leaves]] of {} are [[pure]].", "<b>"), "", "Yes."])
    assert said == "Leaves of <b> are pure. Yes."
    page = markup("<p>{}</p>", said)
    assert re.findall(r'class="word"[^>]*>(\w+)', page) == ["Leaves", "pure"]
    assert "&lt;b&gt;" in page


def test_a_term_keeps_its_punctuation_on_its_line():
    page = markup("{}", prose("A [[leaf]] is ([[pure]]), like a {}.", term("root")))
    kept = re.findall(r'<span class="unbroken">(.*?</span>.*?)</span>', page)
    assert [re.sub("<.*?>", "", one) for one in kept] == ["(pure),", "root."]


def test_a_users_text_is_never_a_mark():
    said = prose("{} and {}", "[[entropy]] {}", "[[no such word]]")
    assert markup("{}", said) == "[[entropy]] {} and [[no such word]]"


def test_paper_has_just_the_words():
    for content in worksheets(Request(count=1)).values():
        assert "<button" not in content
        assert "<input" not in content
