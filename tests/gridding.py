"""Using the table as a person would. Columns count from 1, after the rows' numbers, and rows from 0."""

import json


def cell(page, column, row):
    return page.locator(f'.sheet [data-rows="{row}"] input[data-column="{column - 1}"]')


def select_cell(page, column, row):
    page.locator(".sheet[data-ready]").wait_for()
    cell(page, column, row).focus()


def type_in_cell(page, column, row, text, enter=True):
    select_cell(page, column, row)
    cell(page, column, row).fill(text)
    if enter:
        page.keyboard.press("Enter")


def cells(page):
    """The text of the rows that are drawn."""
    return page.locator(".sheet [data-rows]").evaluate_all(
        "rows => rows.map((row) => [...row.querySelectorAll('input')].map((box) => box.value))"
    )


def message(view, actions):
    """What the browser sends, having been shown `view`."""
    batch = {"stamp": view["stamp"], "lesson": view["lesson"], "actions": actions}
    return json.dumps({"message": {"session": view["session"], "lesson": view["lesson"], "span": {}, "batch": batch}})


def send(app, edited_rows=(), added_rows=(), deleted_rows=()):
    """AppTest cannot type in the table, so this sends what the browser would. Here columns count from 0."""
    (table,) = (one.proto for one in app.get("bidi_component") if one.proto.component_name == "table")
    view = json.loads(table.json)
    columns = range(len(view["window"]["names"]))
    action = {
        "cells": [
            {"column": int(column), "rows": [row], "texts": [text]}
            for row in edited_rows
            for column, text in edited_rows[row].items()
        ],
        "added": [[row.get(str(column), "") for column in columns] for row in added_rows],
        "deleted": list(deleted_rows),
    }
    states = app._tree.get_widget_states()
    states.widgets.add(id=table.id, json_value=message(view, [action]))
    return app._run(states)
