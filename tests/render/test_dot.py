"""Drawing, on a computer where Graphviz cannot load."""

import sys

import pandas as pd
import pytest
from support import CASES

from dtree_core import grow
from dtree_core.cli import main
from dtree_core.render import dot
from dtree_core.render.exports import EXPORTS


@pytest.fixture(autouse=True)
def lacking_a_library(tmp_path, monkeypatch):
    (tmp_path / "pygraphviz.py").write_text("raise ImportError('libexpat.so.1: cannot open shared object file')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "pygraphviz", raising=False)


CURE = "apt-get install libexpat1" if sys.platform == "linux" else "pip install"


@pytest.mark.parametrize("kind", EXPORTS)
def test_the_command_names_what_to_install(kind, capsys):
    status = main(["explain", str(CASES / "exports" / "export_nan.csv"), "--format", kind])
    printed = capsys.readouterr()
    assert status == int(EXPORTS[kind].is_drawn)
    if status:
        assert (printed.out, printed.err.count("\n")) == ("", 1)
        assert "libexpat.so.1" in printed.err
        assert CURE in printed.err


def test_a_notebook_shows_the_message_and_no_traceback():
    with pytest.raises(dot.CannotDrawError, match=CURE) as caught:
        grow(pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}))._repr_svg_()
    assert caught.value._render_traceback_() == [str(caught.value)]
