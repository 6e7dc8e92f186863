"""Games and squares."""

import re

import pytest
from playwright.sync_api import expect

from loshu import latin, magic


def status(user):
    return user.page.locator(".status")


@pytest.mark.parametrize(
    "position",
    ["nim 2 3", "fibonacci 7", "turtles UDUU", "tiouk-tiouk W..B W.B", "poker 1 2 reserves 1 1"],
)
@pytest.mark.long
def test_the_hints_win_each_game(user, position):
    user.visit("game")
    user.click("New")
    user.field("Position").fill(position)
    user.confirm("Play")
    while True:
        expect(status(user)).to_have_attribute("data-turn", re.compile("yours|over"))
        if "Your move." not in status(user).inner_text():
            break
        user.click("Hint")
        move = user.page.get_by_text("This wins: ").inner_text().removeprefix("This wins: ")
        if "turtle" in move:
            for place in re.findall(r"\d", move):
                user.page.get_by_role("button", name=f"Turtle {place},").click()
            move = "Finish the move"
        user.click(move)
    expect(status(user)).to_contain_text("You win.")


def test_the_heaps_are_revealed_move_by_move_and_keys_play(user):
    user.visit("game")
    user.click("Turtles", "Nim")
    table = user.page.get_by_role("table", name="The heaps in binary")
    expect(table).to_be_hidden()
    user.page.get_by_role("switch").check()
    expect(table.locator("tfoot td")).to_have_text(["XOR", "1", "0", "0", "1"])
    user.button("Take 1 from heap A, leaving 0.").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        user.press(key)
    expect(user.card("Moves")).to_contain_text("1 ⊕ 1 ⊕ 5 ⊕ 6 = 3")
    expect(user.card("Moves")).to_contain_text("That gives away the win.")
    expect(status(user)).to_contain_text("Computer: Take 1 from heap D")
    expect(table.locator("tfoot td")).to_have_text(["XOR", "0", "0", "0", "0"])
    expect(user.page.locator(".bean:focus")).to_have_count(1)
    user.click("Undo")
    expect(user.page.locator(".bean")).to_have_count(15)
    assert user.export("line") == b"nim 1 3 5 6\n"


def test_the_computer_can_start(user):
    user.visit("game")
    user.click("New")
    user.field("Position").fill("nim 5")
    user.field("The computer starts").check()
    user.confirm("Play")
    expect(status(user)).to_contain_text("The computer wins.")


def test_a_magic_square(user):
    user.visit("magic", "8 1 6 / . . . / . . .")
    user.field("Row 2, column 1").focus()
    for key in ("3", "ArrowRight", "8", "ArrowRight", "7"):
        user.press(key)
    expect(user.page.locator(".sum.r2")).to_have_text("18 Row 2, wrong")
    expect(user.page.locator("[aria-invalid=true]")).to_have_count(2)
    user.field("Row 2, column 2").fill("5")
    expect(user.page.locator(".sum.r2")).to_have_text("15 Row 2, right")
    user.click("Set", "Complete it")
    expect(user.card("Verdict")).to_contain_text("A normal magic square")
    user.click("Rotate")
    expect(user.field("Row 1, column 1")).to_have_value("4")
    assert magic.parse(user.export("csv").decode()).givens == ((4, 3, 8), (9, 5, 1), (2, 7, 6))


def test_a_latin_square(user):
    user.visit("latin", "B A . / . . . / . . .")
    user.click("Set")
    user.write(2, 1, "b")
    expect(user.page.locator("[aria-invalid=true]")).to_have_count(2)
    user.click("Complete it")
    expect(user.page.get_by_role("alert").filter(has_text="no solution")).to_be_visible()
    user.write(2, 1, "C")
    user.click("Complete it")
    user.sees(3, 1, "clue A")
    user.click("Reduced form")
    user.sees(1, 1, "clue A")
    user.click("New")
    user.field("Order").fill("6")
    user.confirm("A random square")
    assert latin.check(user.export("grid").decode()).ok


def test_the_siamese_walk(user):
    user.visit("magic")
    user.click("Siamese walk")
    user.field("Order").select_option("3")
    user.sees(1, 2, "1")
    user.click("Next step")
    user.sees(3, 3, "2")
    user.field("Step").fill("6")
    user.click("Watch")
    expect(user.card("Siamese walk")).to_contain_text("every line adds up to 15")
    user.sees(3, 2, "9")
    assert user.export("line") == b"8 1 6 / 3 5 7 / 4 9 2\n"
