"""The page under hands that do not wait, in Chromium and Firefox. Each of the API's responses is 250 ms late."""

import subprocess
import time
import zipfile

import pytest
from browsing import Browser
from conftest import BUILD, Program
from mock_site import Reply, Site
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from serving import delayed, serving
from small_wikis import entry, form

pytestmark = pytest.mark.slow
FRENCH = ["arbre", "chien", "eau", "fleur"]
TRANSLATIONS = """<h4>Translations</h4><div class="NavFrame"><div class="NavHead">animal</div>
<table class="translations">
<tr><td><ul><li>French: <span lang="fr">chien</span>, <span lang="fr">cabot</span></li></ul></td></tr></table></div>"""
PAGES = {
    "start": entry("A beginning.") + "<h3>Oddities</h3><p>An unknown heading.</p>",
    "dog": entry("An animal.", "(slang) A man.", forms=["dogs"], ipa="/dɒɡ/"),
    "dog/translations": entry("See the main page.") + TRANSLATIONS,
    "long": entry(*(f"Meaning {number}." for number in range(80)), forms=["longs"]),
    "run": entry("To move fast.", pos="Verb"),
    "ran": entry(form("simple past of", "run"), pos="Verb"),
    "blank": "<p>No entry.</p>",
    **{word: entry("Un mot.", language="French", code="fr") for word in FRENCH},
    **{f"thing{number:03}": entry(f"An item {'of the first batch' * (number < 52)}.") for number in range(229)},
}


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("dictionary"))
    with Site() as site:
        for title, content in PAGES.items():
            site.add(title, [*PAGES, "broken"] if title == "start" else ["start", "dead"], content=content)
        site.replies["/wiki/broken"] = Reply(status=500)
        program.crawl(site.start, "--max-attempts", 1, code=3)
    with serving(program) as server, delayed(server) as url:
        yield url


@pytest.fixture
def browser(driver, dictionary):
    driver.get(dictionary + "icon.svg")
    driver.execute_script("sessionStorage.clear()")
    browser = Browser(driver, dictionary)
    browser.resize("desktop")
    return browser


def choose(browser, view):
    browser.find(f"nav [data-key={view}]").click()


def value_of(browser, name):
    return browser.find(f"section:not([hidden]) [name={name}]").get_property("value")


def test_a_download_has_the_filters_that_were_just_typed(browser):
    browser.open("words")
    browser.find("#filters [name=lang]").send_keys("fr")
    browser.find("#download").click()
    saved = browser.driver.downloads / "words.txt"
    browser.wait_until(lambda: saved.exists() and saved.read_text())
    assert saved.read_text().split() == FRENCH
    browser.wait_for("#words-title", "4 words")
    browser.check("words")


def test_the_keyboard_goes_from_the_menu_to_the_filters_and_no_answer_overwrites_them(browser):
    browser.open("crawl")
    choose(browser, "words")
    browser.press(Keys.TAB)
    assert browser.focused() == "from"
    browser.press(Keys.TAB, "en", Keys.TAB)
    for letter in "verb":
        browser.press(letter)
        time.sleep(0.3)
    browser.wait_for("#words-title", "2 words")
    assert (value_of(browser, "lang"), value_of(browser, "pos"), browser.focused()) == ("en", "verb", "pos")
    assert browser.text("#command").startswith("wikicrawl words --lang en --pos verb -o words.txt --store /")
    assert not browser.text("#field-error")
    browser.driver.back()
    browser.wait_until(lambda: (value_of(browser, "lang"), value_of(browser, "pos")) == ("en", ""))


def test_filters_survive_a_reload_and_another_view(browser):
    browser.open("words")
    browser.find("#filters summary").click()
    browser.find("[name=max-length]").send_keys("3")
    browser.driver.refresh()
    assert browser.find("[name=max-length]").is_displayed()
    choose(browser, "search")
    choose(browser, "words")
    browser.wait_for("#words-title", "4 words")
    assert browser.find("[name=max-length]").is_displayed() and value_of(browser, "max-length") == "3"


@pytest.mark.parametrize(
    "view, field, typed, error, result",
    [
        ("words", "pos", "nuon", "“Part of speech” 'nuon'", "#word-list"),
        ("search?q=item", "lang", "zzzzz" + Keys.ENTER, "zzzzz", "#results"),
        ("graph?url=dog", "url", "ma" + Keys.ENTER, "no page or link 'dogma'", "#chosen"),
    ],
    ids=["filter", "query", "title"],
)
def test_a_refusal_stands_beside_its_field_in_place_of_the_result(browser, view, field, typed, error, result):
    browser.resize("phone")
    browser.open(view)
    browser.wait_for(result)
    browser.find(f"section:not([hidden]) [name={field}]").send_keys(typed)
    browser.wait_for("#field-error", error)
    assert browser.find("[aria-describedby=field-error]").get_attribute("name") == field
    assert browser.is_in_view("#field-error") and browser.is_in_view("[aria-invalid]")
    assert not browser.text(result) and not browser.text("#download")
    browser.check(f"refused-{field}")


