"""Drawing a variant's rules."""

import json

from playwright.sync_api import expect
from support import EXAMPLES
from workbench import CLASSIC, record_in

from loshu import sudoku


def blank(user, size="9"):
    user.visit("sudoku")
    user.click("New")
    user.field("Size").select_option(size)
    user.confirm("Blank grid")


def has_rules(user, *rules):
    """Each rule is its type and its other fields, with lists of cells as text."""
    expect(user.page.locator(".rule-list li")).to_have_count(len(rules))
    expect(user.page.locator(".verdict[data-verdict]")).to_be_visible()
    stored = [rule for rule in record_in(user.link())["rules"] if rule["type"] != "boxes"]
    spelt = [" ".join(map(str, v)) if type(v) is list else v for r in stored for v in r.values()]
    assert spelt == [value for rule in rules for value in rule]


def test_cages_by_mouse_with_their_candidates_and_conflicts(user):
    blank(user)
    user.click("Cages")
    user.drag((1, 1), (1, 2))
    user.keys("1 7")
    user.sees(1, 1, "pencil marks 8 9")
    user.drag((1, 4), (1, 5))
    user.keys("1 6")
    expect(user.card("Verdict")).to_contain_text("the cage of 17 at r1c1 and the cage of 16")
    expect(user.marked("shaded")).to_have_count(4)
    user.cell(1, 2).click()
    user.keys("3")
    user.sees(1, 1, "pencil marks 1 2")
    has_rules(user, ("cage", "r1c4 r1c5", 16), ("cage", "r1c1 r1c2", 3))
    user.click("Undo", "Undo")  # a cage and its typed sum are one step
    has_rules(user, ("cage", "r1c1 r1c2", 17))
    user.cell(1, 1).click()
    user.keys("Backspace")
    has_rules(user)


def test_lines_dots_and_outside_clues(user):
    blank(user, "4")
    user.click("Lines")
    user.trace((1, 1), (2, 2), (2, 3), (3, 3), (2, 3))
    user.click("Dots", "Black dot")
    box = user.cell(4, 1).bounding_box()
    user.cell(4, 1).click(position={"x": box["width"] - 3, "y": box["height"] / 2})
    user.click("Outside", "Skyscraper")
    user.write(2, 4, "2")
    user.click("Grid")
    user.field("Anti-king").check()
    drawn = ("thermo", "r1c1 r2c2 r2c3"), ("ratio", "r4c1 r4c2", 2)
    has_rules(user, *drawn, ("skyscraper", "r2c4 r2c3 r2c2 r2c1", 2), ("anti-king",))
    user.field("Anti-king").uncheck()
    user.page.get_by_text("Each rule").click()
    user.page.get_by_role("button", name="Delete the skyscraper").click()
    has_rules(user, *drawn)


def test_a_loop_is_drawn_and_stays_closed_when_its_number_changes(user):
    blank(user)
    user.click("Lines", "Whisper")
    user.trace((1, 1), (1, 2), (2, 2), (2, 1), (1, 1))
    user.keys("3")
    user.trace((5, 5), (5, 6))
    has_rules(user, ("whisper", "r1c1 r1c2 r2c2 r2c1 r1c1", 3), ("whisper", "r5c5 r5c6", 5))


def test_typing_edits_the_cage_under_the_cursor_also_after_an_undo(user):
    blank(user)
    user.click("Cages")
    user.drag((1, 1), (1, 2))
    user.keys("9")
    has_rules(user, ("cage", "r1c1 r1c2", 9))
    user.cell(2, 1).click()
    user.keys("ArrowUp 1 5")
    has_rules(user, ("cage", "r1c1 r1c2", 15))
    user.click("Undo")
    user.page.get_by_role("grid").focus()
    user.keys("1 6")
    has_rules(user, ("cage", "r1c1 r1c2", 16))


def test_undo_and_delete_wait_for_a_rule_that_is_on_its_way(user):
    blank(user)
    held = []
    user.page.route("**/api/sudoku/draw", lambda route: held.append(route), times=1)
    user.click("Lines")
    user.drag((1, 1), (1, 2))
    user.drag((2, 1), (2, 2))
    user.keys("Control+z")
    user.drag((3, 1), (3, 2))
    user.keys("Delete")
    user.drag((4, 1), (4, 2))
    held[0].continue_()
    user.sees(4, 1, "pencil marks 1 2 3 4 5 6 7 8")
    has_rules(user, ("thermo", "r1c1 r1c2"), ("thermo", "r4c1 r4c2"))


