"""No tab, link, edit or restart loses work."""

import csv
import json

import pytest
from playwright.sync_api import expect
from support import EXAMPLES
from workbench import CLASSIC, DRAFT, PROGRESS, TEE, record_in

from loshu import nonogram, sudoku

FOUR = "1.....2..3.....4"
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; n++) {
        try { localStorage[`filler${n}`] = "x".repeat(size) } catch { size /= 2 }
    }
}"""


def test_puzzles_are_listed_reopened_and_deleted(user):
    user.visit("sudoku", FOUR)
    user.write(1, 2, "2")
    user.open(CLASSIC)
    user.visit("game")
    user.reopen("Sudoku 4×4")
    user.sees(1, 2, "2")
    user.click("Undo")
    user.sees(1, 2, "empty")
    expect(user.listed()).to_have_count(4)  # with the one that the page began with
    user.click("Delete Game", "Restore", "Delete Sudoku 4×4", "Close")
    user.sees(1, 2, "clue 8")
    user.page.reload()
    expect(lines := user.listed()).to_have_count(3)
    expect(lines.filter(has_text="4×4")).to_have_count(0)


def test_the_list_stays_open_while_its_view_loads_and_goes_with_it(user):
    user.visit("sudoku", FOUR)
    held = []
    user.page.route("**/api/magic/generate", lambda route: held.append(route))
    user.page.get_by_role("link", name="Squares").click()
    while not held:
        user.page.wait_for_timeout(20)
    expect(lines := user.listed()).to_have_count(2)
    held.pop().continue_()
    expect(user.page).to_have_title("Magic squares · Loshu")
    expect(lines).to_have_count(2)
    user.page.go_back()
    expect(lines).to_have_count(0)
    user.sees(1, 1, "clue 1")


def test_two_tabs_keep_their_puzzles_through_a_restart(visitor, tmp_path):
    user = visitor(profile=tmp_path)
    user.visit("sudoku", CLASSIC)
    other = user.tab()
    other.visit("sudoku", FOUR)
    user.write(2, 1, "7")
    other.write(1, 2, "2")
    user.write(2, 2, "2")
    bookmark = user.address_bar()
    user.page.context.close()
    user = visitor(profile=tmp_path)
    user.page.goto(bookmark)
    user.sees(2, 1, "7")
    user.sees(2, 2, "2")
    user.reopen("Sudoku 4×4")
    user.sees(1, 2, "2")


def test_two_tabs_on_one_puzzle_follow_each_other(user):
    user.visit("sudoku", CLASSIC)
    other = user.tab()
    other.visit("sudoku")
    user.write(2, 1, "7")
    other.sees(2, 1, "7")
    other.write(2, 2, "2")
    user.sees(2, 2, "2")
    user.page.reload()
    user.sees(2, 1, "7")
    user.sees(2, 2, "2")


def test_a_tab_that_missed_an_edit_keeps_a_version_of_its_own(user):
    user.visit("sudoku", FOUR)
    deaf = user.tab()
    deaf.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    deaf.visit("sudoku")
    user.write(1, 2, "2")
    deaf.page.wait_for_function("() => Object.values(localStorage).join().includes('entries')")
    deaf.write(1, 3, "4")
    for each in (user, deaf):
        each.page.reload()
    user.sees(1, 2, "2")
    deaf.sees(1, 3, "4")
    expect(user.listed().filter(has_text="4×4")).to_have_count(2)


def test_a_link_opened_again_shows_the_progress_made_on_it(user, visitor):
    user.visit("sudoku", CLASSIC)
    user.write(2, 2, "2")
    friend = visitor()
    friend.page.goto(link := user.link())
    friend.write(2, 1, "7")
    friend.page.goto(user.link(PROGRESS))  # is another's work on the same puzzle
    friend.sees(2, 2, "2")
    friend.sees(2, 1, "empty")
    later = friend.tab()
    later.page.goto(link)
    later.sees(2, 1, "7")
    later.sees(2, 2, "empty")


def test_an_old_address_does_not_replace_a_newer_draft(user):
    user.visit("sudoku", FOUR)
    old = user.address_bar()
    user.click("Set")
    user.write(1, 2, "2")
    later = user.tab()
    later.page.goto(old)
    later.sees(1, 2, "empty")
    later.reopen("clues: 5")
    later.sees(1, 2, "clue 2")


def test_a_clue_typed_in_set_keeps_the_entries(user):
    user.visit("sudoku", CLASSIC)
    user.write(2, 1, "7")
    user.write(2, 2, "4")
    user.write(2, 3, "Shift+Digit3")
    user.click("Set")
    user.write(2, 2, "2")
    user.click("Play")
    user.sees(2, 1, "7")
    user.sees(2, 2, "clue 2")
    user.sees(2, 3, "corner marks 3")


def test_a_stroke_in_draw_keeps_the_progress(user):
    user.visit("nonogram", TEE)
    user.cell(1, 1).click()
    user.click("Draw", "Show the solution")
    user.cell(3, 3).click()
    expect(user.page.locator("#rows2")).to_have_text("2")
    user.click("Play")
    user.sees(1, 1, "filled")
    user.sees(1, 2, "unknown")


@pytest.mark.parametrize("picture", [None, [[1, 1], [0, 0]]])
def test_a_stroke_in_draw_keeps_typed_clues(user, picture):
    typed = {"title": "Typed", "rows": [[2], [2]], "columns": [[1], [1]], "solution": picture}
    user.visit("nonogram", json.dumps(typed))
    user.click("Draw", "Show the solution")
    user.cell(2, 1).click()
    expect(user.button("Draw on a copy")).to_be_visible()
    user.press("Escape")
    user.sees(2, 1, "blank")
    expect(user.page.locator("#rows1")).to_have_text("2")
    user.cell(2, 1).click()
    user.confirm("Draw on a copy")
    expect(user.page.locator("#rows1")).to_have_text("1")
    user.page.go_back()
    expect(user.page.locator("#rows1")).to_have_text("2")


def test_a_repair_keeps_the_progress(user):
    user.visit("nonogram", "#../.#./...")
    user.cell(3, 3).click(button="right")
    user.click("Draw", "Show the solution", "Repair")
    expect(user.card("Verdict")).to_contain_text("Unique")
    user.click("Play")
    user.sees(3, 3, "blank")


def test_a_title_outlasts_a_click_on_the_grid_or_the_keypad(user):
    user.visit("nonogram", (EXAMPLES / "tulip.xml").read_text())
    user.click("Draw", "Show the solution")
    user.field("Title").fill("Red one")
    user.cell(1, 1).click()
    user.sees(1, 1, f"colour {nonogram.parse((EXAMPLES / 'tulip.xml').read_text()).symbols[1]}")
    assert record_in(user.link(DRAFT))["title"] == "Red one"
    user.visit("sudoku", FOUR)
    user.click("Set")
    user.cell(1, 2).click()
    user.field("Title").press_sequentially("A b")
    user.click("2")
    user.sees(1, 2, "clue 2")
    expect(user.field("Title")).to_have_value("A b")
    user.click("Undo", "Undo")  # the whole title is one step
    expect(user.field("Title")).to_have_value("")


@pytest.mark.parametrize(
    ("view", "puzzle", "key"), [("sudoku", "1234341221434.21", "3"), ("nonogram", "##/##", None)]
)
def test_solved_goes_with_the_next_edit(user, view, puzzle, key):
    user.visit(view, puzzle)
    if key:
        user.write(4, 2, key)
    else:
        user.drag((1, 1), (1, 2))
        user.drag((2, 1), (2, 2))
    expect(solved := user.page.get_by_text("The puzzle is solved.")).to_be_visible()
    user.page.route("**/progress", lambda _request: None)  # so that no answer can take it away
    user.press("Delete")
    expect(solved).to_have_count(0)


def test_what_was_not_read_stays_with_its_puzzle(user):
    user.visit("sudoku", "The diagonals count too.\n" + CLASSIC)
    assert record_in(user.link())["unread"]
    user.open(FOUR)
    expect(notice := user.page.locator(".unread")).to_be_hidden()
    user.page.go_back()
    expect(notice).to_contain_text("The diagonals count too.")


def test_full_storage_drops_undo_steps_and_then_says_that_nothing_is_saved(user):
    user.visit("sudoku", CLASSIC)
    for key in "1234567":
        user.write(2, 1, key)
    user.page.evaluate(FILL_STORAGE)
    user.open(FOUR)
    expect(warning := user.page.locator(".storage")).to_contain_text("undo steps were dropped")
    user.page.evaluate(FILL_STORAGE)
    user.write(1, 2, "2")
    expect(warning).to_contain_text("Your work is not being saved")
    user.reopen(f"clues: {81 - CLASSIC.count('.')} · entries: 1")
    user.sees(2, 1, "7")
    user.listed()
    user.click("Delete Sudoku 9×9", "Close")
    expect(warning).to_be_hidden()
    user.page.reload()
    user.sees(1, 2, "2")


def test_it_works_and_warns_with_storage_switched_off(user):
    user.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get() { throw new DOMException("off") } });
    }""")
    user.visit("sudoku", FOUR)
    user.write(1, 2, "2")
    expect(user.page.locator(".storage")).to_contain_text("Your work is not being saved")
    user.visit("game")
    user.reopen("4×4")
    user.sees(1, 2, "2")


