"""A player's marks, colours, timer and photographs, and what stays in view."""

import json
import re

import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect
from support import EXAMPLES
from workbench import CLASSIC, PROGRESS, record_in

from loshu import nonogram, sudoku

SECOND = sudoku.solve(CLASSIC).solution[1][1]
PHOTO = EXAMPLES / "photo.jpg"


def test_marks_and_colours_are_kept_shared_and_erased_in_layers(user, visitor):
    user.visit("sudoku", CLASSIC)
    user.drag((2, 1), (2, 2))
    user.keys("Shift+Digit2 Control+Digit7 Control+Shift+Digit2 v 7")
    user.sees(2, 2, said := "pencil marks 7, corner marks 2, green, blue")
    assert not {"corner_marks", "highlights"} & {*record_in(user.link())}
    friend = visitor()
    friend.page.goto(user.link(PROGRESS))
    friend.sees(2, 1, said)
    assert json.loads(user.export("json", PROGRESS))["corner_marks"][1][0] == [2]
    user.click("Whole step", "Correct it")
    user.sees(2, 2, said := f"pencil marks {SECOND} 7, corner marks 2, green, blue")
    user.cell(2, 2).click()
    user.keys("z 4")
    user.sees(2, 2, "4, green, blue")
    for left in said, "corner marks 2, green, blue", "empty, green, blue", "empty":
        user.keys("Delete")
        user.sees(2, 2, left)


def test_an_export_names_the_marks_that_it_leaves_out(client):
    marks = [[[1]] * 9] * 9
    record = sudoku.parse(CLASSIC).to_json() | {"corner_marks": marks, "highlights": marks}
    for to, lost in ("svg", 2), ("line", 2), ("fpuzzles", 1), ("json", 0):
        assert len(client.ask("sudoku/export", puzzle=record, to=to)["left_out"]) == lost


def test_the_same_digit_is_highlighted(user):
    user.visit("sudoku", CLASSIC)
    user.write(2, 1, "Control+Digit9")
    user.cell(1, 1).click()
    expect(user.marked("alike")).to_have_count(CLASSIC.count("9"))
    expect(user.cell(2, 1).locator(".alike")).to_have_attribute("data-symbol", "9")
    user.cell(1, 1).dblclick()
    expect(user.marked("selected")).to_have_count(CLASSIC.count("9"))


def test_the_timer_runs_only_in_play_and_can_be_hidden(user):
    user.page.clock.install()
    user.visit("sudoku", "12.4/3412/2143/4321")
    timer = user.page.get_by_role("timer")
    user.click("Start again")
    user.page.clock.run_for(120_000)
    user.click("Explain")
    user.page.clock.run_for(600_000)
    user.page.reload()
    user.click("Play")
    user.write(1, 3, "3")
    expect(user.page.get_by_text("The puzzle is solved.")).to_be_visible()
    user.page.clock.run_for(600_000)
    expect(timer).to_contain_text("2:")
    assert len(timer.inner_text()) == 4
    user.click("Show the timer")
    user.page.reload()
    expect(user.button("Show the timer")).to_have_attribute("aria-pressed", "false")
    expect(timer).to_be_hidden()


def test_undoing_a_new_start_brings_back_the_time(user):
    user.page.clock.install()
    user.visit("sudoku", CLASSIC)
    timer = user.page.get_by_role("timer")
    user.write(2, 1, "7")
    expect(timer).not_to_have_text("0:00")
    user.page.clock.run_for(600_000)
    user.click("Start again")
    expect(timer).to_have_text(re.compile("^0:"))
    user.page.reload()
    user.click("Undo")
    user.sees(2, 1, "7")
    expect(timer).to_have_text(re.compile("^10:"))


def test_a_title_does_not_move_the_grid(user):
    user.visit("sudoku", CLASSIC)
    user.click("Set")
    before = user.cell(1, 1).bounding_box()
    user.field("Title").fill("A very long title " * 10)
    expect(user.page.locator(".caption")).to_contain_text("long")
    user.page.evaluate("scrollTo(0, 0)")
    assert user.cell(1, 1).bounding_box() == before


def test_a_double_click_presses_no_second_button(user):
    user.visit("sudoku", CLASSIC)
    user.click("Whole step")
    user.button("Write it in").hover()
    user.page.mouse.down()
    user.page.mouse.up()
    user.button("Fill in pencil marks").hover()
    user.page.mouse.down(click_count=2)
    user.page.mouse.up(click_count=2)
    record = record_in(user.link(PROGRESS))
    assert record["entries"]
    assert not record.get("candidates")


@pytest.mark.parametrize("view", ["sudoku", "nonogram", "latin", "magic"])
def test_a_hint_and_a_step_are_on_a_phones_screen(visitor, view):
    user = visitor(phone=True)
    user.visit(view)

    def shows(card):
        picture = user.page.locator(".pictures svg").last
        expect(picture).to_be_in_viewport(ratio=0.95)
        expect(user.card(card).locator(".told p").first).to_be_in_viewport()
        box = picture.bounding_box()
        assert box["y"] + box["height"] <= user.card(card).bounding_box()["y"] + 20

    user.click("Whole step")
    shows("Hint")
    user.click("Close the hint", "Explain")
    user.page.locator(".pictures svg").last.wait_for()
    user.click("Next step")
    shows("Explanation")


