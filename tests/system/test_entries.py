"""What an entry holds in each edition, its exports, and what is said when pages give none."""

import json

import pytest
from dumps import dump, entry, page
from edition_samples import EDITIONS
from test_import import load


def load_edition(program, lang, pages, *args):
    content = dump(*(page(*each) for each in pages.items()), site=f"https://{lang}.wiktionary.org", lang=lang)
    for number, name in ((108, "Flexion"), (116, "Conjugaison")):
        content = content.replace("</namespaces>", f'<namespace key="{number}">{name}</namespace></namespaces>')
    load(program, content, *args)
    return {found["word"]: found for found in reversed(program.records("entries"))}


def pairs(found, field):
    return [
        tuple(" ".join(value) if isinstance(value, list) else value for value in item.values()) for item in found[field]
    ]


@pytest.mark.parametrize("lang", EDITIONS)
def test_each_edition_gives_senses_labels_forms_and_ipa_without_its_templates(wikicrawl, lang):
    word, text, form, form_text = EDITIONS[lang]
    found = load_edition(wikicrawl, lang, {word: text, form: form_text}, "--no-render")
    lemma = found[word]
    assert (lemma["lang_code"], lemma["pos"], lemma["lemma"]) == ("en" if lang == "zh" else lang, "noun", True)
    assert [sense["labels"] for sense in lemma["senses"]] == [["rare"]] and len(lemma["ipa"]) == 1
    assert (found[form]["pos"], found[form]["lemma"], found[form]["form_of"]) == ("noun", False, [word])


def test_any_other_edition_gives_its_words_by_language(wikicrawl):
    pages = {
        "värttinä": "==Suomi==\n===Nimisana===\n# [[puikko]]\n====Liittyvät sanat====\n# [[rukki]]",
        "spindle": "==Englanti==\n===Substantiivi===\n# värttinä\n==Viitteet==\n# a book",
        "fuseau": "=={{-fr-}}==\nNo list at all.",
    }
    found = load_edition(wikicrawl, "fi", pages)
    assert [wikicrawl.lines("words", "--lang", lang) for lang in ("fi", "en", "fr")] == [[word] for word in pages]
    assert [(each["pos"], len(each["senses"])) for each in wikicrawl.records("entries")] == [
        ("other", 0),
        ("noun", 1),
        ("other", 1),
    ]
    assert found["värttinä"]["senses"][0]["gloss"] == "puikko"


MOUSE = """==English==
===Alternative forms===
* {{alter|en|mowse}}
===Etymology===
From {{inh|en|ang|mūs}}.
===Pronunciation===
* {{IPA|en|/maʊs/|a=RP,GA}}
* {{a|en|Canada}} {{IPA|en|/mʌʊs/}}
* {{hyph|en|mouse}}
The old vowel <span class="IPA">/uː/</span> was broken.
===Noun===
{{en-noun|~|mice}}
# A [[rodent]].
#: {{ux|en|A '''mouse''' ran by.}}
#: {{syn|en|squeaker}}
#* A quotation.
====Derived terms====
{{col3|en|mousetrap|mousy}}
====Translations====
{{trans-top|rodent}}
* French: {{t+|fr|souris|f}}
* Serbo-Croatian:
*: Cyrillic: {{t|sh|миш|m}}
{{trans-bottom}}
"""
SUBPAGE = "==English==\n===Noun===\n{{en-noun}}\n====Translations====\n{{trans-top|device}}\n* Russian: {{t|ru|мы́шка}}"
PAGES = {
    "mouse": MOUSE,
    "mouse/translations": SUBPAGE,
    "mice": "==English==\n===Noun===\n# {{plural of|en|mouse}}",
    "moused": "==English==\n===Verb===\n# {{infl of|en|mouse||1|s|past|;|past|part}}",
}


def test_an_entry_has_every_field(wikicrawl):
    found = load_edition(wikicrawl, "en", PAGES)
    assert set(found) == {"mouse", "mice", "moused"}
    mouse = found["mouse"]
    assert (mouse["tags"], pairs(mouse, "inflections")) == (["countable", "uncountable"], [("mice", "plural")])
    assert pairs(mouse, "pronunciations") == [
        ("/maʊs/", "Received Pronunciation General American"),
        ("/mʌʊs/", "Canada"),
    ]
    assert (mouse["etymology"], mouse["hyphenation"]) == ("From Old English mūs.", ["mouse"])
    assert mouse["senses"][0]["examples"] == ["A mouse ran by."]
    assert pairs(mouse, "relations") == [
        ("alternative", "mowse"),
        ("synonym", "squeaker"),
        ("derived", "mousetrap"),
        ("derived", "mousy"),
    ]
    assert pairs(mouse, "translations") == [
        ("fr", "French", "souris", "rodent"),
        ("sh", "Serbo-Croatian", "миш", "rodent"),
        ("ru", "Russian", "мы́шка", "device"),
    ]
    assert [sense["tags"] for sense in found["moused"]["senses"]] == [
        ["first-person", "past", "singular"],
        ["participle", "past"],
    ]


