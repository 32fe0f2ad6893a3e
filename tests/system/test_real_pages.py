"""Saved pages of real wikis, against a reading that shares no code or table with the program."""

import csv
import json
import re
from collections import Counter

import lxml.html

# The first word of a heading, or of the Russian and Polish editions' grammar line.
PARTS_OF_SPEECH = {
    "noun": "Noun Nom Substantiv Существительное rzeczownik",
    "verb": "Verb Verbe Глагол",
    "adjective": "Adjective Adjectif Прилагательное adjetiva",
    "adverb": "Adverb Adverbe",
    "numeral": "Numeral Numéral",
    "prefix": "Prefix Préfixe",
    "interjection": "Interjection Interjección",
    **{
        name.lower(): name
        for name in "Article Conjunction Determiner Participle Particle Preposition Pronoun Rafsi Romanization".split()
    },
}


def saved_pages(shared_data, folder):
    with open(shared_data / "SOURCES.tsv") as sources:
        rows = [row for row in csv.DictReader(sources, delimiter="\t") if row["path"].startswith(folder)]
    return [row for row in rows if row["kind"] in ("article", "fragment")]


def extract(wikicrawl, shared_data, row):
    return json.loads(wikicrawl.run("extract", shared_data / row["path"], "--url", row["original_url"]).stdout)


def content_of(path, without):
    root = lxml.html.parse(str(path), lxml.html.HTMLParser(encoding="utf-8")).getroot()
    content = (root.xpath('//*[@id="mw-content-text"]') or [root])[0]
    for element in content.xpath(without):
        if element.getparent() is not None:
            element.drop_tree()
    return content


def part_of_speech(text):
    text = re.sub(r"^Forme? de |^Forma ", "", text)
    if re.match("Proper noun|Nom propre|Существительное.*собственное", text):
        return "proper-noun"
    if text == "Punctuation mark":
        return "punctuation-mark"
    first = re.match(r"\w*", text)[0].lower()
    return next((name for name, words in PARTS_OF_SPEECH.items() if first in words.lower().split()), None)


def pairs_by_headings(path, edition):
    content = content_of(path, './/*[contains(@class, "mw-editsection") or @id="toc"]|.//style')
    pairs, language, heading = Counter(), None, ""
    for element in content.xpath(".//h1|.//h2|.//h3|.//h4|.//h5|.//p"):
        text = " ".join(element.text_content().split())
        if element.tag == ("h1" if edition == "ru" else "h2"):
            language = re.sub(r".*\((.*)\)$", r"\1", text) if edition in ("de", "pl") else text
        elif edition in ("ru", "pl"):
            heading = heading if element.tag == "p" else text
            if element.tag == "p" and (edition == "pl" or heading.startswith("Морфолог")) and part_of_speech(text):
                pairs[language, part_of_speech(text)] += 1
        elif element.tag != "p" and part_of_speech(text):
            pairs[language, part_of_speech(text)] += 1
    return pairs


def test_languages_and_parts_of_speech(wikicrawl, shared_data):
    right = found = expected = 0
    for row in saved_pages(shared_data, "wiktionary/"):
        ours = Counter((entry["lang"], entry["pos"]) for entry in extract(wikicrawl, shared_data, row)["entries"])
        theirs = pairs_by_headings(shared_data / row["path"], row["path"].split("/")[1])
        if ours != theirs:
            print(row["path"], "extra", ours - theirs, "missing", theirs - ours)
        right, found, expected = right + (ours & theirs).total(), found + ours.total(), expected + theirs.total()
    print(f"{right} right of {found} found and {expected} expected: F1 {2 * right / (found + expected):.4f}")
    assert expected > 500
    assert 2 * right / (found + expected) >= 0.99


NOT_PROSE = """.//style|.//math|.//*[contains(@class, "mwe-math") or contains(@class, "reference")
    or contains(@class, "noprint")
    or contains(@class, "navbox") or contains(@class, "metadata") or contains(@class, "bandeau") or @id="coordinates"
    or contains(translate(@style, " ", ""), "display:none")]"""


def test_wikipedia_prose_is_kept_and_boilerplate_is_not(wikicrawl, shared_data):
    kept = total = 0
    for row in saved_pages(shared_data, "wikipedia/"):
        page = extract(wikicrawl, shared_data, row)
        assert page["entries"] == []
        assert not re.search(
            r"\[(edit|\d+|citation needed)\]|mw-parser-output|\\displaystyle|font-size:", page["text"]
        ), row["path"]
        ours = Counter(re.findall(r"\w+", page["text"]))
        paragraphs = content_of(shared_data / row["path"], NOT_PROSE).xpath(".//p")
        theirs = Counter(
            word for p in paragraphs for word in re.findall(r"\w+", "".join(p.itertext()).replace("\xad", ""))
        )
        kept += sum(len(word) * count for word, count in (ours & theirs).items())
        total += sum(len(word) * count for word, count in theirs.items())
    print(f"{kept / total:.3%} of {total} characters kept")
    assert kept / total >= 0.995


def test_other_wikis_give_prose_without_their_menus(wikicrawl, shared_data):
    for row in saved_pages(shared_data, "otherwiki/"):
        text = extract(wikicrawl, shared_data, row)["text"]
        assert len(text) > 300, row["path"]
        assert not re.search(
            "Retrieved from|Recent ?Changes|Cambios recientes|Powered by|Privacy [Pp]olicy", text
        ), row["path"]
