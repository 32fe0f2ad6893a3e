"""Writes the pages of small dictionaries, crawls them, and asks spell checkers about the result."""

import json
import re
import subprocess

from conftest import Program
from mock_site import Site


def form(phrase, word):
    return (
        f'<span class="form-of-definition">{phrase} <span class="form-of-definition-link"><i>{word}</i></span></span>'
    )


def entry(*senses, pos="Noun", language="English", code="en", forms=(), ipa=""):
    line = "".join(f'<i>plural</i> <b lang="{code}">{word}</b>' for word in forms)
    items = "".join(
        re.sub(r"^\((.*?)\)", r'(<span class="ib-content">\1</span>)', sense).join(["<li>", "</li>"])
        for sense in senses
    )
    spoken = f'<h3>Pronunciation</h3><ul><li><span class="IPA">{ipa}</span></li></ul>'
    headword = f'<strong class="headword" lang="{code}">w</strong>'
    return f"<h2>{language}</h2>{spoken}<h3>{pos}</h3><p>{headword} {line}</p><ol>{items}</ol>"


def crawled(folder, pages):
    program = Program(folder)
    with Site() as site:
        for title, content in pages.items():
            site.add(title, pages, content=content)
            page = site.replies[next(reversed(site.replies))]
            page.body = page.body.replace(b"<title>", b'<link rel="license" href="https://licence.test/by-sa"><title>')
        program.crawl(site.start)
    return program


def rejected_by(command, text):
    done = subprocess.run(
        list(map(str, command)),
        input=text,
        capture_output=True,
        encoding="utf-8",
        env={"LC_ALL": "C.UTF-8", "PATH": "/usr/bin"},
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def stardict_lookup(folder, word):
    """The articles that sdcv shows, by their headwords."""
    command = [
        "sdcv",
        "--non-interactive",
        "--json-output",
        "--exact-search",
        "--only-data-dir",
        "--data-dir",
        folder,
        word,
    ]
    done = subprocess.run(command, capture_output=True, env={"LC_ALL": "C.UTF-8", "PATH": "/usr/bin", "HOME": folder})
    return {found["word"]: found["definition"] for found in json.loads(done.stdout[done.stdout.index(b"[") :])}
