"""Having the search compiled before anyone needs it. As a command, this fills Numba's cache."""

import subprocess
import sys
import threading
from functools import cache

import numpy as np

from dtree_core.common import compiled
from dtree_core.common.paths import PACKAGE
from dtree_core.learn.by_hand import build_tree
from dtree_core.learn.forest import grow_forest
from dtree_core.learn.grower import grow_tree
from dtree_core.model.plan import Plan
from dtree_core.model.routing import leaves_of
from dtree_core.model.settings import Settings
from dtree_core.model.table import Column, Table
from dtree_core.model.target import Classes


def compile_now() -> None:
    """A table of three rows runs every loop."""
    table = Table.of([Column("x", np.array([0.0, 1.0, np.nan]))], Classes("y", np.array([0, 1, 1]), ("a", "b")))
    with compiled.job(sys.maxsize):
        leaves_of(grow_tree(table, Settings()), table.columns, len(table))
        build_tree(table, Settings(), {})
        grow_tree(table, Settings(blanks="shared"))
        grow_forest(table, Settings(), Plan("bagging", trees=1), given=[[0, 0, 1]]).totals(table.columns, len(table))


@cache
def compile_in_the_background() -> None:
    """Until it is done, small tables are grown uncompiled."""

    def work() -> None:
        # Compiling holds Python's lock for seconds, which would slow every page. Loading the result does not.
        subprocess.run([sys.executable, "-m", __name__], cwd=PACKAGE.parent, capture_output=True, check=False)
        compile_now()

    threading.Thread(target=work, daemon=True).start()


if __name__ == "__main__":
    compile_now()
