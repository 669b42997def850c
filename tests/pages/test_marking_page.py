from driving import start, text, visit

from dtree_core.classroom.generate import Request
from dtree_core.classroom.worksheets import worksheets, zipped
from pages.ui.made_set import MadeSet

ANSWERS = b"student,sheet,1\nPupil A,1,0.1\nPupil B,2,0.1"


def opened(**query):
    app = start(**query)
    visit(app, "Marking")
    return app


def make_set(app, count):
    made = MadeSet(zipped(worksheets(Request(count=count))))
    app.session_state["session"].parts[f"{MadeSet.__module__}.MadeSet"] = made
    return app.run()


def give(app, content):
    return app.file_uploader[-1].set_value(("class.csv", content, "text/csv")).run()


def test_a_new_set_does_not_replace_the_one_being_marked_until_it_is_asked_for():
    app = give(make_set(opened(lesson="rent"), 1), ANSWERS)
    assert "Row 3 (Pupil B) is not marked" in text(app)
    assert "1 student marked" in text(make_set(app, 2))
    app.button(key="take-made-set").click().run()
    assert "2 students marked" in text(app)
    assert "Pupil" not in str(app.query_params)


def test_a_refused_file_is_named_and_loses_no_marks():
    app = give(give(make_set(opened(), 2), ANSWERS), b"a,b\n1,2")
    assert "class.csv: The answers need a row of headings" in text(app)
    assert "2 students marked" in text(app)


def test_no_name_is_projected():
    app = give(make_set(opened(present="1"), 1), ANSWERS)
    assert "1 student marked" in text(app)
    assert "Pupil" not in text(app)
