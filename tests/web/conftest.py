import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from workbench import Client, User, serving

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A browser is slow, so of its tests only those of the main page are among the quick ones."""
    for item in items:
        if "chromium" in item.fixturenames and item.path.name != "test_sudoku_page.py":
            item.add_marker("long")


@pytest.fixture(scope="session")
def address():
    with serving("--timeout", "100") as address:
        yield address


@pytest.fixture
def client(address):
    with Client(address) as client:
        yield client


@pytest.fixture(scope="module")
def chromium():
    """The type of browser, and where its program is."""
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # faster first
    program = os.environ.get("CHROMIUM") or installed
    if not program:
        pytest.skip("the browser tests need chromium on the PATH, or its path in CHROMIUM")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium, program


@pytest.fixture(scope="module")
def browser(chromium):
    kind, program = chromium
    return kind.launch(executable_path=program)


@pytest.fixture
def visitor(chromium, browser, address):
    """Makes users, each with a browser of their own, in which nothing may go wrong. One with a
    `profile` has a whole process, which keeps its storage in that folder."""
    (kind, program), contexts, faults = chromium, [], []

    def note(message):
        # Chromium itself logs each reply that refuses bad input.
        if message.type in ("error", "warning") and not re.search(
            "status of (400|422)", message.text
        ):
            faults.append(message.text)

    def make(phone=False, profile=None, **settings):
        settings |= PHONE if phone else LAPTOP
        contexts.append(
            context := kind.launch_persistent_context(profile, executable_path=program, **settings)
            if profile
            else browser.new_context(**settings)
        )
        context.on("console", note)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda r: address in r.url or faults.append(f"it fetched {r.url}"))
        return User(context.new_page(), address)

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def user(visitor):
    return visitor()
