"""A cache's key must hold everything that the cached value depends on."""

import dis
from collections.abc import Hashable
from functools import lru_cache, partial
from types import CodeType, FunctionType, MethodType


class ByIdentity:
    """Stands for a value that cannot be hashed. It holds the value, so that no other can take its id."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and self.value is other.value


def key_of(value: object, within: tuple[object, ...] = ()) -> Hashable:
    """A function counts with all that it can see of its surroundings, since a page makes it anew on every run."""
    if isinstance(value, FunctionType):
        if value in within:  # it calls itself
            return value.__code__
        return value.__code__, key_of(_surroundings(value), (*within, value))
    if isinstance(value, MethodType):
        return key_of([value.__func__, value.__self__], within)
    if isinstance(value, partial):
        return key_of([value.func, value.args, value.keywords], within)
    if isinstance(value, dict):
        return key_of(list(value.items()), within)
    if isinstance(value, list | tuple):
        return tuple(key_of(item, within) for item in value)
    try:
        hash(value)
    except TypeError:
        return ByIdentity(value)
    return value


def _surroundings(function: FunctionType) -> list[object]:
    seen = [
        function.__defaults__,
        function.__kwdefaults__,
        *(cell.cell_contents for cell in function.__closure__ or ()),
    ]
    if function.__module__ == "__main__":  # a page's variables are globals, but a module's are constants
        seen += [function.__globals__.get(name) for name in _global_names(function.__code__)]
    return seen


@lru_cache(maxsize=256)
def _global_names(code: CodeType) -> list[str]:
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    return names + [name for inner in code.co_consts if isinstance(inner, CodeType) for name in _global_names(inner)]
