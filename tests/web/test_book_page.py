"""The forms of books and worksheets, and how any form shows a bad field."""

import base64
import io
import json
import re

import pypdf
from playwright.sync_api import expect
from support import EXAMPLES, RELEASED
from workbench import CLASSIC, record_in

from loshu import book, sudoku
from loshu.io import share

LATIN = {"family": "latin", "count": 1, "size": 4}


def start(user, view="book", sections=(LATIN,), **keys):
    """Opens a small form, so that each preview is quick."""
    token = share.token_of(json.dumps({"version": 2, "sections": sections, **keys}))
    user.page.goto(f"{user.address}#/{view}/form/{token}")


def section(user, number):
    return user.page.get_by_role("group", name=f"Section {number}")


def give(user, label, *names):
    with user.page.expect_file_chooser() as chooser:
        user.page.get_by_role("button", name=f"{label}: ").click()
    chooser.value.set_files([EXAMPLES / name for name in names])


def saved(user, name="Download the book"):
    with user.page.expect_download() as download:
        user.click(name)
    return download.value.path().read_bytes()


def text_of(pdf):
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages)


def shown(user):
    """The preview's pages, once they are those of the form as it is."""
    return user.page.locator(".sheets:not(.stale) svg")


def fault(user):
    return user.card("Preview").get_by_role("alert")


def test_what_is_previewed_is_what_is_saved(user):
    start(user, title="Sunday")
    user.click("Add a section")
    section(user, 2).get_by_label("Section 2").select_option("game")
    section(user, 2).get_by_label("How many").fill("2")
    section(user, 2).get_by_role("button", name="Move up").click()
    user.field("Text on the back").fill("For a *slow* day")
    expect(shown(user)).to_contain_text(re.compile(r"For a\s+slow\s+day"))
    seed = int(re.search(r"seed is (\d+)", user.card("Preview").inner_text())[1])
    sections = [book.Section(family="game", game="nim", count=2), book.Section(**LATIN)]
    keys = {"title": "Sunday", "blurb": "For a *slow* day", "seed": seed}
    made = book.make(book.Recipe(sections=sections, **keys))
    assert (saved(user), saved(user, "The cover")) == (made.pdf, made.cover)
    assert saved(user, "Its puzzles and answers") == made.listing

    user.click("Next page")
    expect(user.page.get_by_role("img", name="Page 1")).to_contain_text("Sunday")
    user.page.get_by_role("group", name="Pages").press("ArrowRight")
    expect(shown(user)).to_have_count(2)
    user.field("Title").fill("Monday")
    assert "Monday" in text_of(saved(user))  # and not the book that was on show
    expect(user.card("Preview")).to_contain_text(f"seed is {seed},")
    user.click("Larger pages")
    expect(user.page.get_by_role("dialog").get_by_role("img", name="Page 3")).to_be_visible()
    user.press("Escape")
    expect(user.button("Larger pages")).to_be_focused()
    user.click("Other puzzles")
    assert saved(user, "Its puzzles and answers") != made.listing


def test_files_outlast_a_reload_and_a_link_asks_for_them_again(user, visitor):
    start(user, sections=[{"files": []}, {"pictures": []}], min_pages=0)
    expect(fault(user)).to_have_text("Section 1, Puzzles: this can't be left empty")
    give(user, "Puzzles", "turtle.non", "classic.txt")
    give(user, "Pictures, to make into nonograms", "kite.png")
    give(user, "Art for the front", "kite.png")
    expect(shown(user).locator("image")).to_have_attribute("href", re.compile("^blob:"))
    pdf = saved(user)
    assert "kite" in text_of(pdf)
    user.page.reload()
    assert saved(user) == pdf
    link = user.link()
    assert len(link) < 500

    friend = visitor()
    friend.page.goto(link)
    expect(friend.page.get_by_text("This browser does not have it.")).to_have_count(4)
    expect(fault(friend)).to_have_text("Section 1, Puzzles: choose classic.txt again, or remove it")
    give(friend, "Puzzles", "turtle.non")
    expect(friend.page.get_by_text("This browser does not have it.")).to_have_count(3)
    expect(section(friend, 1).get_by_role("listitem")).to_contain_text(["classic", "turtle"])


def test_a_file_that_cannot_be_kept_is_used_and_says_so(user):
    user.page.add_init_script("indexedDB.open = () => { throw new Error('switched off'); }")
    start(user, "worksheet", [{"files": []}])
    give(user, "Puzzles", "classic.txt")
    expect(section(user, 1)).to_contain_text("A reload will lose it.")
    assert "Answers" in text_of(saved(user, "Download"))
    user.page.reload()
    expect(fault(user)).to_contain_text("choose classic.txt again")


def test_a_file_is_deleted_only_when_no_form_names_it(user):
    count = """async () => {
        const done = (it) => new Promise((resolve) => it.onsuccess = () => resolve(it.result));
        const files = await done(indexedDB.open("loshu.uploads"));
        return done(files.transaction("files").objectStore("files").count());
    }"""
    start(user, "worksheet", [{"files": []}], title="Old")
    give(user, "Puzzles", "classic.txt")
    user.click("Remove classic.txt")
    user.page.add_init_script("Date.now = () => new Date().getTime() + 864e5")
    user.page.reload()
    user.click("Undo")
    expect(shown(user)).to_contain_text("Old")
    assert user.page.evaluate(count) == 1
    user.listed()
    user.click("Delete Old")
    user.press("Escape")
    expect(shown(user)).to_contain_text("Worksheet")
    assert user.page.evaluate(count) == 0


