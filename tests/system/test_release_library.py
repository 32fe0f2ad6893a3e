"""A program that was written for the first release still compiles, and does the same."""

import os
import subprocess

import pytest
from conftest import BUILD, ROOT
from mock_site import Reply
from release_sites import KILN, KILNS, noun

pytestmark = pytest.mark.slow

RELEASE = ROOT / "tests/release"


def serve_the_wiki(site):
    site.replies["/robots.txt"] = Reply(b"User-agent: wikicrawl\nDisallow: /")
    site.add("start", ["kilns", "twin", "twin two", "it's", "broken", "unwanted", "kiln"])
    site.add("kiln", content=KILN + '<link rel="license" href="https://licence.test/">')
    kiln = site.replies["/wiki/kiln"]
    kiln.body = kiln.body.replace(b'"wgRevisionId": 1', b'"wgRevisionId": 41, "wgCategories": ["Ovens"]')
    site.add("kilns", content=KILNS)
    site.add("twin", content=noun("One of a pair."))
    site.add("twin two", content=noun("One of a pair."))
    site.add("Zinc", content=noun("(<span class=ib-content>US</span>) A metal."))
    site.add("it's")
    site.replies["/wiki/it's"] = site.replies["/wiki/it%27s"]
    site.replies["/wiki/broken"] = Reply(status=500)


def test_the_program_runs_with_the_current_library(site, tmp_path):
    library = BUILD.resolve() / "src/libwikicrawl.so"
    command = [os.environ.get("CXX", "c++"), "-std=c++20", f"-I{ROOT}/include", RELEASE / "library_user.cpp", library]
    subprocess.run([*command, f"-Wl,-rpath,{library.parent}", "-o", "user"], cwd=tmp_path, check=True)
    serve_the_wiki(site)
    (tmp_path / "titles.txt").write_text("Zinc\n")
    (tmp_path / "sites.txt").write_text(site.start + "\n")

    done = subprocess.run(["./user", site.origin], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert "/wiki/unwanted" not in site.counts()
    agent = site.visits[0].headers["user-agent"]
    assert agent.startswith("librarian") and "user@wiki.test" in agent
