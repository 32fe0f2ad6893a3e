"""Whole dumps of different months in one store."""

import dumps
import pytest
from conftest import Program

KEPT = [
    dumps.page("Template:en-noun", "'''{{PAGENAME}}'''"),
    dumps.entry("cat", "A pet. {{#ifexist:Template:old|Old.}}"),
]
JULY = [
    *KEPT,
    dumps.entry("spam", number=9),
    dumps.entry("colur", number=3),
    dumps.entry("dog", "Vandalised.", 8),
    dumps.page("Template:old", "Gone."),
]
AUGUST = [*KEPT, dumps.entry("colour", number=4), dumps.entry("dog", "A pet.", 2)]
SEPTEMBER = [*AUGUST, dumps.entry("colur", number=3)]


def load(program, month, pages, *flags):
    name = f"enwiktionary-2026{month:02}01-pages-articles.xml" if isinstance(month, int) else month
    (program.folder / name).write_text(dumps.dump(*pages))
    return program.run("import", name, *flags).stderr


def corpus(program):
    program.run("check")
    status = program.json("status")
    return program.exports(), [status[key] for key in ("complete", "pages", "site_pages", "gone", "redirects")]


@pytest.mark.parametrize("months", [(7, 8), (8, 7), (7, 8, 7), (7, 8, 9), (9, 7, 8), (8, 9, 7)])
def test_the_newest_dump_decides_in_any_order(wikicrawl, another, months):
    pages = {7: JULY, 8: AUGUST, 9: SEPTEMBER}
    for month in months:
        load(wikicrawl, month, pages[month])
    load(another, max(months), pages[max(months)])
    assert corpus(wikicrawl) == corpus(another)


@pytest.mark.parametrize("order", [1, -1])
def test_without_dates_the_newest_edit_decides(wikicrawl, another, order):
    newer = [*AUGUST, dumps.entry("eel", number=12)]
    said = [load(wikicrawl, "wiki.xml", pages, "--whole-wiki") for pages in [JULY, newer][::order]]
    assert ("removed 2 pages" in said[1]) == (order == 1)
    load(another, "wiki.xml", newer, "--whole-wiki")
    assert corpus(wikicrawl) == corpus(another)


def test_pages_go_only_when_the_last_part_is_in(wikicrawl, another):
    load(wikicrawl, 7, JULY)
    parts = {"enwiktionary-2026-08-01-p1p5.xml": AUGUST[:3], "enwiktionary-2026-08-01-p6p9.xml": AUGUST[3:]}
    (wikicrawl.folder / "SHA256SUMS").write_text("".join(f"0  {name}\n" for name in parts))
    for name, pages in parts.items():
        assert "spam" in wikicrawl.lines("words")
        said = load(wikicrawl, name, pages)
        assert ("incomplete" in said) == ("p1p5" in name)
    load(another, 8, AUGUST)
    assert corpus(wikicrawl) == corpus(another)


def test_a_file_that_is_no_whole_dump_removes_nothing(tmp_path):
    for number, (name, flags) in enumerate([("export.xml", []), ("rest.xml", ["--whole-wiki"])]):
        program = Program(tmp_path / str(number))
        load(program, 7, JULY)
        load(program, name, [dumps.entry("eel", number=24).replace("2024", "2027")], *flags)
        assert program.lines("words") == ["cat", "colur", "dog", "eel", "spam"]


def test_a_cut_dump_removes_nothing(wikicrawl):
    load(wikicrawl, 7, JULY)
    (wikicrawl.folder / "enwiktionary-20260801-pages-articles.xml").write_text(dumps.dump(*AUGUST)[:-100])
    wikicrawl.run("import", "enwiktionary-20260801-pages-articles.xml", code=1)
    assert "spam" in wikicrawl.lines("words") and not wikicrawl.json("status")["complete"]
