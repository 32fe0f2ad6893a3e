"""Grammar and translations from real pages, against what the pages' own markup and wiktextract say."""

import bz2
import json
import re
import unicodedata
import xml.etree.ElementTree as ET
from collections import Counter, defaultdict

import lxml.html
import pytest
from dumps import dump, page

pytestmark = pytest.mark.slow

# The English edition marks most forms with a class such as "1|s|pres|indc-form-of". The program does not read those.
CODES = {
    "1": "first-person", "2": "second-person", "3": "third-person", "s": "singular", "p": "plural", "d": "dual",
    "nom": "nominative", "gen": "genitive", "dat": "dative", "acc": "accusative", "ins": "instrumental",
    "loc": "locative", "voc": "vocative", "pre": "prepositional", "par": "partitive", "ine": "inessive",
    "ela": "elative", "ill": "illative", "ade": "adessive", "abl": "ablative", "all": "allative", "ess": "essive",
    "tra": "translative", "abe": "abessive", "com": "comitative", "pres": "present", "past": "past",
    "fut": "future", "impr": "imperative", "imp": "imperative", "cond": "conditional", "potn": "potential",
}  # fmt: skip
EXCLUSIVE = [
    {"first-person", "second-person", "third-person"},
    {"singular", "plural", "dual"},
    {"present", "past", "future"},
    {"imperative", "conditional", "potential"},
]


def plain(text):
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c)).strip(" *△")


def entries_of(wikicrawl, path):
    url = f"https://{path.parent.name}.wiktionary.org/wiki/{path.stem.partition('~')[0]}"
    return json.loads(wikicrawl.run("extract", path, "--url", url).stdout)["entries"]


def marked_forms(path):
    """Each as its language, its text and its case, number, person, tense and mood."""
    root = lxml.html.parse(str(path), lxml.html.HTMLParser(encoding="utf-8")).getroot()
    for element in root.xpath("//td//*[@lang][contains(@class, '-form-of')]"):
        if element.xpath("ancestor::div[contains(@class, 'NavFrame')][contains(div, 'Pre-reform')]"):
            continue
        for name in re.findall(r"(\S+)-form-of", element.get("class")):
            codes = re.split(r"\||-|//", name)
            tags = {CODES.get(code, code) for code in codes} & set(CODES.values())
            if tags and "//" not in name and ";" not in name and plain(element.text_content()) != "-":
                yield element.get("lang"), " ".join(plain(element.text_content()).split()), frozenset(tags)


def agrees(ours, theirs):
    if {"singular", "plural"} <= theirs:  # One of them is the possessor's.
        return theirs <= {tag.removesuffix("-possessive") for tag in ours}
    return theirs <= ours and all(len((ours | theirs) & values) <= 1 for values in EXCLUSIVE)


def test_forms_get_the_tags_that_the_wiki_marks_them_with(wikicrawl, shared_data):
    counts, faults = Counter(), Counter()
    for path in sorted(shared_data.glob("wiktionary/en/*.html")):
        found = defaultdict(list)
        for entry in entries_of(wikicrawl, path):
            for inflection in entry["inflections"]:
                found[entry["lang_code"], plain(inflection["form"])].append(set(inflection["tags"]))
        for lang, form, tags in set(marked_forms(path)):
            is_right = any(agrees(ours, tags) for ours in found[lang, form])
            counts.update({"all": 1, "found": bool(found[lang, form]), "right": is_right, lang: 1})
            if not is_right:
                faults[lang, path.stem, form, " ".join(sorted(tags)), str(found[lang, form][:2])] += 1
    print(counts, *list(faults)[:: max(1, len(faults) // 40)], sep="\n")
    assert counts["all"] > 1500
    assert counts["found"] >= 0.99 * counts["all"] and counts["right"] >= 0.98 * counts["all"]


def test_german_forms_agree_with_wiktextracts(wikicrawl, shared_data):
    wikicrawl.run("import", shared_data / "dumps/dewiktionary-20191020-small.xml")
    ours = defaultdict(set)
    for entry in wikicrawl.records("entries"):
        ours[entry["word"]] |= {(each["form"], frozenset(each["tags"])) for each in entry["inflections"]}
    theirs = set()
    for line in (shared_data / "kaikki/de-edition/de-bench.jsonl").read_text().splitlines():
        record = json.loads(line)
        for each in record.get("forms", []) if record["word"] in ours and record["pos"] == "noun" else []:
            if set(each.get("tags", [])) & {"nominative", "genitive", "dative", "accusative"}:
                theirs.add((record["word"], each["form"].split()[-1], frozenset(each["tags"])))
    right = sum((form, tags) in ours[word] for word, form, tags in theirs)
    print(f"{right} of {len(theirs)} forms, which are six years newer than the dump")
    assert len(theirs) > 20 and right == len(theirs)


def test_translations_come_out_without_their_templates(wikicrawl, shared_data):
    path = shared_data / "dumps/enwiktionary-20150224-pages-articles-multistream.xml.bz2"
    wikicrawl.run("import", path)
    ours = {
        (entry["word"], each["lang_code"], plain(each["word"]))
        for entry in wikicrawl.records("entries")
        for each in entry["translations"]
    }
    called = set()
    for item in ET.parse(bz2.open(path)).findall("{*}page"):
        text = re.sub(r"<!--.*?-->", "", item.findtext(".//{*}text") or "", flags=re.S)
        for code, word in re.findall(r"\{\{t\+?\|([\w-]+)\|([^|{}]+)", text if item.findtext("{*}ns") == "0" else ""):
            called.add((item.findtext("{*}title"), code, plain(re.sub(r"\[\[|\]\]", "", word))))
    print(
        f"{len(called & ours)} of {len(called)} translations, and {len(ours - called)} others",
        sorted(called - ours)[::25],
    )
    assert len(called) > 10_000 and len(called & ours) >= 0.985 * len(called)


def test_most_real_pages_of_every_edition_give_a_sense_or_a_lemma(wikicrawl, shared_data):
    counts = Counter()
    for folder in sorted({path.parent for path in shared_data.glob("wikitext/*/*.wiki")}):
        texts = {path.stem.replace("_", " "): path.read_text() for path in sorted(folder.glob("*.wiki"))}
        site = {"site": f"https://{folder.name}.wiktionary.org", "lang": folder.name}
        (wikicrawl.folder / "dump.xml").write_text(dump(*(page(*each) for each in texts.items()), **site))
        wikicrawl.run("import", "dump.xml", "--store", folder.name)
        records = map(json.loads, wikicrawl.run("export", "entries", "--store", folder.name).stdout.split("\n")[:-1])
        read = {entry["word"] for entry in records if entry["lang_code"] and (entry["senses"] or entry["form_of"])}
        # Every third page was not looked at while the editions' tables were written.
        counts.update((number % 3 == 2, title in read) for number, title in enumerate(texts))
    print(f"set aside: {counts[True, True]} read, {counts[True, False]} not")
    print(f"others: {counts[False, True]} read, {counts[False, False]} not")
    assert counts[True, True] > 40 and counts[True, True] >= 0.97 * (counts[True, True] + counts[True, False])
