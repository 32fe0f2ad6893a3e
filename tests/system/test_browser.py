"""Each view in headless Chromium, on a running crawl."""

import random
from pathlib import Path

import pytest
from browsing import Browser, start_chromium
from conftest import Program
from lab.servers import free_port
from mock_site import Reply, Site
from selenium.webdriver.support.ui import Select, WebDriverWait
from serving import serving

pytestmark = pytest.mark.slow
ATTACK = "<script>window.hit=1</script><img src=x onerror=window.hit=1>"


def add_wiki(site, neighbour):
    rng = random.Random(1)
    titles = [a + b + c for a in ("se", "ba", "mo", "ki", "tu") for b in ("r", "l", "nd", "st") for c in "aeiou"]
    for index, title in enumerate(titles):
        site.add(title, titles[3 * index + 1 : 3 * index + 4] + rng.sample(titles[: index + 1], 1))
    outside = [f"{neighbour.origin}/{name}" for name in ("a", "b", "c")] + [f"http://127.0.0.4:{free_port()}/"]
    anchors = "".join(f'<a href="{url}"></a>' for url in outside)
    site.add("start", [titles[0], ATTACK, "dead " + ATTACK], content="<p>The beginning.</p>" + anchors)
    sense = ATTACK.replace("<", "&lt;") + " marker"
    site.add(ATTACK, ["start"], content=f"<h2>English</h2><h3>Noun</h3><ol><li>{sense}</ol>")
    neighbour.replies["/a"] = Reply(b"<title>A neighbour</title><p>Hello.</p>")
    neighbour.replies["/b"] = Reply(status=429, headers={"Retry-After": 500})


@pytest.fixture(scope="module")
def shared_browser(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    with Site() as site, Site("127.0.0.2") as neighbour, start_chromium(folder) as driver:
        add_wiki(site, neighbour)
        flags = ["--min-interval", 0.05, "--max-attempts", 2, "--scope", "follow", "--concurrency", 1]
        with serving(Program(folder), site.start, *flags) as server:
            browser = Browser(driver, server.url)
            browser.folder = folder
            site.wait_for(3)
            browser.open("crawl")
            browser.wait_for("#headline", "102 pages")
            yield browser


@pytest.fixture(params=["desktop", "phone"])
def browser(shared_browser, request):
    shared_browser.resize(request.param)
    shared_browser.driver.get(shared_browser.url + "icon.svg")
    shared_browser.run("sessionStorage.clear()")
    return shared_browser


def test_the_crawl_view(browser):
    browser.open("crawl")
    browser.wait_for("#waiting", "asked for a pause")
    browser.wait_for("#hosts", "127.0.0.4")
    browser.wait_for("#failures", "dead_<script>")
    assert browser.text("#state") == "Running" and "left" in browser.text("#left")
    for name in ("rate", "interval", "errors"):
        assert browser.driver.execute_script(f"return document.querySelector('#plot-{name} .line').getBBox().width") > 5
    assert not [
        tick
        for tick in browser.run("return [...document.querySelectorAll('.tick')].map((t) => t.textContent)")
        if "e+" in tick
    ]
    browser.check("crawl")


def test_the_words_view(browser):
    browser.open("words")
    browser.wait_for("#words-title", "101 words")
    assert ATTACK in browser.text("#word-list") and "incomplete" in browser.text("#incomplete")
    browser.check("words")
    browser.find("#words-pager a").click()
    browser.wait_for("#words-pager", "Previous")
    browser.find("summary").click()
    browser.find("[name=match]").send_keys("^kist")
    browser.wait_for("#words-title", "5 words")
    Select(browser.find("[name=format]")).select_by_visible_text("tsv")
    browser.wait_for("#command", "--match '^kist' --format tsv")
    browser.find("#download").click()
    saved = Path(browser.folder, "words.tsv")
    WebDriverWait(browser.driver, 20).until(lambda _: saved.exists() and saved.read_text().startswith("kista\t1\t1\n"))
    saved.unlink()
    browser.open("words?match=(")
    browser.wait_for("#field-error", "regular expression")


def test_the_search_and_page_views(browser):
    browser.open("search")
    browser.find("[name=q]").send_keys("things\n")
    browser.wait_for("#results-range", "100 results")
    first = browser.text("#results")
    assert browser.text("#results mark") == "thing"
    browser.check("search")
    browser.find("#results-pager a").click()
    browser.wait_for("#results-pager", "Previous")
    assert browser.text("#results") != first
    browser.open("search?q=marker")
    browser.wait_for("#results", ATTACK + " marker")
    browser.find("#results a").click()
    browser.wait_for("#view-page h1", ATTACK)
    assert "English · noun" in browser.text(".entry") and browser.text("#backlinks") == "start"
    browser.check("page")


def test_the_graph_view(browser):
    browser.open("graph")
    browser.wait_for("#graph-summary", "106 pages")
    browser.settle()
    colours = browser.driver.execute_script(
        """const canvas = document.getElementById("canvas");
        const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
        return [...new Set(new Uint32Array(pixels.buffer))];"""
    )
    assert {0xFFDE6F2F, 0xFFB1A49A, 0xFF1F80E0} <= set(colours)
    browser.check("graph")
    browser.find("#centre [name=url]").send_keys(ATTACK + "\n")
    browser.wait_for("#graph-summary", "2 pages")
    browser.settle()
    browser.driver.execute_script(
        """const canvas = document.getElementById("canvas"), box = canvas.getBoundingClientRect();
        for (let x = 0; x < box.width; x += 10) for (let y = 0; y < box.height; y += 10)
          if (document.getElementById("chosen-title").innerText !== "start")
            canvas.dispatchEvent(new MouseEvent("click", {clientX: box.left + x, clientY: box.top + y}));"""
    )
    browser.wait_for("#chosen-title", "start")
    browser.check("neighbourhood")