def test_next_shows_the_top_and_back_the_old_place(browser):
    browser.resize("phone")
    browser.open("search")
    browser.press("batch", Keys.ENTER)
    browser.wait_for("#results-range", "1–10 of 52")
    browser.find("#results-pager .next").click()
    browser.wait_for("#results-range", "11–20 of 52")
    assert browser.is_in_view("#results-range") and browser.focused() == "Next"
    browser.press(Keys.ENTER, Keys.ENTER)
    browser.wait_for("#results-range", "31–40 of 52")
    browser.check("search")

    last = browser.find("#results li:last-child a")
    browser.run("arguments[0].scrollIntoView()", last)
    title, place = last.text, browser.run("return scrollY")
    last.click()
    browser.wait_for("#page-title", title)
    assert browser.run("return scrollY") == 0 < place and title in browser.driver.title
    browser.driver.back()
    browser.wait_for("#results-range", "31–40 of 52")
    browser.wait_for_answers()
    assert (browser.run("return scrollY"), browser.focused()) == (place, title)


@pytest.mark.parametrize(
    "view, link, arrived",
    [
        ("page?url=start", "#links li:nth-child(200) a", "#page-title"),
        ("graph?url=start", "#chosen-backlinks li:nth-child(150) a", "#chosen-title"),
    ],
    ids=["page", "graph"],
)
def test_back_between_two_pages_of_one_view_returns_to_the_link(browser, view, link, arrived):
    def place():
        return browser.run("return [scrollY, document.getElementById('chosen').scrollTop]")

    browser.open(view)
    browser.wait_for(link)
    browser.run("arguments[0].scrollIntoView({block: 'center'})", browser.find(link))
    title, left = browser.text(link), place()
    browser.find(link).click()
    browser.wait_for(arrived, title)
    assert place() == [0, 0] != left
    browser.driver.back()
    browser.wait_for(arrived, "start")
    browser.wait_for_answers()
    assert (place(), browser.run("return document.activeElement === document.querySelector(arguments[0])", link)) == (
        left,
        True,
    )


def test_back_between_two_long_entries_returns_to_the_link(browser):
    browser.open("entry?word=long")
    browser.wait_for("#entries td a")
    browser.run("arguments[0].scrollIntoView()", browser.find("#entries td a"))
    left = browser.run("return scrollY")
    browser.find("#entries td a").click()
    browser.wait_for(".form-of", "longs is a form of long")
    assert browser.run("return scrollY") == 0 < left
    browser.driver.back()
    browser.wait_until(lambda: not browser.text(".form-of"))
    browser.wait_for_answers()
    assert (browser.run("return scrollY"), browser.focused()) == (left, "longs")


def test_a_misspelt_word_or_language_gets_a_suggestion(browser):
    browser.open("entry")
    browser.press("flure", Keys.ENTER)
    browser.wait_for("#entry-summary", "No entry")
    browser.open("entry?word=fluer")
    browser.wait_for("#entries", "Did you mean fleur?")
    browser.find("[name=word] + [name=lang]").send_keys("Frenh", Keys.ENTER)
    browser.wait_for("#field-error", "“Language” 'Frenh' is not a known language. Did you mean French")


def test_the_command_and_the_download_give_the_same_hunspell_files(browser, tmp_path):
    browser.open("words?lang=en&format=hunspell&match=-|^d")
    browser.wait_for("#words-title", "1 word")
    subprocess.run(browser.text("#command"), shell=True, check=True, cwd=tmp_path, env={"PATH": BUILD})
    browser.find("#download").click()
    saved = browser.driver.downloads / "words.zip"
    browser.wait_until(lambda: zipfile.is_zipfile(saved))
    with zipfile.ZipFile(saved) as both:
        assert {name: both.read(name) for name in both.namelist()} == {
            name: (tmp_path / name).read_bytes() for name in ("words.dic", "words.aff")
        }


def test_a_narrow_screen_with_large_text_keeps_the_menu_and_the_charts_whole(browser):
    if browser.driver.name == "firefox":
        pytest.skip("its window cannot be made so narrow")
    browser.open("words?from=text")
    browser.wait_for("#word-list")
    browser.resize("narrow")
    browser.run("document.documentElement.style.fontSize = '24px'")
    fits = (
        "const chart = document.getElementById('plot-frequencies'); return chart.getBBox().width <= chart.clientWidth"
    )
    browser.wait_until(lambda: browser.run(fits))
    words = """return [...document.querySelectorAll("nav a")].map((link) => {
      const range = document.createRange();
      range.selectNodeContents(link);
      return range.getBoundingClientRect().toJSON();
    })"""
    boxes = browser.run(words)
    assert all(b["left"] - a["right"] > 12 or b["top"] >= a["bottom"] for a, b in zip(boxes, boxes[1:]))
    browser.check("large-text")


def test_a_double_click_turns_two_pages(browser):
    browser.resize("phone")
    browser.open("search?q=item")
    browser.wait_for("#results-range", "1–10 of 229")
    step = browser.find("#results-pager .next")
    browser.run("arguments[0].scrollIntoView()", step)
    ActionChains(browser.driver).double_click(step).perform()
    browser.wait_for("#results-range", "21–30 of 229")
    assert browser.focused() == "Next"


