"""The server shows builds, suggestions, degraded pages and all that an entry has."""

import json
import shlex

import pytest
from browsing import Browser, start_chromium
from conftest import Program
from dumps import dump, entry, page
from mock_site import Site, wiki_path
from serving import serving
from small_wikis import crawled

WATER = """==Russian==
===Noun===
<p><strong class="headword" lang="ru">вода́</strong> (<i>genitive</i> <b lang="ru">воды́</b>)</p>
# A liquid.
#: {{ux|ru|Вода́ кипи́т.|The water boils.}}
## A sea.
"""
PAGES = [
    page("вода", WATER),
    page(
        "go",
        '==English==\n===Verb===\n<p><strong class="headword">go</strong> '
        '(<i>past participle</i> <b lang="en">gone</b>)</p>\n# To move.',
    ),
    entry("dictionary"),
    page("broken", "{{#invoke:m|entry}}"),
    page("Module:m", "return {entry = function() error('no luck') end}"),
    *(
        page(f"odd{number}", f"==English==\n===Noun===\n# A thing.\n===Oddity {chr(97 + number)}x===\nText.")
        for number in range(25)
    ),
]


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("dictionary"))
    (program.folder / "dump.xml").write_text(dump(*PAGES))
    program.run("import", "dump.xml", "--whole-wiki")
    with serving(program) as server:
        yield server


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """Two published builds and a stopped one, whose configuration names the store for builds alone."""
    program = Program(tmp_path_factory.mktemp("nights"))
    with Site() as site:
        site.add_star(40)
        settings = f'urls = ["{site.start}"]\nmin-interval = 0\n[build]\nstore = "my store"\n'
        (program.folder / "w.toml").write_text(settings + '[[output]]\nfile = "wörter.txt"\nno-offensive = true')
        program.run("build", "--config", "w.toml")
        site.delete("p39")
        program.run("build", "--config", "w.toml")
        site.add("p1", ["fresh"])
        site.add("fresh")
        for number in range(10, 20):
            site.add(f"p{number}", content="<p>Blanked.</p>")
            reply = site.replies[wiki_path(f"p{number}")]
            reply.body = reply.body.replace(b'"wgRevisionId": 1', b'"wgRevisionId": 7')
        program.run("build", "--config", "w.toml", code=5)
    with serving(program, "serve", "--config", "w.toml") as server:
        server.program, server.site = program, site
        yield server


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("dictonary", "dictionary"),
        ("Dicitonary", "dictionary"),
        ("dictionarry", "dictionary"),
        ("вада", "вода"),
        ("gane", "gone"),
    ],
)
def test_a_word_that_is_lacking_gets_suggestions(dictionary, typed, meant):
    assert dictionary.api("entry", word=typed)["suggestions"] == [meant]
    assert dictionary.api("entry", word=typed, lang="fr")["suggestions"] == []
    assert dictionary.api("entry", word=meant)["suggestions"] == []


def test_tags_are_in_reading_order_and_quality_has_totals(dictionary):
    assert dictionary.api("entry", word="gone")["lemmas"][0]["form_tags"] == [["past", "participle"]]
    quality = dictionary.api("quality", limit=3)
    assert len(quality["unknown_headings"]) == 3 and quality["totals"]["unknown_headings"] == {
        "findings": 25,
        "count": 25,
    }


def test_a_graph_that_is_cut_has_links_and_backlinks(wikicrawl, site):
    site.add("start", ["hub", *(f"fan{number}" for number in range(3))])
    site.add("hub", [f"p{number}" for number in range(30)])
    for number in range(30):
        site.add(f"p{number}")
        site.add(f"fan{number}", ["hub"])
    wikicrawl.crawl(site.start)
    with serving(wikicrawl) as server:
        links = server.api("graph", url="hub", limit=15)["links"]
    assert (sum(source == 0 for source, _ in links), sum(target == 0 for _, target in links)) == (10, 4)


def test_backlinks_are_in_the_order_of_their_titles_across_slices(tmp_path):
    titles = ["Zebra", "start", "éclair", "apple", "Eel"]
    with serving(crawled(tmp_path, dict.fromkeys(titles, "<p>Text.</p>"))) as server:
        slices = [server.api("page", url="start", limit=2, offset=offset)["backlinks"] for offset in (0, 2)]
    assert [link["title"] for part in slices for link in part] == ["apple", "éclair", "Eel", "Zebra"]


