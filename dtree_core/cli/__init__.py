"""The `dtree` command."""

import gc
import io
import sys
from collections.abc import Sequence

from dtree_core.cli import commands, marking
from dtree_core.cli.options import parser
from dtree_core.cli.terminal import say
from dtree_core.common.errors import InputError
from dtree_core.tables.cells import NotANumberError

COMMANDS = {
    "serve": commands.serve,
    "explain": commands.explain,
    "predict": commands.predict,
    "worksheet": commands.worksheet,
    "mark": marking.mark,
}


def main(arguments: Sequence[str] | None = None) -> int:
    gc.freeze()  # what is imported lives to the end, and searching it for garbage would take a tenth of the run
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help", "--version")):
        given.insert(0, "serve")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Windows would choke on ≤ and ₂
    options = parser().parse_args(given)
    try:
        COMMANDS[options.command](options)
    except NotANumberError as error:
        return _refuse(error, f'Mend it, or add --text "{error.column}".')
    except (InputError, OSError) as error:
        return _refuse(error)
    except KeyboardInterrupt:
        return 130
    return 0


def _refuse(error: Exception, *advice: str) -> int:
    say(" ".join([str(error), *advice, *getattr(error, "__notes__", ())]).rstrip())
    return 1
