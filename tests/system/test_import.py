"""Importing dumps and archives."""

import base64
import bz2
import gzip
import hashlib
import json
import lzma
import re
import subprocess
import time
import xml.etree.ElementTree as ET

import pytest
from dumps import END, dump, entry, header, page, revision

SMALL = dump(
    entry("cat"),
    entry("naïve & co"),
    page("kitty", "#REDIRECT [[cat]]", redirect="cat"),
    page("Talk:cat", "chatter"),
)


def load(program, content, *args, name="dump", **options):
    (program.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return program.run("import", name, *args, **options)


def piped(*command):
    return lambda data, _: subprocess.run(command, input=data, capture_output=True, check=True).stdout


def seven_zip(data, folder):
    subprocess.run(["7zz", "a", "-siwiki.xml", folder / "a.7z"], input=data, capture_output=True, check=True)
    return (folder / "a.7z").read_bytes()


PACKINGS = {
    "plain": lambda data, _: data,
    "gzip": lambda data, _: gzip.compress(data[:99]) + gzip.compress(data[99:]),
    "multistream": lambda data, _: b"".join(bz2.compress(data[at:][:150]) for at in range(0, len(data), 150)),
    "zstd": piped("zstd"),
    "zstd --long": piped("zstd", "--long=31"),
    "xz": lambda data, _: lzma.compress(data[:99]) + lzma.compress(data[99:]),
    "7z": seven_zip,
    "utf-16": lambda data, _: data.decode().encode("utf-16"),
    "utf-32": lambda data, _: data.decode().encode("utf-32"),
    "rewritten by Python": lambda data, _: ET.tostring(ET.fromstring(data), xml_declaration=True),
    "windows": lambda data, _: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.threads
def test_the_packing_is_told_by_content(wikicrawl, tmp_path, packing):
    load(wikicrawl, PACKINGS[packing](SMALL.encode(), tmp_path))
    assert wikicrawl.lines("words", "--lang", "en") == ["cat", "naïve & co"]
    assert [record["source"] for record in wikicrawl.records("pages")] == ["dump", "dump"]
    assert wikicrawl.json("status")["redirects"] == 1


@pytest.mark.parametrize("charset", ["utf-16le", "utf-16be"])
def test_utf16_without_a_byte_order_mark_is_refused_with_the_cause(wikicrawl, charset):
    message = load(wikicrawl, SMALL.encode(charset), code=1).stderr
    assert "UTF-16 without a byte order mark" in message and "save it as UTF-8" in message


def test_invalid_utf16_keeps_the_pages_before_it(wikicrawl):
    content = dump(entry("cat"), entry("dog", "Half a pair: \ud834."))
    assert "not valid UTF-16" in load(wikicrawl, content.encode("utf-16", "surrogatepass"), code=1).stderr
    assert wikicrawl.lines("words") == ["cat"]


def test_standard_input_and_a_repeat_give_the_same(wikicrawl, another):
    load(wikicrawl, SMALL)
    before = wikicrawl.exports(), wikicrawl.json("status")
    load(wikicrawl, SMALL)
    assert (wikicrawl.exports(), wikicrawl.json("status")) == before
    with another.start("import", "-", stdin=subprocess.PIPE) as process:
        process.communicate(SMALL)
    assert another.exports() == before[0]


def test_the_newest_revision_wins_within_a_page_and_between_files(wikicrawl):
    load(wikicrawl, dump(page("a", "first", 1, more=revision("third", 3) + revision("second", 2))))
    load(wikicrawl, dump(page("a", "second", 2), page("b", "other")))
    assert [record["text"] for record in wikicrawl.records("pages")] == ["third", "other"]
    load(wikicrawl, dump(page("a", "fourth", 4)))
    assert wikicrawl.records("pages")[0]["text"] == "fourth"


@pytest.mark.parametrize(
    "tail",
    [
        "",
        entry("x").replace("<page>", "<pbge>") + entry("y") + END,
        END + header(),
        "<page><title>x</title><revision><te",
        "<page><title>x</page>" + END,
    ],
)
@pytest.mark.threads
def test_a_cut_file_keeps_its_whole_pages_until_a_whole_copy_comes(wikicrawl, tail):
    assert "at byte" in load(wikicrawl, header() + entry("cat") + entry("dog") + tail, code=1).stderr
    assert wikicrawl.lines("words") == ["cat", "dog"]
    assert wikicrawl.json("status")["coverage"] == "partial"
    load(wikicrawl, dump(entry("cat"), entry("dog"), entry("eel")))
    assert wikicrawl.json("status")["coverage"] != "partial"


def test_another_wikis_dump_is_refused(wikicrawl):
    load(wikicrawl, SMALL)
    refusal = load(wikicrawl, dump(entry("chat"), site="https://fr.wiktionary.org"), code=2)
    assert "another wiki" in refusal.stderr
    assert "chat" not in wikicrawl.lines("words")


def test_in_joined_dumps_the_first_site_wins(wikicrawl):
    joined = dump(entry("cat")) + dump(entry("chat"), site="https://fr.wiktionary.org") + dump(entry("dog"))
    assert "1 of other sites" in load(wikicrawl, joined).stderr
    assert wikicrawl.lines("words") == ["cat", "dog"]


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]


# Each compressor, and where its last checksum is, counted from the end.
COMPRESSORS = {
    "gzip": (gzip.compress, -6),
    "bzip2": (bz2.compress, -3),
    "xz": (lzma.compress, -10),
    "zstd": (lambda data: piped("zstd")(data, None), -2),
}


@pytest.mark.parametrize("name", COMPRESSORS)
@pytest.mark.parametrize("fault", ["cut", "checksum", "header"])
def test_damaged_compression_is_reported_after_the_pages_before_it(wikicrawl, name, fault):
    compress, checksum_at = COMPRESSORS[name]
    first, last = compress((header() + entry("cat") + entry("dog")).encode()), compress(END.encode())
    damaged = {"cut": last[:-2], "checksum": flip(last, checksum_at), "header": flip(last, 0)}[fault]
    assert f"its {name} data is" in load(wikicrawl, first + damaged, code=1).stderr
    assert wikicrawl.lines("words") == ["cat", "dog"]


def test_a_checksum_behind_a_tars_end_is_checked(wikicrawl):
    (wikicrawl.folder / "a.xml").write_text(SMALL)
    packed = subprocess.run(["tar", "cz", "-C", wikicrawl.folder, "a.xml"], capture_output=True, check=True).stdout
    assert "cut or damaged" in load(wikicrawl, packed[:-4], code=1).stderr
    load(wikicrawl, packed)
    assert wikicrawl.lines("words") == ["cat", "naïve & co"]


def test_a_dumps_pages_and_redirects_survive_a_warc(wikicrawl, another):
    load(wikicrawl, SMALL)
    wikicrawl.run("export", "warc", "-o", another.folder / "a.warc")
    another.run("import", "a.warc")
    assert another.exports() == wikicrawl.exports()
    assert another.json("status")["redirects"] == 1


@pytest.mark.threads
def test_a_revisit_has_the_body_of_its_digest_and_its_own_status(wikicrawl):
    def record(kind, path, year, digest, status=200, body=""):
        block = f"HTTP/1.1 {status} X\r\nContent-Type: text/html\r\n\r\n{body}"
        return (
            f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: http://a.test/{path}\r\n"
            f"WARC-Date: {year}-01-01T00:00:00Z\r\nWARC-Payload-Digest: sha1:{digest}\r\n"
            f"WARC-Refers-To-Target-URI: http://a.test/b\r\nContent-Length: {len(block)}\r\n\r\n{block}\r\n\r\n"
        )

    records = [record("response", "a", 2019, "A", body="<p>first")]
    records += [record("response", "b", 2020, "B", body="<p>old"), record("response", "b", 2021, "C", body="<p>new")]
    records += [record("revisit", "c", 2022, "C"), record("revisit", "b", 2023, "B")]
    load(wikicrawl, "".join(records) + record("revisit", "d", 2023, "B", 404))
    assert [record["text"] for record in wikicrawl.records("pages")] == ["first", "old", "new"]


def test_enterprise_files_in_a_tar_give_entries_redirects_and_links(wikicrawl):
    for title, other in (("cat", "dog"), ("dog", "kitty")):
        url = f"https://en.wiktionary.org/wiki/{title}"
        html = (
            f'<html lang="en"><head><link rel="dc:isVersionOf" href="{url}"><base href="/wiki/">'
            f'</head><body class="mw-parser-output"><h2>English</h2><h3>Noun</h3><ol><li>No <a href="./{other}">foe</a>'
        )
        record = {"name": title, "url": url, "article_body": {"html": html}}
        record["redirects"] = [{"name": "kitty"}] * (title == "cat")
        (wikicrawl.folder / f"{title}.ndjson").write_text(json.dumps(record) + "\n")
    subprocess.run(["tar", "czf", "all.tar.gz", "cat.ndjson", "dog.ndjson"], cwd=wikicrawl.folder, check=True)
    wikicrawl.run("import", "all.tar.gz")
    assert wikicrawl.lines("words", "--lang", "en") == ["cat", "dog"]
    assert [page["title"] for page in wikicrawl.json("backlinks", "cat")] == ["dog"]
    assert (wikicrawl.json("status")["queued"], wikicrawl.records("pages")[0]["source"]) == (0, "enterprise")


def test_a_good_copy_replaces_pages_from_a_damaged_one(wikicrawl):
    load(wikicrawl, dump(entry("cat", "A pxt.")))
    load(wikicrawl, dump(entry("cat", "A pet.")))
    assert wikicrawl.records("entries")[0]["senses"][0]["gloss"] == "A pet."


def test_entities_are_not_expanded(wikicrawl):
    load(wikicrawl, '<!DOCTYPE m [<!ENTITY e "expanded">]>' + dump(page("a", "x REF y")).replace("REF", "&e;"))
    assert wikicrawl.records("pages")[0]["text"] == "x &e; y"


def test_prose_has_no_markup(wikicrawl):
    text = (
        "{{Infobox|a={{b|c}}}}'''Tea''' is a [[drink]]<ref>Note</REF> of [[leaf|leaves]].<!-- no -->\n"
        "[[File:T.jpg|thumb|A [[cup]]]]\n== Use ==\n* [https://example.org Hot] <nowiki>[[raw]]</nowiki>\n"
        "{|\n|a=1|{{x}}||b=2|Green\n|}\n[[Category:Drinks|T]]"
    )
    load(wikicrawl, dump(page("Tea", text)))
    [record] = wikicrawl.records("pages")
    assert record["categories"] == ["Drinks"]
    assert record["text"] == "Tea is a drink of leaves.\nA cup\nUse\nHot [[raw]]\nGreen"


EDITIONS = {
    "en": "==English==\n===Pronunciation===\n* {{IPA|en|/a/}}\n===Noun===\n{{en-noun}}\n# {{lb|en|archaic}} A [[b]].",
    "fr": "== {{langue|en}} ==\n=== {{S|nom|en}} ===\n'''w''' {{pron|a|en}}\n# {{archaïsme|en}} A [[b]].",
    "de": "== w ({{Sprache|Englisch}}) ==\n=== {{Wortart|Substantiv|Englisch}} ===\n{{Aussprache}}\n"
    ":{{IPA}} {{Lautschrift|a}}\n{{Bedeutungen}}\n:[1] {{K|archaisch}} A [[b]].",
    "ru": "= {{-en-}} =\n=== Морфологические и синтаксические свойства ===\n{{сущ en|w}}\n=== Произношение ===\n"
    "{{transcription|a}}\n=== Семантические свойства ===\n==== Значение ====\n# {{арх.|en}} A [[b]].",
}


@pytest.mark.parametrize("lang", EDITIONS)
def test_each_editions_entries_are_read(wikicrawl, lang):
    load(wikicrawl, dump(page("w", EDITIONS[lang]), site=f"https://{lang}.wiktionary.org", lang=lang))
    [found] = wikicrawl.records("entries")
    assert (found["lang_code"], found["pos"], found["lemma"]) == ("en", "noun", True)
    assert [(sense["gloss"], sense["labels"]) for sense in found["senses"]] == [("A b.", ["archaic"])]
    assert [ipa.strip("/[]\\") for ipa in found["ipa"]] == ["a"]


@pytest.mark.parametrize(
    "site_name, database, site, is_wiktionary",
    [
        ("Revolutionary", "wiki", "https://history.test", False),
        ("Fans", "wiki", "https://notwiktionary.test", False),
        ("Wiktionnaire", "wiki", "https://mirror.test", True),
        ("Mirror", "enwiktionary", "https://mirror.test", True),
        ("Mirror", "wiki", "https://en.wiktionary.org", True),
    ],
)
def test_only_a_wiktionarys_templates_are_read_as_a_dictionarys(wikicrawl, site_name, database, site, is_wiktionary):
    content = dump(page("cats", "Text. {{plural of|en|cat}}"), site=site)
    load(wikicrawl, content.replace(">Wiktionary<", f">{site_name}<").replace(">enwiktionary<", f">{database}<"))
    assert ("plural of cat" in wikicrawl.records("pages")[0]["text"]) == is_wiktionary


def test_forms_come_from_the_entries_that_name_their_word(wikicrawl):
    load(wikicrawl, dump(entry("cat"), entry("cats", "{{plural of|en|cat<t:pet>}}")))
    assert wikicrawl.lines("words", "--lemmas") == ["cat"]
    assert wikicrawl.lines("words", "--lemmas", "--forms") == ["cat", "cats"]


@pytest.mark.slow
def test_a_killed_import_resumes_to_the_same_corpus(wikicrawl, another):
    content = dump(*(entry(f"w{number}") for number in range(40000)))
    load(another, content)
    with wikicrawl.start("import", another.folder / "dump") as process:
        while not re.search(r'"pages": ?\d{4}', wikicrawl.start("status", "--json").communicate()[0]):
            time.sleep(0.005)
        process.kill()
    assert wikicrawl.json("status")["coverage"] == "partial"
    wikicrawl.run("import", another.folder / "dump")
    assert wikicrawl.exports() == another.exports()


@pytest.mark.parametrize(
    "name", ["enwiktionary-2019-head.xml", "enwiktionary-20150224-pages-articles-multistream.xml.bz2"]
)
def test_english_words_are_the_articles_with_an_english_section(wikicrawl, shared_data, name):
    path = shared_data / "dumps" / name
    wikicrawl.run("import", path)
    expected = {
        item.findtext("{*}title")
        for item in ET.parse((bz2.open if name.endswith("bz2") else open)(path, "rb")).findall("{*}page")
        if item.findtext("{*}ns") == "0" and re.search(r"^== *English *==", item.findtext(".//{*}text"), re.M)
    }
    assert expected and set(wikicrawl.lines("words", "--lang", "en")) == expected


@pytest.mark.slow
def test_wgets_warc_and_our_own_import_to_the_crawls_corpus(wikicrawl, another, labwiki):
    def corpus(*store):
        pages = another.run("export", "pages", "--format", "text", *store).stdout
        return pages, another.run("export", "entries", *store).stdout

    with labwiki.serve("wikimedia") as start:
        wikicrawl.crawl(start)
        wget = "wget -q -r -l inf --no-proxy --delete-after --warc-file=wget -I /wiki -R Main_Page".split()
        subprocess.run([*wget, start], cwd=another.folder, check=False)  # Dead links give it a code of 8.
    wikicrawl.run("export", "warc", "-o", another.folder / "own.warc.gz")
    for name in ("wget", "own"):
        another.run("import", f"{name}.warc.gz", "--store", name)
        assert corpus("--store", name) == corpus("--store", wikicrawl.folder / "wikicrawl.store"), name

    rest = gzip.decompress((another.folder / "own.warc.gz").read_bytes())
    while rest:
        head, rest = rest.split(b"\r\n\r\n", 1)
        size = int(re.search(rb"Content-Length: (\d+)", head)[1])
        algorithm, digest = re.search(rb"WARC-Block-Digest: (\w+):(\w+)", head).groups()
        assert head.startswith(b"WARC/1.1\r\n")
        assert base64.b32encode(hashlib.new(algorithm.decode(), rest[:size]).digest()).rstrip(b"=") == digest
        rest = rest[size:].removeprefix(b"\r\n\r\n")
