from contextlib import suppress

from dtree_core.common.errors import InputError
from dtree_core.explain import examples
from dtree_core.render import ending
from pages.ui import course, state, widgets

course.begin(
    "What do these words mean?",
    "Here are the words that the books use. On any page, tap a word with a dotted line under it to see its meaning.",
)
in_this_table: dict[str, str] = {}
with suppress(InputError):  # the meanings need no table
    in_this_table = state.remember(examples.in_this_table, state.tree())
widgets.html(ending.glossary(in_this_table))
