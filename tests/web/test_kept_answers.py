"""No link, file or view gives an answer away unasked."""

import base64
import io
import json

import pypdf
import pytest
from playwright.sync_api import expect
from workbench import CLASSIC, DRAFT, PROGRESS, TEE, record_in

from loshu import latin, magic, nonogram, sudoku
from loshu.io import share

FAMILIES = {"sudoku": sudoku, "nonogram": nonogram, "latin": latin, "magic": magic}
TEXTS = {
    "sudoku": CLASSIC,
    "nonogram": TEE,
    "latin": "A B . / . C . / . . .",
    "magic": "8 1 6 / . . . / . . .",
}
SETTERS = {"sudoku": ["Set"], "nonogram": ["Draw", "Show the solution"]}


def clues_and_solution(view):
    puzzle = FAMILIES[view].parse(TEXTS[view])
    record = json.loads(json.dumps(puzzle.to_json()))
    record.pop("solution", None)
    return record, [list(row) for row in FAMILIES[view].solve(puzzle).solution]


def open_solved(user, view):
    """The record has the answer twice: as entries, and as its solution. Gives its clues."""
    clues, solution = clues_and_solution(view)
    record = clues | {"entries": solution} | ({} if view == "magic" else {"solution": solution})
    user.page.goto(f"{user.address}#/{view}/play/{share.token_of(json.dumps(record))}")
    return clues


def content(data):
    """A PDF's pages, without the time of its making."""
    if not data.startswith(b"%PDF"):
        return data
    return [page.get_contents().get_data() for page in pypdf.PdfReader(io.BytesIO(data)).pages]


def exported(client, view, format, **body):
    return content(base64.b64decode(client.ask(f"{view}/export", to=format, **body)["data"]))


@pytest.mark.parametrize("view", FAMILIES)
def test_a_link_and_the_address_hold_the_puzzle_alone(user, view):
    clues = open_solved(user, view)
    others = [["Explain"], SETTERS[view]] if view in SETTERS else [["Set"]]
    for clicks in [[], *others]:
        user.click(*clicks)
        link = user.address_bar()  # which is also the link that Share gives
        assert record_in(link) == clues
        assert f"#/{view}/play/" in link
    _clues, solution = clues_and_solution(view)
    assert record_in(user.link(PROGRESS)) == clues | {"entries": solution}
    assert record_in(user.link(DRAFT)) == clues | (
        {} if view == "magic" else {"solution": solution}
    )


@pytest.mark.parametrize("view", FAMILIES)
def test_every_exported_file_is_that_of_the_clues_alone(user, client, view):
    clues = open_solved(user, view)
    user.click(*SETTERS.get(view, ["Set"]))
    for format in client.ask("about")["formats"][view]:
        if format == "picture":  # whose name in the list says that it is the solution
            continue
        data = user.export(format)
        assert content(data) == exported(client, view, format, puzzle=clues), format
        if format not in ("svg", "png", "pdf"):
            back = FAMILIES[view].parse(data.decode("utf-8-sig")).to_json()
            assert not back.keys() & {"entries", "solution"}, format
            assert json.loads(json.dumps(back["puzzle"])) == clues["puzzle"], format


@pytest.mark.parametrize("joint", ["", "/", " "])
@pytest.mark.parametrize("layout", ["{clues} # {answer}", "quiz,key\n{clues},{answer}"])
def test_an_answer_among_a_files_words_is_not_shared(user, layout, joint):
    answer = joint.join("".join(map(str, row)) for row in clues_and_solution("sudoku")[1])
    user.visit("sudoku", layout.format(clues=CLASSIC, answer=answer))
    user.write(2, 1, "7")
    assert answer in share.json_in(user.link(DRAFT))
    link = user.link()
    assert answer not in share.json_in(link)
    assert answer not in user.export("json").decode()
    later = user.tab()
    later.page.goto(link)
    later.sees(2, 1, "7")


def test_a_file_has_progress_or_the_solution_by_name(user):
    clues = open_solved(user, "nonogram")
    _clues, solution = clues_and_solution("nonogram")
    assert json.loads(user.export("json")) == clues
    assert json.loads(user.export("json", PROGRESS)) == clues | {"entries": solution}
    assert json.loads(user.export("json", "The solution")) == clues | {"solution": solution}
    assert user.export("picture, which is the solution").split() == TEE.encode().split(b"/")


