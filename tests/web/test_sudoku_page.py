import json
import re

from playwright.sync_api import expect
from support import EXAMPLES
from workbench import CLASSIC

from loshu import sudoku

SOLUTION = sudoku.solve(sudoku.parse(CLASSIC)).solution


def test_playing_by_keyboard(user):
    user.visit("sudoku")
    user.transfer("paste", CLASSIC)
    user.sees(1, 1, "clue 9")
    user.page.get_by_role("grid").focus()
    for key in ("1", "ArrowDown", "9"):
        user.press(key)
    user.sees(1, 1, "clue 9")
    user.sees(2, 1, "9")
    expect(user.marked("clash")).to_have_count(2)
    for key in ("Delete", "Shift+ArrowRight", "Control+Digit7", "c", "2"):
        user.press(key)
    user.sees(2, 1, "pencil marks 2 7")
    user.sees(2, 2, "pencil marks 2 7")
    expect(user.marked("clash")).to_have_count(0)
    user.press("Control+z")
    user.sees(2, 2, "pencil marks 7")
    user.press("Control+Shift+z")
    user.sees(2, 2, "pencil marks 2 7")


def test_playing_by_touch(visitor):
    user = visitor(phone=True)
    user.visit("sudoku", CLASSIC)
    user.cell(2, 1).tap()
    user.button("7").tap()
    user.sees(2, 1, "7")
    user.cell(2, 2).tap()
    for target in (user.button("Select several"), user.cell(3, 2), user.button("Centre")):
        target.tap()
    user.button("2").tap()
    user.sees(2, 2, "pencil marks 2")
    user.sees(3, 2, "pencil marks 2")
    user.button("Erase").tap()
    user.sees(3, 2, "empty")


def test_an_edit_patches_one_cell(user):
    user.visit("sudoku", CLASSIC)
    user.cell(2, 1).click()
    user.page.evaluate("""() => {
        window.touched = new Set();
        new MutationObserver((list) => list.forEach(({target}) => touched.add(target.id)))
            .observe(document.querySelector("[role=grid]"), {childList: true, subtree: true});
    }""")
    user.press("7")
    assert user.page.evaluate("[...touched]") == ["cell9"]


def test_hints_in_three_strengths(user):
    user.visit("sudoku", CLASSIC)
    hint = user.card("Hint")
    user.cell(2, 1).click()
    user.press("4")
    user.click("Whole step")
    expect(hint).to_contain_text("r2c1 can't be 4")
    user.click("Correct it", "Where")
    user.sees(2, 1, "empty")
    expect(user.marked("shaded")).to_have_count(9)
    expect(hint).not_to_contain_text("single")
    user.click("How")
    expect(hint).to_contain_text("The technique is: Hidden single")
    user.click("Whole step")
    expect(user.page.get_by_role("img", name="Hidden single")).to_be_visible()
    row, column, value = map(int, re.search(r"r(\d)c(\d) is (\d)", hint.inner_text()).groups())
    assert SOLUTION[row - 1][column - 1] == value
    lesson = hint.get_by_role("link", name="Lesson: Hidden single")
    expect(lesson).to_have_attribute("href", re.compile("#/learn/sudoku/hidden-single"))
    user.click("Write it in")
    user.sees(row, column, value)


def test_stepping_through_the_explanation(user):
    text = (EXAMPLES / "branching.txt").read_text()
    steps = sudoku.explain(sudoku.parse(text)).steps
    chain = next(index for index, step in enumerate(steps) if step.deduction.is_chain)
    user.visit("sudoku", text)
    user.click("Explain", "Next step")
    user.press("ArrowRight")
    expect(user.card("Explanation")).to_contain_text(steps[2].text)
    user.field("Jump to a step").select_option(index=chain)
    user.page.reload()
    picture = user.page.get_by_role("img", name=steps[chain].name)
    expect(picture.locator('path[stroke="var(--found)"]')).to_have_count(3)  # its links
    user.field("Jump to a step").select_option("End")
    expect(user.card("Explanation")).to_contain_text(f"Solved in {len(steps)} steps.")


def test_setting(user):
    user.visit("sudoku", CLASSIC)
    verdict = user.card("Verdict")
    user.click("Set")
    expect(verdict).to_contain_text("The rating is 1.5, and the grade is easy.")
    user.cell(1, 1).click()
    user.press("Backspace")
    expect(verdict).to_contain_text("Multiple")
    varying = sudoku.check(sudoku.parse("." + CLASSIC[1:])).open
    expect(user.marked("varies")).to_have_count(len(varying))
    expect(verdict).not_to_contain_text("rating")
    user.press("8")
    expect(verdict).to_contain_text("r1c1 and r1c2 both hold 8")
    expect(user.marked("clash")).to_have_count(2)


def test_a_solved_grid_shows_its_unavoidable_sets(user):
    entries = [
        [None if (r, c) == (1, 0) else v for c, v in enumerate(row)]
        for r, row in enumerate(SOLUTION)
    ]
    user.visit("sudoku", json.dumps(sudoku.parse(CLASSIC).to_json() | {"entries": entries}))
    user.cell(2, 1).click()
    user.press(str(SOLUTION[1][0]))
    user.click("See its unavoidable sets")
    sets = sudoku.unavoidable(sudoku.Puzzle(SOLUTION)).sets
    expect(user.card("Unavoidable sets")).to_contain_text(f"cells: {len(sets)}.")
    expect(user.marked("unavoidable")).to_have_count(len(sets[0].cells))
    user.click("Previous set")
    expect(user.marked("unavoidable")).to_have_count(len(sets[-1].cells))


def test_generating_and_two_digit_numbers(user):
    user.visit("sudoku")
    user.click("New")
    user.field("Grade").select_option("hard")
    user.confirm("Generate")
    assert sudoku.rate(sudoku.parse(user.export("line").decode())).grade == "hard"
    user.click("New")
    user.field("Size").select_option("16")
    user.confirm("Blank grid")
    user.cell(1, 1).click()
    user.page.keyboard.type("12")
    user.sees(1, 1, "clue 12")
    user.click("Undo")
    user.sees(1, 1, "empty")


def test_opening_one_puzzle_of_a_file(user):
    user.visit("sudoku")
    user.click("Open")
    user.field("Or choose a file").set_input_files(EXAMPLES / "collection.sdm")
    user.page.get_by_role("dialog").get_by_role("button", name="Open").click()
    user.field("Which puzzle of several").fill("2")
    user.confirm("Open")
    second = list(sudoku.read(EXAMPLES / "collection.sdm"))[1]
    assert sudoku.parse(user.export("line").decode()).givens == second.givens


def test_pasted_text_that_is_not_read_withholds_the_verdict(user):
    user.visit("sudoku")
    user.transfer("paste", "The diagonals count too.\n> " + "." * 80 + "1")
    notice = user.page.locator(".unread")
    expect(notice).to_contain_text("The diagonals count too.")
    user.click("Set")
    expect(user.card("Verdict")).to_contain_text("Unknown: part of the input was not read")
    user.click("It is no rule")
    expect(user.card("Verdict")).to_contain_text("Multiple")
    expect(notice).to_be_hidden()
