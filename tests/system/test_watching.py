"""The Crawl view tells the truth about runs that are going on, paused, ended or replaced."""

import contextlib
import shutil
import subprocess
import threading

import pytest
from browsing import Browser, start_chromium
from dumps import dump, entry, page
from mock_site import Reply
from serving import delayed, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def watch(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("browser")) as driver:

        @contextlib.contextmanager
        def watching(program, *command, **options):
            with serving(program, *command, **options) as server, delayed(server) as url:
                browser = Browser(driver, url)
                browser.process = server.process
                browser.open("crawl")
                yield browser

        yield watching


def test_a_crawl_is_watched_to_its_end(wikicrawl, site, watch):
    site.add_star(40)
    with watch(wikicrawl, site.start, "--min-interval", 0.1) as browser:
        browser.wait_for("#state", "Running")
        assert browser.process.wait(30) == 0
        assert (browser.text("#state"), browser.text("#headline")) == ("Complete", "41 pages")
        assert "finished" in browser.text("#closing") and not browser.text("#error")
        browser.check("finished")


def test_each_new_store_shows_under_a_running_server(wikicrawl, site, watch):
    site.add_star(5)
    site.add("p0", ["deep"])
    site.add("deep")
    wikicrawl.crawl(site.start, "--max-pages", 2, "--concurrency", 1)

    def crawl_anew(*flags):
        shutil.rmtree(wikicrawl.folder / "wikicrawl.store")
        browser.wait_for("#no-store", "does not exist")
        wikicrawl.crawl(site.start, *flags)

    with watch(wikicrawl) as browser:
        browser.wait_for("#state", "Paused")
        assert "left" not in browser.text("#left") and 0 < browser.find("#progress").get_property("value") < 1

        crawl_anew("--max-depth", 1)
        browser.wait_for("#why-incomplete", "1 URL beyond --max-depth")
        assert (browser.text("#state"), browser.text("#headline")) == ("Incomplete", "6 pages")
        assert not browser.find("#progress").is_displayed()

        crawl_anew("--only-lang", "fr")
        browser.wait_for("#why-incomplete", "no page was stored")
        assert browser.text("#state") == "Incomplete"


def test_a_refresh_leaves_no_old_total(wikicrawl, site, watch):
    site.add_star(3)
    site.replies["/robots.txt"] = Reply(b"Sitemap: /sitemap.txt")
    site.replies["/sitemap.txt"] = Reply("\n".join(f"{site.origin}/wiki/p{number}" for number in range(3)).encode())
    wikicrawl.crawl(site.start)
    wikicrawl.run("refresh")
    with watch(wikicrawl) as browser:
        browser.wait_for("#state", "Complete")
        assert browser.text("#headline") == "4 pages"


def test_a_download_shows_before_there_is_a_store(wikicrawl, site, watch):
    reply = Reply(dump(*(entry(f"w{number}") for number in range(2000))).encode(), headers={"Content-Type": "text/xml"})
    seen = threading.Event()

    def send_in_two_halves(connection):
        connection.sendall(reply.head() + reply.body[:200_000])
        seen.wait(30)
        connection.sendall(reply.body[200_000:])

    site.replies["/dump.xml"] = send_in_two_halves
    with watch(wikicrawl, "import", site.origin + "/dump.xml") as browser:
        browser.wait_for("#no-store", "downloaded 200 kB of")
        assert not browser.text("#error")
        seen.set()
        browser.wait_for("#headline", "2,000 pages")
        assert not browser.text("#no-store")


def test_an_import_and_its_rendering_show_progress(wikicrawl, watch):
    text = dump(page("Template:en-noun", "noun"), *(entry(f"w{number}", "A thing. " * 200) for number in range(3000)))
    with watch(wikicrawl, "import", "-", "--no-render", stdin=subprocess.PIPE) as browser:
        browser.process.stdin.write(text[: len(text) * 9 // 10])
        browser.process.stdin.flush()
        browser.wait_for("#left", "importing")
        assert browser.text("#state") == "Running" and browser.text("#rate-title") == "Pages a second"
        assert "an import is running" in browser.text("#coverage")
        browser.process.stdin.write(text[len(text) * 9 // 10 :])
        browser.process.stdin.close()
        browser.process.stdin = None
        browser.wait_for("#headline", "0 of 3,000 pages rendered")
        assert browser.process.wait(30) == 0
    with watch(wikicrawl) as browser:
        browser.wait_for("#left", "stopped while rendering · 0%")
        wikicrawl.run("reextract")
        browser.wait_until(lambda: browser.text("#headline") == "3,000 pages")