def test_a_reload_keeps_the_place_and_the_other_views_filters(browser):
    browser.open("words?lang=fr")
    browser.wait_for("#words-title", "4 words")
    browser.open("page?url=start")
    browser.wait_for("#backlinks", "thing100")
    browser.run("scrollTo(0, 400)")
    browser.driver.refresh()
    browser.wait_for_answers()
    assert browser.run("return scrollY") == 400
    choose(browser, "words")
    assert value_of(browser, "lang") == "fr"


def test_the_last_page_of_words_keeps_the_focus(browser):
    browser.open("words?offset=100")
    browser.wait_for("#words-range", "101–200 of 238")
    browser.find("#words-pager .next").click()
    browser.wait_for("#words-range", "201–238 of 238")
    assert browser.is_in_view("#words-range") and browser.focused() == "Previous"


def test_a_word_opens_its_entry_and_a_form_finds_its_lemma(browser):
    browser.open("words?match=^dog")
    browser.wait_for("#word-list", "dog")
    browser.find("#word-list a").click()
    browser.wait_for("#entries", "slangA man.")
    assert browser.text("#entries .ipa") == "/dɒɡ/"
    assert browser.texts("#entries td") == ["plural", "dogs", "French", "chien, cabot"]
    assert browser.texts("#entries td a") == ["dogs", "chien"]
    browser.check("entry")
    browser.find("#entries summary").click()
    browser.find("#entries details[open] a").click()
    browser.wait_for("#entries", "Un mot.")
    assert value_of(browser, "lang") == ""
    browser.driver.back()
    browser.wait_for("#entries", "An animal.")
    browser.wait_for_answers()
    assert (
        browser.texts("#entries details[open] summary") == ["Translations: animal (1)"] and browser.focused() == "chien"
    )
    for word, note in [("Dógs", "Dógs is a form of dog: plural"), ("ran", "ran is a form of run")]:
        browser.find("[name=word]").clear()
        browser.find("[name=word]").send_keys(word, Keys.ENTER)
        browser.wait_for(".form-of", note)
    assert "To move fast." in browser.text("#entries")


def test_words_says_why(browser):
    browser.open("words?lemmas=true")
    browser.find("[name=why]").send_keys("ran", Keys.ENTER)
    browser.wait_for("#verdict", "“Lemmas only” removed it")
    browser.find("[name=lemmas]").click()
    browser.wait_for("#verdict", '"ran" is in the list')


def test_the_graph_can_be_walked_by_keyboard(browser):
    browser.open("graph")
    browser.find("#centre [name=url]").send_keys("dog", Keys.ENTER)
    browser.wait_for("#chosen-title", "dog")
    assert (browser.texts("#chosen-links a"), browser.texts("#chosen-backlinks a")) == (["start"], ["start"])
    assert "fringe: on another site" in browser.text(".legend")
    browser.settle()
    browser.check("graph")
    for _ in range(10):
        if browser.focused() != "start":
            browser.press(Keys.TAB)
    browser.press(Keys.ENTER)
    browser.wait_for("#chosen-links-title", "Links to 239 pages")
    browser.press(Keys.TAB, Keys.ENTER)
    browser.wait_for("#page-title", "start")


def test_quality_leads_to_examples_and_a_dead_link_to_all_its_backlinks(browser):
    browser.open("quality")
    browser.wait_for("#missing", "Given up: HTTP 500")
    assert {"blank", "start"} <= set(browser.texts("#findings a")) and "Oddities" in browser.text("#findings")
    assert "Unknown headings: 1 in all\n\nWhat it costs. " in browser.text("#findings")
    browser.check("quality")
    browser.find("#findings a[href*=unknown_headings]").click()
    browser.wait_for("#page-findings", "Unknown headings: Oddities")
    assert browser.is_in_view("#page-findings")
    choose(browser, "crawl")
    browser.wait_for("#state", "Incomplete")
    assert "1 page given up" in browser.text("#why-incomplete") and not browser.find("#progress").is_displayed()
    browser.check("incomplete")
    browser.find("#failures tr:last-child a").click()
    browser.wait_for("#backlinks-range", "1–200 of 239")
    linking = browser.texts("#backlinks a")
    browser.find("#backlinks-pager .next").click()
    browser.wait_for("#backlinks-range", "201–239 of 239")
    assert linking + browser.texts("#backlinks a") == sorted(PAGES.keys() - {"start"})
    assert browser.text("#page-title") == "Dead link"
    browser.check("dead-link")


def test_each_view_has_its_own_title_and_is_legible_in_the_dark(browser):
    if browser.driver.name == "firefox":
        pytest.skip("only Chromium can be told to prefer dark colours while it runs")
    dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", dark)
    titles = set()
    for view in ("crawl", "words", "entry?word=dogs", "search?q=item", "page?url=dog", "graph", "quality", "builds"):
        browser.open(view)
        browser.check("dark-" + view.split("?")[0])
        titles.add(browser.driver.title)
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
    assert len(titles) == 8
