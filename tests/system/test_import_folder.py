"""import DIR, on what wget and browsers save."""

import subprocess

import pytest
from mock_site import Reply

FIELDS = ("url", "title", "text", "revision", "page_id", "categories")


def pages_of(program):
    return [{name: page[name] for name in FIELDS} for page in program.records("pages")]


def mirror(start, folder, *flags):
    assert subprocess.run(["wget", "-q", "-m", *flags, "-P", folder, start]).returncode in (0, 8)


@pytest.mark.parametrize("flags", [[], ["-E", "-k"]])
def test_a_mirror_of_a_wiki_equals_its_crawl(wikicrawl, another, site, flags):
    titles = ["Oak tree", "Ünï", "a.b", "Why?"]
    site.add("start", titles)
    for title in titles:
        site.add(title)
    wikicrawl.crawl(site.start)
    mirror(site.start, another.folder / "mirror", *flags)
    another.run("import", "mirror/")
    assert pages_of(another) == pages_of(wikicrawl)
    assert {page["source"] for page in another.records("pages")} == {"folder"}
    assert not another.json("status")["complete"]


def test_a_whole_mirror_of_a_plain_site_is_complete(wikicrawl, site):
    site.replies["/"] = Reply(b'<title>Home</title><p>Welcome. <a href="/docs/a.html">More</a><img src="/i.png">')
    site.replies["/docs/a.html"] = Reply(
        b'<meta charset="latin1"><title>A</title><p>Gr\xfcn.', headers={"Content-Type": "text/html"}
    )
    site.replies["/i.png"] = Reply(b"\x89PNG", headers={"Content-Type": "image/png"})
    mirror(site.origin + "/", wikicrawl.folder / "mirror")
    wikicrawl.run("import", "mirror", "--whole-wiki")
    assert {page["url"]: page["text"] for page in wikicrawl.records("pages")} == {
        site.origin + "/": "Welcome. More",
        site.origin + "/docs/a.html": "Grün.",
    }
    assert wikicrawl.json("status")["complete"]


def test_pages_that_a_browser_saved_have_their_own_addresses(wikicrawl):
    (wikicrawl.folder / "saved/Oak - Trees_files").mkdir(parents=True)
    note = "<!DOCTYPE html>\n<!-- saved from url=(0027)https://trees.test/all/oak -->\n"
    (wikicrawl.folder / "saved/Oak - Trees.html").write_text(note + "<title>Oak</title><p>It grows.", encoding="utf-16")
    (wikicrawl.folder / "saved/Oak - Trees_files/frame.html").write_text("<p>An advertisement.")
    wikicrawl.run("import", "saved")
    assert [(page["url"], page["text"]) for page in wikicrawl.records("pages")] == [
        ("https://trees.test/all/oak", "It grows.")
    ]


def test_a_folder_without_pages_or_a_site_says_so(wikicrawl, another):
    folder = wikicrawl.folder / "saved"
    folder.mkdir()
    assert "no saved HTML page" in wikicrawl.run("import", folder, code=1).stderr
    (folder / "a.html").write_text("<p>Text.")
    assert "--url" in wikicrawl.run("import", folder).stderr
    another.run("import", folder, "--url", "https://trees.test/docs/")
    assert [page["url"] for page in another.records("pages")] == ["https://trees.test/docs/a.html"]


@pytest.mark.slow
def test_a_mirror_of_a_real_mediawiki(wikicrawl, another, small_wiki):
    with small_wiki.serve("open") as start:
        wikicrawl.crawl(start)
        mirror(start, another.folder / "mirror", "-E", "-k", "-I", "/wiki", "--reject-regex", "Special:")
    another.run("import", "mirror")
    crawled, imported = ({page["url"]: page for page in pages_of(each)} for each in (wikicrawl, another))
    assert len(imported) > 40 and all(page == crawled[url] and page["page_id"] for url, page in imported.items())
