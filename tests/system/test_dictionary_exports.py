"""StarDict files in sdcv, and the SQLite database."""

import json
import random
import sqlite3
import subprocess

import dumps
import pytest
from small_wikis import crawled, entry, form, stardict_lookup

TRANSLATIONS = '<h4>Translations</h4><ul><li>French: <span lang="fr">souris</span></li></ul>'
DICTIONARY = {
    "start": entry("A beginning."),
    "mouse": entry("A rodent.", "(computing) A pointer &lt;b&gt;.", forms=["mice"], ipa="/maʊs/") + TRANSLATIONS,
    "see": entry("To perceive.", pos="Verb", forms=["saw", "seen"]),
    "seen": entry(form("past participle of", "see"), pos="Verb"),
    "saw": entry("A tool."),
    "axe": entry("A chopper.", forms=["axes"]),
    "axis": entry("A line.", forms=["axes"]),
    "Zulu": entry("A language."),
    "Wales": entry("A country.", pos="Proper noun"),
    "wale": entry("A ridge.", forms=["wales"]),
    "color": entry("A hue."),
    "colour": entry(form("Alternative spelling of", "color"), forms=["colours"]),
    "éclair": entry("A pastry.", forms=["éclairs"]),
    "o'clock": entry("'); DROP TABLE pages; --"),
}


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    program = crawled(tmp_path_factory.mktemp("dictionary"), DICTIONARY)
    (program.folder / "dic").mkdir()
    program.run("export", "entries", "--lang", "en", "--format", "stardict", "-o", "dic/en.ifo")
    program.run("export", "sqlite", "-o", "en.sqlite")
    return program


@pytest.mark.parametrize(
    ("word", "texts"),
    [
        ("mouse", ["/maʊs/", "<i>plural</i> mice", "<li>A rodent.</li>", "(computing)</i> A pointer &lt;b&gt;."]),
        ("Wales", ["A country."]),
        ("wales", ["A ridge."]),
        ("colours", ["Alternative spelling", "A hue."]),
        ("o’clock", ["DROP TABLE"]),
        ("mice", ["A rodent."]),
        ("seen", ["To perceive."]),
        ("saw", ["A tool.", "To perceive."]),
        ("axes", ["A chopper.", "A line."]),
        ("Zulu", ["A language."]),
        ("éclairs", ["A pastry."]),
    ],
)
def test_sdcv_finds_a_word_and_the_lemmas_of_a_form(dictionary, word, texts):
    [article] = stardict_lookup(dictionary.folder / "dic", word).values()
    assert [text for text in texts if text not in article] == []


def test_a_russian_form_is_found_without_its_dots(tmp_path):
    program = crawled(tmp_path, {"start": entry("To drink.", language="Russian", code="ru", forms=["пьёт"])})
    program.run("export", "entries", "-o", "ru.ifo")
    assert "To drink." in stardict_lookup(program.folder, "пьет")["start"]


def test_dictzip_reads_any_part_of_the_articles(tmp_path):
    chance = random.Random(1)
    glosses = {f"w{number}": chance.randbytes(3000).hex() for number in range(40)}
    program = crawled(tmp_path, {"start": entry("A."), **{word: entry(gloss) for word, gloss in glosses.items()}})
    program.run("export", "entries", "--name", "Mine\nwordcount=0", "-o", "x.ifo")
    assert (program.folder / "x.ifo").read_text().count("\nwordcount=") == 1
    whole = subprocess.check_output(["gzip", "-dc", program.folder / "x.dict.dz"])
    assert (
        subprocess.check_output(["dictzip", "-dc", "-s116000", "-e2000", program.folder / "x.dict.dz"])
        == whole[116000:118000]
    )
    assert all(glosses[word] in stardict_lookup(program.folder, word)[word] for word in ("w0", "w17", "w9"))


def test_a_wiki_that_is_no_dictionary_gives_its_titles_and_first_paragraphs(wikicrawl):
    lead = "Hedwig is a snowy owl who carries the letters of her owner, and who is fond of bacon &lt;rinds&gt;."
    pages = dumps.page("Hedwig (owl)", f"{lead}\n\nA spoiler."), dumps.page(
        "The owl", "#REDIRECT [[Hedwig (owl)]]", redirect="Hedwig (owl)"
    )
    (wikicrawl.folder / "fans.xml").write_text(dumps.dump(*pages, site="https://fans.test", name="Fans"))
    wikicrawl.run("import", "fans.xml")
    wikicrawl.run("export", "entries", "--name", "Owls", "-o", "owls.ifo")
    assert "\nbookname=Owls\n" in (wikicrawl.folder / "owls.ifo").read_text()
    for word in ("Hedwig", "The owl"):
        [article] = stardict_lookup(wikicrawl.folder, word).values()
        assert lead in article and "spoiler" not in article


def test_the_word_filters_choose_entries_and_senses(tmp_path):
    pages = {
        "start": entry("A beginning.", "(vulgar) A rude thing.", "A jolt.", forms=["starts"]),
        "starts": entry(form("plural of", "start")),
        "smeg": entry("(vulgar) Filth.", forms=["smegs"]),
        "smegs": entry(form("plural of", "smeg")),
        "rare": entry("Seldom seen: start start.", pos="Adjective"),
    }
    program = crawled(tmp_path, pages)

    def glosses(*flags):
        entries = map(json.loads, program.lines("export", "entries", *flags))
        return {each["word"]: [sense["gloss"] for sense in each["senses"]] for each in entries}

    assert glosses("--no-offensive", "--pos", "noun") == {
        "start": ["A beginning.", "A jolt."],
        "starts": ["plural of start"],
    }
    assert glosses("--counts-from", "wikicrawl.store", "--top", 1).keys() == {"start", "starts"}
    assert program.lines("words", "--by-lemma", "--counts-from", "wikicrawl.store", "--top", 1, "--min-length", 6) == [
        "starts"
    ]
    assert glosses("--lemmas", "--match", "^s").keys() == {"start", "smeg"}


def test_stardict_names_its_licence_and_needs_a_file(dictionary):
    assert "https://licence.test/by-sa" in (dictionary.folder / "dic/en.ifo").read_text()
    assert ".ifo" in dictionary.run("export", "entries", "--format", "stardict", code=2).stderr


@pytest.fixture
def query(dictionary):
    connection = sqlite3.connect(f"file:{dictionary.folder}/en.sqlite?mode=ro", uri=True)
    yield lambda sql: connection.execute(sql).fetchall()
    connection.close()


def test_the_database_holds_what_the_other_exports_do(dictionary, query):
    assert query("PRAGMA integrity_check") == [("ok",)] and query("PRAGMA foreign_key_check") == []
    assert query("SELECT url, text FROM pages") == [(page["url"], page["text"]) for page in dictionary.records("pages")]
    assert query("SELECT word, gloss FROM senses JOIN entries ON entries.id = entry_id ORDER BY senses.id") == [
        (each["word"], sense["gloss"]) for each in dictionary.records("entries") for sense in each["senses"]
    ]
    assert query("SELECT lang_code, word FROM translations") == [("fr", "souris")]
    assert json.loads(query("SELECT json FROM manifest")[0][0])["complete"] is True


def test_a_form_finds_its_lemmas_through_an_index(query):
    sql = "SELECT word FROM forms JOIN entries ON entries.id = entry_id WHERE form = 'axes'"
    assert sorted(query(sql)) == [("axe",), ("axis",)]
    assert "SCAN" not in str(query("EXPLAIN QUERY PLAN " + sql))
