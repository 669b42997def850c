"""What the user is told about how a table was read."""

from dataclasses import dataclass
from typing import Literal

Option = Literal["target", "header", "text", "encoding", "sheet", "criterion", "weight"]


@dataclass(frozen=True)
class Note:
    """Whole sentences. Those on a guess end with the other way, which `option` set to `value` would give."""

    text: str
    option: Option | None = None
    value: str | bool | tuple[str, ...] = ""
    column: str | None = None  # whose kind it is about

    def ending_with(self, how: str) -> str:
        return f"{self.text.removesuffix('.')}: {how}"
