"""Lessons and their exercises: the routes, and then the view."""

import re

import pytest
from playwright.sync_api import expect
from workbench import record_in

from loshu import nonogram, sudoku
from loshu.core.errors import LoshuError
from loshu.core.messages import shipped
from loshu.web.routes import lessons

X_WING = {"family": "sudoku", "technique": "x-wing"}


def marked(lesson, puzzle, candidate):
    (row, column), value = candidate
    claim = {"row": row + 1, "column": column + 1, "value": value}
    return lessons.answer(lessons.Attempt(**lesson, puzzle=puzzle, claim=claim))


@pytest.mark.parametrize("family", lessons.COURSES)
def test_every_technique_is_listed_once(client, family):
    topics = client.ask("learn/contents", family=family)["topics"]
    listed = [lesson["id"] for topic in topics for lesson in topic["lessons"]]
    assert sorted(listed) == sorted(client.ask("about")["lessons"][family])
    assert ("Beyond one line" in [topic["name"] for topic in topics]) == (family == "nonogram")


@pytest.mark.parametrize("family", lessons.COURSES)
@pytest.mark.long
def test_every_lesson_has_an_example_and_an_exercise_that_can_be_answered(monkeypatch, family):
    monkeypatch.setattr(lessons, "_SEARCH_SECONDS", 0.1)  # many then come from their examples
    for technique in lessons.ids()[family]:
        lesson = {"family": family, "technique": technique}
        assert lessons.lesson(lessons.OfTechnique(**lesson))["example"]["figures"]
        exercise = lessons.exercise(lessons.Seeded(**lesson, seed=1))
        attempt = lessons.Attempt(**lesson, puzzle=exercise["puzzle"])
        step = attempt.worked(attempt.of(attempt.kind())).step
        result = (step.remove if exercise["removes"] else step.place)[-1]
        assert marked(lesson, exercise["puzzle"], result)["mark"] == "right", technique


def test_each_claim_gets_the_mark_that_the_solution_and_the_technique_give():
    exercise = lessons.exercise(lessons.Seeded(**X_WING, seed=1))
    puzzle = sudoku.Puzzle.from_json(exercise["puzzle"])
    assert puzzle == sudoku.lesson("x-wing", count=1, seed=1).exercises[0]
    solution, steps = sudoku.solve(puzzle).solution, sudoku.hint(puzzle, all=True).steps
    removed = {each for step in steps if step.technique == "x-wing" for each in step.remove}
    seen = set()
    for cell in exercise["choices"]:
        r, c = cell["row"] - 1, cell["column"] - 1
        for value, _label in cell["values"]:
            found = marked(X_WING, exercise["puzzle"], ((r, c), value))
            sound = "right" if ((r, c), value) in removed else "true"
            assert found["mark"] == ("wrong" if solution[r][c] == value else sound)
            assert ("step" in found) == (found["mark"] == "right")
            seen.add(found["mark"])
    assert seen == {"right", "true", "wrong"}


def test_bad_requests_get_their_causes(client):
    assert "is it x-wing" in client.refusal("learn/lesson", family="sudoku", technique="xwing")
    assert "unknown family" in client.refusal("learn/contents", family="magic")
    puzzle = lessons.exercise(lessons.Seeded(**X_WING, seed=1))["puzzle"]
    with pytest.raises(LoshuError, match="none of the exercise's choices"):
        marked(X_WING, puzzle, ((40, 0), 1))
    empty = {"puzzle": [[0] * 4] * 4}
    assert "does not apply" in client.refusal("learn/answer", **X_WING, puzzle=empty)


def cell(user, at):
    return user.page.get_by_role("button", name=f"Row {at[0] + 1}, column {at[1] + 1}:")


def test_a_lesson_is_found_bookmarked_and_left(user):
    user.page.goto(f"{user.address}#/learn")
    user.field("Search the lessons").fill("FINNED x wing")
    expect(links := user.page.get_by_role("main").get_by_role("link")).to_have_count(1)
    links.click()
    expect(user.page).to_have_url(f"{user.address}#/learn/sudoku/finned-x-wing")
    expect(user.page.get_by_role("heading", level=1)).to_be_focused()
    expect(user.card("Example").get_by_role("img")).to_be_visible()
    expect(user.card("Why it holds")).to_contain_text(sudoku.lesson("finned-x-wing").why)
    user.page.go_back()
    expect(links).to_be_focused()
    user.page.goto(f"{user.address}#/learn/nonogram/glew")
    expect(user.page.get_by_role("alert")).to_contain_text("There is no lesson 'glew'")
    expect(user.button("Nonograms")).to_have_attribute("aria-pressed", "true")


def test_an_exercise_is_tried_in_place_and_opened_in_play(user):
    ((puzzle, step),) = sudoku.lesson("x-wing", count=1, seed=1).worked
    at, value = step.remove[0]
    user.page.goto(f"{user.address}#/learn/sudoku/x-wing?exercise=1")
    exercise = user.card("Exercise")
    cell(user, at).click()
    user.click(str(sudoku.solve(puzzle).solution[at.row][at.column]))
    expect(exercise).to_contain_text("that would be a mistake")
    expect(exercise).not_to_contain_text(step.text)
    user.click(str(value))
    expect(exercise).to_contain_text(f"Right.{step.text}")
    user.page.get_by_role("link", name="Open in Play").click()
    opened = sudoku.Puzzle.from_json(record_in(user.link("The puzzle and my progress")))
    assert (opened.entries, opened.candidates) == (puzzle.entries, puzzle.candidates)
    user.page.go_back()
    user.click("Show the answer")
    expect(exercise).to_contain_text(step.text)


def test_an_exercise_by_keyboard(user):
    ((_puzzle, step),) = nonogram.lesson("glue", count=1, seed=1).worked
    at, value = step.place[0]
    user.page.goto(f"{user.address}#/learn/nonogram/glue?exercise=1")
    focused = user.page.locator(".exercise-cells :focus")
    expect(focused).to_have_count(1)
    for axis, key, back in (("row", "Down", "Up"), ("column", "Right", "Left")):
        while (now := int(focused.get_attribute(f"data-{axis}")) - 1) != getattr(at, axis):
            user.press("Arrow" + (key if now < getattr(at, axis) else back))
    for key in ("Enter", *["Tab"] * (value == 0), "Enter"):
        user.press(key)
    expect(user.card("Exercise")).to_contain_text("Right.")
    user.press("Enter")
    expect(user.page).to_have_url(re.compile(r"glue\?exercise=\d\d+"))


@pytest.mark.parametrize("lang", shipped())
def test_the_header_the_games_and_the_lessons_fit_a_phone(visitor, lang):
    user = visitor(phone=True, locale=lang)
    for path, last in (
        ("game", ".bean >> nth=0"),
        ("learn/sudoku", ".lesson-topics"),
        ("learn/latin/bounds?exercise=1", ".exercise-cells"),
    ):
        user.page.goto(f"{user.address}#/{path}")
        expect(user.page.locator(last)).to_be_visible()
        assert user.page.evaluate("document.documentElement.scrollWidth") == 360
    spare = user.page.locator("nav a").evaluate_all("""(links) => links.map((link) => {
        const words = document.createRange();
        words.selectNodeContents(link);
        return link.offsetWidth - words.getBoundingClientRect().width;
    })""")
    assert len(spare) == 6
    assert min(spare) >= 4