@pytest.mark.parametrize("view", FAMILIES)
def test_the_api_writes_the_solution_in_when_asked(client, view):
    clues, solution = clues_and_solution(view)
    back = json.loads(exported(client, view, "json", puzzle=clues, answer=True))
    assert back["puzzle" if view == "magic" else "solution"] == solution
    pictures = {exported(client, view, "svg", puzzle=clues, answer=each) for each in (True, False)}
    assert len(pictures) == 2


def test_a_solution_is_not_made_up_for_a_draft(client):
    draft = {"puzzle": [[None] * 4] * 4}
    assert "Multiple" in client.refusal("sudoku/export", puzzle=draft, to="line", answer=True)


def test_a_game_is_shared_and_exported_without_its_moves_or_analysis(user):
    user.visit("game")
    user.click("Take 1 from heap A, leaving 0.")
    assert "moves" not in record_in(user.address_bar())
    assert record_in(user.link(PROGRESS))["moves"][0] == "1 1"
    assert b"XOR" not in user.export("svg")
    assert b"XOR" in user.export("svg", "The position and its analysis")


def test_a_drawing_is_shared_as_clues_and_its_draft_asks_first(user, visitor):
    user.visit("nonogram")
    user.click("New")
    user.confirm("Blank grid")
    user.drag((2, 2), (2, 6))
    user.sees(2, 4, "filled")
    friend = visitor()
    friend.page.goto(user.link())
    expect(friend.page.locator("#rows1")).to_have_text("5")
    friend.sees(2, 4, "unknown")
    friend.page.goto(user.link(DRAFT))
    expect(friend.button("Show the solution")).to_be_visible()
    friend.sees(2, 4, "unknown")
    friend.click("Show the solution")
    friend.sees(2, 4, "filled")
    friend.open(TEE)  # while in Draw
    friend.sees(1, 1, "unknown")
    friend.click("Back to the puzzle")
    expect(friend.card("Hint")).to_be_visible()


def test_a_step_of_the_explanation_is_shared_by_name(user):
    open_solved(user, "sudoku")
    user.click("Explain", "Next step")
    assert "step=" not in user.address_bar()
    link = user.link("This step of the explanation")
    assert "/explain/" in link
    assert link.endswith("?step=2")
    assert not record_in(link).keys() & {"entries", "solution"}


def test_the_unavoidable_sets_ask_before_they_show_the_solution(user):
    user.visit("sudoku", CLASSIC)
    user.click("Unavoidable")
    user.page.reload()
    expect(user.button("Show the solution")).to_be_visible()
    user.sees(2, 1, "empty")
    user.click("Show the solution")
    user.sees(2, 1, clues_and_solution("sudoku")[1][1][0])


def test_a_magic_square_tells_clues_from_entries(user, visitor):
    entry, last = "3", "2"
    user.visit("magic", TEXTS["magic"])
    clue, cell = user.field("Row 1, column 1"), user.field("Row 2, column 1")
    expect(clue).not_to_be_editable()
    cell.fill(entry)
    expect(cell).not_to_have_css("color", clue.evaluate("(it) => getComputedStyle(it).color"))
    expect(user.card("Verdict")).to_be_hidden()
    friend = visitor()
    friend.page.goto(user.link(PROGRESS))
    expect(friend.field("Row 2, column 1")).to_have_value(entry)
    expect(friend.field("Row 2, column 1")).to_be_editable()
    expect(friend.page.locator(".unread")).to_be_hidden()
    user.click("Set")
    expect(cell).to_have_value("")
    user.field("Row 3, column 3").fill(last)
    user.click("Play")
    expect(cell).to_have_value(entry)
    user.click("Show the solution")
    expect(solved := user.page.get_by_text("The puzzle is solved.")).to_be_visible()
    assert record_in(user.link())["puzzle"][1][0] is None
    user.click("Start again")
    expect(cell).to_have_value("")
    expect(solved).to_have_count(0)
