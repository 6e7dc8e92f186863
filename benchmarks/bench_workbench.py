"""In Chromium, the time from an edit to its verdict, alone and beside a hard request.

scripts/python benchmarks/bench_workbench.py

For the everyday variants, it is the time until the true candidates or the conflict are on show too.
"""

import random
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from itertools import cycle
from statistics import median, quantiles

import httpx
from bench_variants import cases
from harness import machine, table
from playwright.sync_api import Page, sync_playwright

from loshu import nonogram, sudoku

EDITS = 40
CAP = 2_000  # ms, after which the next edit is made
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")

_WATCH = """(edit) => {
    window.times = [];
    addEventListener(edit, (event) => window.edited = event.timeStamp, true);
    const verdict = document.querySelector(".verdict");
    new MutationObserver(() => {
        if (!window.edited || !verdict.dataset.verdict) return;
        const edited = window.edited;
        window.edited = null;
        requestAnimationFrame(() => times.push(performance.now() - edited));
    }).observe(verdict, {attributes: true});
}"""


def times(page: Page, address: str, family: str, mode: str, record: dict) -> list[float]:
    token = httpx.post(f"{address}api/link", json={"record": record}, trust_env=False).json()
    page.goto(f"{address}#/{family}/{mode}/{token['token']}")
    if family == "nonogram":
        page.get_by_role("button", name="Show the solution").first.click()
    page.wait_for_selector(".verdict[data-verdict]")
    page.evaluate(_WATCH, "keydown" if family == "sudoku" else "pointerup")
    cells = [value for row in record["puzzle"] for value in row]
    chance = random.Random(1)
    for edit in range(0, EDITS, 2):  # each edit is then taken back
        index = chance.choice([i for i, v in enumerate(cells) if v or family == "nonogram"])
        for done, key in enumerate(("Delete", str(cells[index])), edit + 1):
            page.click(f"#cell{index}")
            if family == "sudoku":
                page.keyboard.press(key)
            page.wait_for_timeout(150)
            while page.evaluate("times.length") < done:
                page.wait_for_timeout(20)
    return page.evaluate("times")


_WATCH_FINDINGS = """() => {
    window.times = [];
    for (const edit of ["keydown", "click"]) {
        addEventListener(edit, (event) => window.edited = event.timeStamp, true);
    }
    const board = document.querySelector(".grid-board");
    new MutationObserver(([{oldValue}]) => {
        if (!oldValue.includes("unsure") || board.classList.contains("unsure")) return;
        requestAnimationFrame(() => times.push(performance.now() - edited));
    }).observe(board, {attributeFilter: ["class"], attributeOldValue: true});
}"""


def variant_times(page: Page, address: str, record: dict, chance: random.Random) -> list[float]:
    """Delete a rule, and write a random digit. Each edit is then undone."""
    token = httpx.post(f"{address}api/link", json={"record": record}, trust_env=False).json()
    page.goto(f"{address}#/sudoku/set/{token['token']}")
    page.get_by_label("True candidates").check()
    page.get_by_text("Each rule").click()
    page.wait_for_selector(".grid-board:not(.unsure)")
    page.evaluate(_WATCH_FINDINGS)
    cells = [value for row in record["puzzle"] for value in row]

    def write() -> None:
        page.click(f"#cell{chance.choice([i for i, value in enumerate(cells) if not value])}")
        page.keyboard.press(str(chance.randint(1, min(len(record["puzzle"]), 9))))

    undo = partial(page.keyboard.press, "Control+z")
    delete = chance.choice(page.locator(".rule-list .square").all()).click
    for done, edit in enumerate((delete, undo, write, undo), 1):
        edit()
        page.wait_for_timeout(150)
        late = f"performance.now() - edited > {CAP} && times.push({CAP})"
        while page.evaluate("times.length") < done:
            page.wait_for_timeout(20)
            page.evaluate(f"times.length < {done} && {late}")
    return page.evaluate("times")


def variant_row(address: str) -> list[str]:
    taken, chance = [], random.Random(1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for case in cases("everyday"):
            if (puzzle := sudoku.parse(case["text"])).further_rules():
                with browser.new_page() as page:
                    taken += variant_times(page, address, puzzle.to_json(), chance)
    figures = median(taken), quantiles(taken, n=10)[-1], max(taken)
    return [f"{len(taken)} edits", *(f"{figure:.0f}" for figure in figures)]


def keep_busy(address: str, stop: threading.Event) -> None:
    """Explaining a large nonogram is all Python, so it competes for the interpreter."""
    hard = [made.puzzle.to_json() for made in nonogram.generate(10, size=60, seed=1)]
    for puzzle in cycle(hard):  # more than the server remembers
        with suppress(httpx.HTTPError):
            body = {"puzzle": puzzle}
            httpx.post(f"{address}api/nonogram/explain", json=body, timeout=60, trust_env=False)
        if stop.is_set():
            return


def rows(address: str) -> list[list[str]]:
    plain = {
        "9×9 Sudoku": ("sudoku", "set", next(sudoku.generate(seed=1, grade="hard"))),
        "30×30 nonogram": ("nonogram", "draw", next(nonogram.generate(seed=1, size=30))),
    }
    found, stop = {name: [name] for name in plain}, threading.Event()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for is_busy in (False, True):
            if is_busy:
                threading.Thread(target=keep_busy, args=(address, stop), daemon=True).start()
            for name, (family, mode, made) in plain.items():
                taken = times(browser.new_page(), address, family, mode, made.puzzle.to_json())
                found[name].append(f"{median(taken):.0f}, {max(taken):.0f}")
    stop.set()
    return list(found.values())


if __name__ == "__main__":
    print(machine(), "\n")
    command = [sys.executable, "-m", "loshu", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.findall(r"http://\S+", server.stdout.readline())[0]
            table(["Everyday variants, ms", "Median", "9 in 10", "Worst"], [variant_row(address)])
            measured = rows(address)
        finally:
            server.terminate()
    table([f"{EDITS} edits: median and worst, ms", "Alone", "Beside a hard request"], measured)
