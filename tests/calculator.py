"""Checking a printed sum as a learner would: by typing it into a calculator."""

import math
import re

from dtree_core.explain.steps import Step

SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2", "₂": "2", "√": "sqrt"})
KEYS = {
    "log2": lambda p: math.log2(p) if p else 0,  # 0 × log₂(0) counts as 0
    "ln": math.log,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "max": lambda *shares: max(shares),
}


def evaluate(numbers):
    bracketed = re.sub(r"√([\d.e−]+)", r"√(\1)", numbers)
    return eval(bracketed.translate(SIGNS), {"__builtins__": {}}, KEYS)


def with_parts(blocks):
    """Every sum among them, and every sum that those open to."""
    for block in blocks:
        if isinstance(block, Step):
            yield block
            yield from with_parts(block.parts)
