"""Headless Chromium. WIKICRAWL_SCREENSHOTS names a folder for a picture at each check."""

import os
import shutil
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

SIZES = {"desktop": (1280, 860), "phone": (390, 800)}


class Browser:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, view):
        self.driver.get(f"{self.url}#{view}")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.driver.execute_script(
            "return (document.querySelector(arguments[0]) || {}).innerText || ''", selector
        )

    def wait_for(self, selector, text=""):
        WebDriverWait(self.driver, 40, 0.05).until(lambda _: self.text(selector) and text in self.text(selector), text)

    def settle(self):
        WebDriverWait(self.driver, 60, 0.1).until(lambda _: self.find("#canvas").get_attribute("data-settled"))

    def resize(self, size):
        width, height = SIZES[size]
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def check(self, name):
        """Nothing ran or went wrong, and nothing is wider than the window."""
        assert self.driver.execute_script("return window.hit") is None
        assert not self.driver.find_elements(By.CSS_SELECTOR, "main script, main img")
        assert not [line for line in self.driver.get_log("browser") if "400 (Bad Request)" not in line["message"]]
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("WIKICRAWL_SCREENSHOTS"):
            time.sleep(0.6)
            self.driver.save_screenshot(f"{folder}/{name}-{self.driver.execute_script('return innerWidth')}.png")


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
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
