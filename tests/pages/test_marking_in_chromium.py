"""Homework from setting to marks, in a browser and by the command."""

import io
import json
import zipfile
from collections import Counter

import a_class
from browsing import choose, download, go, settle, shows, upload
from playwright.sync_api import expect

from dtree_core.cli import main

KEPT = """async () => {
    const kept = [{...localStorage}, {...sessionStorage}, document.cookie, history.state, document.title];
    const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
    for (const {name} of await indexedDB.databases()) {
        const base = await done(indexedDB.open(name));
        for (const store of base.objectStoreNames)
            kept.push(await done(base.transaction(store).objectStore(store).getAll()));
        base.close();
    }
    return [kept, [...document.links].map(link => link.href), location.href];
}"""


def test_sixty_sheets_get_the_same_right_marks_in_a_browser_and_by_the_command(visit, tmp_path, capfd):
    page = visit("Worksheets")
    page.get_by_label("How many sheets?").fill("60")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Make 60 sheets").click()
    archive = download(page, "Download sheets")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "set")
    files = {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "set").glob("*.csv")}
    answers, expected = a_class.answer_all(files, 60)
    tally = Counter(verdict.partition(":")[0] for verdicts in expected.values() for verdict in verdicts)
    assert min(tally[verdict] for verdict in ("right", "follows", "wrong", "blank")) >= 20
    assert any(verdicts[5] == "follows" for verdicts in expected.values())  # the root

    go(page, "Marking")
    shows(page, "This is a made-up class")
    shows(page, "60 sheets, from the Worksheets page")
    kept_before, asked_for = page.evaluate(KEPT), []
    page.on("request", lambda request: asked_for.append(request.url))
    upload(page, "class.csv", answers.encode(), "The answers")
    shows(page, "60 students marked")
    choose(page, "The note for", "Student 3")
    expect(page.get_by_role("region", name="The note")).to_contain_text("follows rightly from what you found")
    marks, notes = download(page, "Marks"), download(page, "Notes to hand back")
    a_class.check(marks.decode(), expected)
    settle(page)
    assert page.evaluate(KEPT) == kept_before
    assert "Student" not in json.dumps([kept_before, asked_for]) + capfd.readouterr().err

    (tmp_path / "class.csv").write_bytes(answers.encode())
    given = [
        tmp_path / "set",
        tmp_path / "class.csv",
        "--out",
        tmp_path / "marks.csv",
        "--notes",
        tmp_path / "notes.html",
    ]
    assert main(["mark", *map(str, given)]) == 0
    assert ((tmp_path / "marks.csv").read_bytes(), (tmp_path / "notes.html").read_bytes()) == (marks, notes)

    page.reload()  # which forgets everything, so now the set comes as a zip, and after the answers
    shows(page, "This is a made-up class")
    upload(page, "class.csv", answers.replace("Student 1,", "<img src=x> **=1**,").encode(), "The answers")
    shows(page, "Now give the set")
    upload(page, "wrong.csv", b"a,b\n1,2", "The set")
    shows(page, "wrong.csv: This is not a set of worksheets")
    upload(page, "worksheets.zip", archive, "The set")
    shows(page, "60 students marked")
    expect(page.get_by_role("rowheader", name="<img src=x> **=1**")).to_be_visible()
    expect(page.get_by_role("heading", name="<img src=x> **=1**")).to_be_visible()
    page.get_by_role("button", name="Forget these answers").click()
    shows(page, "This is a made-up class")