def test_forms_translations_and_the_lexicon_are_exported(wikicrawl):
    load_edition(wikicrawl, "en", PAGES)
    assert wikicrawl.lines("export", "forms", "--lang", "en") == [
        "mouse\tmice\tplural",
        "mouse\tmoused\tfirst-person past singular",
        "mouse\tmoused\tparticiple past",
    ]
    assert wikicrawl.lines("export", "translations", "--lang", "en", "--to", "ru") == ["mouse\tмышка\tnoun\tdevice"]
    assert wikicrawl.lines("export", "translations", "--lang", "fr", "--to", "en") == ["souris\tmouse\tnoun\trodent"]
    assert "--to" in wikicrawl.run("export", "translations", "--lang", "en", code=2).stderr
    assert (
        "Did you mean French"
        in wikicrawl.run("export", "translations", "--lang", "en", "--to", "Frensh", code=2).stderr
    )
    for variety, ipa in {"US": "/maʊs/", "UK": "/maʊs/", "Canada": "/mʌʊs/"}.items():
        assert wikicrawl.lines("words", "--format", "lexicon", "--variety", variety) == [f"mouse\t{ipa}"]


def test_the_kaikki_format_has_wiktextracts_fields(wikicrawl):
    load_edition(wikicrawl, "en", PAGES)
    mice, mouse, _ = map(json.loads, wikicrawl.lines("export", "entries", "--format", "kaikki"))
    assert mice["senses"] == [
        {"glosses": ["plural of mouse"], "tags": ["form-of", "plural"], "form_of": [{"word": "mouse"}]}
    ]
    assert mouse["forms"] == [{"form": "mice", "tags": ["plural"]}, {"form": "mowse", "tags": ["alternative"]}]
    assert mouse["sounds"][0] == {"ipa": "/maʊs/", "tags": ["Received-Pronunciation", "General-American"]}
    assert (mouse["synonyms"], mouse["etymology_text"]) == ([{"word": "squeaker"}], "From Old English mūs.")
    assert mouse["translations"][0] == {
        "lang": "French",
        "code": "fr",
        "lang_code": "fr",
        "sense": "rodent",
        "word": "souris",
    }


def test_a_build_writes_them_too(wikicrawl, site):
    site.add(
        "start",
        content="<h2>English</h2><h3>Noun</h3><p><strong class=headword lang=en>start</strong>"
        " (<i>plural</i> <b lang=en>starts</b>)"
        "<ol><li>x</ol><h4>Translations</h4><ul><li>French: <i lang=fr>début</i></ul>",
    )
    outputs = {
        "f": 'kind = "forms"',
        "t": 'kind = "translations"\nlang = "en"\nto = "fr"',
        "k": 'kind = "entries"\nformat = "kaikki"',
    }
    tables = "".join(f'[[output]]\nfile = "{name}"\n{keys}\n' for name, keys in outputs.items())
    (wikicrawl.folder / "w.toml").write_text(f'urls = "{site.start}"\nmin-interval = 0\n{tables}')
    wikicrawl.run("build", "--config", "w.toml")
    forms, translations, kaikki = ((wikicrawl.folder / "builds/latest" / name).read_text() for name in outputs)
    assert (forms, translations) == ("start\tstarts\tplural\n", "start\tdébut\tnoun\t\n")
    assert json.loads(kaikki)["senses"] == [{"glosses": ["x"]}]


CONJUGATIONS = {
    "fr": (
        "filer",
        "== {{langue|fr}} ==\n=== {{S|verbe|fr}} ===\n# Tordre.",
        "Conjugaison:français/filer",
        "=== Indicatif ===\n{|\n|\n{|\n!colspan=3|Présent\n|-\n"
        "|nous||[[filons]]||<span class=API>\\fi.lɔ̃\\</span>\n|}\n"
        "|\n{|\n!colspan=3|Passé composé\n|-\n|j’ai||filé||\n|}\n|}",
        [
            ("filons", "first-person indicative plural present"),
            ("ai filé", "first-person indicative multiword-construction perfect present singular"),
        ],
    ),
    "de": (
        "spulen",
        "== spulen ({{Sprache|Deutsch}}) ==\n=== {{Wortart|Verb|Deutsch}} ===\n{{Bedeutungen}}\n:[1] wickeln",
        "Flexion:spulen",
        "== spulen (Konjugation) (Deutsch) ==\n=== Indikativ und Konjunktiv ===\n{|\n!colspan=3|Präsens\n|-\n"
        "|'''Person'''||'''Indikativ'''||'''Konjunktiv I'''\n|-\n|2. Person Singular||du spulst||du spulest\n|}",
        [
            ("spulst", "indicative present second-person singular"),
            ("spulest", "present second-person singular subjunctive subjunctive-i"),
        ],
    ),
}


