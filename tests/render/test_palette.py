"""Each class's colour and marker."""

import colorsys

from dtree_core.render.palette import looks, looks_of
from dtree_core.tables.reading import read_sheet


def by_class(sheet):
    return dict(zip(sheet.table.classes, looks(sheet.table), strict=True))


def test_a_class_keeps_its_look_as_others_come_and_go():
    sheet = read_sheet("x,y\n1,Approved\n2,Rejected\n")
    first = by_class(sheet)
    sheet = sheet.with_row({"x": "3", "y": "Abandoned"})
    second = by_class(sheet)
    assert first.items() < second.items()
    assert by_class(sheet.with_grid(sheet.grid[1:])) == {name: second[name] for name in ("Abandoned", "Rejected")}


def test_only_green_is_green_and_no_two_classes_look_alike():
    def is_green(look):
        return 75 < 360 * colorsys.rgb_to_hsv(*bytes.fromhex(look.colour[1:]))[0] < 175

    many = looks_of([f"Rejected {n}" for n in range(100)], [f"gone {n}" for n in range(50)])
    assert len(set(many)) == 100
    assert not any(map(is_green, many))
    assert is_green(*looks_of(["Green"], []))
