"""The AdaBoost half of the Boosting page."""

from browsing import go, settle, shows
from driving import TABLES, opened, press, start
from driving import visit as turn_to
from playwright.sync_api import expect
from support import CASES

from dtree_core.classroom.choices import BoostingChoices


def test_a_perfect_stump_offers_the_awkward_rows():
    app = start(lesson="credit_card")
    assert "boosting has nothing to mend" in turn_to(app, "Boosting")
    assert "Alone, the first stump gets 1 of 9 rows wrong." in press(app, "Add 3 unusual customers")


def test_a_perfect_stump_with_no_such_rows_offers_another_table():
    app = start(lesson="identifier")
    turn_to(app, "Boosting")
    assert any("has work to do" in link.proto.label for link in app.get("page_link"))


def test_a_stump_no_better_than_chance_offers_a_greater_depth():
    app = start(lesson="xor")
    assert "boosting cannot begin" in turn_to(app, "Boosting")
    assert "The very first tree gets every row right" in press(app, "Let each tree have a depth of 2")


def test_no_depth_is_offered_where_it_could_not_help():
    app = opened(TABLES["identical rows"], boosting=BoostingChoices("adaboost"))
    assert "no question can separate them" in turn_to(app, "Boosting")
    assert not any("depth of" in button.label for button in app.button)


def test_held_out_rows_are_scored_too():
    assert "Of the held-out rows, the first stump gets" in turn_to(start(lesson="tomatoes"), "Boosting")


def test_what_looks_like_a_mistake_is_explained_only_where_it_happens():
    surprises = "The same question can lead to different choices", "The count can rise"
    erratic, plain = (turn_to(start(lesson=lesson), "Boosting") for lesson in ("red_green", "credit_card"))
    assert all(one in erratic and one not in plain for one in surprises)


def test_one_click_chooses_stumps_by_weighted_error():
    app = start(lesson="red_green")
    assert "Checking a book?" in turn_to(app, "Boosting")
    assert "Checking a book?" not in press(app, "Choose by weighted error")
    assert app.session_state.session.work().lesson.settings.criterion == "error"


def test_li_hangs_example_pasted_and_worked_round_by_round(visit):
    page = visit("Dataset")
    page.get_by_text("Use your own table").click()
    page.get_by_role("tab", name="Paste").click()
    page.get_by_label("Rows copied").fill((CASES / "textbook" / "adaboost.csv").read_text())
    page.get_by_role("button", name="Use this table").click()
    settle(page)
    go(page, "Boosting")
    sums, weights = page.locator(".adaboost .reasons"), page.locator(".row-by-row").first.locator("td:last-child")
    for number, (cut, error, say, groups) in enumerate(
        [
            ("2.5", "0.3000", "0.4236", ["0.0714", "0.0714", "0.1667"]),
            ("8.5", "0.2143", "0.6496", ["0.0455", "0.1667", "0.1061"]),
            ("5.5", "0.1818", "0.7520", ["0.1250", "0.1019", "0.0648"]),
        ],
        1,
    ):
        if number > 1:
            page.get_by_role("button", name="One step on").click()
        expect(sums).to_contain_text(f"if x ≤ {cut}")
        expect(sums.locator(".result")).to_have_text([error, say])
        expect(weights).to_have_text([*(weight for weight in groups for _ in range(3)), groups[0]])
    shows(page, "The vote of 3 stumps gets no row wrong.")
    page.get_by_role("link", name="See how stump 3 was chosen").click()
    shows(page, "This is AdaBoost's tree of round 3")


def test_the_rounds_are_stepped_through_without_the_film_being_sent_again(visit):
    page, sizes = visit("Boosting?lesson=loaves"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    page.reload()
    settle(page)
    film = max(sizes)
    for number in 2, 3, 4:
        sizes.clear()
        page.get_by_role("button", name="One step on").click()
        shows(page, f"Round {number}, figure by figure")
        settle(page)
    assert max(sizes) < film / 2

    go(page, "Forest")
    go(page, "Boosting")
    expect(page.get_by_role("slider", name="Stage")).to_have_value("4")
