"""Dumps and archives as people pack them."""

import bz2
import random
import struct
import subprocess

import pytest
from dumps import dump, entry, page, revision
from test_import import SMALL, flip, load, piped


def texts(program):
    return {record["title"]: record["text"] for record in program.records("pages")}


def test_a_page_may_repeat_the_xml_namespace(wikicrawl):
    load(wikicrawl, SMALL.replace("<page>", '<page xmlns="http://www.mediawiki.org/xml/export-0.10/">'))
    assert wikicrawl.lines("words") == ["cat", "naïve & co"]


@pytest.mark.parametrize("element", ['<text bytes="317" deleted="deleted"/>', '<text bytes="317"/>'])
def test_a_revision_without_its_text_is_skipped_and_counted(wikicrawl, element):
    hidden = revision("", 9).replace('<text xml:space="preserve"></text>', element)
    content = dump(page("a", "kept", more=hidden), f"<page><title>b</title>{hidden}</page>", page("c", "later"))
    assert "2 revisions without their text" in load(wikicrawl, content).stderr
    assert texts(wikicrawl) == {"a": "kept", "c": "later"}
    assert [failure["url"][-2:] for failure in wikicrawl.json("failures")] == ["/b"]


def test_a_stub_dump_is_refused(wikicrawl):
    stub = dump(page("a", "")).replace('<text xml:space="preserve"></text>', '<text bytes="317" id="5"/>')
    assert "stub" in load(wikicrawl, stub, code=1).stderr


def test_the_ns_element_decides_the_namespace(wikicrawl):
    thesaurus = page("Thesaurus:cat", "list").replace("<ns>0", "<ns>110")
    load(wikicrawl, dump(thesaurus, page("c:a", "about")))
    assert texts(wikicrawl) == {"c:a": "about"}


@pytest.mark.parametrize("packer", [["tar", "cJf", "all"], ["7zz", "a", "-t7z", "all."]])
def test_the_dump_is_found_among_other_files(wikicrawl, packer):
    files = {"README": "Hello", "index.html": "<html>", "siteinfo.json": "{}", "titles.txt": "cat", "w.xml": SMALL}
    for name, content in files.items():
        (wikicrawl.folder / name).write_text(content)
    subprocess.run([*packer, *files], cwd=wikicrawl.folder, check=True, capture_output=True)
    wikicrawl.run("import", *wikicrawl.folder.glob("all*"))
    assert wikicrawl.lines("words") == ["cat", "naïve & co"]


def warc_record(name, body, coding="identity"):
    block = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Encoding: {coding}\r\n\r\n".encode() + body
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.test/{name}\r\n"
        f"WARC-Date: 2020-01-01T00:00:00Z\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


@pytest.mark.parametrize("is_dictionary_packed", [False, True])
def test_a_warc_zst_may_bring_its_dictionary(wikicrawl, tmp_path, is_dictionary_packed):
    records = [warc_record(name, f"<p>The page called {name}".encode()) for name in "ab"]
    (tmp_path / "dictionary").write_bytes(records[0])
    dictionary = piped("zstd")(records[0], None) if is_dictionary_packed else records[0]
    frames = b"".join(piped("zstd", "-D", tmp_path / "dictionary")(record, None) for record in records)
    load(wikicrawl, struct.pack("<II", 0x184D2A5D, len(dictionary)) + dictionary + frames)
    assert [record["text"] for record in wikicrawl.records("pages")] == ["The page called a", "The page called b"]


def test_a_warcs_bodies_are_decoded_or_listed_as_failures(wikicrawl):
    bodies = {"br": piped("brotli")(b"<p>one", None), "zstd": piped("zstd")(b"<p>two", None), "compress": b"\x1f\x9d"}
    load(wikicrawl, b"".join(warc_record(coding, body, coding) for coding, body in bodies.items()))
    assert [record["text"] for record in wikicrawl.records("pages")] == ["one", "two"]
    assert [failure["url"] for failure in wikicrawl.json("failures")] == ["http://a.test/compress"]


def test_the_licence_comes_from_the_farm_or_from_a_link(wikicrawl, another):
    load(wikicrawl, SMALL)
    assert "creativecommons.org/licenses/by-sa/" in wikicrawl.records("pages")[0]["licence"]
    load(another, warc_record("a", b'<p>Text<footer><a rel="nofollow license" href="/terms">Terms</a></footer>'))
    assert another.records("pages")[0]["licence"] == "http://a.test/terms"


def single_stream():
    """Of several blocks, which start at any bit."""
    noise = random.Random(1)
    return bz2.compress(dump(*(entry(f"w{n:02}", noise.randbytes(4000).hex()) for n in range(60))).encode(), 1)


@pytest.mark.threads
def test_the_blocks_of_one_bzip2_stream_come_in_order(wikicrawl, another):
    load(wikicrawl, single_stream())
    load(another, bz2.decompress(single_stream()))
    assert len(texts(another)) == 60 and texts(wikicrawl) == texts(another)


@pytest.mark.parametrize("fault", ["cut short", "damaged"])
def test_a_bad_bzip2_block_keeps_the_blocks_before_it(wikicrawl, fault):
    content = single_stream()
    middle = len(content) // 2
    assert fault in load(wikicrawl, flip(content, middle) if fault == "damaged" else content[:middle], code=1).stderr
    words = wikicrawl.lines("words")
    assert 20 <= len(words) <= 30 and words == [f"w{n:02}" for n in range(len(words))]
