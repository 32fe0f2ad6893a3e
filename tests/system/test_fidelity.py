"""The renderer beside a real MediaWiki."""

import re

import dumps
import pytest
from fidelity import Comparison
from lab import reference
from wikitext_cases import CASES, LOCAL_CASES, OTHER_PAGES

pytestmark = pytest.mark.slow

# They tell of the reference wiki's own state: it has no files, no Wikidata and no names of languages.
MAINTENANCE_CATEGORIES = {
    "Pages with broken file links",
    "Pages avec des liens de fichiers brisés",
    "Lapas, kurās ir bojātas failu saites",
    "Lapas ar atsauču kļūdām",
    "Pages with script errors",
    "Koordinātas, kas nav Vikidatos",
    "CS1 Portuguese-language sources (pt)",
    "CS1 português-language sources (pt)",
    "Eistynuos palādys",  # MediaWiki shows this one as a link, after a gallery that it cannot fill.
}


def compare_pages(folder, pages, language):
    records = [
        dumps.page(title, text, redirect="Template:pair" * text.startswith("#REDIRECT"))
        for title, text in pages.items()
    ]
    (folder / "dump.xml").write_text(dumps.dump(*records, lang=language))
    return Comparison(folder, folder / "dump.xml")


def test_our_own_cases_show_what_mediawiki_shows(tmp_path):
    comparison = compare_pages(tmp_path, OTHER_PAGES | CASES, "en")
    ours, theirs = comparison.texts(comparison.ours), comparison.texts(comparison.theirs)
    assert {page["title"] for page in comparison.rendered if page["lua_errors"]} == {"lua error"}
    assert all(theirs[title] for title in CASES)
    assert {title: (ours[title], theirs[title]) for title in CASES if ours[title] != theirs[title]} == {}


@pytest.mark.parametrize("language", LOCAL_CASES)
def test_a_languages_own_words_and_variants(tmp_path, language):
    comparison = compare_pages(tmp_path, {"Template:pair": "({{{1}}})", "case": LOCAL_CASES[language]}, language)
    assert comparison.texts(comparison.ours) == comparison.texts(comparison.theirs) != {"case": ""}


def assert_faithful(comparison):
    shares = comparison.shared_words()
    print(f"{len(comparison.titles)} pages: {shares[0]:.2%} of our words, {shares[1]:.2%} of MediaWiki's")
    assert min(shares) >= 0.99
    assert comparison.entries(comparison.ours) == comparison.entries(comparison.theirs)
    assert comparison.differing_categories() <= MAINTENANCE_CATEGORIES


@pytest.mark.parametrize("name", ["enwiki-2015", "enwiktionary-2015", "enwiktionary-2019", "frwiktionary", "ltgwiki"])
def test_real_pages_with_their_templates(shared_data, tmp_path, name):
    assert_faithful(Comparison(tmp_path, *(shared_data / "with-templates").glob(name + "*")))


def test_old_entries_with_newer_templates(shared_data, tmp_path):
    whole = reference.content_of(shared_data / "dumps/enwiktionary-20150224-pages-articles-multistream.xml.bz2")
    # MediaWiki takes minutes for all of them, so the longest are left out.
    entries = tmp_path / "entries.xml"
    entries.write_bytes(re.sub(rb"<page>.*?</page>", lambda page: page[0] * (len(page[0]) < 3000), whole, flags=re.S))
    comparison = Comparison(
        tmp_path, entries, shared_data / "with-templates/enwiktionary-2019-04.xml", with_errors=False
    )
    assert len(comparison.titles) > 100
    # Where the sample lacks a template, MediaWiki shows a red link, and we add the stand-in's words.
    assert comparison.shared_words()[1] >= 0.99
    comparison.rendered = [page for page in comparison.rendered if not page["missing"]]
    comparison.titles = {page["title"] for page in comparison.rendered}
    assert comparison.titles
    assert_faithful(comparison)