def test_a_plain_link_never_opens_a_friends_progress(user, visitor):
    friend = visitor()
    friend.visit("sudoku", FOUR)
    plain = friend.link()
    friend.write(1, 2, "4")
    user.page.goto(friend.link(PROGRESS))
    user.sees(1, 2, "4")
    (own := user.tab()).page.goto(plain)
    own.sees(1, 2, "empty")
    own.write(1, 2, "2")
    user.write(1, 3, "3")
    (later := user.tab()).page.goto(plain)
    later.sees(1, 2, "2")


def test_saved_progress_comes_back_after_it_was_wiped(user):
    user.visit("sudoku", FOUR)
    user.write(1, 2, "2")
    saved = user.export("json", PROGRESS).decode()
    user.click("Start again")
    user.sees(1, 2, "empty")
    user.open(saved)
    user.sees(1, 2, "2")


def test_a_puzzle_keeps_its_seed_and_grade_until_a_clue_changes(user):
    made = next(sudoku.generate(size=4, grade="easy", seed=3)).to_json()
    user.visit("sudoku", json.dumps(made))
    expect(user.page.locator(".caption")).to_have_text("Seed 3")
    kept = json.loads(user.export("json"))
    assert all(kept[key] == made[key] for key in ("seed", "id", "rating", "grade"))
    (row,) = csv.DictReader(user.export("csv", "The solution").decode().splitlines())
    assert (row["level"], "." in row["puzzle"], bool(row["solution"])) == ("easy", True, True)
    user.click("Set")
    column = made["puzzle"][0].index(None)
    user.write(1, column + 1, str(made["solution"][0][column]))
    assert "id" not in json.loads(user.export("json"))
