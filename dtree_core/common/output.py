"""Writing a result whole, or failing with a message."""

import os
import shutil
import sys
from pathlib import Path

from dtree_core.common.errors import InputError


def write(content: bytes, path: Path | None = None) -> None:
    """To the file, or else to standard output."""
    try:
        if path is None:
            _print(content)
        elif path.exists() and not path.is_file():  # a device or a pipe
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except BrokenPipeError:
        pass  # the reader has all that it wants, as in `dtree explain … | head`
    except OSError as error:
        raise InputError(f"Cannot write to {path or 'standard output'}: {error.strerror}.") from None


def _print(content: bytes) -> None:
    if not sys.stdout:
        raise InputError("Standard output is closed, so there is nowhere to print. Add --out FILE.")
    # Past the buffer, or Python would try again as it exits. The system may then take only a part at a time.
    stream = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
    rest = memoryview(content)
    while rest:
        rest = rest[stream.write(rest) or 0 :]


def _replace(path: Path, content: bytes) -> None:
    """The old file stays until the new one is complete."""
    draft = path.with_name(f".dtree-{os.urandom(6).hex()}")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