def test_a_word_that_only_starts_sentences_is_said_to_be_counted_in_lower_case(tmp_path):
    program = crawled(tmp_path, {"start": "<p>However, it is. It is, however, so. Or, however, not.</p>"})
    [said] = program.lines("words", "--lang", "en", "--case", "true", "--why", "However")
    assert said.endswith('it is counted as "however".')


def test_an_empty_list_names_the_filter_on_pages(dictionary):
    assert dictionary.api("words", category="Nope")["warnings"] == ["the list is empty: --category left no word."]


def test_only_a_builds_own_files_can_be_downloaded(nights):
    stopped = nights.program.folder / "builds/stopped"
    (stopped / "link").symlink_to(nights.program.folder / "w.toml")
    got = nights.request("/api/builds/file", build="stopped", name="wörter.txt")
    assert got.body == (stopped / "wörter.txt").read_bytes() and "w%C3%B6rter.txt" in got.headers["Content-Disposition"]
    for build, name in [
        ("stopped", "../../w.toml"),
        ("..", "w.toml"),
        ("stopped", "link"),
        ("stopped", ".compare/.pages"),
    ]:
        nights.api("builds/file", 404, build=build, name=name)


def test_the_builds_and_their_changes(nights, dictionary):
    builds = nights.api("builds")["builds"]
    assert [(build["stopped"], build["latest"]) for build in builds] == [(True, False), (False, True), (False, False)]
    assert builds[0]["manifest"] == json.loads((nights.program.folder / "builds/stopped/manifest.json").read_text())
    removed = nights.api("builds/changes", build="stopped", output="wörter.txt", change="removed", offset=8)
    assert (removed["total"], [change["word"] for change in removed["changes"]]) == (10, ["p18", "p19"])
    dictionary.api("builds", 404)


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


@pytest.mark.slow
def test_an_entry_shows_all_that_learners_need_and_says_when_it_is_degraded(chromium, dictionary):
    browser = Browser(chromium, dictionary.url)
    browser.open("entry?word=вода")
    browser.wait_for("#entries h2", "вода́")
    assert browser.text("#entries ol ol") == "A sea." and "The water boils." in browser.text(".example")
    assert browser.texts("#entries td") == ["genitive", "воды́"]
    browser.check("learner")
    browser.open("entry?word=broken")
    browser.wait_for("#entries .notice", "degraded")
    browser.find("#entries .notice a").click()
    browser.wait_for("#page-findings", "no luck")
    browser.open("quality")
    browser.wait_for("#findings", "The commonest 20 of 25.")
    browser.check("findings")
    browser.find("#findings a[href*='all=']").click()
    browser.wait_until(lambda: len(browser.texts("#findings tr")) == 26)


@pytest.mark.slow
def test_a_stopped_build_is_reviewed_and_accepted(chromium, nights, another):
    browser = Browser(chromium, nights.url)
    for size in ("phone", "desktop"):
        browser.resize(size)
        browser.open("builds")
        browser.wait_for("#build-verdict", "wörter.txt shrank from 40 to 31 rows")
        browser.check("builds")
    assert (
        "40 → 31 (−22.5%)" in browser.text("#checks")
        and "41, 40, 31" in browser.find("#build-sizes svg").accessible_name
    )
    assert "Rows may shrink by 10%" in browser.text("#checks")
    assert browser.texts("#changes td")[:6] == ["fresh", "added", "Revision 1", "p10", "removed", "Revision 7"]
    edit = browser.find("#changes tr:nth-child(3) td:last-child a").get_attribute("href")
    assert edit == nights.site.origin + "/wiki/p10?diff=7&oldid=1"
    browser.find("#changes a").click()
    browser.wait_for("#entries", "the thing called fresh")
    browser.driver.back()
    browser.wait_for("#build-verdict code")
    another.run(*shlex.split(browser.text("#build-verdict code"))[1:])
    browser.wait_for("#build-state", "Latest, accepted")
