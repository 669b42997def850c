"""The books' words, and what each one means."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources


@dataclass(frozen=True)
class Entry:
    topic: str
    name: str
    meaning: str
    also: Sequence[str] = ()  # what other books call it


_TOPICS = tomllib.loads(resources.files("dtree_core.explain").joinpath("glossary.toml").read_text(encoding="utf-8"))

# By name, in small letters.
GLOSSARY = {
    name.lower(): Entry(topic, name, **said) for topic, entries in _TOPICS.items() for name, said in entries.items()
}
