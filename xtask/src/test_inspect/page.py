"""A test case that generates inspector pages and operates them in Chromium.

SERIGRAPH names the program to test. SCREENSHOTS, if set, names a folder for a picture of each test.
"""

import base64
import io
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update""".split()
# Only a failing test waits this long.
TIMEOUT_SECONDS = 60


def find_program(name):
    path = shutil.which(name)
    if path is None:
        raise FileNotFoundError(f"{name} is not on PATH; see `cargo xtask test-inspect --help`")
    return path


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder, cls.pages = Path(folder.name), {}

        options = webdriver.ChromeOptions()
        options.binary_location = find_program("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        # A user's browser limits how often a page may change its address, so this one must too.
        options.add_experimental_option("excludeSwitches", ["disable-ipc-flooding-protection"])
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.resize(1280, 800)

    def tearDown(self):
        self.screenshot()
        self.assertEqual(self.browser.get_log("browser"), [], "the page logged errors or warnings")
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        requests = {
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent" and event["params"]["documentURL"].startswith("file:")
        }
        self.assertLessEqual(requests, set(self.pages.values()), "the page loaded another file")

    def screenshot(self, suffix=""):
        if folder := os.environ.get("SCREENSHOTS"):
            os.makedirs(folder, exist_ok=True)
            self.browser.save_screenshot(f"{folder}/{self.id().rpartition('.')[2]}{suffix}.png")

    def serigraph(self, arguments):
        command = [os.environ["SERIGRAPH"], *arguments.split()]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def render(self, subject):
        self.serigraph(f"render {subject} -o expected.png")
        with Image.open(self.folder / "expected.png") as image:
            return image.convert("RGB")

    def inspect(self, subject):
        if subject not in self.pages:
            page = self.folder / f"{len(self.pages)}.html"
            self.serigraph(f"inspect {subject} -o {page.name}")
            self.pages[subject] = page.as_uri()
        self.open(self.pages[subject])

    def open(self, address):
        self.browser.get("about:blank")
        self.browser.get(address)
        self.wait_until(lambda: self.texts("#steps [aria-current=true]"))

    def wait_until(self, condition):
        WebDriverWait(self.browser, TIMEOUT_SECONDS, poll_frequency=0.05).until(lambda _: condition())

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def evaluate(self, expression, *arguments):
        return self.browser.execute_script(f"return {expression}", *arguments)

    def texts(self, selector):
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def text(self, selector):
        [text] = self.texts(selector)
        return text

    def box(self, selector):
        return self.evaluate("document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def canvas(self, selector):
        address = self.evaluate("document.querySelector(arguments[0]).toDataURL()", selector)
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")

    def point_of(self, x, y):
        """The window coordinates of a pixel of the frame."""
        box, width = self.box("#picture"), self.evaluate("picture.width")
        scale = box["width"] / width
        return round(box["left"]) + int((x + 0.5) * scale), round(box["top"]) + int((y + 0.5) * scale)

    def hover(self, point):
        actions = ActionChains(self.browser, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*point)
        actions.perform()

    def click_at(self, point):
        self.hover(point)
        ActionChains(self.browser).click().perform()

    def click(self, selector):
        self.browser.find_element(By.CSS_SELECTOR, selector).click()

    def press(self, key, times=1):
        ActionChains(self.browser).send_keys(key * times).perform()

    def zoom(self, scale):
        Select(self.browser.find_element(By.ID, "zoom")).select_by_value(str(scale))

    def assert_shows(self, selector, subject):
        is_same = self.canvas(selector).tobytes() == self.render(subject).tobytes()
        self.assertTrue(is_same, f"{selector} differs from `render {subject}`")

    def assert_inside(self, inner, outer):
        a, b = self.box(inner), self.box(outer)
        is_inside = a["width"] > 0 and a["height"] > 0 and all(
            a[start] >= b[start] - 1 and a[end] <= b[end] + 1 for start, end in [("left", "right"), ("top", "bottom")]
        )
        self.assertTrue(is_inside, f"{inner} at {a} is not inside {outer} at {b}")
