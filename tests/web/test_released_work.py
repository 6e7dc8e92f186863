"""Links and the browser's storage, as a release wrote them."""

import json

import pytest
from playwright.sync_api import expect
from support import RELEASED, holds
from workbench import CLASSIC, record_in

from loshu import sudoku

SAMPLE = json.loads((RELEASED / "workbench.json").read_bytes())
SECOND = json.loads((RELEASED.with_name("2") / "workbench.json").read_bytes())


def link_to(view, address, sample=SAMPLE):
    link = sample["links"][view]
    return address + link[link.index("#") :]


def on_show(user):
    expect(user.button("Share")).to_be_visible()
    return user.page.evaluate("JSON.parse(localStorage[`loshu.2.${history.state.id}`])")


def state_of(sample, address):
    items = [{"name": name, "value": value} for name, value in sample["storage"].items()]
    origin = {"origin": address.rstrip("/"), "localStorage": items}
    return {"cookies": [], "origins": [origin | {"indexedDB": sample.get("indexedDB", [])}]}


@pytest.fixture
def owner(visitor, address):
    return visitor(storage_state=state_of(SAMPLE, address))


@pytest.mark.parametrize(
    ("sample", "view"), [(each, view) for each in (SAMPLE, SECOND) for view in each["links"]]
)
def test_a_link_opens_whole(sample, view, user, address):
    user.page.goto(link := link_to(view, address, sample))
    item = on_show(user)
    assert holds(item["record"], record_in(link))
    assert f"#/{view}/{item['mode']}/" in link
    assert item["step"] == link.endswith("?step=2")


def test_saved_work_opens_whole_with_its_history(owner):
    for view in SAMPLE["links"]:
        owner.visit(view)
        expect(owner.page.locator(f".{view}-bench")).to_be_visible()
        saved, item = json.loads(SAMPLE["storage"][f"loshu.1.{view}"]), on_show(owner)
        assert all(item[key] == saved[key] for key in ("record", "mode", "step", "past", "future"))
    owner.visit("sudoku")
    owner.sees(1, 2, "R")
    owner.click("Undo")
    owner.sees(1, 1, "clue 7")
    owner.page.reload()
    expect(owner.listed()).to_have_count(len(SAMPLE["links"]))


def test_work_of_version_2_opens_with_its_notes_settings_and_files(visitor, address):
    owner, storage = visitor(storage_state=state_of(SECOND, address)), SECOND["storage"]
    for view in SECOND["links"]:
        owner.visit(view)
        expect(owner.page.locator(f".{view}-bench")).to_be_visible()
        id = json.loads(storage[f"loshu.1.current.{view}"])
        assert holds(on_show(owner), json.loads(storage[f"loshu.2.{id}"]))
    expect(owner.page.locator(".sheets:not(.stale) svg")).to_contain_text("Own files")
    owner.visit("sudoku")
    owner.sees(2, 2, "pencil marks 5, corner marks 2, green")
    expect(owner.page.get_by_role("timer", include_hidden=True)).to_be_hidden()


def test_a_released_bookmark_leads_to_the_newer_work(owner, address):
    owner.visit("sudoku")
    owner.write(4, 1, "r")
    later = owner.tab()
    later.page.goto(link_to("sudoku", address))
    later.sees(4, 1, "R")


def test_a_tabs_own_saved_work_is_kept_too(owner):
    saved = json.loads(SAMPLE["storage"]["loshu.1.sudoku"])
    saved["record"]["title"] = "In this tab"
    owner.page.goto(owner.address + "icon.svg")
    owner.page.evaluate("(text) => sessionStorage['loshu.1.sudoku'] = text", json.dumps(saved))
    owner.visit("sudoku")
    expect(owner.page.locator(".caption")).to_contain_text("In this tab")
    expect(owner.listed().filter(has_text="Sudoku")).to_have_count(2)


def test_a_puzzle_that_was_left_for_another_is_listed(user):
    first, second = (sudoku.parse(text).to_json() for text in ("1.....2..3.....4", CLASSIC))
    played = first | {"entries": [[None, 2, None, None], *[[None] * 4] * 3]}
    past = [json.dumps(state) for state in (first, played)]
    saved = {"record": second, "mode": "play", "step": 0, "past": past, "future": []}
    user.page.goto(user.address + "icon.svg")
    user.page.evaluate("(text) => localStorage['loshu.1.sudoku'] = text", json.dumps(saved))
    user.visit("sudoku")
    user.sees(1, 1, "clue 9")
    user.open("1.....2..3.....4")
    user.sees(1, 2, "2")
