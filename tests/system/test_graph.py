"""--scope, and the exports of the link graph. No link leaves the sites that a test serves."""

import json
import subprocess
import time
import xml.etree.ElementTree as ET

import pytest
from lab.servers import free_port
from mock_site import Reply, Site

NASTY = '<script>alert("x")</script> & \\N'


def plain(text, *links):
    return Reply((f"<title>{text}</title><p>{text}</p>" + "".join(f'<a href="{url}"></a>' for url in links)).encode())


def link_out(site, *urls):
    site.add(
        "start", ["inner"], content="".join(f'<a rel="nofollow" class="external" href="{u}">out</a> ' for u in urls)
    )
    site.add("inner", ["start", NASTY])
    site.add(NASTY)


@pytest.fixture
def near(site):
    """The wiki links to `near`, and that to `near.far`."""
    with Site("127.0.0.2") as near, Site("127.0.0.3") as near.far:
        link_out(site, near.origin + "/a", near.origin + "/closed")
        near.replies["/robots.txt"] = Reply(b"User-agent: *\nDisallow: /closed")
        near.replies["/a"] = plain("neighbourly", near.far.origin + "/b", site.start)
        near.far.replies["/b"] = plain("faraway")
        yield near


def kinds(program):
    graph = json.loads(program.run("export", "graph", "--format", "json").stdout)
    assert {link[end] for link in graph["links"] for end in ("source", "target")} <= {n["id"] for n in graph["nodes"]}
    return {node["id"].split("/")[-1]: node["kind"] for node in graph["nodes"] if "/wiki/" not in node["id"]}


def test_each_scope_goes_further_than_the_last(wikicrawl, site, near):
    wikicrawl.crawl(site.start)
    assert kinds(wikicrawl) == {}
    assert "reextract" in wikicrawl.run("--resume", "--scope", "fringe").stderr
    wikicrawl.run("reextract")
    wikicrawl.run("--resume")
    assert kinds(wikicrawl) == {"a": "fringe", "closed": "fringe"} and not near.visits

    wikicrawl.run("--resume", "--scope", "follow")
    assert kinds(wikicrawl) == {"a": "followed", "closed": "fringe", "b": "fringe"}
    assert set(near.counts()) == {"/robots.txt", "/a"} and not near.far.visits
    wikicrawl.run("--resume", "--external-depth", 2)
    assert kinds(wikicrawl)["b"] == "followed"
    status = wikicrawl.json("status")
    assert (status["pages"], status["outside_pages"], status["state"]) == (3, 2, "complete")
    wikicrawl.run("check")


@pytest.mark.threads
def test_outside_pages_stay_out_unless_asked_for(wikicrawl, site, near):
    wikicrawl.crawl(site.start, "--scope", "follow")
    for command in (["words", "--from", "text"], ["words", "--from", "titles"], ["export", "pages"]):
        assert "neighbourly" not in wikicrawl.run(*command).stdout
        assert "neighbourly" in wikicrawl.run(*command, "--outside").stdout


@pytest.mark.slow
def test_a_slow_or_dead_host_holds_up_no_other_and_fails_no_crawl(wikicrawl, site, near):
    slow, dead = near.far, f"http://127.0.0.4:{free_port()}/"
    link_out(site, dead, *(f"{host.origin}/{number}" for number in range(5) for host in (slow, near)))
    slow.delay = 0.5
    near.replies["/robots.txt"] = Reply(b"User-agent: *\nCrawl-delay: 0.1")
    began = time.time()
    wikicrawl.crawl(site.start, "--scope", "follow", "--concurrency", 1)
    assert len(near.visits) == len(slow.visits) == 6
    assert near.visits[-1].time - began < 2 < slow.visits[-1].time - began
    assert min(near.gaps()) >= 0.1
    status = wikicrawl.json("status")
    assert (status["skipped"]["outside-unreachable"], status["failed"], status["coverage"]) == (1, 0, "links-only")
    assert "connect" in wikicrawl.json("explain", dead)["reason"]


def test_every_format_is_read_by_its_tools_and_keeps_text_as_text(wikicrawl, site, near):
    wikicrawl.crawl(site.start, "--scope", "follow")
    edges = [line.split("\t") for line in wikicrawl.lines("export", "graph")]
    assert len(edges) == 7 and [site.start, near.origin + "/a", "followed", "1"] in edges

    root = ET.fromstring(wikicrawl.run("export", "graph", "--format", "graphml").stdout)
    assert NASTY in [data.text for data in root.iterfind(".//{*}data")]
    assert [[edge.get("source"), edge.get("target")] for edge in root.iterfind(".//{*}edge")] == [e[:2] for e in edges]

    dot = wikicrawl.run("export", "graph", "--format", "dot").stdout
    drawn = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, text=True, check=True)
    assert not drawn.stderr and NASTY in [text.text for text in ET.fromstring(drawn.stdout).iterfind(".//{*}text")]

    own, other = site.origin[7:], near.origin[7:]
    by_host = wikicrawl.lines("export", "graph", "--by-host")
    assert by_host[:2] == [f"{own}\t{own}\tinternal\t3", f"{own}\t{other}\tfollowed\t2"] and len(by_host) == 4
