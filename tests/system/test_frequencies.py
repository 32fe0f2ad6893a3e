"""--case true, n-grams, and a keyboard's bigrams."""

import pytest
from small_wikis import crawled

ARTICLES = {
    "start": "<p>However, the cat sat. However, the cat ran. It is, however, in Paris. Paris is big.</p>",
    "Cats": "<h2>The cat</h2><p>We saw the cat sit 3 times. We saw the dog.</p>",
    "Eau": '<p lang="fr">Il boit de l’eau.</p>',
}


@pytest.fixture(scope="module")
def articles(tmp_path_factory):
    return crawled(tmp_path_factory.mktemp("articles"), ARTICLES)


def counts(program, command):
    return {line.split("\t")[0]: int(line.split("\t")[1]) for line in program.lines(*command.split())}


def test_a_first_word_counts_as_it_is_written_elsewhere(articles):
    found = counts(articles, "words --case true --format tsv")
    assert (found["however"], found["Paris"], found["the"]) == (3, 2, 5)
    assert not {"However", "paris", "The"} & found.keys()
    assert sum(found.values()) == sum(counts(articles, "words --format tsv").values())


def test_ngrams_are_words_a_tab_and_the_count(articles):
    assert articles.lines("export", "ngrams", "--n", 2, "--case", "true", "--top", 1) == ["the cat\t4"]
    assert counts(articles, "export ngrams --n 3 --min-count 2") == {"However the cat": 2, "We saw the": 2}


def test_ngrams_span_no_sentence_line_or_number(articles):
    found = counts(articles, "export ngrams --n 2")
    assert {"cat sat", "Paris is", "cat sit"} <= found.keys()
    assert not {"sat However", "Paris Paris", "cat We", "sit times"} & found.keys()


def test_ngrams_take_the_filters_of_words(articles, tmp_path):
    (tmp_path / "stop.txt").write_text("cat\n")
    found = counts(articles, f"export ngrams --case lower --lang en --exclude-words {tmp_path}/stop.txt")
    assert found["we saw"] == 2 and not [ngram for ngram in found if "cat" in ngram or ngram == "the sat"]
    assert counts(articles, "export ngrams --min-pages 2") == {"the cat": 3}
    assert counts(articles, "export ngrams --lang fr --n 5") == {"Il boit de l’ eau": 1}


@pytest.mark.parametrize("size", [0, 11])
def test_a_size_out_of_range_is_refused(articles, size):
    assert "1 to 10" in articles.run("export", "ngrams", "--n", size, code=2).stderr


def test_a_keyboard_gets_each_words_commonest_followers(articles):
    def after_the(*flags):
        text = articles.run("words", "--case", "true", "--format", "aosp", *flags).stdout
        return [line.split(",")[0] for line in text.split(" word=the,")[1].split("\n word=")[0].splitlines()[1:]]

    assert after_the("--bigrams", 1) == ["  bigram=cat"]
    assert after_the("--bigrams", 5) == ["  bigram=cat", "  bigram=dog"]
    assert after_the("--bigrams", 5, "--match", "^[^c]") == ["  bigram=dog"]


@pytest.mark.parametrize("command", ["words --from text", "export ngrams", "export pages --format sentences"])
def test_a_language_that_the_text_lacks_names_those_that_it_has(articles, command):
    done = articles.run(*command.split(), "--lang", "de")
    assert not done.stdout and "English" in done.stderr
