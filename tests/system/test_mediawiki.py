"""Against a real MediaWiki."""

import signal
import time
from collections import Counter

import pytest

pytestmark = pytest.mark.slow


def test_the_main_job(wikicrawl, labwiki):
    with labwiki.serve("wikimedia") as start:
        with wikicrawl.start(start, "--min-interval", 0) as process:
            while len(labwiki.requests()) < 100:
                time.sleep(0.05)
            process.send_signal(signal.SIGTERM)
        wikicrawl.run("--resume")
        requests = labwiki.requests()
    wikicrawl.run("words", "--lang", "en", "-o", "english.txt")

    entries = labwiki.truth()["entries"]
    found = wikicrawl.lines("words")
    assert len(entries) == 642
    assert len(found) >= 618
    assert set(found) <= set(entries)
    assert {"C++", "100%", "what?", "and/or", "c:a", "Polish", "polish", "index.php", "я" * 127, "😀"} <= set(found)
    english = (wikicrawl.folder / "english.txt").read_text().splitlines()
    assert set(english) == {title for title in found if "English" in entries[title]}
    assert set(wikicrawl.lines("words", "--lang", "svenska")) == {"c:a", "gift"}

    assert not [path for path in requests if path.startswith(("/w/", "/wiki/Special", "/wiki/Talk"))]
    assert {path for path, count in Counter(requests).items() if count > 1} == {"/robots.txt"}
    assert not {"talkpagemarker", "Retrieved", "Labtionary"} & set(wikicrawl.lines("words", "--from", "text"))


def test_a_crawl_can_start_at_the_root_of_the_site(wikicrawl, labwiki):
    with labwiki.serve("open") as start:
        wikicrawl.crawl(start.replace("/wiki/seed", "/"), "--max-depth", 1)
    assert set(wikicrawl.lines("words", "--from", "titles")) == {"Main Page", "seed"}
