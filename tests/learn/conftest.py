import pytest

from dtree_core.common import compiled


@pytest.fixture(params=["plain", "compiled"])
def either_way(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(compiled, "_compile", lambda function: function)
    else:
        monkeypatch.setattr(compiled, "MOST_PLAIN_CELLS", -1)
