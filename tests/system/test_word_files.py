"""The files of --exclude-words, as people really have them."""

import gzip

import pytest
from small_wikis import crawled, entry, form

DICTIONARY = {
    "start": entry("A beginning."),
    "the": entry("An article."),
    "and": entry("A conjunction."),
    "dog": entry("An animal.", forms=["dogs"]),
    "dogged": entry(form("simple past of", "dog"), pos="Verb"),
}


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    return crawled(tmp_path_factory.mktemp("dictionary"), DICTIONARY)


@pytest.fixture
def exclude(dictionary, tmp_path):
    def run(content, *flags, code=0):
        (tmp_path / "no.txt").write_bytes(content)
        return dictionary.run("words", "--forms", "--exclude-words", tmp_path / "no.txt", *flags, code=code)

    return run


@pytest.mark.parametrize(
    "content",
    [
        b" | A stop word list\nthe | article\nand   | conjunction\n",
        b"the, and",
        b"the;and;\n",
        b'[\n  "the",\n  "and"\n]\n',
        b"the 100\nand 50\n",
        b"   100 the\n    50 and\n",
        gzip.compress(b"the\nand\n", mtime=0),
    ],
)
def test_other_shapes_of_list_are_read(exclude, content):
    done = exclude(content)
    assert done.stdout.split() == ["dog", "dogged", "dogs", "start"]
    assert "matched 2 of its 2 words" in done.stderr


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (b"<!DOCTYPE html>\n<html><title>404 Not Found</title></html>", 2, "is a web page"),
        (b'{"en": ["the"]}', 2, "not one array of strings"),
        (b"", 0, "is empty"),
        (b"the = article\n", 0, 'matched 0 of its 1 word. The first was read as "the = article"'),
    ],
)
def test_a_file_that_excludes_nothing_says_why(exclude, content, code, cause):
    assert cause in exclude(content, "--quiet", code=code).stderr


def test_forms_go_with_their_word_on_request(exclude):
    assert exclude(b"dog").stdout.split() == ["and", "dogged", "dogs", "start", "the"]
    assert exclude(b"dog", "--exclude-forms").stdout.split() == ["and", "start", "the"]