def test_a_worksheet_from_my_puzzles_has_no_progress(user):
    user.visit("sudoku", CLASSIC)
    user.write(1, 5, "7")
    user.visit("book")
    user.click("Worksheet")
    expect(user.page.get_by_role("link", name="Book")).to_have_attribute("aria-current", "page")
    section(user, 1).get_by_label("Section 1").select_option("files")
    section(user, 1).get_by_role("button", name="From My puzzles").click()
    user.page.get_by_role("checkbox", name="entries: 1").check()
    user.confirm("Add")
    with user.page.expect_request("**/api/worksheet") as request:
        user.field("Versions").fill("2")
        pdf = saved(user, "Download")
    (file,) = request.value.post_data_json["sections"][0]["files"]
    record = json.loads(base64.b64decode(file["data"]))
    assert sudoku.Puzzle.from_json(record) == sudoku.parse(CLASSIC)
    assert "entries" not in record
    assert "Answers: Worksheet 2" in text_of(pdf)
    expect(user.field("Go to a page").get_by_role("option")).to_have_count(4)


def test_the_folded_keys_reach_the_book(user):
    start(user, min_pages=0)
    user.card("Book").get_by_text("More options (1)").click()
    user.field("Page size").select_option(label="other…")
    user.field("Other value: Page size").fill("5x8")
    user.field("Language of the pages").select_option(label="Portuguese")
    user.field("Your own instructions: Latin squares").fill("Boa sorte")
    user.field("The book's words, in English").fill("How to play")
    user.field("Your words").first.fill("As regras")
    user.field("A divider before each section").uncheck()
    user.field("Seed").fill(str(2**63 + 1))
    keys = {"trim": "5x8", "lang": "pt", "dividers": False, "seed": 2**63 + 1, "min_pages": 0}
    keys |= {"instructions": {"latin": "Boa sorte"}, "words": {"How to play": "As regras"}}
    assert saved(user) == book.make(book.Recipe(sections=[book.Section(**LATIN)], **keys)).pdf
    user.page.reload()
    expect(user.field("Other value: Page size")).to_have_value("5x8")
    expect(user.card("Book").get_by_text("More options (6)")).to_be_visible()


def test_a_released_form_gives_its_book(user):
    form = record_in(json.loads((RELEASED / "workbench.json").read_bytes())["links"]["book"])
    start(user, **form | {"seed": 7})
    former = {"sudoku": {"clues": "any", "repeats": False}, "nonogram": {"theme": "abstract"}}
    sections = [book.Section(**each, **former[each["family"]]) for each in form["sections"]]
    made = book.make(book.Recipe(sections=sections, seed=7))
    listed = saved(user, "Its puzzles and answers").splitlines()
    assert [json.loads(line)["id"] for line in listed] == [each["id"] for each in made.puzzles]


def test_the_seed_on_show_repeats_an_older_form_that_had_none(user):
    start(user, sections=[{"family": "sudoku", "count": 1, "size": 9}], version=1)
    pdf = saved(user)
    seed = re.search(r"seed is (\d+)", user.card("Preview").inner_text())[1]
    user.card("Book").get_by_text("More options").click()
    user.field("Seed").fill(seed)
    assert saved(user) == pdf
    assert record_in(user.link())["version"] == 2


def test_a_bad_field_is_marked_and_named_by_its_label(user):
    start(user, sections=[LATIN, LATIN], per_page=9)
    expect(fault(user)).to_have_text("Puzzles a page: this must be at most 6")
    user.field("Puzzles a page").first.fill("")
    (heading := section(user, 2).get_by_label("Heading")).fill("a" * 301)
    user.click("Download the book")
    expect(fault(user)).to_have_text("Section 2, Heading: this can have at most 300 characters")
    expect(heading).to_be_focused()
    expect(heading).to_have_attribute("aria-invalid", "true")
    user.field("Language").select_option("de")
    expect(user.card("Vorschau")).to_contain_text("Abschnitt 2, Überschrift: das darf höchstens")
    user.field("Überschrift").last.fill("Zwei")
    expect(user.page.locator("[aria-invalid]")).to_have_count(0)


def test_a_key_in_the_librarys_message_becomes_its_label(user):
    start(user)
    give(user, "Art for the front", "kite.png")
    user.card("The cover").get_by_text("More options").click()
    give(user, "Your own finished cover", "kite.png")
    expect(fault(user)).to_contain_text(
        "“Your own finished cover”, so leave out “Art for the front”"
    )
    expect(user.page.locator("[aria-invalid]")).to_have_attribute("name", "cover_design")


def test_a_dialog_names_a_bad_field_in_the_pages_language(visitor):
    user = visitor(locale="pt-BR")
    user.page.goto(f"{user.address}#/magic")
    user.click("Novo")
    dialog = user.page.get_by_role("dialog")
    order, alert = dialog.get_by_label("Ordem"), dialog.get_by_role("alert")
    for typed, problem in (
        ("99", "o valor deve ser no máximo 16"),
        ("4.5", "o valor deve ser um número inteiro"),
        ("", "isto não pode ficar vazio"),
    ):
        order.fill(typed)
        order.press("Enter")
        expect(alert).to_have_text(f"Ordem: {problem}")
        expect(order).to_have_attribute("aria-invalid", "true")


def test_a_reload_that_drops_the_history_state_keeps_the_work(user):
    start(user)
    user.address_bar()  # so that the address holds older work
    user.page.route("**/api/link", lambda _request: None)
    user.field("Title").fill("Sunday")
    user.page.add_init_script("history.replaceState(null, '')")
    user.page.reload()
    expect(user.field("Title")).to_have_value("Sunday")
