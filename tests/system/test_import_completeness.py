"""An import counts only when all its files and parts are in."""

import pytest
from dumps import dump, entry

PARTS = [f"enwiktionary-2026-12-01-p{first}p{first + 9}.xml" for first in (1, 11, 21)]


def write(program, *names):
    for name in names:
        (program.folder / name).write_text(dump(entry(f"word in {name}")))


def verdict(program):
    status = program.json("status")
    assert ("incomplete" in program.lines("status")[0]) != status["complete"]
    return status["coverage"]


@pytest.mark.parametrize("content", [None, "", "<html><title>502 Bad Gateway</title></html>"])
@pytest.mark.parametrize("bad", ["a", "b", "c"])
def test_a_bad_file_leaves_the_corpus_incomplete_until_it_is_in(wikicrawl, bad, content):
    write(wikicrawl, *(set("abc") - {bad}))
    if content is not None:
        (wikicrawl.folder / bad).write_text(content)
    assert f"{bad} is not imported" in wikicrawl.run("import", "--whole-wiki", *"abc", code=1).stderr
    assert verdict(wikicrawl) == "partial" and wikicrawl.json("status")["pages"] == 2
    write(wikicrawl, bad)
    wikicrawl.run("import", bad)
    assert verdict(wikicrawl) == "listed"


def test_a_kill_between_two_files_leaves_it_incomplete(wikicrawl):
    write(wikicrawl, "a")
    with wikicrawl.start("import", "--whole-wiki", "a", "-", stdin=-1) as process:
        assert "imported a" in process.stderr.readline()
        process.kill()
    assert verdict(wikicrawl) == "partial"


def test_only_a_publishers_name_or_the_user_makes_a_file_the_whole_wiki(wikicrawl, another):
    write(wikicrawl, "Wiktionary-20261201120000.xml")
    assert "--whole-wiki" in wikicrawl.run("import", "Wiktionary-20261201120000.xml").stderr
    assert verdict(wikicrawl) == "links-only"
    wikicrawl.run("import", "Wiktionary-20261201120000.xml", "--whole-wiki")
    assert verdict(wikicrawl) == "listed"
    write(another, "enwiktionary-latest-pages-articles.xml")
    another.run("import", "enwiktionary-latest-pages-articles.xml")
    assert verdict(another) == "listed"


def test_parts_without_a_list_never_pass_for_the_whole_wiki(wikicrawl):
    write(wikicrawl, *PARTS)
    for part, expected in ((0, "partial"), (2, "partial"), (1, "links-only")):
        wikicrawl.run("import", PARTS[part])
        assert verdict(wikicrawl) == expected


def test_the_list_of_checksums_tells_when_all_parts_are_in(wikicrawl):
    write(wikicrawl, *PARTS)
    (wikicrawl.folder / "SHA256SUMS").write_text("".join(f"{'0' * 64}  {name}\n" for name in PARTS))
    for part, expected in zip(PARTS, ("partial", "partial", "listed")):
        wikicrawl.run("import", part)
        assert verdict(wikicrawl) == expected


def test_a_page_over_a_limit_is_missing(wikicrawl):
    (wikicrawl.folder / "a").write_text(dump(entry("otter"), entry("heavy", "e" + "\u0301" * 2000)))
    wikicrawl.run("import", "--whole-wiki", "a")
    assert wikicrawl.json("status")["missing"] == 1 and "/wiki/heavy" in wikicrawl.run("failures").stdout
