"""`words --why`, which must agree with the list itself."""

import pytest
from small_wikis import crawled, entry, form

PAGES = {
    "start": entry("A beginning."),
    "dog": entry("An animal.", forms=["dogs"]),
    "run": entry("To move.", pos="Verb"),
    "ran": entry(form("simple past of", "run"), pos="Verb"),
    "thee": entry("(obsolete) You.", forms=["thees"]),
    "darn": entry("(vulgar) A curse."),
    "ice cream": entry("A dessert."),
    "can’t": entry("Cannot.", pos="Verb"),
    "Paris": entry("A city.", pos="Proper noun"),
    "chien": entry("<span lang=fr>Un animal.</span>", language="French", code="fr"),
}


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    program = crawled(tmp_path_factory.mktemp("dictionary"), PAGES)
    (program.folder / "mine.txt").write_text("zebra\nrun\n")
    return program


@pytest.mark.parametrize(
    "word, flags, reason",
    [
        ("dog", "", "it is a headword (English noun), counted 1 time on 1 page."),
        ("dogs", "--forms", 'it is a form of "dog" (English noun), counted'),
        ("dogs", "", 'it is a form of "dog" (English noun), which takes --forms.'),
        ("chien", "--lang en", "(French noun), but --lang removed it."),
        ("run", "--pos noun", "--pos removed it"),
        ("ran", "--lemmas", "--lemmas removed it"),
        ("thees", "--forms --exclude-label obsolete", 'a form of "thee" (English noun), but --exclude-label removed'),
        ("darn", "--no-offensive", "--no-offensive removed it"),
        ("dog", "--label obsolete", "--label removed it"),
        ("ice cream", "--single-words --max-length 4", "--max-length removed it"),
        ("ice cream", "--format aspell --lang en", "--format removed it"),
        ("thee", "--top 2", "--top removed it"),
        ("run", "--exclude-words mine.txt", "--exclude-words removed it"),
        ("zebra", "--add-words mine.txt", "a file of --add-words"),
        ("can't", "--apostrophe straight", "it is a headword"),
        ("paris", "", 'its source does not have it. It has "Paris".'),
        ("paris", "--case lower", "it is a headword"),
        ("dessert", "--from text", "it is in the pages' text, counted 1 time on 1 page."),
        ("dessert", "--from text --min-count 2", "--min-count removed it"),
        ("dessert", "--from text --lang fr", "--lang removed it"),
        ("chien", "--from titles", "it is a page's title"),
    ],
)
def test_the_verdict_names_the_cause(dictionary, word, flags, reason):
    [verdict] = dictionary.lines("words", *flags.split(), "--why", word)
    is_listed = word in dictionary.lines("words", *flags.split())
    assert verdict.startswith(f'"{word}" is {"in" if is_listed else "not in"} the list: ') and reason in verdict


def test_it_gives_the_lists_own_spelling(dictionary):
    assert dictionary.lines("words", "--case", "lower", "--why", "Paris")[0].startswith(
        '"Paris" is in the list as "paris": '
    )


def test_it_leaves_the_list_of_its_command_line_alone(dictionary):
    dictionary.run("words", "-o", "list.txt")
    assert "is in the list" in dictionary.run("words", "-o", "list.txt", "--why", "dog").stdout
    assert len((dictionary.folder / "list.txt").read_text().splitlines()) == len(PAGES)
