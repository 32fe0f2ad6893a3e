"""Checks that pathological pages take time linear in their size."""

import shutil
import sys
from pathlib import Path
from xml.sax.saxutils import escape

from measuring import PROGRAM, measure, report

WIKI = '<html lang="en"><script>RLCONF={"wgPageName":"word"}</script><div id="mw-content-text"><h2>English</h2>'
NOUN = WIKI + "<h3>Noun</h3>"
# Each shape is a prefix and a piece to repeat. An @ in the piece becomes the repetition's number.
HTML = {
    "open tags": (WIKI, "<div><b>a"),
    "stray end tags": (WIKI + "<div>" * 200 + "<table><b>", "</div></i></p>"),
    "open quotes": (WIKI, '<a b=\'c" d="'),
    "open comments": (WIKI, "<!-- -"),
    "attributes": (WIKI + "<p ", "a@=b "),
    "entities": (WIKI, "&amp&#x&aaaaaaaaaaaaaaaa"),
    "links": (WIKI, '<a href="/wiki/a@">b</a>'),
    "headings": (WIKI, "<h2>a@</h2>"),
    "categories": (WIKI + '</div><div id="mw-normal-catlinks">', "<li>a@</li>"),
    "scripts": (WIKI, "<script>wgNamespaceNumber</script>"),
    "marks": (WIKI + "a", "\u0316\u0301"),
    "languages": (WIKI, '<i lang="x@">a</i> '),
    "entries": (WIKI + "<h3>Pronunciation</h3><p>" + "<i>a</i>" * 9000, "<h3>Noun</h3>"),
    "senses": (NOUN + "<ol>", "<li>a@<ol>"),
    "labels": (NOUN + "<ol><li>", "(rare) "),
    "brackets": (NOUN + "<ol><li>", "(("),
    "form links": (NOUN + '<ol><li><span class="form-of-definition">plural of ', "<a>b@</a> "),
    "headword lines": (NOUN, '<p><b class="headword">a</b> <i>plural</i> <b lang="en" class="form-of">a@</b>'),
    "cells": (NOUN + '<h4>Declension</h4><table class="inflection-table">', '<td><i lang="en">word@</i>'),
    "transcriptions": (NOUN + "<p><b>word</b>", 'a <span class="IPA">/a/</span>'),
    "plain articles": ("", "<article><header><h1>a"),
}
WIKITEXT = {
    "open templates": ("", "{{a|"),
    "open links": ("", "[[a|[http://b "),
    "parameters": ("", "{{{a}}{{{"),
    "open refs": ("", "<ref><nowiki></b"),
    "arguments": ("{{lb|en", "|a@=b|c"),
    "lists": ("", "#*:;a\n"),
    "tables": ("", "{|\n|a||b\n"),
    "wikitext links": ("", "[[a@]][[Category:b@]]"),
    "one long line": ("=", "{{w|a}}''"),
}
SMALL, LARGE = 1_000_000, 4_000_000


def text_of(shape: tuple[str, str], size: int) -> str:
    start, part = shape
    return start + "".join(part.replace("@", str(number)) for number in range(size // len(part.encode())))


def seconds_for(name: str, size: int, folder: Path) -> float:
    path = folder / "input"
    if name in HTML:
        path.write_text(text_of(HTML[name], size))
        command: list[str | Path] = ["timeout", "20", PROGRAM, "extract", path, "--url", "http://wiki.test/wiki/word"]
        run = measure(*command, codes=(0, 1, 124))
        if "error:" in run.errors and " over " not in run.errors:
            sys.exit(f"{name} failed, and not at a limit: {run.errors}")
        return run.seconds
    text = escape(text_of(WIKITEXT[name], size))
    page = f"<page><title>a</title><revision><text>{text}}}}}</text></revision></page>"
    path.write_text(f'<mediawiki xml:lang="en">{page}</mediawiki>')
    shutil.rmtree(folder / "store", ignore_errors=True)
    site = "https://en.wiktionary.org/wiki/a"
    return measure(
        "timeout", "20", PROGRAM, "import", path, "--url", site, "--store", folder / "store", codes=(0, 124)
    ).seconds


def run(folder: Path) -> None:
    """pages of 1 MB and 4 MB in awkward shapes, until they are read or refused"""
    for name in [*HTML, *WIKITEXT]:
        small, large = (seconds_for(name, size, folder) for size in (SMALL, LARGE))
        report(name, f"{small:.2f} s, {large:.2f} s", "linear time", large < min(6 * small + 0.05, 20))
