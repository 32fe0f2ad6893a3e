"""Each recipe of docs/recipes.md runs as written, and its result is tried."""

import gzip
import re
import subprocess

import pytest
from conftest import BUILD, ROOT
from small_wikis import crawled, entry, form

RECIPES = dict(re.findall(r"\n## (.*?)\n.*?```sh\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S))
DICTIONARY = {
    "start": entry("A beginning.", forms=["starts"]),
    "mouse": entry("A rodent.", "(offensive) A coward.", forms=["mice"])
    + '<h4>Translations</h4><ul><li>French: <span lang="fr">souris</span></li></ul>',
    "grobber": entry("(ethnic slur) A stranger.", "A friend.", forms=["grobbers"]),
    "however": entry("But.", pos="Adverb"),
    "Paris": entry("A city.", pos="Proper noun"),
    "color": entry("(American spelling) A hue."),
    "colour": entry(form("Commonwealth standard spelling of", "color")),
    "mowse": entry(form("Misspelling of", "mouse")),
    "yclept": entry("(obsolete) Named.", pos="Adjective"),
}
PARAGRAPH = "However, mice start in Paris. It is, however, a long way for a mouse to go on its own. " * 5
ARTICLES = {"start": f"<p>{PARAGRAPH}</p><h2>References</h2><p>A book.</p>", "Stub": "<p>Too short.</p>"}


def word_game(folder, printed):
    assert (folder / "game.txt").read_text().split() == "color colour however mice mouse start starts".split()


def spell_checker(folder, printed):
    assert printed.split() == ["colour"]


def keyboard(folder, printed):
    text = (folder / "en.combined").read_text()
    assert "\n word=however,f=255\n  bigram=mice," in text and "However" not in text
    assert " word=grobbers,f=0,possibly_offensive=true\n" in text


def text_corpus(folder, printed):
    assert gzip.decompress((folder / "corpus.md.gz").read_bytes()).decode() == f"# start\n\n{PARAGRAPH.strip()}\n\n"
    assert (folder / "sentences.txt").read_text().count("However, mice start in Paris.\n") == 1
    assert (folder / "dataset/data/train-00000.jsonl.gz").stat().st_size > 0


def frequencies(folder, printed):
    text = (folder / "frequencies.tsv").read_text()
    assert text.startswith("word\tcount\tpages\tzipf\n") and "\nhowever\t2\t1\t7.98\n" in text
    assert "References" not in text and "book" not in text
    assert "\nmice start in\t1\t" in (folder / "trigrams.tsv").read_text()


def retrieval(folder, printed):
    assert (folder / "changes.jsonl").read_text() == (folder / "indexed.jsonl").read_text()
    assert (folder / "indexed.jsonl").read_text().count('"hash"') == 2


def lemmatiser(folder, printed):
    assert "mice\tmouse\n" in (folder / "lemmas.tsv").read_text() and printed == "mouse\n"


def bilingual_list(folder, printed):
    assert (folder / "en-fr.tsv").read_text().startswith("mouse\tsouris\tnoun")


def e_reader(folder, printed):
    assert "<li>A rodent." in printed


def sizes(folder, printed):
    assert (folder / "small.txt").read_text().split() == "however mice mouse start starts".split()


def other_readers(folder, printed):
    assert re.search(r"@ mouse\n& mice\n.*A rodent", (folder / "english.df").read_text(), re.S)
    assert any("A rodent" in path.read_text() for path in (folder / "kindle/OEBPS").glob("*.xhtml"))


CHECKS = {
    "A word game": word_game,
    "Lists of three sizes": sizes,
    "A dictionary for Kobo or Kindle": other_readers,
    "A spell checker": spell_checker,
    "A keyboard dictionary with frequencies": keyboard,
    "A text corpus": text_corpus,
    "Word frequencies": frequencies,
    "A search index for retrieval": retrieval,
    "A lemmatiser table": lemmatiser,
    "A bilingual list": bilingual_list,
    "An e-reader dictionary": e_reader,
}


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    wikis = {"wiktionary.store": DICTIONARY, "wikipedia.store": ARTICLES}
    return {name: crawled(tmp_path_factory.mktemp("wiki"), pages).folder for name, pages in wikis.items()}


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_runs_as_written(stores, tmp_path, title):
    for name, folder in stores.items():
        (tmp_path / name).symlink_to(folder / "wikicrawl.store")
    environment = {"PATH": f"{BUILD}:/usr/bin", "LC_ALL": "C.UTF-8", "HOME": tmp_path}
    command = ["bash", "-eo", "pipefail", "-c", RECIPES[title]]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    CHECKS[title](tmp_path, done.stdout)
