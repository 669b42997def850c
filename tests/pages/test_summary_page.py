"""Practice's summary, on the page and as a file."""

import json

from browsing import choose, download, settle, shows
from playwright.sync_api import expect
from showing import words

NAME = "Zoë <b>Quill</b>"


def test_a_name_goes_into_the_file_and_nowhere_else(visit):
    page, sent = visit("Practice?lesson=rent"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(repr(frame))))
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    page.reload()
    settle(page)
    page.get_by_text("Your summary, to hand in").click()
    page.get_by_label("Your name").fill(NAME)
    choose(page, "Go to", "Variance of the table")
    for typed in "6", "36", "35":
        page.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        settle(page)
    shows(page, "Not quite.")
    shows(page, "Total: 1 of")
    said = words(download(page, "Download the summary").decode())
    assert f"Name: {NAME}" in said
    assert "6 is wrong: perhaps took one square root too many 36 is right ✓ Right 2 tries" in said
    settle(page)
    kept = json.dumps(page.context.storage_state(indexed_db=True))
    assert "attempts" in kept and any("lesson=rent" in one for one in sent)
    assert "Quill" not in " ".join([page.url, kept, *sent])


def test_the_keyboard_carries_on_at_the_answer_and_the_last_question_brings_the_summary(visit):
    page = visit("Practice")
    for button in "Give me a hint", "Skip":
        page.get_by_role("button", name=button, exact=True).press("Enter")
        settle(page)
        expect(page.get_by_label("Your answer")).to_be_focused()
    choose(page, "Go to", "A new case")
    page.get_by_test_id("stRadio").get_by_text("Approved").click()
    page.get_by_role("button", name="Check").click()
    shows(page, "1 right at the first try")
