from playwright.sync_api import expect

from loshu import latin, magic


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
