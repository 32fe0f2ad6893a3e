"""--variant for wikitext, beside a real MediaWiki's converter."""

import json
import re
from difflib import SequenceMatcher
from pathlib import Path

import dumps
import pytest
from fidelity import Comparison

MESSAGES = Path("/usr/share/mediawiki/languages/i18n")


def prose_pages(code):
    """Real text in that script: MediaWiki's own longer messages, twenty on a page."""
    messages = json.loads((MESSAGES / f"{code}.json").read_text()).values()
    plain = [
        text for text in messages if isinstance(text, str) and len(text) > 20 and not re.search(r"[][{}<>$\n]", text)
    ]
    return {f"{code} {start}": "\n\n".join(plain[start : start + 20]) for start in range(0, len(plain), 20)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant, least",
    [
        ("zh-hans", 0.99),
        ("zh-hant", 0.99),
        ("zh-cn", 0.99),
        ("zh-tw", 0.985),
        ("zh-hk", 0.98),
        ("sr-ec", 1),
        ("sr-el", 1),
    ],
)
def test_the_agreement_with_mediawikis_converter(tmp_path, variant, least):
    language = variant[:2]
    pages = (
        prose_pages("zh-hans") | prose_pages("zh-hant")
        if language == "zh"
        else prose_pages("sr-ec") | prose_pages("sr-el")
    )
    site = {"site": "https://wiki.test", "lang": language, "name": "Lab", "case": "first-letter"}
    (tmp_path / "dump.xml").write_text(
        dumps.dump(*(dumps.page(title.upper(), text) for title, text in pages.items()), **site)
    )
    comparison = Comparison(tmp_path, tmp_path / "dump.xml", variant=variant)
    ours, theirs = (
        [page["text"] for page in program.records("pages")] for program in (comparison.ours, comparison.theirs)
    )
    lines = [
        pair
        for own, other in zip(ours, theirs, strict=True)
        for pair in zip(own.split("\n"), other.split("\n"), strict=True)
    ]
    same = sum(block.size for pair in lines for block in SequenceMatcher(None, *pair, False).get_matching_blocks())
    total = sum(len(other) for _, other in lines)
    print(f"{variant}: {same / total:.2%} of {total} characters")
    assert total > 10_000 and same / total >= least


def test_one_word_has_one_spelling(wikicrawl):
    pages = [dumps.page("Чај", "Чај и шећер."), dumps.page("Kafa", "Kafa i šećer.")]
    (wikicrawl.folder / "dump.xml").write_text(dumps.dump(*pages, site="https://sr.wikipedia.org", lang="sr", name="W"))
    assert "sr-ec, " in wikicrawl.run("import", "dump.xml", "--variant", "zh-tw", code=2).stderr
    wikicrawl.run("import", "dump.xml", "--variant", "sr-el", "--whole-wiki")
    exports = wikicrawl.exports()
    assert {page["title"] for page in exports[0]} == {"Čaj", "Kafa"}
    assert "šećer\t2" in "\n".join(exports[1][2])
    wikicrawl.run("reextract")
    assert wikicrawl.exports() == exports
    assert "one variant" in wikicrawl.run("import", "dump.xml", "--variant", "sr-ec", code=2).stderr


@pytest.mark.slow
def test_fetched_wikitext_is_converted(wikicrawl, small_wiki):
    small_wiki.configure("$wgLanguageCode = 'zh';\n")
    small_wiki.edit({"a": "汉语和漢語", "MediaWiki:Conversiontable/zh-hant": "-{ 和=>與 }-"})
    with small_wiki.serve("open") as start:
        wikicrawl.crawl(start, "--fetch", "wikitext", "--variant", "zh-hant")
    assert {page["title"]: page["text"] for page in wikicrawl.records("pages")}["a"] == "漢語與漢語"