def test_allowed_values_are_set_played_on_and_deleted(user):
    blank(user)
    user.click("Cells", "Allowed values")
    user.cell(1, 1).click()
    user.keys("1 3 5")
    user.click("Play")
    user.write(1, 1, "Control+Digit3")
    user.sees(1, 1, "pencil marks 1 5")
    user.click("Set")
    user.write(1, 1, "Delete")
    has_rules(user)


def test_an_outside_clue_does_not_move_the_grid(user):
    blank(user)
    user.click("Outside")
    before = user.cell(1, 5).bounding_box()
    user.write(1, 5, "7")
    expect(user.page.locator(".markings text")).to_have_text("7")
    assert user.cell(1, 5).bounding_box() == before


def test_a_plain_puzzle_that_is_typed_in_is_not_given_away(user):
    blank(user, "4")
    for row, column, key in (1, 1, "1"), (2, 3, "2"), (3, 2, "3"), (4, 4, "4"), (1, 3, "4"):
        user.write(row, column, key)
    expect(user.page.locator(".verdict[data-verdict]")).to_be_visible()
    expect(user.page.locator(".marks")).to_have_count(0)


def test_a_bad_gesture_says_why_and_changes_nothing(user):
    blank(user)
    user.click("Outside")
    user.write(5, 5, "7")
    expect(user.page.get_by_role("alert").filter(has_text="Start at the edge")).to_be_visible()
    has_rules(user)


def test_setting_by_keyboard(user):
    user.visit("latin", "1 . . / . . . / . . .")
    user.click("Set", "Cages", "Calcudoku cage")
    user.page.get_by_role("grid").focus()
    user.keys("ArrowDown Shift+ArrowRight x 6")
    has_rules(user, ("arithmetic", "r2c1 r2c2", "*", 6))
    user.click("Lines")
    user.page.get_by_role("grid").focus()
    user.keys("m ArrowUp Space ArrowDown ArrowRight Space Enter")
    has_rules(user, ("arithmetic", "r2c1 r2c2", "*", 6), ("thermo", "r1c2 r2c3"))


def test_a_jigsaw_by_touch(visitor):
    user = visitor(phone=True)
    blank(user, "4")
    user.click("Cages", "Jigsaw region")
    for cell in (1, 1), (1, 2), (1, 3), (2, 1):
        user.cell(*cell).tap()
    expect(user.page.locator(".rule-list li")).to_have_count(1)
    (regions,) = record_in(user.link())["rules"]
    assert regions["grid"] == [[1, 1, 1, 2], [1, 2, 2, 2], [3, 3, 4, 4], [3, 3, 4, 4]]
    expect(user.page.locator(".word")).to_be_in_viewport()


def test_true_candidates_wait_to_be_asked_for_on_anothers_puzzle(user):
    user.visit("sudoku", CLASSIC)
    user.click("Set")
    expect(user.card("Verdict")).to_contain_text("The rating")
    user.sees(2, 1, "empty")
    user.field("True candidates").check()
    user.sees(2, 1, f"pencil marks {sudoku.solve(CLASSIC).solution[1][0]}")


def test_a_variant_is_generated_hinted_and_explained(user):
    user.visit("latin")
    user.click("New")
    user.field("Variant").select_option("futoshiki")
    user.confirm("A puzzle")
    expect(user.card("Rules")).to_contain_text("points at the smaller")
    user.click("Whole step", "Write it in", "Explain")
    user.field("Jump to a step").select_option("End")
    expect(user.card("Explanation")).to_contain_text("Solved in")
    user.visit("sudoku", (EXAMPLES / "killer.json").read_text())
    user.click("Explain")
    expect(user.page.locator(".pictures svg")).to_be_visible()


def test_a_request_that_hangs_does_not_block_typing(user):
    blank(user)
    user.page.route("**/api/sudoku/s*", lambda _request: None)
    user.write(1, 1, "5")
    user.click("Cages")
    user.drag((2, 1), (2, 2))
    user.keys("4")
    user.sees(1, 1, "clue 5")
    expect(user.page.locator(".markings text")).to_have_text("4")


def test_the_survey_has_the_findings_of_check(client):
    killer = json.loads((EXAMPLES / "killer.json").read_text())
    loose = killer | {"rules": killer["rules"][:12]}
    broken = killer | {"puzzle": [[1, 1, *[0] * 7], *[[0] * 9] * 8]}
    for puzzle, key in (loose, "candidates"), (broken, "conflict"):
        found = client.ask("sudoku/survey", puzzle=puzzle)[key]
        assert found
        assert found == client.ask("sudoku/check", puzzle=puzzle)[key]
    assert "no rule 99" in client.refusal("sudoku/draw", puzzle=killer, without=99)
    assert "(is it cage?)" in client.refusal("sudoku/draw", puzzle=killer, tool="cages")
