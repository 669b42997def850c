"""What /Worksheets hands on to /Marking."""

from dataclasses import dataclass


@dataclass
class MadeSet:
    """The zip of the latest set that was made in this session."""

    archive: bytes = b""
