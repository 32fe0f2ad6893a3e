"""The page while its server stops and comes back, in Chromium and Firefox."""

import contextlib
import shlex
import signal
import subprocess

import pytest
from browsing import Browser
from conftest import BUILD
from lab.servers import free_port
from serving import Server

pytestmark = pytest.mark.slow


@contextlib.contextmanager
def running(command, folder):
    with subprocess.Popen(
        [BUILD / "wikicrawl", *map(str, command)], cwd=folder, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


def pasted(browser, selector):
    """The arguments of the command that the page shows."""
    return shlex.split(browser.text(selector + " code"))[1:]


def test_ctrl_c_shows_paused_and_the_counts_move_again_after_the_shown_command(driver, wikicrawl, site):
    site.add_star(400)
    with running([site.start, "--listen", f"127.0.0.1:{free_port()}"], wikicrawl.folder) as server:
        browser = Browser(driver, server.url)
        site.wait_for(4)
        browser.open("crawl")
        browser.wait_for("#state", "Running")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 130
    pages = wikicrawl.json("status")["pages"]
    assert (browser.text("#state"), browser.text("#headline")) == ("Paused", f"{pages} pages")
    for view in ("search", "crawl"):
        browser.find(f"nav [data-key={view}]").click()
    browser.check("paused")
    assert browser.text("#state") == "Paused"
    assert not browser.text("#error")
    with running(pasted(browser, "#closing"), "/") as server:
        browser.wait_until(
            lambda: browser.text("#state") == "Running" and browser.text("#headline") != f"{pages} pages"
        )
        assert not browser.text("#closing")
        server.process.kill()
        browser.wait_for("#error", "does not respond")
        assert not browser.text("#state")
    with running(pasted(browser, "#error"), "/"):
        browser.wait_for("#state", "Paused")
        assert not browser.text("#error")


def test_words_shows_the_final_list_and_a_failed_download_says_why(driver, wikicrawl, site):
    site.add_star(30)
    with running(
        [site.start, "--min-interval", 0.15, "--listen", f"127.0.0.1:{free_port()}"], wikicrawl.folder
    ) as server:
        browser = Browser(driver, server.url)
        site.wait_for(4)
        browser.open("words")
        browser.wait_for("#incomplete", "running")
        assert server.process.wait(30) == 0
    assert (browser.text("#words-title"), browser.text("#incomplete")) == ("31 words", "")
    browser.find("#download").click()
    browser.wait_for("#download-note", "The download has failed. The server does not respond")
    with running(pasted(browser, "#download-note"), "/"):
        browser.wait_until(lambda: not browser.text("#closing"))
        browser.find("#download").click()
        saved = driver.downloads / "words.txt"
        browser.wait_until(lambda: saved.exists() and len(saved.read_text().split()) == 31)
