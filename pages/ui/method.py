"""Choosing how the tree is grown: a method by its name, or each of its settings."""

from dataclasses import replace
from typing import Any

import streamlit as st

from dtree_core.explain import methods
from pages.ui import state, widgets


def change_settings(**changes: Any) -> None:
    state.update(settings=replace(state.settings(), **changes))


def choose() -> None:
    settings = state.settings()
    widgets.choose(
        "Method (ID3, C4.5, CART)",
        methods.on_offer(settings),
        settings,
        lambda new: change_settings(criterion=new.criterion, splits=new.splits, blanks=new.blanks),
        "method",
        methods.title,
    )


def details() -> None:
    _limits()
    settings = state.settings()
    widgets.say("A method is three choices. Mix them to match your book.", kind="note")
    _choice("How a question is scored", "criterion", methods.criteria_like(settings))
    _choice("Questions about text", "splits", methods.SPLITS)
    _choice("Rows with a blank", "blanks", methods.BLANKS)


def _choice(label: str, setting: str, titles: dict[Any, str]) -> None:
    chosen = getattr(state.settings(), setting)
    widgets.choose(
        label, list(titles), chosen, lambda new: change_settings(**{setting: new}), setting, titles.__getitem__
    )


def _limits() -> None:
    settings = state.settings()
    widgets.say(
        "Left alone, a tree asks questions for as long as it can. These limits make it stop sooner.", kind="note"
    )
    depth = state.watch("max-depth", settings.max_depth, lambda new: change_settings(max_depth=new))
    st.number_input("Greatest depth: the most questions on one path", 0, None, None, placeholder="No limit", key=depth)
    leaf = state.watch("min-leaf", settings.min_leaf, lambda new: change_settings(min_leaf=new))
    st.number_input("Fewest rows that a branch may have", 1, None, settings.min_leaf, key=leaf)
    gain = state.watch("min-gain", float(settings.min_gain), lambda new: change_settings(min_gain=new))
    st.number_input(
        f"Smallest {settings.scoring.gain_name} worth a question",
        0.0,
        None,
        float(settings.min_gain),
        0.01,
        format="%.3f",
        key=gain,
    )
