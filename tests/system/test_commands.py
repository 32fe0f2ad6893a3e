"""The commands as a user or a script meets them."""

import base64
import json
import os
import pty
import re

import pytest
from conftest import ROOT
from mock_site import Reply
from release_interface import commands


def test_status_has_its_fields(wikicrawl, site):
    site.add("start", ["dead", "alias", "Talk:start"])
    site.replies["/wiki/alias"] = Reply(status=302, headers={"Location": "/wiki/start"})
    wikicrawl.crawl(site.start)
    status = wikicrawl.json("status")
    expected = {"state": "complete", "coverage": "links-only", "pages": 1, "queued": 0, "failed": 0, "gone": 1}
    expected |= {"redirects": 1, "skipped": {"namespace": 1}, "requests": len(site.visits), "rate_limited": 0}
    expected |= {"interval_s": 0, "site_pages": None}
    assert {field: status[field] for field in expected} == expected


@pytest.mark.threads
def test_a_given_up_page_is_listed_and_can_be_retried(wikicrawl, site):
    site.add("start", ["broken", "dead"])
    site.replies["/wiki/broken"] = Reply(status=500)
    wikicrawl.crawl(site.start, "--max-attempts", 2, code=3)
    assert [(f["state"], f["url"], f["reason"], f["linked_from"]) for f in wikicrawl.json("failures")] == [
        ("failed", site.origin + "/wiki/broken", "HTTP 500", site.start),
        ("gone", site.origin + "/wiki/dead", "HTTP 404", site.start),
    ]
    assert "given up" in wikicrawl.run("words").stderr
    site.add("broken")
    wikicrawl.run("--resume", code=3)
    wikicrawl.run("retry")
    wikicrawl.run("--resume")
    assert wikicrawl.lines("words") == ["broken", "start"]


@pytest.mark.threads
def test_a_redirect_and_a_twin_count_once(wikicrawl, site):
    site.add("start", ["oak", "alias", "twin"], content="<p>Begin.</p>")
    site.add("oak", content="<p>Acorns, acorns and leaves.</p>")
    site.add("twin", content="<p>Acorns, acorns and leaves.</p>")
    site.replies["/wiki/alias"] = site.replies["/wiki/oak"]
    wikicrawl.crawl(site.start)
    assert wikicrawl.lines("words", "--format", "tsv") == [
        f"{word}\t1\t1" for word in ("acorns", "Acorns", "and", "Begin", "leaves")
    ]
    assert [page["duplicate_of"] for page in wikicrawl.records("pages")] == [None, None, site.origin + "/wiki/oak"]


def test_wrong_stores_and_sites_change_nothing(wikicrawl, site):
    assert "no store" in wikicrawl.run("--resume", code=1).stderr
    assert "--concurrency" in wikicrawl.run(site.start, "--concurrency", 0, code=2).stderr
    assert not list(wikicrawl.folder.iterdir())

    site.add_star(1)
    wikicrawl.crawl(site.start)
    data = wikicrawl.folder / "wikicrawl.store" / "data.mdb"
    before = data.read_bytes()
    assert "another site" in wikicrawl.run(site.start.replace("127.0.0.1", "127.0.0.2"), code=2).stderr
    assert data.read_bytes() == before


def test_a_flag_wins_over_the_file_and_the_file_over_the_store(wikicrawl, site):
    site.add_star(9)
    (wikicrawl.folder / "w.toml").write_text('agent = "fromfile"\nmax-pages = 1\n')
    for agent, args in [
        ("first", [site.start, "--agent", "first", "--min-interval", 0, "--max-pages", 1]),
        ("first", ["--resume", "--max-pages", 1]),
        ("fromfile", ["--resume", "--config", "w.toml"]),
        ("fromflag", ["--resume", "--config", "w.toml", "--agent", "fromflag"]),
    ]:
        wikicrawl.run(*args)
        assert site.visits[-1].headers["user-agent"].startswith(agent + "/")
    wikicrawl.run("--resume")
    assert wikicrawl.json("status")["pages"] == 10


