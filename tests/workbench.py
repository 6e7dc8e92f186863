"""A running workbench, and a page of it as a user handles it."""

import json
import os
import random
import re
import signal
import subprocess
import time
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect
from support import COMMAND

from loshu import nonogram
from loshu.io import share

CLASSIC = "9854.1.......3....1.6.........5.....4.2..9..3.9..634...6..1.......3.6..52...8...1"
TEE = "###/.#./.#."
PROGRESS, DRAFT = "The puzzle and my progress", "My draft, with any solution"


@contextmanager
def serving(*options):
    command = [*COMMAND, "serve", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            errors = server.communicate(timeout=60)[1]
    assert "Traceback" not in errors, errors
    assert server.returncode == 130 or os.name != "posix"


class Client(httpx.Client):
    def __init__(self, address):
        super().__init__(base_url=address, trust_env=False, timeout=120)

    def ask(self, path, **body):
        reply = self.post(f"api/{path}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def refusal(self, path, **body):
        reply = self.post(f"api/{path}", json=body)
        assert 400 <= reply.status_code < 500, reply.text
        return reply.json()["error"]

    def worked(self):
        return self.get("api/status").json()["working"]

    def wait_for_work(self, count):
        end = time.monotonic() + 60
        while self.worked() != count:
            assert time.monotonic() < end, f"never {count} requests at work"
            time.sleep(0.02)


def noise(side, seed=1):
    """Clues whose open cells `check` can't list in any time that a test could wait."""
    chance = random.Random(seed)
    picture = [[int(chance.random() < 0.3) for _ in range(side)] for _ in range(side)]
    record = nonogram.Puzzle.from_picture(picture).to_json()
    del record["solution"]
    return record


def record_in(link):
    return json.loads(share.json_in(link))


class User:
    """It finds things as a screen reader would, by their roles and names."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.press = page.keyboard.press

    def visit(self, view, puzzle=None):
        self.page.goto(f"{self.address}#/{view}")
        expect(self.button("Share")).to_be_visible()
        if puzzle:
            self.open(puzzle)

    def open(self, text):
        self.click("Open")
        self.page.get_by_role("textbox", name="Paste a puzzle").fill(text)
        self.confirm("Open")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).first.click()

    def confirm(self, name):
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("button", name=name, exact=True).click()
        expect(dialog).to_have_count(0)

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def card(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def cell(self, row, column):
        return self.page.locator(f'[aria-label^="Row {row}, column {column}:"]')

    def sees(self, row, column, words):
        label = f"Row {row}, column {column}: {words}"
        expect(self.cell(row, column)).to_have_attribute("aria-label", label)

    def marked(self, name):
        return self.page.locator(f"[role=gridcell].{name}")

    def drag(self, start, end, button="left"):
        self.cell(*start).hover()
        self.page.mouse.down(button=button)
        self.cell(*end).hover(force=True)
        self.page.mouse.up(button=button)

    def trace(self, *cells):
        """A drag through the middle of each cell."""
        self.cell(*cells[0]).hover()
        self.page.mouse.down()
        for cell in cells[1:]:
            box = self.cell(*cell).bounding_box()
            self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=9)
        self.page.mouse.up()

    def keys(self, keys):
        for key in keys.split():
            self.press(key)

    def write(self, row, column, key):
        self.cell(row, column).click()
        self.press(key)

    def export(self, format, part=None):
        self.click("Export")
        if part:
            self.field(part).check()
        self.field("Format").select_option(format)
        with self.page.expect_download() as download:
            self.click("Download")
        self.press("Escape")  # it stays to say what the format left out
        return download.value.path().read_bytes()

    def link(self, part=None):
        self.click("Share")
        if part:
            self.field(part).check()
        link = self.field("Link").input_value()
        self.press("Escape")
        return link

    def address_bar(self):
        """Once it has caught up with the puzzle."""
        expect(self.page).to_have_url(self.link())
        return self.page.url

    def listed(self):
        """Opens the list of puzzles, and gives its lines."""
        self.click("My puzzles")
        return self.page.get_by_role("dialog").get_by_role("listitem")

    def reopen(self, words):
        self.listed().get_by_role("button").filter(has_text=words).click()

    def tab(self):
        return User(self.page.context.new_page(), self.address)

    def transfer(self, kind, text=None, file=None):
        """A paste or a drop, which no test can make with the system's clipboard or file manager."""
        self.page.evaluate(
            """([kind, text, name, bytes]) => {
                const data = new DataTransfer();
                if (text) data.setData("text/plain", text);
                else data.items.add(new File([new Uint8Array(bytes)], name, {type: "image/png"}));
                document.body.dispatchEvent(kind === "paste"
                    ? new ClipboardEvent(kind, {clipboardData: data, bubbles: true})
                    : new DragEvent(kind, {dataTransfer: data, bubbles: true}));
            }""",
            [kind, text, file and file.name, file and list(file.read_bytes())],
        )
