"""What corpus users choose by and join on: parts, categories, ids, redirects, and the names of outputs."""

import json

import pytest
from conftest import Program
from dumps import dump, page
from mock_site import wiki_page

OAK = """{| class="infobox"
! Height
| 40 m
|}
The '''oak''' is a [[tree#Kinds|plant]] of [https://other.test/ the north]. It is common. It has {{missing}} leaves.
== Uses ==
* Casks
Its girth is <math>2 \\pi r</math> wide. Insp. Hay felled one.
== References ==
<references/>
[[Category:Big trees]]"""
PAGES = [
    page("Oak", OAK, 3, page_id=12),
    page("Elm", "The elm is tall. It is common.", page_id=13),
    page("Quercus robur", "#REDIRECT [[Oak]]", redirect="Oak", page_id=14),
    page("Ash", "Ash may mean a tree.\n__DISAMBIG__", page_id=15),
]
SITE = {"site": "https://en.wikipedia.org", "name": "Wikipedia", "case": "first-letter"}


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("trees"))
    (program.folder / "w.xml").write_text(dump(*PAGES, **SITE))
    program.run("import", "w.xml", "--whole-wiki")
    return program


def test_a_page_has_its_facts_also_after_reextract_and_a_warc(trees, another):
    trees.run("export", "warc", "-o", another.folder / "w.warc.gz")
    another.run("import", "w.warc.gz")
    another.run("reextract")
    for program in (trees, another):
        ash, _, oak = program.records("pages")
        assert (oak["page_id"], oak["edited_at"], oak["redirects"]) == (12, "2003-01-01T00:00:00Z", ["Quercus robur"])
        assert oak["infoboxes"] == [{"title": "", "fields": [{"name": "Height", "value": "40 m"}]}]
        assert (oak["has_math"], ash["has_math"], ash["redirects"]) == (True, False, [])


def test_a_crawled_page_has_the_facts_of_its_html(wikicrawl, site):
    reply = site.replies["/wiki/start"] = wiki_page("start")
    reply.body = reply.body.replace(b'"wgRevisionId"', b'"wgArticleId": 7, "wgWikibaseItemId": "Q5", "wgRevisionId"')
    footer = b'<li id="footer-info-lastmod">This page was last edited on 5 May 2024, at 10:11.</li></html>'
    reply.body = reply.body.replace(b"</html>", footer)
    wikicrawl.crawl(site.start)
    [found] = wikicrawl.records("pages")
    assert (found["page_id"], found["wikidata_id"], found["edited_at"]) == (7, "Q5", "2024-05-05T10:11:00Z")


@pytest.mark.parametrize("query", ["Quercus robur", "robur"])
def test_search_finds_a_page_by_its_redirect(trees, query):
    assert [hit["title"] for hit in trees.json("search", query)["results"]] == ["Oak"]


def test_sentences_are_whole_prose_and_may_be_unique(trees, tmp_path):
    (tmp_path / "own.txt").write_text("insp.\n")
    flags = ["export", "pages", "--format", "sentences", "--no-disambiguation", "--abbreviations", tmp_path / "own.txt"]
    assert trees.lines(*flags, "--unique") == [
        "The elm is tall.", "It is common.", "The oak is a plant of the north.", "Insp. Hay felled one.",
    ]  # fmt: skip
    assert trees.lines(*flags).count("It is common.") == 2
    assert trees.lines(*flags, "--parts", "list,heading") == ["Uses", "Casks", "References"]


def test_links_keep_their_targets(trees):
    text = trees.run("export", "pages", "--format", "markdown", "--links").stdout
    assert "[plant](https://en.wikipedia.org/wiki/Tree#Kinds) of [the north](https://other.test/)." in text


def test_words_and_ngrams_count_what_is_chosen(trees):
    def counts(*flags):
        return {line.split("\t")[0]: int(line.split("\t")[1]) for line in trees.lines(*flags)}

    words = ["words", "--format", "tsv"]
    assert counts(*words).keys() - counts(*words, "--parts", "prose").keys() == {
        "Height",
        "m",
        "Uses",
        "Casks",
        "References",
    }
    assert counts(*words).keys() - counts(*words, "--no-reference-sections").keys() == {"References"}
    assert (counts(*words)["common"], counts(*words, "--unique")["common"]) == (2, 1)
    assert counts("export", "ngrams", "--unique", "--parts", "prose")["is common"] == 1
    assert trees.lines("words", "--from", "titles", "--no-disambiguation") == ["Elm", "Oak"]
    assert "--parts" in trees.run("words", "--parts", "prose", "--why", "Casks").stdout
    assert "running text" in trees.run("words", "--from", "titles", "--parts", "prose", code=2).stderr


def test_a_frequency_list_has_a_header_and_zipf_values(trees):
    lines = trees.lines("words", "--parts", "heading", "--format", "tsv", "--header", "--zipf", "--top", 1)
    assert lines == ["word\tcount\tpages\tzipf", "References\t1\t1\t8.70"]


@pytest.mark.parametrize("name", ["Big trees", "Category:big_trees"])
def test_every_export_takes_a_category(trees, name):
    for command in ("words", "export pages", "export chunks", "export ngrams", "export opensearch -o -"):
        text = trees.run(*command.split(), "--category", name).stdout
        assert "oak" in text and "elm" not in text, command
    assert "no page is in the category" in trees.run("export", "pages", "--category", "Shrubs").stderr


def test_the_name_of_a_file_picks_its_format(trees, tmp_path):
    trees.run("export", "pages", "-o", tmp_path / "out.md")
    trees.run("export", "pages", "--format", "jsonl", "-o", tmp_path / "given.md")
    trees.run("words", "-o", tmp_path / "words.CSV")
    assert (tmp_path / "out.md").read_text().startswith("# Ash\n")
    assert json.loads((tmp_path / "given.md").read_text().split("\n")[0])["title"] == "Ash"
    assert (tmp_path / "words.CSV").read_text().startswith("word,count,pages\n")
    for command, name in (("export pages", "out.parquet"), ("words", "out.md.gz"), ("export ngrams", "out.csv")):
        assert "cannot be written as" in trees.run(*command.split(), "-o", tmp_path / name, code=2).stderr
        assert not (tmp_path / name).exists()
