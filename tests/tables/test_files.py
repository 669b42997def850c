"""Encodings."""

import pytest
from support import ROOT

from dtree_core import InputError
from dtree_core.tables.reading import read_sheet

CLEAN = (ROOT / "data" / "vegetables.csv").read_text(encoding="utf-8")


def test_an_accent_far_down_a_long_file():
    sheet = read_sheet(("x,y\n" + "1,plain\n" * 60_000 + "2,évité\n").encode())
    assert sheet.table.classes == ("plain", "évité")


@pytest.mark.parametrize(("encoding", "cause"), [("klingon", "no encoding “klingon”"), ("utf-8", "be read as utf-8")])
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet("x,y\né,a".encode("cp1252"), encoding=encoding)


@pytest.mark.parametrize("encoding", ["ascii", "utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_note(encoding):
    sheet = read_sheet(CLEAN.replace("Red", "Red" if encoding == "ascii" else "Röd").encode(encoding))
    assert (sheet.encoding, sheet.notes) == (None, ())