def test_the_example_configuration_works(wikicrawl, site):
    site.add_star(1)
    config = ["--config", ROOT / "config" / "wikicrawl.toml", "--store", "s"]
    wikicrawl.crawl(site.start, *config)
    assert wikicrawl.lines("words", *config) == ["p0", "start"]


def test_explain_names_the_rule_and_the_history(wikicrawl, site):
    site.add("start", ["secret", "a"])
    site.add("a")
    site.replies["/robots.txt"] = Reply(b"User-agent: *\nDisallow: /wiki/secret\n")
    wikicrawl.crawl(site.start)
    requests = len(site.visits)
    for path, allowed, reason, state in [
        ("/wiki/secret", False, "Disallow: /wiki/secret (line 2)", "skipped"),
        ("/wiki/%61#top", True, "article", "stored"),
        ("/wiki/Talk:a", False, "namespace 1", "unseen"),
        ("/wiki/a?action=history", False, "history", "unseen"),
    ]:
        answer = wikicrawl.json("explain", site.origin + path)
        assert (answer["allowed"], answer["state"]) == (allowed, state)
        assert reason in answer["reason"]
    assert len(site.visits) == requests


def test_the_standard_robots_cases(wikicrawl, shared_data):
    cases = [json.loads(line) for line in (shared_data / "robots" / "spec-cases.jsonl").read_text().splitlines()]
    cases = [case for case in cases if case["kind"] == "standard" and case["url"].isascii()]
    assert len(cases) == 122
    for case in cases:
        (wikicrawl.folder / "robots.txt").write_bytes(base64.b64decode(case["robots"]))
        answer = wikicrawl.json("explain", case["url"], "--robots", "robots.txt", "--agent", case["agent"])
        assert answer["allowed"] == case["allowed"], case


def test_extract_needs_no_store_and_ignores_noindex(wikicrawl):
    (wikicrawl.folder / "page.html").write_text(
        '<meta name="robots" content="none"><title>T</title><p>A <a href="b">b</a>'
    )
    page = json.loads(wikicrawl.run("extract", "page.html", "--url", "https://wiki.test/a").stdout)
    assert (page["title"], page["text"], page["links"], page["entries"]) == ("T", "A b", ["https://wiki.test/b"], [])
    assert "missing.html" in wikicrawl.run("extract", "missing.html", "--url", "https://wiki.test/", code=1).stderr


def test_a_terminal_shows_a_live_line_with_the_reason_for_waiting(wikicrawl, site):
    site.add_star(3)
    site.misbehave("/wiki/p1", lambda connection: Reply(status=429, headers={"Retry-After": 1}))
    reader, writer = pty.openpty()
    wikicrawl.crawl(site.start, "--concurrency", 1, stderr=writer, env={**os.environ, "TERM": "xterm"})
    shown = os.read(reader, 65536).decode()
    assert re.search(r"\r2 pages, 2 queued, [\d.]+/s, .* left \| .* asked for a pause", shown)


def test_a_log_file_gets_few_lines_and_no_control_codes(wikicrawl, site):
    site.add_star(100)
    log = wikicrawl.crawl(site.start).stderr
    assert len(log.splitlines()) <= 3
    assert not re.search("[\r\x1b]", log)


@pytest.mark.parametrize("args", [[], ["words", "--sort", "size"], ["export"], ["ftp://wiki.test/"], ["--nonsense"]])
def test_wrong_flags_exit_with_2(wikicrawl, args):
    assert wikicrawl.run(*args, code=2).stderr


def test_every_command_has_examples(wikicrawl):
    assert len(commands(wikicrawl)) >= 30
    for command in commands(wikicrawl):
        assert "Examples:\n  " in wikicrawl.run(*command.split(), "--help").stdout
