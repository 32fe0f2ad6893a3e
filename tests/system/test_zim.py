"""Importing Kiwix's ZIM files."""

import subprocess

import pytest
from lab.zims import LICENCE, kiwix_page, write_zim

WIKI = "https://en.wiktionary.org"


def noun(title, sense):
    return (
        f'<h2>English</h2><h3>Noun</h3><p><strong class="headword" lang="en">{title}</strong> (<i>plural</i> '
        f'<b class="form-of" lang="en">{title}s</b>)</p><ol><li>{sense}</li></ol>'
    )


CONTENTS = {
    "start": noun("start", 'The first <a href="cat" title="cat">cat</a>.'),
    "cat": noun("cat", "A pet."),
    "ice cream": noun("ice cream", "A dessert."),
    "naïve": noun("naïve", "A trusting one."),
}


def small_zim(program, origin=WIKI, **options):
    pages = {title: kiwix_page(origin, title, content, 1) for title, content in CONTENTS.items()}
    write_zim(program.folder / "w.zim", pages, [("kitty cat", "cat")], **options)
    return program.folder / "w.zim"


@pytest.mark.threads
def test_a_dictionary_gives_the_entries_of_the_same_html_when_crawled(wikicrawl, another, site):
    for title, content in CONTENTS.items():
        site.add(title, CONTENTS, content=content)
    another.crawl(site.start)
    wikicrawl.run("import", small_zim(wikicrawl, site.origin))

    assert len(another.records("entries")) == 4 and wikicrawl.records("entries") == another.records("entries")
    pages = wikicrawl.records("pages")
    assert [(page["url"], page["text"]) for page in pages] == [
        (page["url"], page["text"]) for page in another.records("pages")
    ]
    assert {(page["source"], page["revision"], page["licence"]) for page in pages} == {("zim", 1, LICENCE)}
    status = wikicrawl.json("status")
    assert (status["coverage"], status["redirects"], status["queued"]) == ("listed", 1, 0)
    assert [page["title"] for page in wikicrawl.json("backlinks", "cat")] == ["start"]
    wikicrawl.run("reextract")
    assert wikicrawl.records("pages") == pages


@pytest.mark.parametrize(
    ("options", "why"), [({"name": "wiktionary_en_top"}, "selection"), ({"flavour": "mini"}, "introduction")]
)
def test_a_selection_or_a_mini_file_is_not_the_whole_wiki(wikicrawl, options, why):
    wikicrawl.run("import", small_zim(wikicrawl, **options))
    status = wikicrawl.json("status")
    assert not status["complete"] and why in status["caveat"]


@pytest.mark.parametrize("names", [["w.zim"], ["w.zimaa"], ["w.zimaa", "w.zimab"]])
def test_a_split_file_is_read_by_any_of_its_names(wikicrawl, names):
    whole = small_zim(wikicrawl)
    subprocess.run(["split", "-n", "2", whole, whole], check=True)
    whole.unlink()
    wikicrawl.run("import", *names)
    assert wikicrawl.lines("words") == sorted(CONTENTS)


def test_a_cut_or_damaged_file_does_not_pass(wikicrawl):
    path = small_zim(wikicrawl)
    content = path.read_bytes()
    path.write_bytes(content[:-200])
    assert "cut or damaged" in wikicrawl.run("import", path, code=1).stderr
    path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
    assert "checksum" in wikicrawl.run("import", path, code=1).stderr
    assert not wikicrawl.json("status")["complete"]


def test_both_layouts_of_a_real_file_give_the_same_corpus(wikicrawl, another, shared_data):
    wikicrawl.run("import", shared_data / "zim/wikibooks_be_2017-02.withns.zim")
    another.run("import", shared_data / "zim/wikibooks_be_2017-02.nons.zim")
    pages = wikicrawl.records("pages")
    assert len(pages) > 50 and pages == another.records("pages")
    assert {(page["url"][:30], page["lang"]) for page in pages} == {("https://be.wikibooks.org/wiki/", "be")}
    assert not [page["url"] for page in pages if page["url"].endswith(".html") or "Creative Commons" in page["text"]]


@pytest.mark.parametrize("name", ["wikipedia_en_100_mini_2022-10.zim", "wikipedia_en_ray_charles_maxi_2019-08.zim"])
def test_a_real_selection_has_wikipedias_pages_without_the_footer(wikicrawl, shared_data, name):
    wikicrawl.run("import", shared_data / "zim" / name)
    pages, status = wikicrawl.records("pages"), wikicrawl.json("status")
    assert len(pages) > 50 and status["redirects"] > 50 and not status["complete"]
    for page in pages:
        assert page["url"].startswith("https://en.wikipedia.org/wiki/") and "creativecommons" in page["licence"]
        assert page["text"] and "This article is issued from" not in page["text"]


def test_what_kiwix_adds_is_left_out_and_its_placeholder_is_a_missing_page(wikicrawl):
    wiki = "https://en.wikipedia.org"
    old_footer = (
        f'<div style="clear:both">This article is issued from <a href="{wiki}/wiki/Old?oldid=7">here</a>.</div>'
    )
    placeholder = '<html><head><link rel="stylesheet" href="./download_error_placeholder.css"></head><body>Oops</body>'
    pages = {
        title: kiwix_page(wiki, title, "<p>Text.</p>", 1)
        for title in ("Otter", "Portal:Otters", "_categories_partials_A_1")
    }
    pages["Old"] = f'<html><body><div id="mw-content-text"><p>Text.</p>{old_footer}</div></body></html>'
    write_zim(wikicrawl.folder / "w.zim", pages | {"Lost": placeholder}, name="wikipedia_en_all")
    wikicrawl.run("import", "w.zim")
    assert {page["title"]: page["text"] for page in wikicrawl.records("pages")} == {"Old": "Text.", "Otter": "Text."}
    assert not wikicrawl.json("status")["complete"] and "/wiki/Lost" in wikicrawl.run("failures").stdout
