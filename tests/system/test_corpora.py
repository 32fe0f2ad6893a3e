"""Sentences, sections, the filters of a corpus, and datasets."""

import json
import random

import pandas
import pytest
import yaml
from dumps import dump, page
from release_stores import unpack_lmdb
from small_wikis import crawled


def prose(seed, count=300):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices("aeiklmnost", k=5)) for _ in range(count))


ARTICLES = {
    "start": "<p>Dr. Smith met J. R. Jones, e.g. at noon. Why? It rained.</p><h2>History</h2><p>Long ago.</p>"
    "<h3>Early</h3><p>First.</p><h2>See also</h2><ul><li>Other</li></ul><h3>More</h3><p>Links.</p>"
    "<h2>Today</h2><p>Now.</p>",
    "Mercury": '<p>Mercury may mean one of several things:</p><div id="disambigbox"></div>',
    "Stub": "<p>Very short.</p>",
    "Town A": f"<p>Alpha {prose(1)}</p>",
    "Town B": f"<p>Beta {prose(1)}</p>",
    "Town C": f"<p>{prose(1, 150)} {prose(2, 150)}</p>",
    "zz copy": "<p>Very short.</p>",
}


@pytest.fixture(scope="module")
def articles(tmp_path_factory):
    return crawled(tmp_path_factory.mktemp("articles"), ARTICLES)


def pages_of(program, flags=""):
    return {each["title"]: each for each in map(json.loads, program.lines("export", "pages", *flags.split()))}


def test_one_sentence_a_line(articles):
    text = articles.run("export", "pages", "--format", "sentences").stdout
    assert "\nDr. Smith met J. R. Jones, e.g. at noon.\nWhy?\nIt rained.\n" in text
    assert text.count("Very short.\n") == 1 and "\n\n" not in text


def test_sections_have_headings_and_levels(articles):
    start = pages_of(articles, "--sections")["start"]
    assert [(section["heading"], section["level"]) for section in start["sections"]] == [
        ("", 0), ("History", 2), ("Early", 3), ("See also", 2), ("More", 3), ("Today", 2),
    ]  # fmt: skip
    assert "\n".join(f"{each['heading']}\n{each['text']}" for each in start["sections"]).strip() == start["text"]


@pytest.mark.parametrize(
    ("flags", "dropped"),
    [
        ("--no-disambiguation", {"Mercury"}),
        ("--min-words 3", {"Stub", "zz copy"}),
        ("--no-near-duplicates", {"Town B", "zz copy"}),
        ("--no-reference-sections", set()),
    ],
)
def test_a_filter_drops_just_its_pages(articles, flags, dropped):
    assert pages_of(articles, flags).keys() == ARTICLES.keys() - dropped


def test_a_reference_section_goes_with_its_subsections(articles):
    assert pages_of(articles, "--no-reference-sections")["start"]["text"].endswith("Early\nFirst.\nToday\nNow.")
    assert (
        "## See also" not in articles.run("export", "pages", "--format", "markdown", "--no-reference-sections").stdout
    )


@pytest.mark.parametrize("flags", [[], ["--no-render"]])
def test_the_pages_of_a_dump_have_their_structure_too(wikicrawl, flags):
    pages = [
        page("Sum", "Intro.\n== Rule ==\n* one\n* <math>a^2</math>\n== References ==\nA book."),
        page("Bank", "Bank may mean:\n{{Which}}"),
        page("Mole", "Mole may mean:\n{{disambig}}"),
        page("Template:Which", "__DISAMBIG__"),
    ]
    (wikicrawl.folder / "w.xml").write_text(dump(*pages, site="https://en.wikipedia.org", name="Wikipedia"))
    wikicrawl.run("import", "w.xml", *flags)
    assert pages_of(wikicrawl, "--no-disambiguation").keys() - {"Bank" if flags else ""} == {"Sum"}
    markdown = wikicrawl.run("export", "pages", "--format", "markdown", "--no-reference-sections").stdout
    assert markdown.endswith("# Sum\n\nIntro.\n\n## Rule\n\n- one\n- $a^2$\n\n")


@pytest.mark.parametrize("name", ["crawled", "imported"])
def test_a_released_store_has_its_structure_too(wikicrawl, name):
    unpack_lmdb(name, wikicrawl)
    assert {"heading": "English", "level": 2, "text": ""} in pages_of(wikicrawl, "--sections")["kiln"]["sections"]
    assert "# kiln\n\n## English\n" in wikicrawl.run("export", "pages", "--format", "markdown").stdout


def test_a_dataset_has_one_type_for_each_field(articles, tmp_path):
    articles.run("export", "dataset", "--sections", "-o", tmp_path / "set")
    card = (tmp_path / "set/README.md").read_text()
    header = yaml.safe_load(card.split("---\n")[1])
    [shard] = (tmp_path / "set").glob(header["configs"][0]["data_files"][0]["path"])
    frame = pandas.read_json(shard, lines=True, dtype=False, convert_dates=False)
    declared = {feature["name"]: feature.get("dtype") for feature in header["dataset_info"]["features"]}
    types = {"string": {str}, "int64": {int}, "bool": {bool}, None: {list}}
    assert {name: set(map(type, frame[name].tolist())) for name in frame} == {
        name: types[kind] for name, kind in declared.items()
    }
    assert list(frame.title) == list(pages_of(articles)) and frame.id.is_unique
    assert frame.duplicate_of.iloc[-1].endswith("/wiki/Stub")
    assert "https://licence.test/by-sa" in card and "http://127.0.0.1" in card and "contributors" in card


def test_a_dataset_replaces_only_a_dataset(wikicrawl):
    (wikicrawl.folder / "w.xml").write_text(dump(*(page(f"p{n}", prose(n, 20_000)) for n in range(12))))
    wikicrawl.run("import", "w.xml", "--no-render")
    wikicrawl.run("export", "dataset", "--shard-size", 1, "-o", "set")
    shards = sorted(wikicrawl.folder.glob("set/data/*"))
    assert [len(pandas.read_json(shard, lines=True)) for shard in shards] == [9, 3]
    assert "## Completeness" in (wikicrawl.folder / "set/README.md").read_text()
    wikicrawl.run("export", "dataset", "-o", "set")
    assert sorted(wikicrawl.folder.glob("set/data/*")) == shards[:1]
    (wikicrawl.folder / "set/notes.txt").write_text("mine")
    assert "notes.txt" in wikicrawl.run("export", "dataset", "-o", "set", code=2).stderr
    assert (wikicrawl.folder / "set/notes.txt").exists()


def test_the_card_says_when_the_corpus_is_incomplete(wikicrawl, site):
    site.add_star(5)
    wikicrawl.crawl(site.start, "--max-pages", 2)
    wikicrawl.run("export", "dataset", "-o", "set")
    assert "The corpus is incomplete" in (wikicrawl.folder / "set/README.md").read_text()
