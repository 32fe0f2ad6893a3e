"""Labels and offensive words. The insults here are made up."""

import subprocess

import pytest
from small_wikis import crawled, entry, form, rejected_by

DICTIONARY = {
    "start": entry("To begin.", pos="Verb"),
    "dog": entry("An animal.", "(offensive) A dull person.", "A clamp.", forms=["dogs"]),
    "dogs": entry(form("plural of", "dog")),
    "frak": entry("(vulgar) An oath.", forms=["fraks"]),
    "grobber": entry("(ethnic slur) A stranger.", "(informal) A friend.", forms=["grobbers"]),
    "grobbers": entry(form("plural of", "grobber")),
    "grobba": entry(form("Alternative spelling of", "grobber")),
    "smeg": entry("A sweet.", "(vulgar) Dirt.", "(vulgar) A fool."),
    "zark": entry("(obsolete) A bundle.", "(offensive) A fool.", "A loaf."),
    "snorf": entry(" (racial slur) A stranger, with a label that no template marks."),
    "drat": entry("(sometimes offensive) An oath."),
    "grabber": entry("A claw."),
}
OFFENSIVE = {"frak", "fraks", "grobber", "grobbers", "grobba", "smeg", "zark", "snorf"}


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    return crawled(tmp_path_factory.mktemp("dictionary"), DICTIONARY)


def listed(dictionary, flags=""):
    return set(dictionary.lines("words", "--forms", *flags.split()))


@pytest.mark.parametrize(
    ("flags", "dropped"),
    [
        ("--no-offensive", OFFENSIVE),
        ("--no-offensive --label-rule any", OFFENSIVE | {"dog", "dogs"}),
        ("--no-offensive --label-rule every", {"frak", "fraks", "snorf"}),
        ("--exclude-label vulgar", {"frak", "fraks"}),
        ("--exclude-label vulgar --label-rule main", {"frak", "fraks", "smeg"}),
        ("--exclude-label offensive --label-rule main", {"zark"}),
        ("--exclude-label offensive --label-rule any", {"zark", "dog", "dogs"}),
    ],
)
def test_a_rule_says_which_senses_count(dictionary, flags, dropped):
    assert listed(dictionary) - listed(dictionary, flags) == dropped


@pytest.mark.parametrize("rule", ["every", "main", "any"])
def test_label_lists_what_exclude_label_drops(dictionary, rule):
    kept = listed(dictionary, f"--exclude-label vulgar,slur --label-rule {rule}")
    assert listed(dictionary, f"--label vulgar,slur --label-rule {rule}") == listed(dictionary) - kept != set()


def test_hunspell_accepts_them_and_never_suggests_them(dictionary, tmp_path):
    dictionary.run("words", "--forms", "--format", "hunspell", "-o", tmp_path / "en.dic")
    assert rejected_by(["hunspell", "-l", "-d", tmp_path / "en"], " ".join(OFFENSIVE) + " grobber's") == []
    answer = subprocess.check_output(["hunspell", "-a", "-d", tmp_path / "en"], input=b"grober grobers frakk dogss")
    suggested = {word for line in answer.decode().splitlines()[1:] for word in line.partition(": ")[2].split(", ")}
    assert {"grabber", "dogs"} <= suggested
    assert not {word.removesuffix("'s").removesuffix("'") for word in suggested} & OFFENSIVE


def test_the_keyboard_format_marks_them(dictionary):
    lines = dictionary.lines("words", "--forms", "--format", "aosp")
    assert {line[6:].split(",")[0] for line in lines if line.endswith(",f=0,possibly_offensive=true")} == OFFENSIVE


def test_a_store_without_labels_cannot_pass_for_clean(tmp_path):
    articles = crawled(tmp_path, {"start": "<p>Some frak.</p>"})
    assert "needs dictionary entries" in articles.run("words", "--no-offensive", code=2).stderr
