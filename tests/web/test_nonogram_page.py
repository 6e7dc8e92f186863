import json
import re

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


def filled(user):
    """The painted cells, as (row, column)."""
    cells = user.page.locator('[aria-label$=": filled"]')
    labels = cells.evaluate_all("(cells) => cells.map((cell) => cell.ariaLabel)")
    return {tuple(map(int, re.findall(r"\d+", label))) for label in labels}


def test_a_players_drag_keeps_to_its_line_and_shows_its_length(user):
    user.visit("nonogram", "/".join(["######"] * 4))
    user.cell(2, 1).click()
    user.cell(2, 5).click(button="right")
    user.cell(2, 2).hover()
    expect(user.page.locator(".lit")).to_have_count(2)
    expect(user.page.locator("#rows1.lit, #columns1.lit")).to_have_count(2)
    user.page.mouse.down()
    user.cell(3, 6).hover(force=True)
    assert filled(user) == {(2, 1), (2, 2), (2, 3), (2, 4), (2, 6)}  # it passes over the cross
    user.cell(1, 4).hover(force=True)
    expect(user.page.locator(".length")).to_have_text("3 (4)")
    user.page.mouse.up()
    expect(user.page.locator(".length")).to_be_hidden()
    assert filled(user) == {(2, 1), (2, 2), (2, 3), (2, 4)}
    user.drag((1, 3), (4, 4))
    assert {(1, 3), (3, 3), (4, 3)} <= filled(user)
    user.sees(4, 4, "unknown")


def test_drawing_tools_by_pointer_and_keyboard(user):
    user.visit("nonogram")
    user.click("New")
    user.field("Width").fill("4")
    user.field("Height").fill("4")
    user.confirm("Blank grid")
    user.click("Straight")
    user.drag((1, 1), (4, 4))
    diagonal = {(n, n) for n in (1, 2, 3, 4)}
    assert filled(user) == diagonal
    expect(user.page.locator('.helps[aria-label$=": filled"]')).to_have_count(4)
    user.click("Flood")
    user.cell(1, 4).click()
    triangle = {(r, c) for r in (1, 2, 3, 4) for c in range(r, 5)}
    assert filled(user) == triangle
    user.click("Undo", "Rectangle")
    user.page.get_by_role("grid").focus()
    for key in ("Space", "ArrowDown", "Escape", "Space", "ArrowDown", "ArrowLeft"):
        user.press(key)
    expect(user.page.locator(".length")).to_have_text("2×2")
    user.press("Space")
    expect(user.page.locator("#rows1")).to_have_text("3")
    assert filled(user) == diagonal | {(2, 3), (2, 4), (3, 4)}


def test_a_change_that_helps_is_made_by_a_click(user):
    user.visit("nonogram", "#./.#")
    user.click("Draw", "Show the solution", "r1c2 filled: 0 left open")
    expect(user.card("Verdict")).to_contain_text("Unique")
    expect(user.card("Changes that help")).to_be_hidden()


CONTRASTS = """(runs) => runs.map((run) => {
    const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const light = (colour) => [0.2126, 0.7152, 0.0722].reduce(
        (sum, share, at) => sum + share * ((parts(colour)[at] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
    let ground = run;
    while (parts(getComputedStyle(ground).backgroundColor)[3] === 0) ground = ground.parentElement;
    const { color, opacity } = getComputedStyle(run);
    const two = [light(color), light(getComputedStyle(ground).backgroundColor)];
    return opacity * Math.max(...two) / Math.min(...two);
})"""


def test_every_ink_can_be_read_and_a_solved_picture_has_its_background(visitor):
    palette = ["#101030", "#ffffff", "#00e000", "#777777", "#000000", "#ff0000", "#0099ff"]
    picture = [[0, 1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1, 0]]
    entries = [[None, *picture[0][1:]], [None, *picture[1][1:-1], None]]
    puzzle = nonogram.Puzzle.from_picture(picture, palette=palette, entries=entries)
    user = visitor(color_scheme="dark")
    user.visit("nonogram", json.dumps(puzzle.to_json()))
    runs = user.page.locator(".clues b")
    expect(user.page.locator("#rows0 .done")).to_have_count(6)
    assert min(runs.evaluate_all(CONTRASTS)) >= 4.4
    expect(user.marked("faint")).to_have_count(2)  # black, on that background
    user.click("colour f")
    user.cell(2, 1).click()
    expect(user.page.get_by_text("The puzzle is solved.")).to_be_visible()
    expect(user.cell(1, 1)).to_have_css("background-color", "rgb(16, 16, 48)")
    user.click("Start again")
    expect(user.page.locator(".done")).to_have_count(0)
    assert min(runs.evaluate_all(CONTRASTS)) >= 4.4


def test_a_large_board_fits_a_phone_and_its_numbers_stand_apart(visitor):
    user = visitor(phone=True)
    user.visit("nonogram", "/".join(["#" * 12 + "." + "#" * 12] * 25))
    sizes = user.page.locator(".nonogram").evaluate("(n) => [n.scrollWidth, n.clientWidth]")
    assert sizes[0] == sizes[1] <= 360
    gaps = user.page.locator("#rows0 b, #columns0 b").evaluate_all("""(runs) => runs.map((run) => {
        const text = new Range();
        text.selectNodeContents(run);
        const spare = run.getBoundingClientRect().width - text.getBoundingClientRect().width;
        return spare / parseFloat(getComputedStyle(run).fontSize);
    })""")
    assert gaps[0] > 0.15  # of the type's size, in a column
    assert min(gaps[1:]) > 0.3


def test_a_generated_pictures_title_shows_only_once_it_is_solved(visitor):
    puzzle = next(nonogram.generate(size=10, seed=1)).puzzle
    title, entries = puzzle.credits.title, [list(row) for row in puzzle.solution]
    column = entries[0].index(1)
    entries[0][column] = None
    user = visitor()
    user.visit("nonogram", json.dumps(puzzle.changed(entries=entries).to_json()))
    expect(user.page.get_by_text("Pictures adapted from")).to_be_visible()
    assert title not in user.page.title() + user.page.inner_text("body")
    user.click("Clues")
    expect(user.page.locator("input[name=title]")).to_be_hidden()
    user.click("Play")
    user.cell(1, column + 1).click()
    expect(user.page.get_by_text("The puzzle is solved.")).to_be_visible()
    expect(user.page.locator(".caption")).to_have_text(title)
