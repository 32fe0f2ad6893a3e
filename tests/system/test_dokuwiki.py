"""Against Debian's DokuWiki."""

import base64
import shutil
import time

import pytest
from conftest import Program
from lab.dokuwiki import DAY, LAYOUTS, DokuWiki, manual
from lab.servers import wait_for_requests

pytestmark = pytest.mark.slow


@pytest.fixture
def make_wiki(tmp_path):
    return lambda *args, **settings: DokuWiki(tmp_path / "wiki", *args, **settings)


def pages_of(program):
    return {page["url"]: page for page in program.records("pages")}


def account(program):
    status = program.json("status")
    return status["coverage"], status["pages"], status["missing_reasons"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_page_comes_once_with_its_title_licence_and_content(wikicrawl, make_wiki, layout):
    wiki = make_wiki(layout)
    with wiki.serve() as start:
        wikicrawl.crawl(start)
        requests = wiki.requests()
    pages = pages_of(wikicrawl)
    assert pages.keys() == {wiki.url(page_id) for page_id in manual()} and len(pages) == 43
    page = pages[wiki.url("ops:page3")]
    assert page["title"] == "Operations note 3"
    assert page["text"] == "Operations note 3\nAbout operations 3.\nSteps\nFirst look.\nChecks\nThen test.\nLinks\nHome"
    assert {page["licence"] for page in pages.values()} == {"https://creativecommons.org/licenses/by-sa/4.0/deed.en"}
    lonely = pages[wiki.url("lonely")]
    assert (lonely["title"], lonely["text"]) == ("lonely", "No heading stands above this text.")
    assert pages[wiki.url("отчёт")]["title"] == "Годовой отчёт"
    assert account(wikicrawl) == ("listed", 43, {})
    assert "index" in wikicrawl.json("status")["found_by"]
    assert len(requests) <= 43 + 10 and not [path for path in requests if "media" in path or "detail" in path]


@pytest.mark.parametrize("layout", ["default", "slashes"])
def test_a_refresh_reads_the_changes_and_equals_a_fresh_crawl(wikicrawl, another, make_wiki, layout):
    wiki = make_wiki(layout, indexdelay=0)
    with wiki.serve() as start:
        wikicrawl.crawl(start)
        wikicrawl.run("refresh")  # This leaves a feed in the wiki's cache.
        wiki.edit("ops:page1", "====== Rewritten ======\nWith a link to [[ops:new]].")
        wiki.edit("dev:page2", "====== Touched up ======", minor=True)
        wiki.edit("ops:new", "====== New ======")
        wiki.edit("dev:deep:page4", "")
        wiki.write("synced:file", "====== Copied in ======")
        wiki.file_of("lonely").unlink()
        before = len(wiki.requests())
        wikicrawl.run("refresh")
        requests = wiki.requests()[before:]
        another.crawl(start)
    assert len(requests) <= 16 and [path for path in requests if "feed.php" in path], "\n".join(requests)
    assert {"Rewritten", "Touched up", "New", "Copied in"} <= {page["title"] for page in pages_of(wikicrawl).values()}
    assert account(wikicrawl) == ("listed", 43, {})
    assert wikicrawl.exports() == another.exports()


def test_links_that_show_headings_follow_their_targets(wikicrawl, another, make_wiki):
    wiki = make_wiki(indexdelay=0, useheading=1)
    with wiki.serve() as start:
        wikicrawl.crawl(start)
        wiki.edit("wanted", "====== No longer wanted ======")
        time.sleep(1)
        wiki.configure(cachetime=0)  # Without its indexer, the wiki does not know which pages link there.
        time.sleep(2)
        wikicrawl.run("refresh")
        another.crawl(start)
        before = len(wiki.requests())
        wikicrawl.run("refresh")
        assert len(wiki.requests()) - before <= 10
    assert "No longer wanted" in pages_of(wikicrawl)[wiki.url("start")]["text"]
    assert wikicrawl.exports() == another.exports()


def test_a_refresh_without_a_feed_asks_for_every_page(wikicrawl, make_wiki):
    wiki = make_wiki(indexdelay=0, disableactions="rss")
    with wiki.serve() as start:
        wikicrawl.crawl(start)
        wiki.edit("ops:page1", "====== Rewritten ======")
        wiki.edit("ops:page2", "")
        assert "--allow-api" not in wikicrawl.run("refresh").stderr
    assert pages_of(wikicrawl)[wiki.url("ops:page1")]["title"] == "Rewritten"


def test_no_page_is_requested_while_the_feed_rewrites_the_caches(wikicrawl, make_wiki):
    wiki = make_wiki()
    log = wiki.home / "overlaps.log"
    with wiki.serve() as start:
        wikicrawl.crawl(start)
        wiki.edit("ops:page1", "====== Rewritten ======")
        wikicrawl.run("refresh", code=3)  # The next one asks for this page again, as well as for the feed.
        with open(wiki.home / "prepend.php", "a") as script:
            script.write(
                "$name = basename($_SERVER['SCRIPT_NAME']);"
                f"$note = fn($step) => file_put_contents('{log}', $name . $step, FILE_APPEND);"
                "$note('( '); register_shutdown_function($note, ') '); usleep(100000);"
            )
        time.sleep(3)  # PHP looks for changed scripts every two seconds.
        wikicrawl.run("refresh", code=3)
    before, after = log.read_text().split("feed.php( ")
    assert before.count("(") == before.count(")") and after.startswith("feed.php) ")
    assert "/docs/doku.php?id=ops:page1" in wiki.requests()[-10:]


def test_the_index_delay_removes_nothing_and_hides_nothing(wikicrawl, another, make_wiki):
    wiki = make_wiki()
    with wiki.serve() as start:
        wikicrawl.crawl(start)
        old = pages_of(wikicrawl)
        wiki.edit("ops:page1", "====== Rewritten ======")
        wiki.edit("ops:new", "====== New ======")
        for _ in range(2):
            assert "--include-noindex" in wikicrawl.run("refresh", code=3).stderr
            assert pages_of(wikicrawl) == old
            assert account(wikicrawl) == ("listed", 43, {"index-delay": 2})
            assert not wikicrawl.json("status")["complete"]

        another.crawl(start, "--include-noindex")
        for page_id in ("ops:page1", "ops:new"):
            wiki.set_age(page_id, 6 * DAY)
        wikicrawl.run("refresh")
    assert account(wikicrawl) == ("listed", 44, {})
    assert wikicrawl.exports() == another.exports()


def test_links_lead_past_a_delayed_page_where_there_is_no_index(wikicrawl, make_wiki):
    wiki = make_wiki(disableactions="index")
    for page_id in ("start", "ops:start"):
        wiki.set_age(page_id, 60)
    with wiki.serve() as start:
        wikicrawl.crawl(start, code=3)
        assert account(wikicrawl) == ("links-only", 38, {"index-delay": 2})
        wikicrawl.run("--resume", "--include-noindex")
    assert account(wikicrawl) == ("links-only", 40, {})


def test_a_new_wiki_has_no_page_and_says_why(wikicrawl, make_wiki):
    wiki = make_wiki()
    for page_id in manual():
        wiki.set_age(page_id, 60)
    with wiki.serve() as start:
        said = wikicrawl.crawl(start, code=3).stderr
        assert "no page was stored" in said and "--include-noindex" in said
        assert len(wiki.requests()) <= 43 + 10
    assert account(wikicrawl) == ("partial", 0, {"index-delay": 43})


def test_a_hidden_page_is_left_out_for_good(wikicrawl, make_wiki):
    wiki = make_wiki(hidepages="ops:(page3|start)$")
    with wiki.serve() as start:
        wikicrawl.crawl(start)
        assert account(wikicrawl) == ("listed", 41, {})
        wiki.configure(hidepages="page4$")
        time.sleep(2.5)  # PHP keeps the compiled settings for two seconds.
        wikicrawl.run("refresh")
    assert account(wikicrawl) == ("listed", 40, {})
    assert wiki.url("ops:page3") in pages_of(wikicrawl)


def test_the_sitemap_stands_in_for_a_closed_index(wikicrawl, make_wiki):
    wiki = make_wiki("rewritten", sitemap=1)
    wiki.build_search_index()
    (wiki.home / "robots.txt").write_text("User-agent: *\nDisallow: /*do=index\n")
    with wiki.serve() as start:
        wikicrawl.crawl(start, "--allow-api")
        assert not [path for path in wiki.requests() if "do=index" in path]
    assert account(wikicrawl) == ("listed", 43, {})


def test_a_wiki_without_a_start_page_is_listed(wikicrawl, make_wiki):
    wiki = make_wiki()
    wiki.file_of("start").unlink()
    with wiki.serve() as start:
        wikicrawl.crawl(start)
    assert account(wikicrawl) == ("listed", 42, {})


@pytest.mark.parametrize("layout, path", [("default", "doku.php?id=OPS:Page3"), ("slashes", "ops:page3?do=edit")])
def test_any_address_of_a_page_is_a_start(wikicrawl, make_wiki, layout, path):
    wiki = make_wiki(layout)
    with wiki.serve() as start:
        wikicrawl.crawl(start + path)
    assert pages_of(wikicrawl).keys() == {wiki.url(page_id) for page_id in manual()}


def test_a_login_gives_the_public_corpus_and_survives_a_lost_session(wikicrawl, another, make_wiki, monkeypatch):
    wiki = make_wiki(indexdelay=0)
    with wiki.serve() as start:
        another.crawl(start)
    wiki.close_to_the_public("ann", "pa55 w&rd=Ü+%")
    with wiki.serve() as start:
        assert "--user" in wikicrawl.crawl(start, code=4).stderr
        monkeypatch.setenv("WIKICRAWL_PASSWORD", "wrong")
        before = len(wiki.requests())
        assert "does not accept" in wikicrawl.run("--resume", "--user", "ann", code=4).stderr
        assert len(wiki.requests()) - before <= 4

        monkeypatch.setenv("WIKICRAWL_PASSWORD", "pa55 w&rd=Ü+%")
        before = len(wiki.requests())
        with wikicrawl.start("--resume", "--min-interval", 0.05) as process:
            wait_for_requests(wiki, before + 7, process)
            for file in [wiki.home / "data/meta/_htcookiesalt2", *wiki.home.glob("sess_*")]:
                file.unlink()
            assert "renewing the session" in process.communicate()[1] and process.returncode == 0
        assert account(wikicrawl) == ("listed", 43, {})
        assert wikicrawl.exports() == another.exports()

        wiki.edit("ops:page1", "====== Rewritten ======")
        wikicrawl.run("refresh")
    assert pages_of(wikicrawl)[wiki.url("ops:page1")]["title"] == "Rewritten"
    wikicrawl.run("export", "warc", "-o", "all.warc")
    warc = (wikicrawl.folder / "all.warc").read_text()
    assert warc.count("sectok=") == warc.count("sectok=redacted") > 0


def test_a_header_that_has_expired_removes_no_page(wikicrawl, make_wiki):
    wiki = make_wiki()
    acl = "* @ALL 1\ndev:deep:* @ALL 0\ndev:deep:* @user 1\n"
    wiki.close_to_the_public("ann", "old", acl)
    (wikicrawl.folder / "headers").write_text("Authorization: Basic " + base64.b64encode(b"ann:old").decode())
    with wiki.serve() as start:
        wikicrawl.crawl(start, "--header-file", "headers")
        wiki.close_to_the_public("ann", "new", acl)
        time.sleep(1)
        assert "--header-file" in wikicrawl.run("refresh", code=4).stderr
    assert len(pages_of(wikicrawl)) == 43


def test_closed_pages_are_noted_and_come_with_a_login(wikicrawl, make_wiki, monkeypatch, tmp_path):
    wiki = make_wiki()
    wiki.close_to_the_public("ann", "secret", acl="* @ALL 1\ndev:* @ALL 0\ndev:* @user 1\n")
    with wiki.serve() as start:
        assert "--user" in wikicrawl.crawl(start).stderr
        assert account(wikicrawl) == ("listed", 17, {})
        shutil.copytree(wikicrawl.folder, tmp_path / "public")
        monkeypatch.setenv("WIKICRAWL_PASSWORD", "secret")
        wikicrawl.run("--resume", "--user", "ann")
        assert account(wikicrawl) == ("listed", 43, {})
        time.sleep(1)
        wikicrawl.run("refresh", "--user", "")
        public = Program(tmp_path / "public").exports()
        assert wikicrawl.exports() == public

        (wiki.home / "acl.auth.php").write_text("* @ALL 0\n")
        assert "--user" in wikicrawl.run("refresh").stderr
    assert wikicrawl.exports() == public and not wikicrawl.json("status")["complete"]
