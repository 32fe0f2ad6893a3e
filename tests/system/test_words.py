"""`words` with its flags and formats, `export entries` and `reextract`, on a small dictionary."""

import csv
import hashlib
import json
import signal

import pytest
from conftest import on_two_cores
from serving import serving
from small_wikis import crawled, entry, form, rejected_by


DICTIONARY = {
    "start": entry("To begin.", pos="Verb", forms=["starts"]),
    "seed": entry("A kernel.", "(obsolete) Offspring.", forms=["seeds"], ipa="/siːd/"),
    "seeds": entry(form("plural of", "seed")),
    "sead": entry(form("Misspelling of", "seed")),
    "frak": entry("(vulgar slang) An oath.", forms=["fraks", "frakken"]),
    "fraks": entry(form("plural of", "frak")),
    "color": entry("(American spelling) A hue."),
    "colors": entry(form("plural of", "color")),
    "colour": entry(form("Commonwealth standard spelling of", "color")),
    "colours": entry(form("plural of", "colour")),
    "faucet": entry("(chiefly US) A tap."),
    "punt": entry("(American football) A kick."),
    "Polish": entry("A language.", pos="Proper noun"),
    "polish": entry("Shine."),
    "isn’t": entry("Is not.", pos="Verb"),
    "ice cream": entry("A dessert."),
    "and/or": entry("Either or both.", pos="Conjunction"),
    "naïve": entry("Trusting.", pos="Adjective"),
    "=SUM(1)": entry("A formula."),
    "a,b": entry("A pair."),
    "œuf": entry("An egg.", language="French", code="fr"),
    "aujourd’hui": entry("Today.", pos="Adverb", language="French", code="fr"),
    "ёж": entry("A hedgehog.", language="Russian", code="ru"),
    **{word: entry("A word.", language="Swedish", code="sv") for word in ("ära", "zon", "apa")},
}
ENGLISH = {word for word, content in DICTIONARY.items() if "English" in content}
ARTICLES = {
    "start": '<p>The seed isn’t the tree. The seed isn’t big, and it isn\'t red.</p><p lang="tr">ILIK İNCİ</p>',
    "Tree": '<p>A tree, <i lang="fr">l’arbre</i> <span class="IPA">/tri/</span>, grows from a seed.</p>',
}


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    return crawled(tmp_path_factory.mktemp("dictionary"), DICTIONARY)


@pytest.fixture(scope="module")
def articles(tmp_path_factory):
    return crawled(tmp_path_factory.mktemp("articles"), ARTICLES)


@pytest.mark.parametrize(
    ("flags", "dropped"),
    [
        ("--lemmas", {"seeds", "sead", "fraks", "colors", "colours"}),
        ("--exclude-label vulgar", {"frak", "fraks"}),
        ("--exclude-label obsolete,misspelling", {"sead"}),
        ("--variety US", {"colour", "colours"}),
        ("--variety uk", {"color", "colors"}),
        ("--single-words", {"ice cream"}),
        ("--letters-only", {"ice cream", "isn’t", "and/or", "=SUM(1)", "a,b"}),
        ("--min-length 5", {"seed", "sead", "frak", "a,b", "punt"}),
        ("--max-length 6", {"colours", "ice cream", "=SUM(1)"}),
    ],
)
def test_a_filter_drops_just_its_words(dictionary, flags, dropped):
    assert set(dictionary.lines("words", "--lang", "en", *flags.split())) == ENGLISH - dropped


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--pos verb --forms", "isn’t start starts"),
        ("--pos adverb --pos proper-noun", "aujourd’hui Polish"),
        ("--lemmas --forms --exclude-label vulgar --match ^(see|fra)", "seed seeds"),
        ("--script Cyrl", "ёж"),
        ("--match n't --apostrophe straight", "isn't"),
        ("--match ^pol --case lower --format tsv", "polish 2 2"),
        ("--lang Swedish", "apa zon ära"),
        ("--match ^(ära|zon|Polish)$", "ära Polish zon"),
        ("--match ^(ära|zon|Polish)$ --sort bytes", "Polish zon ära"),
        ("--lang en --format lexicon", "seed /siːd/"),
    ],
)
def test_headwords(dictionary, flags, expected):
    assert dictionary.run("words", *flags.split()).stdout.split() == expected.split()


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--lang en --min-count 3 --format tsv", "isn’t 3 1 seed 3 2"),
        ("--case lower --top 3 --format symspell", "isn’t 3 seed 3 the 3"),
        ("--min-pages 2 --sort count", "seed tree"),
        ("--lang fr", "arbre"),
        ("--lang tr --case lower", "ılık inci"),
        ("--match ^tr", "tree"),
        ("--from titles", "start Tree"),
    ],
)
def test_running_text(articles, flags, expected):
    assert articles.run("words", *flags.split()).stdout.split() == expected.split()


