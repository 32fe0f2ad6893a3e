"""The two phases of an import, and `quality`."""

import json
import random
import signal
import time

import dumps
import pytest
from conftest import Program, on_two_cores

HEADWORD = """return { show = function(frame)
  local word = mw.title.getCurrentTitle().text
  for i = 1, tonumber(frame.args.work) do end
  return '<strong class="headword" lang="en">' .. word .. '</strong> (<i>plural</i> <b class="form-of" lang="en">[['
    .. word .. mw.loadData('Module:endings').plural .. ']]</b>)'
end }"""


def templates(plural="s", number=1, work=0):
    return [
        dumps.page("Template:en-noun", f"{{{{#invoke:headword|show|work={work}}}}}[[Category:Nouns]]"),
        dumps.page("Module:headword", HEADWORD),
        dumps.page("Module:endings", f"return {{ plural = '{plural}' }}", number),
    ]


def load(program, name, pages, *flags):
    (program.folder / name).write_text(dumps.dump(*pages))
    return program.run("import", name, *flags)


def forms(program):
    return {entry["word"]: entry["forms"] for entry in program.records("entries")}


def rendering(program):
    status = program.json("status")
    return status["unrendered_pages"], status["render_errors"]


@pytest.mark.threads
def test_templates_run_wherever_they_stand_in_the_dump(wikicrawl):
    load(wikicrawl, "a.xml", [dumps.entry("cat"), *templates(), dumps.entry("dog")])
    assert forms(wikicrawl) == {"cat": ["cats"], "dog": ["dogs"]}
    assert [page["categories"] for page in wikicrawl.records("pages")] == [["Nouns"]] * 2
    assert rendering(wikicrawl) == (0, 0) and wikicrawl.json("status")["notes"] == []
    wikicrawl.run("check")


def test_reextract_does_what_no_render_leaves(wikicrawl, another):
    pages = [dumps.entry("cat"), dumps.page("plain", "No template."), *templates()]
    assert "reextract" in load(wikicrawl, "a.xml", pages, "--no-render").stderr
    assert forms(wikicrawl) == {"cat": []} and rendering(wikicrawl) == (1, 0)
    wikicrawl.run("words", "-o", "list.txt")
    assert json.loads((wikicrawl.folder / "list.txt.manifest.json").read_text())["unrendered_pages"] == 1
    load(another, "a.xml", pages)
    for _ in range(2):
        wikicrawl.run("reextract")
        assert wikicrawl.exports() == another.exports() and forms(wikicrawl) == {"cat": ["cats"]}


def test_a_later_file_renders_earlier_pages_again_and_an_older_one_does_not(wikicrawl):
    load(wikicrawl, "a.xml", [dumps.entry("cat"), dumps.page("asks", "{{#ifexist:new|yes|no}}")])
    assert "new import" in wikicrawl.run("status").stdout
    load(wikicrawl, "b.xml", templates())
    assert forms(wikicrawl) == {"cat": ["cats"]}
    load(wikicrawl, "c.xml", templates("en", number=2)[2:])
    assert "rendered" not in wikicrawl.run("import", "b.xml").stderr
    assert forms(wikicrawl) == {"cat": ["caten"]}
    assert "rendered 1 page" in load(wikicrawl, "d.xml", [dumps.page("new", "Here.")]).stderr
    assert wikicrawl.records("pages")[0]["text"] == "yes"


def test_templates_read_articles_that_a_filter_leaves_out(wikicrawl):
    french = dumps.page("chat", "==French==\n===Noun===\n{{head|fr|noun}}\n# <onlyinclude>a pet</onlyinclude>")
    load(wikicrawl, "a.xml", [french, dumps.entry("cat", "{{:chat}}")], "--only-lang", "en")
    assert [entry["senses"][0]["gloss"] for entry in wikicrawl.records("entries")] == ["a pet"]


def test_a_missing_template_gets_its_stand_in_or_else_a_red_link_in_a_whole_wiki(wikicrawl, another):
    pages = [dumps.page("a", "Some {{w|goat|goats}} {{#if:{{none}}|graze}}"), *templates()]
    load(wikicrawl, "a.xml", pages)
    load(another, "a.xml", pages, "--whole-wiki")
    assert [program.records("pages")[0]["text"] for program in (wikicrawl, another)] == [
        "Some goats",
        "Some goats graze",
    ]


def test_a_warc_carries_the_templates(wikicrawl, another):
    load(wikicrawl, "a.xml", [dumps.entry("cat"), *templates()])
    wikicrawl.run("export", "warc", "-o", another.folder / "a.warc")
    another.run("import", "a.warc")
    assert another.exports() == wikicrawl.exports() and forms(another) == {"cat": ["cats"]}


def test_quality_counts_what_failed_and_the_corpus_has_no_error_text(wikicrawl):
    module = "return { bad = function() error('no luck') end, data = function() mw.wikibase.getEntity() end }"
    texts = {
        "a": "One {{#invoke:m|bad}} {{lost}} {{#invoke:m|data}}",
        "b": "Two {{#invoke:m|bad}}{{#invoke:m|bad}} {{loop}}",
    }
    texts |= {"Module:m": module, "Template:loop": "{{loop}}"}
    load(wikicrawl, "a.xml", [dumps.page(title, text) for title, text in texts.items()])
    assert [page["text"] for page in wikicrawl.records("pages")] == ["One", "Two"] and rendering(wikicrawl) == (0, 4)
    quality = wikicrawl.json("quality")
    example = {"example": "a", "example_url": "https://en.wiktionary.org/wiki/a"}
    assert quality["lua_errors"] == [{"message": "Module:m:1: no luck", "count": 3, "pages": 2, **example}]
    assert quality["missing_templates"] == [{"name": "Template:lost", "count": 1, "pages": 1, **example}]
    assert [finding["name"] for finding in quality["unanswered"]] == ["Wikidata"]
    assert [finding["example"] for finding in quality["limits"]] == ["b"]
    assert "3  Module:m:1: no luck  (as in a)" in wikicrawl.run("quality").stdout


SLOW_WIKI = [*(dumps.entry(f"word{number}") for number in range(1500)), *templates(work=300_000)]


@pytest.mark.slow
def test_kills_and_the_order_of_the_pages_change_nothing(wikicrawl, another):
    load(another, "a.xml", SLOW_WIKI[::-1])
    load(wikicrawl, "a.xml", SLOW_WIKI, "--no-render")
    chance, left = random.Random(1), {1500}
    while 0 not in left:
        with wikicrawl.start("reextract", preexec_fn=on_two_cores) as process:
            while rendering(wikicrawl)[0] == min(left) and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(chance.choice([signal.SIGKILL, signal.SIGINT]))
        left.add(rendering(wikicrawl)[0])
    assert len(left) > 3
    assert wikicrawl.exports() == another.exports() and forms(wikicrawl)["word7"] == ["word7s"]
    wikicrawl.run("check")


@pytest.mark.slow
def test_workers_share_the_rendering_and_take_over_from_a_dead_one(tmp_path, database, another):
    load(another, "a.xml", SLOW_WIKI)
    shared = Program(tmp_path / "shared", database)
    load(shared, "a.xml", SLOW_WIKI, "--no-render")
    workers = [shared.start("reextract", preexec_fn=on_two_cores) for _ in range(3)]
    while rendering(shared)[0] == 1500:
        time.sleep(0.01)
    workers[0].kill()
    logs = [worker.communicate()[1] for worker in workers]
    assert [worker.returncode for worker in workers[1:]] == [0, 0], logs
    assert rendering(shared) == (0, 0) and shared.exports() == another.exports()
    shared.run("check")