def test_marks_in_a_large_grid_can_be_read_on_a_phone(visitor):
    user = visitor(phone=True)
    user.visit("sudoku", json.dumps({"puzzle": [[0] * 16] * 16}))
    user.click("Fill in pencil marks")
    marks = user.cell(1, 1).locator("i")
    size = "(mark) => parseFloat(getComputedStyle(mark).fontSize)"
    expect(marks).to_have_count(16)  # the grid is magnified for them
    assert marks.first.evaluate(size) >= 8
    user.click("Larger cells")
    expect(marks.last).to_have_attribute("data-symbol", "…")
    expect(marks.first).to_have_attribute("data-symbol", "1")
    assert marks.first.evaluate(size) >= 8
    user.cell(1, 1).tap()
    expect(user.page.locator(".keys .noted")).to_have_count(16)
    assert user.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_magic_hint_corrects_and_fills(user):
    user.visit("magic", "8 1 . / . . . / . . .")
    (cell := user.field("Row 1, column 3")).fill("2")
    user.click("Whole step")
    expect(user.card("Hint")).to_contain_text("No solution has 2 in r1c3")
    user.click("Correct it")
    expect(cell).to_have_value("")
    user.click("Whole step", "Write it in")
    expect(cell).to_have_value("6")
    expect(cell).to_be_editable()


def is_the_photo(user):
    expect(user.card("Image").get_by_role("img")).to_have_js_property("naturalWidth", 720)
    assert sudoku.parse(user.export("line").decode()).givens == sudoku.from_image(PHOTO).givens


def test_a_photo_stands_beside_what_was_read(user):
    user.visit("sudoku")
    user.transfer("paste", file=PHOTO)
    is_the_photo(user)
    user.page.reload()
    user.click("Hide the image")
    expect(user.card("Image")).to_be_hidden()


def test_a_photo_from_a_camera(user, visitor):
    user.visit("sudoku")
    user.page.evaluate(
        """async (bytes) => {
            const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
            const canvas = Object.assign(document.createElement("canvas"), {
                width: image.width, height: image.height});
            setInterval(() => canvas.getContext("2d").drawImage(image, 0, 0), 100);
            navigator.mediaDevices.getUserMedia = async () => window.lens = canvas.captureStream();
        }""",
        list(PHOTO.read_bytes()),
    )
    user.click("Open", "Take a photo")
    expect(user.page.locator("video")).not_to_have_js_property("videoWidth", 0)
    user.confirm("Take it")
    is_the_photo(user)
    assert not user.page.evaluate("lens.active")
    phone = visitor(phone=True)
    phone.visit("sudoku")
    with phone.page.expect_file_chooser() as chooser:
        phone.click("Open", "Take a photo")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(PHOTO)
    is_the_photo(phone)


def test_open_takes_a_jpeg_of_a_nonogram_or_of_a_picture(user, tmp_path):
    Image.open(EXAMPLES / "scan.png").convert("RGB").save(path := tmp_path / "a.jpg", quality=95)
    scanned = json.loads(json.dumps(nonogram.scan(path).to_json()))
    user.visit("nonogram")
    for action in "It shows a puzzle: read the clues", "Make the puzzle":
        user.click("Open")
        user.field("Or choose a file").set_input_files(path)
        user.page.get_by_role("dialog").get_by_role("button", name="Open").click()
        expect(user.page.get_by_role("dialog", name="Open a puzzle")).to_have_count(0)
        user.confirm(action)
        is_read = record_in(user.link())["rows"] == scanned["rows"]
        assert is_read == user.card("Image").is_visible() == ("clues" in action)


def test_doubtful_cells_are_marked_and_corrected(user, tmp_path):
    user.visit("sudoku")
    image = Image.open(PHOTO)
    middle = [round(share * side) for share in (0.3, 0.55) for side in image.size]
    image.paste(image.crop(middle).filter(ImageFilter.GaussianBlur(image.width / 130)), middle)
    image.save(path := tmp_path / "smudged.png")
    doubtful = sudoku.from_image(path).doubtful
    user.click("Open")
    user.field("Or choose a file").set_input_files(path)
    user.confirm("Open")
    expect(user.marked("doubtful")).to_have_count(len(doubtful))
    expect(user.page.locator(".photo .doubt")).to_have_count(len(doubtful))
    user.marked("doubtful").first.click()
    user.keys("1")
    expect(user.marked("doubtful")).to_have_count(len(doubtful) - 1)
    user.click("They are right")
    expect(user.card("Image")).to_be_hidden()
    assert "doubtful" not in record_in(user.link())
