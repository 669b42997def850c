"""Some working, which prints as text and shows in a notebook as the handout."""

from collections.abc import Callable

from dtree_core.api.options import check_decimals
from dtree_core.explain import words


class Explanation:
    """Each form is written only when it is wanted."""

    def __init__(self, text: Callable[[], str], html: Callable[[], str], decimals: int | None = None) -> None:
        check_decimals(decimals)
        self._text = text
        self._html = html
        self._decimals = decimals

    def __repr__(self) -> str:
        with words.decimals(self._decimals):
            return self._text()

    def _repr_html_(self) -> str:
        with words.decimals(self._decimals):
            return self._html()