def test_counts_from_another_store(dictionary, articles):
    lines = dictionary.lines(
        "words", "--counts-from", articles.folder / "wikicrawl.store", "--sort", "count", "--format", "tsv"
    )
    assert lines[:2] == ["isn’t\t3\t1", "seed\t3\t2"]
    assert lines[2].endswith("\t0\t0")


def test_own_lists(dictionary, tmp_path):
    (tmp_path / "no.txt").write_text(" isn't \r\n\r\nstart\r\nnai\u0308ve\r\nours", encoding="utf-16")
    (tmp_path / "yes.txt").write_text("ours\nwikicrawl\n", encoding="utf-8-sig")
    flags = ["--exclude-words", tmp_path / "no.txt", "--add-words", tmp_path / "yes.txt"]
    assert set(dictionary.lines("words", "--lang", "en", *flags)) == ENGLISH - {"isn’t", "start", "naïve"} | {
        "wikicrawl"
    }


@pytest.mark.parametrize("flags", ["--lang de", "--pos suffix", "--min-count 9", "--script Thai", "--match zzz"])
def test_an_empty_list_names_its_filter(dictionary, flags):
    done = dictionary.run("words", "--single-words", *flags.split())
    assert not done.stdout
    assert f"empty: {flags.split()[0]}" in done.stderr


@pytest.mark.parametrize(
    ("flags", "hint"),
    [
        ("--lang Englsh", "English"),
        ("--pos nuon", "noun"),
        ("--script Latim", "Latin"),
        ("--from text --lemmas", "headwords"),
    ],
)
def test_a_wrong_value_gets_a_hint(dictionary, flags, hint):
    assert hint in dictionary.run("words", *flags.split(), code=2).stderr


def test_the_manifest(dictionary, tmp_path):
    dictionary.run("words", "--lang", "en", "--min-length", 2, "-o", tmp_path / "en.txt")
    manifest = json.loads((tmp_path / "en.txt.manifest.json").read_text())
    assert manifest["sha256"] == hashlib.sha256((tmp_path / "en.txt").read_bytes()).hexdigest()
    assert manifest["options"] == {"lang": "en", "min-length": 2, "from": "headwords", "format": "txt"}
    assert (manifest["count"], manifest["complete"], manifest["licence"]) == (
        len(ENGLISH),
        True,
        "https://licence.test/by-sa",
    )
    assert (
        manifest["source"][0].startswith("http://127.0.0.1")
        and manifest["first_fetched_at"] <= manifest["last_fetched_at"]
    )


def test_the_manifest_of_a_paused_crawl_says_so(wikicrawl, site):
    site.add_star(3)
    wikicrawl.crawl(site.start, "--max-pages", 2)
    assert "incomplete" in wikicrawl.run("words", "-o", "w.txt").stderr
    assert json.loads((wikicrawl.folder / "w.txt.manifest.json").read_text())["complete"] is False


def test_csv_keeps_a_formula_text(dictionary):
    rows = list(csv.reader(dictionary.lines("words", "--format", "csv")))
    assert rows[0] == ["word", "count", "pages"]
    assert ["'=SUM(1)", "1", "1"] in rows and ["a,b", "1", "1"] in rows


