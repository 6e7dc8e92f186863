"""The main path through the workbench in Firefox and in WebKitGTK, which Selenium drives."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.ui import WebDriverWait
from support import EXAMPLES
from workbench import CLASSIC

# Selenium's own class for WebKitGTK calls what it has deprecated.
pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


def program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"this test needs {names[0]} on the PATH")
    return found


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkit():
    path = program("WebKitWebDriver")
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x1000x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            # With no graphics card, its compositor now and then crashes in Mesa's software OpenGL.
            settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(min(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(path, env=settings)) as it:
                yield it
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address
        self.wait = WebDriverWait(driver, 30, 0.05, [StaleElementReferenceException])

    def find(self, path):
        def shown(driver):
            return next(
                (it for it in driver.find_elements("xpath", path) if it.is_displayed()), None
            )

        return self.wait.until(shown, path)

    def visit(self, view):
        self.driver.get(f"{self.address}#/{view}")
        self.find(f"//a[@aria-current='page' and @href='#/{view}']")

    def click(self, *names):
        for name in names:
            scope = "//dialog" * bool(self.driver.find_elements("tag name", "dialog"))
            self.find(
                f"{scope}//button[normalize-space()='{name}' or @aria-label='{name}']"
            ).click()

    def confirm(self, name):
        self.click(name)
        self.wait.until(lambda driver: not driver.find_elements("tag name", "dialog"))

    def cell(self, row, column, words=""):
        return self.find(f"//*[starts-with(@aria-label, 'Row {row}, column {column}: {words}')]")

    def reads(self, words):
        self.find(f"//p[contains(., '{words}')]")

    def drag(self, start, end):
        chain = ActionChains(self.driver).click_and_hold(self.cell(*start))
        chain.move_to_element(self.cell(*end)).release().perform()

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_the_main_path(name, request, address, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    driver = request.getfixturevalue(name)
    driver.set_window_size(1300, 950)
    user = Visitor(driver, address)
    user.visit("sudoku")
    user.click("Open")
    user.find("//textarea").send_keys(CLASSIC)
    user.confirm("Open")
    user.drag((2, 1), (2, 2))
    user.click("Corner", "7", "Colour", "green", "Digit")
    user.cell(3, 2).click()
    user.type("4")
    driver.refresh()
    user.cell(2, 2, "corner marks 7, green")
    user.cell(3, 2, "4")
    user.click("Whole step")
    user.find("//button[.='Write it in' or .='Correct it']")
    user.click("Explain", "Next step")
    user.find("//*[@class='pictures']/*")

    user.click("New")
    user.confirm("Blank grid")
    user.click("Cages")
    user.drag((1, 1), (1, 2))
    user.type("17")
    user.cell(1, 1, "pencil marks 8 9")
    user.click("Open")
    user.find("//input[@type='file']").send_keys(str(EXAMPLES / "photo.jpg"))
    user.confirm("Open")
    user.reads("Nothing is in doubt.")

    user.visit("nonogram")
    user.click("New")
    user.confirm("Blank grid")
    user.drag((2, 2), (2, 5))
    user.cell(2, 4, "filled")
    user.reads("Unique")

    user.visit("game")
    user.click("Take 1 from heap A, leaving 0.")
    user.reads("Computer:")

    user.visit("learn")
    user.find("//a[@href='#/learn/sudoku/x-wing']").click()
    user.find("//main//*[local-name()='svg' and @role='img']")

    user.visit("book")
    user.find("//main//*[local-name()='svg' and @role='img'] | //main//img")
