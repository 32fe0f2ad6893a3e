"""StarDict files in sdcv, and the SQLite database."""

import json
import sqlite3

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
        ("mouse", ["/maʊs/", "1. A rodent.", "2. (computing) A pointer <b>."]),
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