def test_the_keyboard_format(dictionary, articles):
    done = dictionary.run(
        "words", "--lang", "en", "--format", "aosp", "--counts-from", articles.folder / "wikicrawl.store"
    )
    header, *lines = done.stdout.splitlines()
    assert header.startswith("dictionary=main:en,")
    assert {" word=seed,f=255", " word=polish,f=1", " word=fraks,f=0,possibly_offensive=true"} <= set(lines)
    assert " word=frakken,f=0,possibly_offensive=true" in dictionary.lines("words", "--forms", "--format", "aosp")
    assert "sead" not in done.stdout and "left out 3 words" in done.stderr


def test_hunspell_loads_the_export(dictionary, tmp_path):
    dictionary.run("words", "--format", "hunspell", "-o", tmp_path / "all.dic")
    assert "\nand\\/or" in (tmp_path / "all.dic").read_text()
    text = "Seed, naïve isn't isn’t œuf ёж colours. sead tree polsh"
    assert rejected_by(["hunspell", "-l", "-d", tmp_path / "all"], text) == ["sead", "tree", "polsh"]


@pytest.mark.parametrize(
    ("code", "good", "bad"),
    [("en", "frak fraks naïve", "sead qwrtz"), ("fr", "aujourd'hui", "qwrtz"), ("ru", "ёж", "ёжъъ")],
)
def test_aspell_loads_the_export(dictionary, tmp_path, code, good, bad):
    # The whole dictionary is added, so that each language meets the words that it cannot hold.
    (tmp_path / "all.txt").write_text("\n".join(set(DICTIONARY) - {"sead"}))
    dictionary.run(
        "words", "--lang", code, "--format", "aspell", "--add-words", tmp_path / "all.txt", "-o", tmp_path / "w.pws"
    )
    command = [
        "aspell",
        "list",
        f"--lang={code}",
        "--encoding=utf-8",
        f"--home-dir={tmp_path}",
        f"--personal={tmp_path}/w.pws",
    ]
    assert rejected_by(command, f"{good} {bad}") == bad.split()


def test_export_entries(dictionary):
    [seeds] = [record for record in dictionary.records("entries") if record["word"] == "seeds"]
    assert seeds.pop("url").endswith("/wiki/seeds")
    assert seeds == {
        **{"word": "seeds", "lang": "English", "lang_code": "en", "pos": "noun", "lemma": False, "form_of": ["seed"]},
        **{"senses": [{"gloss": "plural of seed", "labels": [], "tags": ["plural"], "examples": []}]},
        **{"ipa": [], "forms": [], "tags": [], "inflections": [], "pronunciations": [], "translations": []},
        **{"relations": [], "etymology": None, "hyphenation": []},
        **{"shown": "seeds", "romanization": None, "ruby": [], "headword_line": None, "audio": []},
        **{"etymology_number": None, "descendants": [], "categories": []},
    }


def test_an_edition_without_a_table_gets_the_general_reader(wikicrawl, site):
    site.add("start", content="<h2>Türkçe</h2><h3>Ad</h3><ol><li>başlangıç</li></ol>")
    page = site.replies["/wiki/start"]
    page.body = page.body.replace(b'"en"', b'"tr"').replace(b"RLCONF={", b'RLCONF={"wgNoticeProject":"wiktionary",')
    wikicrawl.crawl(site.start)
    assert wikicrawl.lines("words", "--from", "headwords", "--lang", "tr") == ["start"]


def test_reextract_survives_kills_and_sends_nothing(wikicrawl, site):
    site.add_star(1500)
    for reply in site.replies.values():
        reply.body = reply.body.replace(b"</ol>", b"</ol>" + b"<p><b>Much</b> <i>markup</i>.</p>" * 300)
    wikicrawl.crawl(site.start, "--concurrency", 16)
    before, requests = wikicrawl.run("export", "pages").stdout, len(site.visits)
    with serving(wikicrawl) as server:
        seen = [0]
        for goal in (300, 600):
            with wikicrawl.start("reextract", preexec_fn=on_two_cores) as process:
                while seen[-1] < goal and process.poll() is None:
                    seen.append((server.api("status")["work"] or {"done": seen[-1]})["done"])
                process.send_signal(signal.SIGKILL)
        assert seen == sorted(seen) and 600 <= seen[-1] < 1501, "it has started over, or was not killed"
    wikicrawl.run("reextract")
    assert wikicrawl.run("export", "pages").stdout == before
    assert len(site.visits) == requests
