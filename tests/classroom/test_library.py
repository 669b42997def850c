"""The lessons on offer."""

from dtree_core.classroom.library import FOLDER_VARIABLE, library


def test_a_lecturers_folder(tmp_path, monkeypatch):
    for name in "week_1", "week_2", "broken":
        (tmp_path / f"{name}.csv").write_text("y;x\na;1\nb;2\n")
    (tmp_path / "week_2.toml").write_text(
        'title = "Two"\ntarget = "y"\n[settings]\ncriterion = "gini"\n[case]\nx = 1.5'
    )
    (tmp_path / "broken.toml").write_text("[settings]\ndeep = 1")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    found = library.__wrapped__()
    assert list(found.lessons)[:5] == ["credit_card", "vegetables", "red_green", "week_1", "week_2"]
    two = found.lessons["week_2"]
    assert (two.story.title, two.sheet.target, two.settings.criterion, two.case) == ("Two", "y", "gini", {"x": "1.5"})
    assert ["“broken”" in problem and "“deep”" in problem for problem in found.problems] == [True]
