"""The nightly build, and the files in config/."""


import gzip
import json
import shutil
import subprocess

import pytest
from conftest import BUILD, ROOT
from mock_site import Reply

OUTPUTS = """
[[output]]
file = "en.dic"
lang = "en"
format = "hunspell"

[[output]]
file = "pages.jsonl"
kind = "pages"

[[output]]
file = "entries.jsonl"
kind = "entries"
"""


@pytest.fixture
def build(wikicrawl, site):
    site.add_star(19)
    settings = f'urls = ["{site.start}"]\nmin-interval = 0\nmax-interval = 0.05\nmax-attempts = 1\n[build]\nkeep = 2\n'
    (wikicrawl.folder / "w.toml").write_text(settings + OUTPUTS)
    return lambda *args, code=0: wikicrawl.run("build", "--config", "w.toml", *args, code=code).stderr


def latest(wikicrawl):
    return (wikicrawl.folder / "builds/latest").resolve()


def test_builds_follow_the_wiki_and_the_last_ones_are_kept(wikicrawl, site, build):
    build()
    first = latest(wikicrawl)
    site.delete("p3")
    site.add("p4", ["fresh"], content="<h2>English</h2><h3>Noun</h3><ol><li>another thing</li></ol>")
    site.add("fresh")
    assert "1 page added, 1 changed, 1 removed in this run" in build()
    second = latest(wikicrawl)
    assert (second / "en.dic.added.txt").read_text() == "fresh\n"
    assert (second / "en.dic.removed.txt").read_text() == "p3\n"
    manifest = json.loads((second / "manifest.json").read_text())
    for change, title in {"added": "fresh", "changed": "p4", "removed": "p3"}.items():
        assert (second / f"pages.{change}.txt").read_text() == f"{site.origin}/wiki/{title}\n"
        assert manifest[f"pages_{change}"] == 1
    assert manifest["coverage"] == "links-only"
    assert [(output["file"], output["count"]) for output in manifest["outputs"]] == [
        ("en.dic", 20),
        ("pages.jsonl", 20),
        ("entries.jsonl", 20),
    ]
    assert (second / "en.aff").exists() and first.exists()
    build()
    assert not first.exists() and second.exists()


def test_a_partial_corpus_is_not_published(wikicrawl, build):
    assert "partial" in build("--max-pages", 5, code=5)
    assert not latest(wikicrawl).exists()
    build("--max-pages", 5, "--allow-partial")
    assert json.loads((latest(wikicrawl) / "manifest.json").read_text())["complete"] is False


@pytest.mark.parametrize(
    ("status", "limit"), [(None, "max-shrink-percent"), (404, "max-failed-percent"), (500, "max-failed-percent")]
)
def test_a_bad_night_leaves_the_last_good_build(wikicrawl, site, build, status, limit):
    build()
    good = latest(wikicrawl)
    for number in (1, 7, 13):
        site.delete(f"p{number}")
        if status:
            site.replies[f"/wiki/p{number}"] = Reply(status=status)
    assert limit in build(code=5)
    assert [path.name for path in sorted(good.parent.glob("[!.]*"))] == [good.name, "latest", "stopped"]
    build(f"--{limit}", 50)
    assert latest(wikicrawl) != good


def test_an_overlapping_build_exits_at_once(wikicrawl, site, build):
    with wikicrawl.start("build", "--config", "w.toml", "--min-interval", 0.05) as process:
        site.wait_for(2)
        assert f"still running, as process {process.pid}" in build(code=1)
        process.communicate()
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [('sort = "cuont"', "Did you mean count"), ("lnag = 1", "Did you mean lang"), ('match = "("', "regular")],
)
def test_a_mistake_in_an_output_shows_before_the_crawl(wikicrawl, site, line, message):
    (wikicrawl.folder / "w.toml").write_text(f'urls = "{site.start}"\n[[output]]\nfile = "a"\n{line}\n')
    error = wikicrawl.run("build", "--config", "w.toml", code=2).stderr
    assert "w.toml:4" in error and message in error
    assert not site.visits


def test_wikimedias_list_of_titles_is_read(wikicrawl, site):
    for title in ("start", "ice cream", '"a"'):
        site.add(title)
    (wikicrawl.folder / "all-titles-in-ns0.gz").write_bytes(gzip.compress(b'page_title\n"a"\nice_cream\nstart\n'))
    wikicrawl.crawl(site.start, "--titles", "all-titles-in-ns0.gz")
    assert wikicrawl.lines("words") == ['"a"', "ice cream", "start"]


@pytest.mark.parametrize("name", ["wiktionary", "wikipedia"])
def test_the_shipped_configurations_build(wikicrawl, site, name):
    shutil.copy(ROOT / "config" / f"{name}.toml", wikicrawl.folder)
    site.add("start", ["acorn", "oak"])
    site.add("acorn", content="<p>An acorn grows.</p>")
    site.add("oak", content="<p>An oak grows too.</p>")
    wikicrawl.run("build", site.start, "--config", f"{name}.toml", "--fetch", "html", "--min-interval", 0)
    assert len(list(wikicrawl.folder.glob("*/latest/*.manifest.json"))) >= 1


@pytest.mark.parametrize(("contact", "warns"), [("you@example.org", True), ("https://counterexample.com/", False)])
def test_a_contact_at_an_example_domain_gets_a_warning(wikicrawl, site, contact, warns):
    site.add("start")
    assert ("is an example" in wikicrawl.crawl(site.start, "--contact", contact).stderr) == warns


def test_the_systemd_units_are_valid(tmp_path):
    for unit in (ROOT / "config/systemd").iterdir():
        text = unit.read_text().replace("ExecStart=wikicrawl", f"ExecStart={BUILD}/wikicrawl")
        (tmp_path / unit.name).write_text(text)
    instances = [str(unit).replace("@", "@wiktionary") for unit in tmp_path.iterdir()]
    assert len(instances) == 3
    done = subprocess.run(["systemd-analyze", "verify", "--man=no", *instances], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
