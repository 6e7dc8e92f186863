"""The games view."""

import json
import re

import pytest
from playwright.sync_api import expect

from loshu.games.catalogue import GAMES
from loshu.io import share


def status(user):
    return user.page.locator(".status")


def open_game(user, position):
    token = share.token_of(json.dumps({"position": position}))
    user.page.goto("about:blank")
    user.page.goto(f"{user.address}#/game/play/{token}")
    expect(status(user)).to_have_attribute("data-turn", "yours")


@pytest.mark.parametrize(
    "position",
    [
        "nim 2 3",
        "fibonacci 7",
        "turtles UDUU",
        "tiouk-tiouk W..B W.B",
        "poker 1 2 --reserves 1 1",
        "dawson 7",
        "grundy 6",
        "wythoff 2 3",
        "staircase 2 1",
        "ruler DDUU",
        "silver-dollar 3 + kayles 3",
        "nim 2 3 --misere",
        "kayles 5 --misere",
    ],
)
def test_the_spots_that_the_hints_ring_win_each_game(user, position):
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
        for spot in user.page.locator(".hinted").all():
            spot.click()
        if (finish := user.button("Finish the move")).and_(user.page.locator(":enabled")).count():
            finish.click()
        expect(user.card("Moves")).to_contain_text(f"You: {move}")
    expect(status(user)).to_contain_text("You win.")


def test_the_heaps_are_revealed_move_by_move_and_keys_play(user):
    user.visit("game")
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


def test_the_last_bean_loses_in_misere_play(user):
    open_game(user, "nim 1")
    user.field("Misère").check()
    expect(user.card("Rules")).to_contain_text("whoever can't move wins")
    user.click("Take 1 from heap A, leaving 0.")
    expect(status(user)).to_contain_text("The computer wins.")
    user.page.reload()
    expect(user.field("Misère")).to_be_checked()


def test_a_move_of_two_picks_can_be_changed_before_it_is_finished(user):
    open_game(user, "kayles 7")
    user.click("Bean 2 of heap A", "Bean 6 of heap A")
    expect(user.page.locator(".bean[aria-pressed=true]")).to_have_count(1)
    expect(user.page.locator(".game-finish")).to_contain_text("leaving 5 and 1")
    user.click("Bean 5 of heap A")
    expect(user.card("Moves")).to_contain_text("You: Take 2 from heap A, leaving 4 and 1.")


def test_the_reason_for_a_move_is_shown_only_when_asked(user):
    open_game(user, "nim 3 4 5")
    proof = user.card("Why does this move win?")
    user.click("Hint")
    expect(user.button("Why does this move win?")).to_be_visible()
    expect(proof).to_have_count(0)
    user.click("Why does this move win?")
    expect(proof.get_by_role("heading", level=3)).to_have_count(5)
    expect(proof.get_by_role("img").first).to_be_in_viewport()
    expect(proof.locator("tfoot td").nth(1)).to_have_text("2")
    user.click("Take 2 from heap A, leaving 1.")
    expect(proof).to_have_count(0)


def test_the_new_box_offers_examples_and_random_positions(user):
    user.visit("game")
    user.click("New")
    box, position = user.page.get_by_role("dialog"), user.field("Position")
    expect(box.get_by_label("Game", exact=True).locator("option")).to_have_count(len(GAMES) + 1)
    box.get_by_label("Game", exact=True).select_option("subtraction")
    box.get_by_label("Misère play").check()
    expect(position).to_have_value("subtraction 1,3,4 20 --misere")
    user.click("A random position like this")
    expect(position).to_have_value(re.compile(r"subtraction 1,3,4 (?!20)\d+ --misere"))
    position.fill("nim 3 --reserves 1 1")
    user.click("Play")
    expect(box).to_contain_text("--reserves does not apply to nim")
    position.fill("loshu game solve fibonacci 20 --max-take 4")
    user.confirm("Play")
    expect(user.page.locator("button.bean")).to_have_count(4)


def test_a_game_with_no_board_is_played_from_its_list_of_moves(user):
    def as_list(route):
        game = route.fetch().json()
        board = game["board"] | {"kind": "list", "figures": []}
        moves = [move | {"picks": []} for move in game["moves"]]
        route.fulfill(json=game | {"board": board, "moves": moves})

    user.page.route("**/game/play", as_list)
    open_game(user, "nim 3")
    user.click("Hint")
    expect(user.page.get_by_role("combobox", name="Moves")).to_have_value("1 3")
    user.click("Play")
    expect(status(user)).to_contain_text("You win.")


def test_the_largest_boards_and_their_reasons_fit_a_phone(visitor):
    user, line = visitor(phone=True), "W" + "." * 18 + "B"
    for position in (
        "nim 200",
        "nim" + " 10" * 20,
        "poker 5 5 --reserves 95 95",
        "grundy 200",
        "wythoff 100 100",
        "mock-turtles " + "UD" * 10,
        "northcott" + f" {line}" * 20,
        "tiouk-tiouk" + " W.B" * 20,
        "silver-dollar 3 200 + staircase 9 9 + fibonacci 40",
    ):
        open_game(user, position)
        user.page.get_by_role("switch", name="Show the Nim heaps").check()
        user.click("Hint")
        user.page.get_by_role("button", name="Why").click()
        expect(user.button("Back to the game")).to_be_visible()
        outside = user.page.evaluate("""() => [...document.querySelectorAll(".table *")]
            .map((each) => each.getBoundingClientRect())
            .filter(({ left, right }) => left < 0 || right > 360).length""")
        width = user.page.evaluate("document.documentElement.scrollWidth")
        assert (outside, width) == (0, 360), position
