"""The editable table, in Chromium."""

from random import Random

import pytest
from browsing import PHONE, choose, download, expect, free_port, go, new_page, serving, settle, shows, upload
from gridding import cell, cells, select_cell, type_in_cell

from dtree_core.classroom.library import library
from dtree_core.tables.grids import text_grid, to_csv

CARD = library().lessons["credit_card"].sheet.grid


@pytest.fixture
def visit(browser, address):
    errors = []

    def opened(path="Dataset", at=address, **options):
        page = new_page(browser, f"{at}/{path}", permissions=["clipboard-read", "clipboard-write"], **options)
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield opened
    for context in browser.contexts:
        errors += [page.url for page in context.pages if page.get_by_test_id("stException").count()]
        context.close()
    assert not errors


def answered(page):
    expect(page.locator(".sheet[data-ready]:not([data-waiting])")).to_be_attached()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def type_on(page, text):
    press(page, *({"\t": "Tab", "\n": "Enter"}.get(letter, letter) for letter in text))


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(page, "Control+v")


def click(page, name):
    page.get_by_role("button", name=name).click()


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def is_uncovered(locator):
    return locator.evaluate(
        """element => {
            const { left, right, top, bottom } = element.getBoundingClientRect();
            const y = (top + bottom) / 2;
            return [left + 3, right - 3].every((x) => element.contains(document.elementFromPoint(x, y)));
        }"""
    )


def test_keys_move_as_in_a_spreadsheet(visit):
    page = visit()
    box(page, "Age, row 1").click()
    type_on(page, "23\t26\n")
    expect(box(page, "Age, row 2")).to_be_focused()
    press(page, "9", "Escape", "ArrowDown", "F2", "ArrowLeft", "1", "ArrowDown", "ArrowRight", "Delete", "Shift+Tab")
    expect(box(page, "Age, row 4")).to_be_focused()
    assert [row[1:3] for row in cells(page)[:4]] == [["23", "26"], ["25", "30"], ["310", "40"], ["35", ""]]
    press(page, "Escape", "Shift+Tab", "Tab")
    expect(page.get_by_role("button", name="Add row")).to_be_focused()


def test_a_new_customer_is_marked_and_is_one_undo(visit):
    page = visit()
    click(page, "Add row")
    type_on(page, "G\t42\t65\t620\tRejected\n")
    shows(page, "4 Rejected")
    looks = page.locator(".sheet [data-rows]").evaluate_all(
        "rows => rows.map((row) => row.style.cssText.split('px')[1])"
    )
    assert looks[6] == looks[0] != looks[5]
    for key, rows in ("Control+z", 6), ("Control+Shift+z", 7), ("Meta+z", 6), ("Control+y", 7):
        press(page, key)
        expect(page.locator(".sheet [data-rows]")).to_have_count(rows)
    assert cells(page)[6] == ["G", "42", "65", "620", "Rejected"]


def test_a_block_is_dragged_over_copied_and_pasted_past_the_end(visit):
    page = visit()
    type_in_cell(page, 1, 0, '=A"1')
    cell(page, 1, 0).drag_to(cell(page, 5, 2))
    press(page, "Control+c")
    assert page.evaluate("navigator.clipboard.readText()").startswith('"\'=A""1"\t22\t25\t580\tRejected\nB\t')
    cell(page, 1, 5).click()
    press(page, "Control+v")
    shows(page, "6 Rejected")
    assert cells(page)[5:] == cells(page)[:3]
    click(page, "Undo")
    shows(page, "3 Rejected")
    cell(page, 5, 0).click()
    paste(page, "a\tb")
    shows(page, "Nothing was pasted")


def test_a_slip_is_marked_and_text_stays_text(visit):
    page = visit()
    type_in_cell(page, 2, 2, "<b>3O</b>")
    expect(page.locator(".sheet [aria-invalid]")).to_have_value("<b>3O</b>")
    expect(page.locator(".sheet-status")).to_have_text("Row 3: “<b>3O</b>” is not a number.")


