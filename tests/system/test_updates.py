"""Listings and refreshes on a real MediaWiki."""

import shutil
import time

import pytest
from conftest import Program


pytestmark = pytest.mark.slow
FAST = ["--min-interval", 0]


def copy_of(program, folder):
    shutil.copytree(program.folder, folder)
    return Program(folder)


def test_an_open_api_gives_every_entry_and_a_night_costs_its_changes(wikicrawl, another, changing_wiki, tmp_path):
    wiki = changing_wiki

    def requests_of(program, *args):
        before = len(wiki.requests())
        program.run(*args)
        return len(wiki.requests()) - before

    with wiki.serve("open") as start:
        wikicrawl.crawl(start)
        assert set(wikicrawl.lines("words")) == set(wiki.truth()["entries"])
        assert len(wiki.truth()["entries"]) == 642
        status = wikicrawl.json("status")
        assert (status["coverage"], status["pages"], status["site_pages"]) == ("listed", 643, 643)
        quiet = requests_of(wikicrawl, "refresh")

        killed = copy_of(wikicrawl, tmp_path / "killed")
        wiki.night()
        busy = requests_of(wikicrawl, "refresh")
        time.sleep(1)
        print(f"a refresh made {quiet} requests before the night, and {busy} after it")
        assert quiet <= 5 and busy <= 30
        assert requests_of(wikicrawl, "refresh") <= 5

        before = len(wiki.requests())
        with killed.start("refresh", "--min-interval", 0.2) as process:
            while len(wiki.requests()) < before + 8:
                time.sleep(0.01)
            process.kill()
        assert killed.json("status")["coverage"] == "partial"
        killed.run("refresh", *FAST)
        another.crawl(start)

    assert set(another.lines("words")) == set(wiki.truth()["entries"])
    for program in (wikicrawl, killed):
        assert program.exports() == another.exports()
        assert program.records("entries") == another.records("entries")


def test_a_closed_api_is_used_only_when_allowed(wikicrawl, labwiki):
    with labwiki.serve("wikimedia") as start:
        assert "--allow-api" in wikicrawl.crawl(start, "--max-pages", 5).stderr
        assert not [path for path in labwiki.requests() if path.startswith("/w/")]
        wikicrawl.run("--resume", "--allow-api")
        assert {path.split("?")[0] for path in labwiki.requests() if path.startswith("/w/")} == {"/w/api.php"}
    assert set(wikicrawl.lines("words")) == set(labwiki.truth()["entries"])


def test_mediawikis_own_sitemap_is_read(wikicrawl, labwiki):
    (labwiki.home / "sitemap").mkdir()
    labwiki.maintenance(
        "generateSitemap", "--fspath", labwiki.home / "sitemap", "--urlpath", "/sitemap", "--identifier", "lab"
    )
    with labwiki.serve("wikimedia", "Sitemap: /sitemap/sitemap-index-lab.xml\n") as start:
        wikicrawl.crawl(start)
    assert set(wikicrawl.lines("words")) == set(labwiki.truth()["entries"])
    assert wikicrawl.json("status")["coverage"] == "listed"


def test_a_category_by_its_pages_and_by_the_api(wikicrawl, labwiki):
    entries = labwiki.truth()["entries"]
    with labwiki.serve("wikimedia") as start:
        assert "--allow-api" in wikicrawl.crawl(start, "--category", "English lemmas").stderr
        status = wikicrawl.json("status")
        assert (status["coverage"], status["pages"]) == ("partial", 200)
        wikicrawl.run(
            "--resume", "--allow-api", "--category", "English lemmas", "--category", "Category:Swedish_lemmas"
        )
    assert set(wikicrawl.lines("words")) == {
        title for title, senses in entries.items() if {"English", "Swedish"} & set(senses)
    }
    assert wikicrawl.json("status")["coverage"] == "listed"


def test_a_dump_and_a_refresh_give_a_fresh_crawls_words(wikicrawl, changing_wiki, tmp_path):
    wiki = changing_wiki
    (tmp_path / "dump.xml").write_text(wiki.maintenance("dumpBackup", "--current", "--quiet"))
    wikicrawl.run("import", tmp_path / "dump.xml")
    assert set(wikicrawl.lines("words")) == set(wiki.truth()["entries"])
    wiki.night()
    with wiki.serve("open"):
        before = len(wiki.requests())
        wikicrawl.run("refresh", *FAST)
        requests = wiki.requests()[before:]
        print(f"a refresh after the import made {len(requests)} requests")
        # Eight of them list the redirects, the templates and the included pages.
        assert len(requests) <= 42, requests
        assert set(wikicrawl.lines("words")) == set(wiki.truth()["entries"])
        assert wikicrawl.json("status")["coverage"] == "listed"

        wikicrawl.run("refresh", "--upgrade", "--only-lang", "sv")
        swedish = {title for title, senses in wiki.truth()["entries"].items() if "Swedish" in senses}
        sources = {page["title"]: page["source"] for page in wikicrawl.records("pages")}
        assert {sources[title] for title in swedish} == {"crawl"} and "dump" in sources.values()
