import json

from playwright.sync_api import expect
from support import EXAMPLES
from workbench import TEE, noise

from loshu import nonogram


def test_painting_by_pointer(user):
    user.visit("nonogram", TEE)
    user.drag((1, 1), (1, 3))
    user.sees(1, 2, "filled")
    expect(user.page.locator("#rows0 .done")).to_have_count(1)
    user.drag((2, 1), (3, 1), button="right")
    user.sees(3, 1, "blank")
    user.click("Blank")
    user.cell(2, 2).click()
    expect(user.page.locator("#columns1.broken")).to_be_visible()
    user.click("Undo", "Fill")
    user.drag((2, 2), (3, 2))
    expect(user.page.get_by_text("The puzzle is solved.")).to_be_visible()


def test_painting_in_colour_by_keyboard(user):
    user.visit("nonogram", (EXAMPLES / "tulip.xml").read_text())
    user.page.get_by_role("grid").focus()
    for key in ("2", "Shift+ArrowRight", "ArrowDown", "x", "ArrowDown", "Space"):
        user.press(key)
    user.sees(1, 2, "colour y")
    user.sees(2, 2, "blank")
    user.sees(3, 2, "colour y")
    user.press("Delete")
    user.sees(3, 2, "unknown")


def test_hints_and_the_explanation(visitor):
    user = visitor(phone=True)
    user.visit("nonogram", TEE)
    user.cell(2, 1).tap()
    user.click("Whole step")
    expect(user.card("Hint")).to_contain_text("r2c1 can't be filled")
    user.click("Correct it", "Where")
    expect(user.marked("shaded")).to_have_count(3)
    user.click("Whole step", "Write it in")
    user.sees(1, 2, "filled")
    user.click("Explain", "Next step")
    step = nonogram.explain(nonogram.parse(TEE))[1]
    expect(user.card("Explanation")).to_contain_text(step.text)
    expect(user.page.get_by_role("img", name=step.name)).to_be_visible()


def test_drawing_and_repairing(user):
    user.visit("nonogram")
    user.click("New")
    user.confirm("Blank grid")
    verdict = user.card("Verdict")
    user.drag((2, 2), (2, 6))
    expect(user.page.locator("#rows1")).to_have_text("5")
    expect(verdict).to_contain_text("Unique")
    user.cell(8, 10).click()
    user.cell(9, 11).click()
    expect(verdict).to_contain_text("Multiple")
    expect(user.marked("varies")).to_have_count(4)
    user.click("Repair")
    expect(verdict).to_contain_text("Line logic alone solves it.")
    expect(user.marked("ringed")).to_have_count(1)
    expect(user.marked("varies")).to_have_count(0)
    user.click("Play")
    user.sees(2, 2, "unknown")


def test_a_mistyped_clue_is_mended_by_a_click(user):
    user.visit("nonogram", (EXAMPLES / "turtle-mistyped.txt").read_text())
    user.click("Draw", "Show the solution", "Change r7 to 12")
    expect(user.card("Verdict")).to_contain_text("Unique")
    user.field("Title").fill("Turtle")
    user.press("Tab")
    assert nonogram.parse(user.export("non").decode()).credits.title == "Turtle"


def test_two_fingers_pan_and_paint_nothing(visitor):
    user = visitor(phone=True)
    user.visit("nonogram", "/".join(["#" * 30] * 30))
    user.click("Larger cells")
    box = user.cell(3, 6).bounding_box()
    screen = user.page.context.new_cdp_session(user.page)
    for kind, shift in [("touchStart", 0), ("touchMove", 40), ("touchMove", 80)]:
        fingers = [{"x": box["x"] - shift, "y": box["y"] + 60 * n, "id": n} for n in (0, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(user.page.locator(".nonogram")).not_to_have_js_property("scrollLeft", 0)
    expect(user.page.locator('[aria-label$=": filled"]')).to_have_count(0)


def test_dropping_an_image(user):
    user.visit("nonogram")
    user.transfer("drop", file=EXAMPLES / "kite.png")
    user.field("Longer side, in cells").fill("20")
    user.confirm("Make the puzzle")
    expect(user.card("Verdict")).to_contain_text("Unique")
    expected = nonogram.from_image(EXAMPLES / "kite.png", size=20).puzzle
    assert nonogram.parse(user.export("json", "The solution").decode()) == expected


def test_hard_work_shows_and_newer_work_cancels_it(user, client):
    user.visit("nonogram", json.dumps(noise(60)))
    user.click("Draw", "Show the solution")
    expect(user.card("Verdict")).to_contain_text("Multiple")  # the open cells are still to come
    expect(user.card("Verdict")).to_contain_text("Working…")
    client.wait_for_work(1)
    user.click("New")
    user.confirm("Blank grid")
    user.cell(1, 1).click()
    expect(user.card("Verdict")).to_contain_text("The rating is")
    client.wait_for_work(0)