def test_an_input_method_keeps_its_keys_and_its_text_through_a_rerun(visit):
    page = visit()
    devtools = page.context.new_cdp_session(page)
    type_in_cell(page, 5, 2, "Approved")
    devtools.send("Input.imeSetComposition", {"text": "pi", "selectionStart": 2, "selectionEnd": 2})
    shows(page, "4 Approved")
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    devtools.send("Input.insertText", {"text": "批准"})
    press(page, "Enter")
    shows(page, "1 批准")
    assert cells(page)[3][4] == "批准"


@pytest.mark.parametrize("seed", range(2))
def test_random_actions_agree_with_a_list_of_lists(visit, seed):
    page = visit()
    random = Random(seed)
    history = [CARD.to_numpy().tolist()]
    undone = []
    for turn in range(30):
        rows = [list(row) for row in history[-1]]
        row = random.randrange(len(rows))
        column = random.randrange(5)
        text = str(1000 + turn)
        action = random.choice(["type", "type", "paste", "add", "delete", "undo", "undo", "redo"])
        cell(page, column + 1, row).focus()
        press(page, "ArrowLeft" if column == 0 else "ArrowRight", *(["ArrowLeft"] if 0 < column < 4 else []))
        if action in ("undo", "redo"):
            press(page, "Control+z" if action == "undo" else "Control+y")
            if action == "undo" and len(history) > 1:
                undone.append(history.pop())
            elif action == "redo" and undone:
                history.append(undone.pop())
            answered(page)
        else:
            if action == "type":
                type_on(page, f"{text}\n")
                rows[row][column] = text
            elif action == "paste":
                press(page, "Home")
                block = [[f"{text}{down}{across}" for across in range(5)] for down in range(3)]
                paste(page, "\r\n".join(map("\t".join, block)))
                rows[row : row + 3] = block
            elif action == "add" or len(rows) == 1:
                click(page, "Add row")
                type_on(page, "\t".join([text] * 5) + "\n")
                rows.append([text] * 5)
            else:
                click(page, "Delete row")
                del rows[row]
            history.append(rows)
            undone.clear()
        assert cells(page) == history[-1], (turn, action)
    page.reload()
    settle(page)
    assert cells(page) == history[-1]
    assert download(page, "Download this").decode("utf-8-sig") == to_csv(text_grid(history[-1], CARD.columns))


@pytest.mark.parametrize("pause", [0, 150, 600])
def test_a_reload_just_after_an_edit_neither_loses_nor_repeats_it(visit, pause):
    page = visit()
    select_cell(page, 1, 0)
    click(page, "Delete row")
    click(page, "Add row")
    type_on(page, "G\t42")
    page.wait_for_timeout(pause)
    page.reload()
    settle(page)
    assert cells(page) == [*CARD.to_numpy().tolist()[1:], ["G", "42", "", "", ""]]
    expect(page.locator(".warning")).to_have_count(0)


def test_edits_made_while_the_server_is_away_are_kept(visit):
    port = free_port()
    with serving(port) as (address, _):
        page = visit(at=address)
        type_in_cell(page, 5, 2, "Approved")
        shows(page, "4 Approved")
    type_in_cell(page, 5, 1, "Approved")
    type_in_cell(page, 1, 0, "Still typing", enter=False)
    with serving(port):
        shows(page, "5 Approved")
        expect(cell(page, 1, 0)).to_have_value("Still typing")


def test_an_edit_that_a_broken_connection_swallowed_is_sent_again(browser, address):
    page = browser.new_page()
    swallowed = []

    def route(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda sent: swallowed.append(sent) if b"Lost" in sent and not swallowed else server.send(sent)
        )

    page.route_web_socket("**/_stcore/stream", route)
    page.goto(f"{address}/Dataset")
    settle(page)
    type_in_cell(page, 5, 2, "Lost")
    shows(page, "1 Lost")
    assert swallowed
    page.context.close()


def test_typing_stays_on_its_row_when_another_tab_deletes_one_above(visit):
    page = visit()
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    type_in_cell(page, 2, 3, "9", enter=False)
    select_cell(other, 1, 0)
    click(other, "Delete row")
    shows(page, "2 Rejected")
    type_on(page, "9\n")
    expect(cell(other, 2, 2)).to_have_value("99")
    assert [row[:2] for row in cells(other)[2:4]] == [["D", "99"], ["E", "40"]]


