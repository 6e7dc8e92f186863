import json

from playwright.sync_api import expect
from support import EXAMPLES
from workbench import PROGRESS, TEE, record_in

from loshu import nonogram
from loshu.nonogram.palette import NAMED


def paste(field, text):
    field.evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            field.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        text,
    )


def test_the_route_gives_needs_totals_and_faults(client):
    puzzle = {"rows": [[], [1]], "columns": [[], []]}
    answer = client.ask("nonogram/clues", puzzle=puzzle, rows=["1 1 2g", "x"], columns=["2g", ""])
    assert answer["needs"] == {"rows": [5, 1], "columns": [2, 0]}
    assert answer["totals"] == [
        {"colour": 1, "rows": 3, "columns": 0},
        {"colour": 2, "rows": 2, "columns": 2},
    ]
    assert answer["faults"] == {"r2": "'x' is not a run's length"}
    assert "rows" in client.refusal("nonogram/clues", puzzle=puzzle, rows=[""] * 101)
    assert "limit of 32" in client.refusal("nonogram/colours", puzzle=puzzle, add=32)


def test_typing_a_colour_puzzle_from_nothing(user):
    user.visit("nonogram")
    user.click("New")
    user.field("Width").fill("2")
    user.field("Height").fill("2")
    user.confirm("Type the clues")
    user.field("Row 1").focus()
    user.page.keyboard.type("1r,1g\n2b\n1r 1b\n1g")
    totals = user.page.get_by_role("row").filter(has_text="colour b")
    expect(totals.get_by_role("cell")).to_have_text(["2", "1", "1"])
    expect(user.page.locator("#columns1.lit")).to_be_visible()
    user.page.keyboard.type(" 1b")
    expect(user.card("Verdict")).to_contain_text("Unique")
    expect(user.field("Row 1")).to_have_value("1r,1g")
    expect(user.field("Row 2")).to_have_accessible_description("It needs 2 of 2 cells.")
    expect(user.field("Shade (colour g)")).to_have_value(NAMED["green"])
    user.sees(2, 1, "unknown")
    user.click("Show the solution")
    user.sees(2, 1, "colour b")
    user.field("Shade (colour b)").fill("#000080")
    expect(user.cell(2, 1)).to_have_css("background-color", "rgb(0, 0, 128)")
    # Black has gone if a lone 1 was read before its letter was typed, and else it is still there.
    count = (colours := user.card("Colours").get_by_role("listitem")).count()
    user.click("Add a colour")
    expect(colours).to_have_count(count + 1)
    colours.last.get_by_role("button").click()
    expect(colours).to_have_count(count)
    puzzle = nonogram.parse(user.export("json").decode())
    assert puzzle.in_line(nonogram.solve(puzzle).solution) == "rg/bb"
    assert not puzzle.unread


def test_text_that_cannot_be_read_is_kept_and_holds_the_puzzle_back(user):
    user.visit("nonogram", TEE)
    user.click("Clues")
    user.field("Row 1").fill("9")
    user.field("Row 2").fill("1 <b>")
    user.page.reload()
    expect(user.field("Row 2")).to_have_value("1 <b>")
    expect(user.card("Clues")).to_contain_text("Row 2: '<b>' is not a run's length")
    expect(user.field("Row 1")).to_have_accessible_description("It needs 9 of 3 cells.")
    expect(user.page.locator("[aria-invalid=true]")).to_have_count(2)
    user.click("Share")
    expect(user.page.get_by_role("alert").filter(has_text="Row 2")).to_be_visible()
    user.click("Play", "Edit the clues", "Undo", "Undo")
    expect(user.field("Row 1")).to_have_value("3")
    expect(user.card("Verdict")).to_contain_text("Unique")
    user.click("Redo", "Play")
    expect(user.page.locator("#rows0")).to_have_text("9")
    expect(user.card("Hint")).to_be_visible()


def test_a_doubtful_scan_is_checked_and_mended(visitor):
    scan = nonogram.parse((EXAMPLES / "turtle-mistyped.txt").read_text()).to_json()
    user = visitor(phone=True)
    user.visit("nonogram", json.dumps(scan | {"doubtful": ["r7", "c1", "c3"]}))
    user.click("Clues")
    expect(user.field("Row 7")).to_have_accessible_description(
        "It needs 11 of 15 cells. It may have a typo. It is doubtful in the image."
    )
    assert user.page.evaluate("document.documentElement.scrollWidth") == 360
    first = user.page.get_by_role("button", name="Change r").first
    expect(first).to_have_text("Change r7 to 12")
    first.click()
    expect(user.field("Row 7")).to_have_value("12")
    expect(user.card("Verdict")).to_contain_text("Unique")
    user.field("Column 1").fill("2 ")
    expect(user.page.locator("li.doubtful input")).to_have_accessible_name("Column 3")
    user.click("Insert a line after c1")
    expect(user.page.locator("li.doubtful input")).to_have_accessible_name("Column 4")
    user.click("c4 is right")
    assert "doubtful" not in record_in(user.link())


def test_lines_are_inserted_deleted_and_pasted(user):
    user.visit("nonogram", TEE)
    user.cell(3, 2).click()
    user.click("Clues")
    user.page.locator("#rows0").click()
    expect(user.field("Row 1")).to_be_focused()
    user.press("Shift+Enter")
    expect(user.field("Row 2")).to_be_focused()
    assert record_in(user.link(PROGRESS))["entries"][3] == [None, 1, None]
    user.click("Discard the goal picture")
    user.field("Row 2").press("Shift+Backspace")
    expect(user.field("Row 4")).to_have_count(0)
    paste(user.field("Column 3"), "Column 3: 1\r\n1\r\n")
    paste(user.field("Row 1"), "4/1/1")
    expect(user.field("Column 4")).to_have_value("1")
    expect(user.card("Verdict")).to_contain_text("Unique")
    paste(user.field("Row 2"), "1\n" * 100)
    expect(user.page.get_by_text("A side may have up to 100 lines.")).to_be_visible()
    paste(user.field("Row 1"), "rows: 2/1 columns: 2/1")
    expect(user.field("Row 3")).to_have_count(0)
    expect(user.field("Column 1")).to_have_value("2")


def test_the_goal_follows_edited_clues_that_have_one_solution(user):
    user.visit("nonogram", TEE)
    user.click("Clues")
    user.field("Column 1").fill("3")
    user.field("Column 2").fill("1")
    expect(user.card("Verdict")).to_contain_text("Line logic alone")
    assert user.export("picture, which is the solution").split() == [b"###", b"#..", b"#.."]
