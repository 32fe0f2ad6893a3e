"""Word lists and corpora of real pages, in the programs that they are for."""

import re

import pytest
from markdown_it import MarkdownIt
from small_wikis import rejected_by

pytestmark = pytest.mark.slow

ENTRIES = "dumps/enwiktionary-20150224-pages-articles-multistream.xml.bz2"


def import_pages(wikicrawl, host, paths):
    with open(wikicrawl.folder / "pages.warc", "wb") as warc:
        for path in sorted(paths):
            block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + path.read_bytes()
            head = (
                f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://{host}/wiki/{path.stem}\r\n"
                f"WARC-Date: 2020-01-01T00:00:00Z\r\nContent-Length: {len(block)}\r\n\r\n"
            )
            warc.write(head.encode() + block + b"\r\n\r\n")
    wikicrawl.run("import", "pages.warc")


def test_words_that_are_offensive_only_on_the_side_stay(wikicrawl, shared_data):
    wikicrawl.run("import", shared_data / ENTRIES)
    assert {"cat", "pie"} <= set(wikicrawl.lines("words", "--lang", "en", "--no-offensive"))
    assert "cat" not in wikicrawl.lines("words", "--lang", "en", "--no-offensive", "--label-rule", "any")


def test_the_french_dictionary_accepts_its_own_article(wikicrawl, shared_data):
    import_pages(wikicrawl, "fr.wikipedia.org", shared_data.glob("wikipedia/fr/*.html"))
    wikicrawl.run("words", "--lang", "fr", "--format", "hunspell", "-o", "x.dic")
    text = wikicrawl.records("pages")[0]["text"]
    rejected = rejected_by(["hunspell", "-l", "-d", wikicrawl.folder / "x"], text)
    print(f"{len(rejected)} of {len(text.split())} tokens rejected")
    assert len(text.split()) > 15_000 and len(rejected) < 0.01 * len(text.split())


@pytest.mark.parametrize("language", ["ru", "pl", "fi"])
def test_affix_rules_make_a_dictionary_a_third_of_the_list(wikicrawl, shared_data, language):
    import_pages(wikicrawl, "en.wiktionary.org", shared_data.glob("wiktionary/en/*.html"))
    flat = wikicrawl.run("words", "--lang", language, "--forms", "--single-words").stdout
    wikicrawl.run("words", "--lang", language, "--forms", "--format", "hunspell", "-o", "x.dic")
    share = (wikicrawl.folder / "x.dic").stat().st_size / len(flat.encode())
    print(f"{language}: {len(flat.split())} words, {share:.1%}")
    assert rejected_by(["hunspell", "-l", "-d", wikicrawl.folder / "x"], flat) == []
    assert len(flat.split()) > 100 and share <= 0.12


def test_an_encyclopedia_keeps_its_structure_and_true_case(wikicrawl, shared_data):
    import_pages(wikicrawl, "en.wikipedia.org", shared_data.glob("wikipedia/en/*.html"))
    markdown = wikicrawl.run("export", "pages", "--format", "markdown").stdout
    kinds = [token.tag for token in MarkdownIt().enable("table").parse(markdown) if token.nesting == 1]
    assert kinds.count("h1") == 7 and {"h2", "h3", "table", "ul"} <= set(kinds)
    assert re.search(r"\$.*\\frac.*\$", markdown)

    counts = dict(line.split("\t")[:2] for line in wikicrawl.lines("words", "--case", "true", "--format", "tsv"))
    assert int(counts["however"]) > int(counts.get("However", 0)) and "mars" not in counts