def test_an_open_cell_stays_with_its_lesson_and_the_table_outlives_a_page(visit):
    page = visit()
    type_in_cell(page, 2, 0, "99", enter=False)
    choose(page, "Lesson", "Vegetables")
    assert cells(page)[0] == ["Red", "1", "Chili"]
    choose(page, "Lesson", "Credit card")
    first = cell(page, 2, 0).element_handle()
    go(page, "Entropy")
    assert first.evaluate("box => [box.isConnected, box.value]") == [True, "99"]


def test_play_tennis_is_all_in_view(visit):
    page = visit("Parent_entropy?lesson=play_tennis")
    for name in "Day, row 1", "Wind, row 14", "PlayTennis, row 14":
        assert is_uncovered(box(page, name))
    assert page.locator(".sheet input").evaluate_all("all => all.every((box) => box.scrollWidth <= box.clientWidth)")


def test_a_finger_swipes_edits_adds_and_deletes(visit):
    page = visit("Dataset?lesson=penguins", **PHONE)
    scroller = page.locator(".sheet-scroller")
    scroller.evaluate("element => element.scrollIntoView({ block: 'center' })")
    assert is_uncovered(box(page, "species, row 2"))
    page.locator('.sheet [data-rows="1"] .sheet-number').tap()
    page.get_by_role("button", name="Delete row 2").tap()
    shows(page, "151 Adelie")
    place = scroller.bounding_box()
    devtools = page.context.new_cdp_session(page)
    for step in range(6):
        finger = {"x": 250 - 30 * step, "y": place["y"] + 200}
        devtools.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
        )
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)
    assert scroller.evaluate("element => element.scrollLeft") > 50
    assert is_uncovered(box(page, "species, row 2"))
    page.get_by_role("button", name="Add row").tap()
    box(page, "species, row 344").tap()
    type_on(page, "Gentoo")
    page.get_by_role("link", name="Next").tap()
    expect(page.locator("html")).to_have_attribute("data-page", "Parent_entropy")
    page.get_by_role("link", name="Back").tap()
    shows(page, "125 Gentoo")


@pytest.mark.parametrize(("height", "width"), [(400_000, 2), (50, 1000)])
def test_the_far_corner_of_a_large_table_is_edited_through_a_window(visit, height, width):
    page = visit()
    header = ",".join(f"x{at}" for at in range(1, width))
    rows = "".join(f"{row % 9}," * (width - 1) + f"{'ab'[row % 9 > 4]}\n" for row in range(height))
    upload(page, "large.csv", f"{header},y\n{rows}".encode())
    shows(page, f"{height:,} rows")
    settle(page)
    select_cell(page, 1, 0)
    press(page, "Control+End", "ArrowLeft")
    last = box(page, f"x{width - 1}, row {height}")
    expect(last).to_have_value(str((height - 1) % 9))
    assert is_uncovered(last)
    assert page.locator(".sheet input").count() < 1500
    type_on(page, "77\n")
    answered(page)
    settle(page)
    assert download(page, "Download this").decode().splitlines()[-1].split(",")[-2] == "77"


def test_step_one_points_at_the_table_and_keeps_entropy_for_later(visit):
    page = visit()
    fill = "box => getComputedStyle(box).backgroundColor"
    page.locator(".part-features").hover()
    assert cell(page, 2, 0).evaluate(fill) != cell(page, 5, 0).evaluate(fill) == cell(page, 1, 0).evaluate(fill)
    page.locator(".class-heaps > div").first.hover(position={"x": 5, "y": 20})
    assert page.locator(".sheet .lit .sheet-number").all_inner_texts() == ["4", "5", "6"]
    page.get_by_text("Give me a hint").click()
    shows(page, "“Credit Score”. That column alone is enough.")
    type_in_cell(page, 5, 2, "Approved")
    shows(page, "4 Approved and 2 Rejected")
    assert "entropy" not in page.locator(".st-key-table-column").inner_text().lower()
