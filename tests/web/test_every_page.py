import json

import pytest
from playwright.sync_api import expect
from workbench import CLASSIC, PROGRESS

from loshu import sudoku

VIEWS = ["sudoku", "nonogram", "game", "magic", "latin", "walk", "book", "worksheet"]
MARKUP = '<img src=x onerror="alert(1)"><b>Hi</b>'


def test_a_reload_loses_no_work_and_a_link_shares_it(user, visitor):
    user.visit("sudoku", CLASSIC)
    user.cell(2, 1).click()
    user.press("7")
    user.page.reload()  # before the link has caught up
    user.sees(2, 1, "7")
    friend = visitor()
    friend.visit("sudoku")
    own = friend.export("line")
    friend.page.goto(link := user.link(PROGRESS))
    friend.sees(2, 1, "7")
    friend.page.go_back()
    expect(friend.cell(2, 1)).not_to_have_attribute("aria-label", "Row 2, column 1: 7")
    assert friend.export("line") == own
    user.click("Undo")
    user.sees(2, 1, "empty")
    user.page.goto(link[:-5])
    expect(user.page.get_by_text("the link is cut short")).to_be_visible()
    user.sees(1, 1, "clue 9")


def test_going_back_loses_nothing(user):
    user.visit("sudoku", CLASSIC)
    user.address_bar()
    user.visit("game")
    user.visit("sudoku")
    user.write(2, 1, "7")
    user.page.go_back()
    user.page.go_back()
    user.sees(2, 1, "7")


def test_a_pasted_link_leads_to_its_view_and_step(user, visitor):
    user.visit("walk")
    user.click("Next step")
    friend = visitor()
    friend.visit("game")
    friend.transfer("paste", user.link().replace("127.0.0.1", "elsewhere") + ".")
    friend.sees(5, 4, "2")


def test_a_link_outlasts_a_server_that_is_away(user, visitor):
    user.visit("sudoku", CLASSIC)
    friend = visitor()
    friend.page.route("**/read", lambda route: route.fulfill(body="gone"), times=1)
    friend.page.goto(user.link())
    friend.click("Try again")
    friend.sees(1, 2, "clue 8")


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_is_shared_labelled_and_fits_a_phone(user, visitor, view):
    user.visit(view)
    link = user.link()
    friend = visitor(phone=True, color_scheme="dark")
    friend.page.goto(link)
    assert friend.link() == link
    assert friend.page.evaluate("document.documentElement.scrollWidth") == 360
    nameless = friend.page.evaluate("""() =>
        [...document.querySelectorAll("button, input, select, a, [role=grid], [role=gridcell]")]
            .filter((each) => !(each.ariaLabel || each.textContent)).map((each) => each.outerHTML)
    """)
    assert nameless == []


def test_a_title_with_markup_stays_text(user):
    user.visit("sudoku", json.dumps(sudoku.parse(CLASSIC).to_json() | {"title": MARKUP}))
    expect(user.page.locator(".caption")).to_have_text(MARKUP)
    assert b"&lt;img" in user.export("svg")
    assert user.export("pdf").startswith(b"%PDF")
    symbols = ["<a>", "&", "<i>", "'"]
    user.open(json.dumps({"puzzle": [[1, 2, 3, 0], *[[0] * 4] * 3], "symbols": symbols}))
    user.click("Explain")
    expect(user.page.locator(".pictures svg")).to_contain_text("<a>")
    user.visit("book")
    user.field("Title").fill(MARKUP)
    expect(user.page.get_by_role("img", name="The cover")).to_contain_text("<img")
    expect(user.page.locator("main img")).to_have_count(0)


def test_bad_input_is_shown_in_place_and_loses_nothing(user):
    user.visit("sudoku", CLASSIC)
    user.click("Open")
    (box := user.page.get_by_role("textbox", name="Paste")).fill(CLASSIC[:-1])
    dialog = user.page.get_by_role("dialog")
    dialog.get_by_role("button", name="Open").click()
    expect(dialog.get_by_role("alert")).to_contain_text("80")
    expect(box).to_have_value(CLASSIC[:-1])
    user.press("Escape")
    user.sees(1, 1, "clue 9")


def test_portuguese_and_the_dark_theme(visitor):
    user = visitor(locale="pt-BR")
    user.page.goto(user.address)
    user.click("Onde")
    expect(user.card("Dica")).to_contain_text("Procure")
    expect(user.page.locator("html")).to_have_attribute("lang", "pt")
    user.field("Idioma").select_option("en")
    body = user.page.locator("body")
    light = body.evaluate("(body) => getComputedStyle(body).backgroundColor")
    user.click("Light or dark")
    user.page.reload()
    expect(user.button("Where")).to_be_visible()
    expect(body).not_to_have_css("background-color", light)
