"""Every screen passes axe-core, can be reached by keyboard, and fits a phone."""

import pytest
from playwright.sync_api import expect
from support import ROOT

pytestmark = pytest.mark.long

AXE = ROOT / "build" / "axe" / "node_modules" / "axe-core" / "axe.min.js"
# For each view, the buttons that lead from one screen to the next. Escape follows a dialog's.
TOURS = {
    "sudoku": [
        *("Fill in pencil marks", "Corner", "Colour", "Whole step", "Close the hint", "Explain"),
        *("Set", "Cages", "Lines", "Dots", "Outside", "Cells", "Grid", "Unavoidable"),
        *("New", "Open", "Export", "Share", "My puzzles"),
    ],
    "latin": ["How", "Close the hint", "Explain", "Set", "New"],
    "magic": ["Whole step", "Close the hint", "Explain", "Set", "New"],
    "walk": ["Next step"],
    "nonogram": [
        "Whole step",
        "Close the hint",
        "Explain",
        "Clues",
        "Draw",
        "Show the solution",
        "New",
    ],
    "game": ["Hint", "Why does this move win?", "New"],
    "learn": [],
    "learn/sudoku/x-wing": [],
    "book": ["Add a section"],
    "worksheet": [],
}
_STRAYS = """() => [...document.querySelectorAll("header *, main *")].filter((each) => {
    for (let up = each.parentElement; up; up = up.parentElement) {
        if (["auto", "scroll"].includes(getComputedStyle(up).overflowX)) return false;
    }
    const box = each.getBoundingClientRect();
    return box.width > 1 && !each.closest("svg") && (box.left < -1 || box.right > 361);
}).map((each) => each.outerHTML.slice(0, 80))"""


def settled(user):
    user.page.wait_for_timeout(100)
    expect(user.page.locator(".busy:not(:empty), .stale:visible:not(:empty)")).to_have_count(0)
    user.page.wait_for_load_state("networkidle")


def screens(user, view, press):
    user.page.goto(f"{user.address}#/{view}")
    expect(user.page.locator("main h1")).to_be_attached()
    for name in (None, *TOURS[view]):
        if name:
            press(name)
        settled(user)
        yield name
        if user.page.get_by_role("dialog").count():
            user.press("Escape")


@pytest.mark.parametrize("is_phone", [False, True], ids=["light laptop", "dark phone"])
@pytest.mark.parametrize("view", TOURS)
def test_axe_finds_no_serious_fault_and_nothing_sticks_out(visitor, view, is_phone):
    if not AXE.exists():
        pytest.skip("this needs `npm install --prefix build/axe axe-core`")
    user = visitor(phone=is_phone, color_scheme="dark" if is_phone else "light")
    user.page.add_init_script(path=AXE)
    faults = []
    for name in screens(user, view, user.click):
        found = user.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        faults += [
            (name, fault["id"], node["html"][:120])
            for fault in found["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"][:2]
        ]
        faults += [(name, stray) for stray in user.page.evaluate(_STRAYS) if is_phone]
    assert faults == []


@pytest.mark.parametrize("view", TOURS)
def test_the_keyboard_reaches_every_screen_and_control(user, view):
    def tab_round():
        """Yield at each stop of the Tab key, until it has been round once."""
        user.page.evaluate("window.met = new Set()")
        while user.page.evaluate("met.size < met.add(document.activeElement).size"):
            yield
            user.press("Tab")

    def press(name):
        target = user.button(name).first.element_handle()
        assert any(target.evaluate("(it) => it.matches(':focus')") for _stop in tab_round()), name
        user.press("Enter")

    for name in screens(user, view, press):
        stops = len(list(tab_round()))
        # A board has one stop, and the arrow keys lead to its other controls.
        missed = user.page.evaluate("""() => {
            const scope = document.querySelector("dialog") ?? document;
            const controls = "a, button, input, select, textarea, summary, [role=grid]";
            const isOnBoard = (it) => [...met].some((stop) => it.closest(".stage")?.contains(stop));
            return [...scope.querySelectorAll(controls)]
                .filter((it) => it.checkVisibility() && !it.disabled && !it.closest("[inert]"))
                .filter((it) => !met.has(it) && it.type !== "radio")
                .filter((it) => it.tabIndex >= 0 || !isOnBoard(it))
                .map((it) => it.outerHTML.slice(0, 80));
        }""")
        assert (name, missed) == (name, [])
        assert stops > 1


@pytest.mark.parametrize("lang", ["pt", "es", "fr", "de"])
def test_every_language_fits_a_phone(visitor, lang):
    user = visitor(phone=True, locale=lang)
    for view in TOURS:
        user.page.goto(f"{user.address}#/{view}")
        expect(user.page.locator("main h1")).to_be_attached()
        modes = user.page.locator(".bar > .choices:has([value=play]) button")
        for mode in [None, *modes.all()]:
            if mode:
                mode.click()
            settled(user)
            assert (view, user.page.evaluate(_STRAYS)) == (view, [])
