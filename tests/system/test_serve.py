"""The JSON API, the metrics and the server's guards."""

import base64
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from mock_site import Reply
from serving import serving

TOKEN = "0123456789abcdef"


@pytest.fixture
def corpus(wikicrawl, site):
    site.add_star(12)
    site.add("p1", ["p2", "dead"])
    site.misbehave("/wiki/p3", lambda connection: Reply(status=429, headers={"Retry-After": 0}))
    wikicrawl.crawl(site.start)
    return wikicrawl


@pytest.fixture
def server(corpus):
    with serving(corpus) as running:
        yield running


def test_the_api_answers_as_the_commands_do(corpus, server):
    assert corpus.json("status").items() <= server.api("status").items()
    assert server.api("failures")["failures"] == corpus.json("failures")
    found = corpus.json("search", "thing", "--limit", 3, "--offset", 2)
    assert server.api("search", q="thing", limit=3, offset=2) == {**found, "unindexed": 0}
    assert server.api("page", url="p2")["backlinks"] == corpus.json("backlinks", "p2")
    assert [word["word"] for word in server.api("words", match="1")["words"]] == corpus.lines("words", "--match", "1")
    for name in ("txt", "csv", "aosp"):
        assert server.request("/api/words/download", format=name).text == corpus.run("words", "--format", name).stdout
    corpus.run("words", "--format", "hunspell", "-o", "x.dic")
    for file, part in (("x.dic", {}), ("x.aff", {"part": "aff"})):
        downloaded = server.request("/api/words/download", format="hunspell", **part).text
        assert downloaded == (corpus.folder / file).read_text()
    assert len(server.api("graph")["links"]) == len(corpus.lines("export", "graph"))
    assert {node["title"] for node in server.api("graph", url="p2")["nodes"]} == {"p1", "p2", "start"}
    assert server.api("graph", limit=5)["more_nodes"]


def test_a_repeat_comes_from_the_cache_until_the_store_changes(corpus, server, site):
    def ask():
        response = server.request("/api/search", q="badger")
        return response.headers["X-Cache"], '"total":1,' in response.text

    assert [ask(), ask()] == [("miss", False), ("hit", False)]
    site.add("p5", content="<p>badger</p>")
    corpus.run("refresh")
    assert [ask(), ask()] == [("miss", True), ("hit", True)]


def test_a_bad_query_gets_a_400_with_the_reason(server):
    for route, query, reason in [
        ("search", {}, "empty"),
        ("search", {"q": "a AND"}, "cannot be read"),
        ("search", {"q": "a", "limit": "-1"}, "limit '-1'"),
        ("search", {"q": b"\xff"}, "UTF-8"),
        ("search", {"q": "a", "ofset": 1}, "Did you mean offset"),
        ("words", {"match": "("}, "regular expression"),
        ("words", {"add-words": "list.txt"}, "no parameter 'add-words'"),
        ("words/download", {"format": "doc"}, "format"),
        ("page", {}, "url is missing"),
    ]:
        assert reason in server.api(route, 400, **query)["error"]
    assert "no page" in server.api("page", 404, url="nothing")["error"]
    server.api("nothing", 404)
    refusal = server.api("words", 400, **{"lang": "en", "min-length": 5, "max-length": 3})
    assert refusal == {"error": "--min-length 5 is over --max-length 3. Swap them.", "parameter": "min-length"}


def test_it_only_reads_and_knows_its_names(server):
    assert server.request("/api/status", "POST").status == 405
    assert server.request("/", headers={"Host": "localhost:1"}).status == 200
    assert server.request("/api/status", headers={"Host": "other.test"}).status == 403
    assert server.request("/api/status", headers={"Sec-Fetch-Site": "cross-site"}).status == 403
    page = server.request("/", headers={"Range": "bytes=999999-"})
    assert "default-src 'none'" in page.headers["Content-Security-Policy"] and page.text.startswith("<!DOCTYPE")
    assert not re.search(r'(src|href)="(http|//)', page.text)


def test_another_address_needs_a_token(corpus, server):
    assert "WIKICRAWL_TOKEN" in corpus.run("serve", "--listen", "0.0.0.0:0", code=2).stderr
    assert "cannot listen" in corpus.run("serve", "--listen", server.port, code=1).stderr
    with serving(corpus, "serve", "--allow-host", "wiki.test", env={**os.environ, "WIKICRAWL_TOKEN": TOKEN}) as guarded:
        basic = "Basic " + base64.b64encode(f"me:{TOKEN}".encode()).decode()
        for given, status in [("", 401), ("Bearer " + TOKEN[::-1], 401), ("Bearer " + TOKEN, 200), (basic, 200)]:
            assert guarded.request("/metrics", headers={"Authorization": given, "Host": "wiki.test"}).status == status


def test_the_metrics_pass_promtool(server):
    server.api("search", q="thing")
    text = server.request("/metrics").text
    subprocess.run(["promtool", "check", "metrics"], input=text, text=True, check=True)
    values = {name[10:]: float(value) for name, value in re.findall(r"^(wikicrawl_\S+) (\S+)", text, re.M)}
    assert [values[f'requests_total{{status="{code}"}}'] for code in (200, 404, 429)] == [13, 2, 1]
    counts = [values[f"{step}_duration_seconds_count"] for step in ("fetch", "parse", "search")]
    assert counts == [16, 13, 1] and values["commit_duration_seconds_sum"] > 0
    assert (values["rate_limited_total"], values["queue_length"], values["unresponsive_hosts"]) == (1, 0, 0)


@pytest.mark.threads
@pytest.mark.slow
def test_a_crawl_serves_while_it_runs_and_says_why_it_waits(wikicrawl, site):
    site.add_star(60)
    for number in range(40, 60):
        site.replies[f"/wiki/p{number}"] = Reply(status=429, headers={"Retry-After": 60})
    with serving(wikicrawl, site.start, "--min-interval", 0.03) as server, ThreadPoolExecutor(4) as pool:
        site.wait_for(4)
        routes = ["/api/search?q=thing", "/api/words", "/api/graph?url=start", "/metrics", "/api/page?url=start"]
        assert {response.status for response in pool.map(server.request, routes * 6)} == {200}
        site.wait_for(43)
        while not server.api("status")["waiting"]:
            time.sleep(0.02)
        assert "asked for a pause" in server.api("status")["waiting"]
        assert server.api("search", q="thing")["total"] == server.api("status")["pages"] == 41
        assert server.api("history")[-1]["requests"] > 0
