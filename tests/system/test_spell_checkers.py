"""Exported dictionaries, in the real Hunspell, Nuspell and Aspell."""

import random
import re
import subprocess

import pytest
from small_wikis import crawled, entry, form, rejected_by


def dictionary_of(folder, language, code, lemmas, pos="Noun"):
    pages = {word: entry("A word.", pos=pos, language=language, code=code, forms=lemmas[word]) for word in lemmas}
    program = crawled(folder, {"start": "<p></p>", **pages})
    program.run("words", "--lang", code, "--forms", "--format", "hunspell", "-o", "x.dic")
    return program


def rejected(program, words):
    return rejected_by(["hunspell", "-l", "-d", program.folder / "x"], "\n".join(words))


def nuspell(program, words):
    command = ["nuspell", "--encoding=UTF-8", "-d", program.folder / "x.aff"]
    return subprocess.run(command, input="\n".join(words), capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.parametrize(
    ("language", "code", "lemmas", "good", "bad"),
    [
        ("French", "fr", {"eau": ["eaux"], "été": [], "mer": [], "semble": [], "Italie": []},
         "l’eau L'eau d’eaux jusqu'été mer semble-t-il l’Italie L’Italie", "l’mer x'eau eau's"),
        ("Italian", "it", {"acqua": ["acque"], "mare": []}, "dell'acqua l’acque Un'acqua", "dell'mare qu'acqua"),
        ("Catalan", "ca", {"aigua": [], "col·legi": []}, "l'aigua d’aigua col·legi", "l'col·legi"),
        ("English", "en", {"cat": ["cats"], "child": ["children"]}, "cat's cat’s children's Cats", "childs l'cat"),
        ("Russian", "ru", {"ёлка": ["ёлки"], "всё": [], "лес": []}, "ёлка елка елки Елки все", "лёс ёлке"),
        ("English", "en", {"cat": []}, "1st 21st 102nd 11th 111th 1913th 30th", "11st 21th 112nd 2st"),
        ("Hebrew", "he", {"ארה״ב": [], "שלום": []}, "ארה״ב שָׁלוֹם", "ארה״ג"),
        ("German", "de", {"Straße": []}, "Straße STRASSE", "Strasse"),
        ("Arabic", "ar", {"كتاب": []}, "كتاب كِتَابٌ", "كِتَبٌ"),
        ("Dutch", "nl", {"ijs": ["ijzen"]}, "ijs IJs IJzen IJS", "iJs"),
    ],
)  # fmt: skip
def test_a_language_has_its_rules(tmp_path, language, code, lemmas, good, bad):
    program = dictionary_of(tmp_path, language, code, lemmas)
    assert rejected(program, f"{good} {bad}".split()) == bad.split()
    # Nuspell cuts a text at hyphens by itself.
    words = [word for word in f"{good} {bad}".split() if "-" not in word]
    assert re.findall(r"^[&#] Wrong: (\S+)\. ", nuspell(program, words), re.M) == bad.split()


def test_the_wikis_misspellings_give_the_first_suggestion(tmp_path):
    wrong = {"nollij": "knowledge", "alot": "a lot", "fone": "phone", "foto": "photo", "fase": "phase", "x": "absent"}
    pages = {word: entry("A word.") for word in "knowledge a lot phone photo phase allot".split()}
    pages |= {word: entry(form("Misspelling of", right)) for word, right in wrong.items()}
    program = crawled(tmp_path, {"start": "<p></p>", **pages})
    program.run("words", "--lang", "en", "-o", "x.dic")
    affixes = (program.folder / "x.aff").read_text()
    assert "\nREP f ph\n" in affixes and "absent" not in affixes
    answer = " ".join(rejected_by(["hunspell", "-a", "-d", program.folder / "x"], "nollij alot"))
    assert ": knowledge" in answer and ": a lot" in answer
    assert "How about: knowledge" in nuspell(program, ["nollij"])


def test_only_nouns_take_the_possessive(tmp_path):
    assert rejected(dictionary_of(tmp_path, "English", "en", {"eat": ["ate"]}, "Verb"), ["ate", "eat's"]) == ["eat's"]


def test_suggestions_try_the_letters_of_the_words(tmp_path):
    program = dictionary_of(tmp_path, "French", "fr", {"élève": [], "été": []})
    affixes = (program.folder / "x.aff").read_text()
    assert re.search("^TRY é", affixes, re.M) and "\nMAP eèé\n" in affixes
    assert "élève" in rejected_by(["hunspell", "-a", "-d", program.folder / "x"], "eleve")


def inflected_language(seed):
    """Stems in a few paradigms, with gaps, changes of stem and forms of another stem."""
    chance = random.Random(seed)

    def letters(least, most):
        return "".join(chance.choices("aąbcćeęklłmnoósz", k=chance.randint(least, most)))

    paradigms = [[letters(0, 3) for _ in range(14)] for _ in range(6)]
    lemmas = {}
    for _ in range(150):
        stem, (first, *endings) = letters(2, 6), chance.choice(paradigms)
        stems = [stem] * 20 + [stem[:-1] + letters(1, 2), letters(3, 4)]
        lemmas[stem + first] = [chance.choice(stems) + ending for ending in endings if chance.random() < 0.9]
    return lemmas


@pytest.mark.parametrize("seed", [1, 2])
def test_learnt_rules_give_every_form_and_no_other(tmp_path, seed):
    program = dictionary_of(tmp_path, "Polish", "pl", inflected_language(seed))
    flat = program.run("words", "--lang", "pl", "--forms").stdout
    words = set(flat.split())
    assert len(words) > 1000 and rejected(program, words) == []

    # Whatever any rule could make of any root.
    roots = [line.split("/")[0] for line in (tmp_path / "x.dic").read_text().split()[1:]]
    rules = re.findall(r"^SFX \d+ (\S+) (\S+) \.$", (tmp_path / "x.aff").read_text(), re.M)
    rules = [(strip.strip("0"), add.strip("0")) for strip, add in rules]
    others = {root.removesuffix(strip) + add for root in roots for strip, add in rules if root.endswith(strip)}
    others -= words | {""}
    assert len(others) > 2000 and set(rejected(program, others)) == others
    assert (tmp_path / "x.dic").stat().st_size * 3 <= len(flat.encode())


@pytest.mark.parametrize(("flags", "name"), [("pt", "pt_PT"), ("pt-BR", "pt_BR"), ("pt --variety Brazil", "pt_BR")])
def test_aspell_knows_portuguese_only_with_a_region(tmp_path, flags, name):
    program = crawled(tmp_path, {"start": entry("A start.", language="Portuguese", code="pt")})
    assert program.lines("words", "--format", "aspell", "--lang", *flags.split())[0].split()[1] == name
