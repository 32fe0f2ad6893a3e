"""What learners' tools read of an entry, in both formats, and what `quality` tells of its forms."""

import json

import dumps
import pytest
from small_wikis import crawled, entry, form

PAGE = """<h2>Russian</h2><h3>Etymology 2</h3><p>Old.</p>
<h4>Pronunciation</h4><ul><li>Audio (Moscow): <audio data-mwtitle="Ru-кот_1.ogg"></audio></li></ul>
<h4>Noun</h4><p><strong class="headword" lang="ru">ко́т</strong>
(<span class="headword-tr tr" lang="ru-Latn">kót</span>)
(<i>genitive</i> <b lang="ru">кота́</b> <span class="tr">kotá</span>)</p>
<ol><li>(<span class="ib-content">zoology</span>) a cat<ol><li>a tomcat
<dl><dd><span class="nyms">Synonym: <span lang="ru">котяра</span></span></dd>
<dd><div class="h-usage-example"><i class="e-example">Мой <b>кот</b></i><dl>
<dd><i class="e-transliteration">Moj kot</i></dd>
<dd><span class="e-translation">My <b>cat</b></span></dd></dl></div></dd></dl>
<ul><li><b>1820</b>, A poet:<dl><dd>Там кот<dl><dd>A cat is there</dd></dl></dd></dl></li></ul>
</li></ol></li><li>a boot</li></ol>
<h5>Descendants</h5><ul><li>→ Komi: <span lang="kv">кань</span> (<span class="tr">kań</span>)
<ul><li>Nenets: <span lang="yrk">кан</span></li></ul></li></ul>"""


@pytest.fixture(scope="module")
def cat(tmp_path_factory):
    return crawled(tmp_path_factory.mktemp("cat"), {"start": "<p></p>", "кот": PAGE})


def test_an_entry_has_what_learners_need(cat):
    [found] = cat.records("entries")
    assert (found["shown"], found["romanization"], found["etymology_number"]) == ("ко́т", "kót", 2)
    assert found["inflections"] == [{"form": "кота", "tags": ["genitive"], "shown": "кота́", "romanization": "kotá"}]
    assert [(each["file"], each["accents"]) for each in found["audio"]] == [("Ru-кот 1.ogg", ["Moscow"])]
    assert [sense.get("parent") for sense in found["senses"]] == [None, 0, None]
    tomcat = found["senses"][1]
    assert "zoology" in tomcat["topics"] and tomcat["relations"] == [{"kind": "synonym", "word": "котяра"}]
    assert tomcat["usage_examples"] == [
        {"text": "Мой кот", "translation": "My cat", "romanization": "Moj kot", "source": None}
    ]
    assert [(each["source"], each["translation"]) for each in tomcat["quotations"]] == [
        ("1820, A poet", "A cat is there")
    ]
    assert [(each["lang"], each["word"], each["depth"]) for each in found["descendants"]] == [
        ("Komi", "кань", 0),
        ("Nenets", "кан", 1),
    ]


def test_kaikki_has_them_under_wiktextracts_names(cat):
    found = json.loads(cat.run("export", "entries", "--format", "kaikki").stdout)
    assert found["forms"] == [
        {"form": "ко́т", "tags": ["canonical"]},
        {"form": "kót", "tags": ["romanization"]},
        {"form": "кота́", "tags": ["genitive"], "roman": "kotá"},
    ]
    tomcat = found["senses"][1]
    assert tomcat["glosses"] == ["a cat", "a tomcat"] and tomcat["synonyms"] == [{"word": "котяра"}]
    example, quotation = tomcat["examples"]
    assert (example["bold_text_offsets"], example["bold_translation_offsets"]) == ([[4, 7]], [[3, 6]])
    assert (quotation["type"], quotation["ref"]) == ("quotation", "1820, A poet")
    assert found["descendants"][0]["descendants"] == [{"lang": "Nenets", "lang_code": "yrk", "word": "кан"}]
    assert found["head_templates"][0]["expansion"].startswith("ко́т (kót)")


def test_wikitext_without_templates_gives_them_too(wikicrawl):
    pages = {
        "Bank": "==German==\n===Pronunciation===\n* {{audio|de|De-Bank.ogg}}\n"
        "===Noun===\n# bench\n#: {{ux|de|die Bank|the bench}}\n"
        "[[Category:German nouns]][[Category:Middle High German terms]]\n==Middle High German==\n===Noun===\n# bench",
        "gustas": "==Latin==\n===Verb===\n# {{inflection of|la|gustō||2|s}}",
        "电话": "==Chinese==\n{{zh-see|電話}}",
        "tea": "==English==\n===Noun===\n# A drink.\n====Translations====\n* Chinese:\n*: Mandarin: {{t|cmn|茶}}\n"
        "* Norwegian:\n*: Bokmål: {{t|nb|te}}",
        "dl": "==English==\n===Abbreviation===\n# decilitre",
        "dls": "==English==\n===Noun===\n# {{plural of|en|dl}}",
    }
    (wikicrawl.folder / "d.xml").write_text(dumps.dump(*(dumps.page(*page) for page in pages.items())))
    wikicrawl.run("import", "d.xml")
    found = {(each["word"], each["lang"]): each for each in wikicrawl.records("entries")}
    bank = found["Bank", "German"]
    assert bank["audio"][0]["url"] == "https://upload.wikimedia.org/wikipedia/commons/2/2d/De-Bank.ogg"
    assert bank["senses"][0]["usage_examples"][0]["translation"] == "the bench" and bank["categories"] == [
        "German nouns"
    ]
    assert found["gustas", "Latin"]["form_of"] == ["gusto"] and found["电话", "Chinese"]["form_of"] == ["電話"]
    for language, word in {"zh": "茶", "Norwegian": "te"}.items():
        assert wikicrawl.lines("export", "translations", "--lang", "en", "--to", language) == [f"tea\t{word}\tnoun\t"]
    assert wikicrawl.lines("words", "--lang", "en", "--exclude-label", "abbreviation") == ["tea"]


def test_quality_tells_of_unread_words_and_of_pages_that_disagree(tmp_path):
    table = "<h4>Inflection</h4><table><tr><th>plural<td><span lang=en>starts</span><td>qwerty zxcv</table>"
    pages = {
        "start": entry("A beginning.") + table,
        "starts": entry("A meaning of its own."),
        "starten": entry(form("plural of", "start")),
    }
    quality = crawled(tmp_path, pages).json("quality")
    found = {
        name: [(each["kind"], each["count"], each["example"], each["example_text"]) for each in quality[name]]
        for name in ("unread_words", "forms_not_listed", "forms_not_confirmed")
    }
    assert found == {
        "unread_words": [("English noun", 2, "start", "qwerty zxcv")],
        "forms_not_listed": [("English noun", 1, "start", "starten")],
        "forms_not_confirmed": [("English noun", 1, "start", "starts")],
    }
    assert {name: count for name, count in quality["table_words"].items() if count} == {
        "forms": 1,
        "headers": 1,
        "unread": 2,
    }
