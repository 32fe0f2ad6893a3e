"""Headless Chromium and Firefox. WIKICRAWL_SCREENSHOTS names a folder for a picture at each check."""

import functools
import os
import shutil
import tarfile
import time

from lab.tools import from_conda_forge, from_npm
from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver import ActionChains, chrome, firefox
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

SIZES = {"desktop": (1280, 860), "phone": (390, 800), "narrow": (320, 640)}
AXE_VERSION = "4.14.1"
RUN_AXE = """axe.run().then(({violations}) =>
  arguments[0](violations.map((fault) => `${fault.id}: ${fault.nodes.map((node) => node.target).join(", ")}`)));"""


class Browser:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, view):
        self.driver.get(f"{self.url}#{view}")

    def run(self, script, *args):
        return self.driver.execute_script(script, *args)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        """What can be seen of it."""
        return self.run(
            "const found = document.querySelector(arguments[0]);"
            "return found && found.checkVisibility({visibilityProperty: true}) ? found.innerText : ''",
            selector,
        )

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText)", selector)

    def is_in_view(self, selector):
        box = self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)
        return box["height"] > 0 and box["top"] >= -1 and box["bottom"] <= self.run("return innerHeight") + 1

    def press(self, *keys):
        """Wherever the focus is."""
        ActionChains(self.driver).send_keys(*keys).perform()

    def focused(self):
        return self.run("return document.activeElement.name || document.activeElement.innerText")

    def wait_until(self, condition):
        WebDriverWait(self.driver, 30, 0.05).until(lambda _: condition())

    def wait_for(self, selector, text=""):
        try:
            self.wait_until(lambda: self.text(selector) and text in self.text(selector))
        except TimeoutException:
            raise AssertionError(f"{selector} lacks {text!r} in: {self.text('main')[-500:]!r}") from None

    def wait_for_answers(self):
        self.wait_until(lambda: self.find("section:not([hidden])").get_attribute("aria-busy") == "false")

    def settle(self):
        WebDriverWait(self.driver, 60, 0.1).until(lambda _: self.find("#canvas").get_attribute("data-settled"))

    def resize(self, size):
        width, height = SIZES[size]
        if self.driver.name == "firefox":
            return self.driver.set_window_size(width, height)
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def script_errors(self):
        """Since the last call. Firefox does not give its log away."""
        log = self.driver.get_log("browser") if self.driver.name != "firefox" else []
        return [line for line in log if line["source"] != "network"]

    def check(self, name):
        """Nothing ran or went wrong, nothing is wider than the window, and axe-core finds no fault."""
        self.wait_for_answers()
        assert self.run("return window.hit") is None
        assert not self.driver.find_elements(By.CSS_SELECTOR, "main script, main img")
        assert not self.script_errors()
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")
        faults = self.driver.execute_async_script(axe_source() + ";" + RUN_AXE)
        assert not faults, faults
        if folder := os.environ.get("WIKICRAWL_SCREENSHOTS"):
            time.sleep(0.6)
            self.driver.save_screenshot(f"{folder}/{name}-{self.driver.name}-{self.run('return innerWidth')}.png")


@functools.cache
def axe_source():
    with tarfile.open(from_npm("axe-core", AXE_VERSION)) as package:
        return package.extractfile("package/axe.min.js").read().decode()


def start_chromium(folder):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", f"user-data-dir={folder}/profile"] + ["no-sandbox"] * (
        os.geteuid() == 0
    ):
        options.add_argument("--" + flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    options.add_experimental_option("prefs", {"download.default_directory": str(folder)})
    return webdriver.Chrome(service=chrome.service.Service(shutil.which("chromedriver")), options=options)


def start_firefox(folder):
    """Debian has no geckodriver, so that is conda-forge's."""
    driver = shutil.which("geckodriver") or str(from_conda_forge("geckodriver") / "bin/geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    # With no names and no proxy, it reaches only the addresses that the tests give it.
    settings = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}
    settings |= {"network.connectivity-service.enabled": False, "network.captive-portal-service.enabled": False}
    settings |= {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    settings |= {"browser.download.alwaysOpenPanel": False}
    for name, value in settings.items():
        options.set_preference(name, value)
    return webdriver.Firefox(service=firefox.service.Service(driver, log_path=os.devnull), options=options)
