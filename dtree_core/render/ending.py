"""What follows the steps: the recap's questions, and the glossary. The look is in words.css."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from markupsafe import Markup

from dtree_core.common.phrases import capital, listing
from dtree_core.explain.glossary import GLOSSARY, Entry
from dtree_core.render.html import concat, markup


def quiz(questions: Iterable[tuple[str, str]], is_presenting: bool) -> Markup:
    """A click on a question shows its answer. At a projector, the key that reveals everything else does."""
    fold = '<li><details{}><summary>{}</summary><p class="reveal">{}</p></details></li>'
    items = (markup(fold, " open" if is_presenting else "", question, answer) for question, answer in questions)
    return markup('<ol class="quiz">{}</ol>', concat(items))


def glossary(examples: Mapping[str, str]) -> Markup:
    """`examples` are sentences about the learner's table, by word."""
    sections = (
        markup("<h2>{}</h2><dl>{}</dl>", topic, concat(_entry(entry, examples.get(entry.name)) for entry in entries))
        for topic, entries in groupby(GLOSSARY.values(), lambda entry: entry.topic)
    )
    return markup('<div class="glossary">{}</div>', concat(sections))


def _entry(entry: Entry, example: str | None) -> Markup:
    said = [markup("<p>{}</p>", entry.meaning)]
    if example:
        said.append(markup('<p class="example">{}</p>', example))
    if entry.also:
        said.append(markup('<p class="note">Your book may say {}.</p>', listing(entry.also, last="or")))
    return markup("<div><dt>{}</dt><dd>{}</dd></div>", capital(entry.name), concat(said))
