"""Pages whose content is lacking: the verdict, and label filters that fail closed."""

import json

import dumps
import pytest
from conftest import Program
from small_wikis import crawled, entry

WHOLE = "enwiktionary-latest-pages-articles.xml"
SHOW = """return { show = function(frame)
  return '(<span class="ib-content">' .. frame:getParent().args[2] .. '</span>)'
end }"""
TEMPLATES = {
    "Template:en-noun": '<strong class="headword" lang="en">{{PAGENAME}}</strong>',
    "Template:lb": "{{#invoke:labels|show}}",
    "Template:rude": "{{#invoke:labels|rude}}",
    "Module:labels": SHOW,
}
WORDS = {"cat": "A pet.", "frak": "{{lb|en|vulgar}} A curse.", "moggy": "{{lb|en|informal}} A cat."}


def load(program, words, templates, *flags, name=WHOLE):
    pages = [dumps.entry(*word) for word in words.items()]
    pages += [dumps.page(title, text) for title, text in templates.items() if text is not None]
    (program.folder / name).write_text(dumps.dump(*pages))
    return program.run("import", name, *flags).stderr


def verdicts(program, *flags):
    """Of status, a manifest and a card, which must agree."""
    status = program.json("status", *flags)
    said = program.run("words", "-o", "list.txt", *flags).stderr
    manifest = json.loads((program.folder / "list.txt.manifest.json").read_text())
    for field in ("complete", "why_incomplete", "degraded_pages", "behind", "filters"):
        assert manifest[field] == status[field], field
    program.run("export", "dataset", "-o", "set", *flags)
    card = (program.folder / "set/README.md").read_text()
    assert f"`degraded_pages`: {status['degraded_pages']}" in card and str(program.folder) not in card
    assert ("corpus is incomplete" in said) == ("corpus is incomplete" in card) == (not status["complete"])
    return status["complete"], status["degraded_pages"]


@pytest.mark.parametrize(
    "fault",
    [
        {"Module:labels": "error()"},
        {"Module:labels": None},
        {"Module:labels": "return { show = function() return '' end }"},
        {"Template:lb": ""},
        {"Template:lb": "lol"},
        {"Template:lb": None},
    ],
)
def test_stand_ins_keep_the_labels_of_a_broken_template(wikicrawl, fault):
    assert "incomplete" in load(wikicrawl, WORDS, TEMPLATES | fault)
    assert verdicts(wikicrawl) == (False, 2)
    assert wikicrawl.lines("words", "--no-offensive") == ["cat", "moggy"]
    assert wikicrawl.lines("words", "--exclude-label", "informal") == ["cat", "frak"]


@pytest.mark.parametrize("flags", [[], ["--no-render"]])
def test_a_sense_whose_labels_may_be_lost_passes_no_label_filter(wikicrawl, flags):
    words = {
        "cat": "A pet. {{rude}}",
        "dog": "A pet.\n# {{rude}} A man.",
        "frak": "{{rude}} A curse.",
        "fraks": "{{plural of|en|frak}}",
        "gorram": "{{rude}}",
        "smeg": "{{rude}}\n# Dirt.",
    }
    load(wikicrawl, words, TEMPLATES, *flags)
    assert wikicrawl.lines("words") == sorted(words)
    for flag in (["--no-offensive"], ["--exclude-label", "vulgar"]):
        done = wikicrawl.run("words", *flag)
        assert done.stdout.split() == ["cat", "dog"] and "left out 4 headwords" in done.stderr
        why = wikicrawl.run("words", *flag, "--why", "fraks").stdout
        assert f"{flag[0]} removed it, as a failed or missing template may have lost its labels" in why
    assert "lost its labels" in wikicrawl.run("words", "--from", "titles", "--no-offensive", "--why", "frak").stdout


@pytest.mark.parametrize(
    "error",
    [
        '<strong class="error"><span class="scribunto-error">Lua error.</span></strong>',
        '<a href="/w/index.php?title=Template:lb&amp;redlink=1" class="new">Template:lb</a>',
    ],
)
def test_an_error_on_a_fetched_page_counts_too(tmp_path, error):
    program = crawled(tmp_path, {"start": entry("A beginning."), "frak": entry(error + " A curse.")})
    assert verdicts(program) == (False, 1) and program.lines("words", "--no-offensive") == ["start"]
    assert [finding["example"] for finding in program.json("quality")["lua_errors"]] == ["frak"]
    program.run("check")


def test_one_page_in_a_hundred_may_be_degraded(wikicrawl, another):
    words = {f"w{number}": "A thing." for number in range(99)} | {"odd": "A {{none}} thing."}
    load(wikicrawl, words, TEMPLATES)
    assert verdicts(wikicrawl) == (True, 1) and verdicts(wikicrawl, "--max-degraded-percent", 0) == (False, 1)
    assert "Template:none" in load(another, words | {"w0": "{{none}}"}, TEMPLATES)
    assert verdicts(another) == (False, 2)
    another.run("import", WHOLE, "--max-degraded-percent", 2)
    assert verdicts(another) == (True, 2)


def test_unrendered_pages_are_degraded_and_wikidata_is_counted_apart(wikicrawl):
    probe = "return { f = function() pcall(require, 'Module:optional') return 'A' end }"
    words = {"cat": "A pet. {{#property:P31}}", "dog": "{{#invoke:probe|f}} pet."}
    load(wikicrawl, words, TEMPLATES | {"Module:probe": probe}, "--no-render")
    assert verdicts(wikicrawl) == (False, 2)
    wikicrawl.run("reextract")
    assert verdicts(wikicrawl) == (True, 0) and wikicrawl.json("status")["pages_needing_wikidata"] == 1


def test_an_import_that_nothing_vouches_for_is_not_complete(wikicrawl):
    assert "--whole-wiki" in load(wikicrawl, WORDS, TEMPLATES, name="export.xml")
    assert verdicts(wikicrawl) == (False, 0)


def test_a_language_that_the_store_has_left_out_is_refused(wikicrawl):
    load(wikicrawl, WORDS, TEMPLATES, "--only-lang", "en")
    assert verdicts(wikicrawl) == (True, 0) and wikicrawl.json("status")["filters"] == {"only_lang": "en"}
    assert "--only-lang en" in wikicrawl.run("status").stdout
    assert wikicrawl.lines("words", "--lang", "English") == sorted(WORDS)
    for command in ("words", "export entries", "export pages", "export ngrams"):
        assert "--only-lang en" in wikicrawl.run(*command.split(), "--lang", "fr", code=2).stderr


def test_one_page_that_looks_like_an_entry_does_not_decide_the_default(tmp_path):
    program = Program(tmp_path)
    pages = [dumps.page("Otter", "Otters swim."), dumps.page("Heron", "Herons wade."), dumps.entry("Noun")]
    site = {"site": "https://en.wikipedia.org", "name": "Wikipedia"}
    (tmp_path / "a.xml").write_text(dumps.dump(*pages, **site))
    program.run("import", "a.xml")
    assert program.lines("words", "--from", "headwords") == ["Noun"] and "swim" in program.lines("words")
