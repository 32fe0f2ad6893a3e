"""Chunks, and the changes from one export to the next."""

import gzip
import json
import random

import pytest
from dumps import dump, page

SITE = {"site": "https://en.wikipedia.org", "name": "Wikipedia"}


def records(text):
    return [json.loads(line) for line in text.split("\n") if line]


def applied(state, changes):
    state = {**state, **{record["id"]: record for record in changes}}
    return {key: record for key, record in state.items() if not record.get("deleted")}


class Wiki:
    """Its pages are lists of lines, by their ids."""

    def __init__(self, program):
        self.program, self.chance, self.night = program, random.Random(1), 0
        self.pages = {number: [f"Page {number}", 1, [self.line() for _ in range(25)]] for number in range(1, 13)}

    def line(self):
        number = self.chance.randrange(10**6)
        sentences = " ".join(f"Tree {number} has {n} leaves." for n in range(self.chance.randint(1, 20)))
        return self.chance.choice([sentences] * 4 + [f"* Item {number}", f"== Part {number % 3} =="])

    def change(self):
        edited, renamed, removed = self.chance.sample(sorted(self.pages), 3)
        self.pages[edited][2].insert(self.chance.randrange(25), self.line())
        self.pages[renamed][0] += " moved"
        self.pages[edited][1] = self.pages[renamed][1] = self.night + 2
        del self.pages[removed]

    def load(self):
        self.night += 1
        name = f"enwiki-2030{self.night:02}01-pages-articles.xml"
        pages = [
            page(title, "\n\n".join(lines), revision, page_id=key)
            for key, (title, revision, lines) in self.pages.items()
        ]
        (self.program.folder / name).write_text(dump(*pages, **SITE))
        self.program.run("import", name)


@pytest.mark.parametrize("command", ["export pages", "export chunks --max-words 40"])
def test_each_nights_changes_give_the_fresh_export(wikicrawl, command):
    wiki, state = Wiki(wikicrawl), {}
    (wikicrawl.folder / "last.jsonl.gz").write_bytes(gzip.compress(b""))
    for night in range(4):
        wiki.load()
        changes = records(wikicrawl.run(*command.split(), "--since", "last.jsonl.gz").stdout)
        wikicrawl.run(*command.split(), "-o", "last.jsonl.gz")
        fresh = records(gzip.decompress((wikicrawl.folder / "last.jsonl.gz").read_bytes()).decode())
        state = applied(state, changes)
        assert state == {record["id"]: record for record in fresh} and len(state) == len(fresh)
        assert night == 0 or 0 < len(changes) < len(fresh) / 2
        wiki.change()


def test_a_chunk_names_its_section_and_keeps_its_id_through_a_rename(wikicrawl):
    def chunks(title, revision, last):
        text = f"Lead.\n== Uses ==\n=== Old ships ===\nKeels.\n== Uses ==\n{last}"
        (wikicrawl.folder / "w.xml").write_text(dump(page(title, text, revision, page_id=5), **SITE))
        wikicrawl.run("import", "w.xml", "--whole-wiki")
        return wikicrawl.records("chunks")

    first = chunks("Oak", 1, "Casks.")
    assert [(each["url"].split("/")[-1], each["headings"], each["text"], each["page_id"]) for each in first] == [
        ("Oak", [], "Lead.", 5),
        ("Oak#Old_ships", ["Uses", "Old ships"], "Keels.", 5),
        ("Oak#Uses_2", ["Uses"], "Casks.", 5),
    ]
    second = [each for each in chunks("Quercus", 2, "Beams.") if each["title"] == "Quercus"]
    assert [each["id"] for each in second] == [each["id"] for each in first]
    assert [old["hash"] == new["hash"] for old, new in zip(first, second)] == [True, True, False]


def test_an_earlier_export_may_be_saved_again_but_must_be_whole(wikicrawl):
    Wiki(wikicrawl).load()
    lines = [json.dumps(record, sort_keys=True) for record in wikicrawl.records("chunks")]
    earlier = wikicrawl.folder / "earlier.jsonl"
    earlier.write_text("\r\n".join(lines), encoding="utf-16")
    assert wikicrawl.lines("export", "chunks", "--since", earlier) == []
    assert "is no page" in wikicrawl.run("export", "pages", "--since", earlier, code=2).stderr
    assert "names the output" in wikicrawl.run("export", "chunks", "--since", earlier, "-o", earlier, code=2).stderr
    for text, cause in ((lines[0][:-9], "line 1 is cut"), ('{"id": "a", "deleted": true}', "only changes")):
        earlier.write_text(text)
        assert cause in wikicrawl.run("export", "chunks", "--since", earlier, code=2).stderr


def test_a_build_writes_the_changes_and_lists_a_page_whose_structure_changed(wikicrawl, site):
    contents = {"start": "<p>One.</p>", "level": "<h2>A</h2><p>Two.</p>", "code": "<pre>if a:\n  b</pre>"}
    outputs = '[[output]]\nfile = "chunks.jsonl"\nkind = "chunks"\n[[output]]\nfile = "corpus.md"\nkind = "pages"'
    (wikicrawl.folder / "w.toml").write_text(f'urls = ["{site.start}"]\nmin-interval = 0\n{outputs}')
    latest, state = wikicrawl.folder / "builds/latest", {}
    for count in (3, 1):
        for title, content in contents.items():
            site.add(title, contents, content=content)
        wikicrawl.run("build", "--config", "w.toml")
        changes = records((latest / "chunks.jsonl.changes.jsonl").read_text())
        state = applied(state, changes)
        assert len(changes) == count and list(state.values()) == records((latest / "chunks.jsonl").read_text())
        contents |= {"level": "<h3>A</h3><p>Two.</p>", "code": "<pre>if a:\n   b</pre>"}
    assert (latest / "pages.changed.txt").read_text().split() == [
        site.origin + "/wiki/code",
        site.origin + "/wiki/level",
    ]
    assert (latest / "corpus.md").read_text().startswith("# code\n")