@pytest.mark.parametrize("lang", CONJUGATIONS)
@pytest.mark.parametrize("is_in_corpus", [False, True])
def test_a_conjugation_pages_forms_belong_to_its_verb(wikicrawl, lang, is_in_corpus):
    verb, text, title, tables, expected = CONJUGATIONS[lang]
    flags = ["--no-render", "--namespace", "0", "--namespace", title.partition(":")[0]] if is_in_corpus else []
    assert pairs(load_edition(wikicrawl, lang, {verb: text, title: tables}, *flags)[verb], "inflections") == expected
    assert set(wikicrawl.lines("words", "--forms")) == {verb, *(form.split()[-1] for form, _ in expected)}


def english(sense, heading="Noun"):
    return f"==English==\n==={heading}===\n# {sense}"


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (english("{{acronym of|en|[[long]] [[distance]] [[cable]]}}", "Initialism"), ["abbreviation"]),
        (english("{{tcx|obsolete}} A rod."), ["obsolete"]),
        (english("{{alternative spelling of|en|color|from=UK}}"), ["UK", "alternative"]),
        ("==Chinese==\n===Definitions===\n# {{lb|zh|rare}} water", ["rare"]),
    ],
)
def test_english_labels_come_without_templates(wikicrawl, text, labels):
    assert [sense["labels"] for sense in load_edition(wikicrawl, "en", {"w": text})["w"]["senses"]] == [labels]


def test_a_label_that_a_region_restricts_does_not_hold_for_the_sense(wikicrawl):
    text = (
        "== Mai ({{Sprache|Deutsch}}) ==\n=== {{Wortart|Substantiv|Deutsch}}, {{m}} ===\n"
        "{{Deutsch Substantiv Übersicht\n|Genus=m\n|Nominativ Plural=Maie\n|Bild=Mai.jpg|mini|1|Maibaum\n}}\n"
        "{{Bedeutungen}}\n:[1] {{K|gemeindeutsch|österr.|t2=_|selten}} ein [[Monat]]\n"
        "{{Beispiele}}\n:[1] Der ''Mai'' kommt."
    )
    found = load_edition(wikicrawl, "de", {"Mai": text})["Mai"]
    assert (found["tags"], pairs(found, "inflections")) == (["masculine"], [("Maie", "nominative plural")])
    assert found["senses"][0]["examples"] == ["Der Mai kommt."]
    assert wikicrawl.lines("words", "--exclude-label", "rare", "--variety", "Germany") == ["Mai"]


def test_a_language_that_has_no_known_name_keeps_its_code(wikicrawl):
    found = load_edition(wikicrawl, "ru", {"прялка": EDITIONS["ru"][1].replace("{{-ru-}}", "{{-gld-}}")})
    assert found["прялка"]["lang_code"] == "gld"


def test_pages_without_an_entry_are_told_of(wikicrawl):
    table = "\n====Declension====\n{|\n!frobnicative\n|<span lang=en>rods</span>\n|}\n====Oddities====\nText."
    others = (
        page("prose", "Only text."),
        page("bare", "==English==\n===Noun===\n{{en-noun}}"),
        entry("rod", "A stick." + table),
    )
    load(wikicrawl, dump(*others, *(entry(f"w{number}") for number in range(16))))
    assert "1 of the dictionary's 19 pages gave no entry" in wikicrawl.run("words", "-o", "list").stderr
    manifest = json.loads((wikicrawl.folder / "list.manifest.json").read_text())
    assert manifest["pages_without_entry"] == 1 and "gave no entry" in manifest["warnings"][0]
    quality = wikicrawl.json("quality")
    assert (quality["page_without_entry_example"], quality["entries_without_sense"]) == ("prose", 1)
    assert [(item["heading"], item["example"]) for item in quality["unknown_headings"]] == [("Oddities", "rod")]
    assert [item["header"] for item in quality["unknown_table_headers"]] == ["frobnicative"]
    load(wikicrawl, dump(entry("one more")))
    assert "gave no entry" not in wikicrawl.run("words").stderr


def test_forms_of_unrendered_pages_and_running_text_are_told_of(wikicrawl, another):
    load(wikicrawl, dump(entry("rod"), page("Template:en-noun", "x")), "--no-render")
    assert "1 unrendered page" in wikicrawl.run("words", "--forms").stderr
    wikicrawl.run("reextract")
    assert "unrendered" not in wikicrawl.run("words", "--forms").stderr
    load(another, dump(page("rod", "Only text.")))
    assert "running text, not of headwords" in another.run("words").stderr


def test_english_headings_without_a_declared_language_mean_the_english_edition(wikicrawl):
    (wikicrawl.folder / "ox.html").write_text(
        '<script>RLCONF={"wgPageName":"ox"}</script><div id=mw-content-text><h2>English</h2><h3>Noun</h3>'
        "<p><b class=headword lang=en>ox</b> (<i>plural</i> <b lang=en>oxen</b>)<ol><li>A bull.</ol>"
    )
    found = json.loads(wikicrawl.run("extract", "ox.html", "--url", "http://wiki.test/wiki/ox").stdout)
    assert (found["lang"], found["entries"][0]["forms"]) == ("en", ["oxen"])
