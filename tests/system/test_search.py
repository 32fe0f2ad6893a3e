"""Search and backlinks."""

import functools
import resource
import shutil

import pytest
from dumps import dump, entry, page
from mock_site import Reply, wiki_page

PAGES = {
    "oak": ("en", "A tall plant. Squirrels are running in it & <b>.", ["acorn"]),
    "forest": ("en", "An oak, an oak, an oak and an oak tree; a red fox runs there.", ["oak", "Eiche"]),
    "oak apple": ("en", "A gall. The fox is red, and the tree is an oak.", ["old name"]),
    "Eiche": ("de", "Die Häuser stehen unter den Bäumen.", []),
    "東京": ("ja", "東京都は日本の首都です。", []),
    "молоко": ("ru", "Коровы дают молоко\u0301 утром.", []),
    "bois": ("fr", "L'arbre de l’école. ΚΟΣΜΟΣ", []),
    "lamba": ("tr", "IŞIK", []),
    "C++": ("en", "A language.", []),
}


def prose(lang, text):
    return f'<div class="mw-parser-output" lang="{lang}"><p>{text.replace("<", "&lt;")}</p></div>'


@pytest.fixture
def corpus(wikicrawl, site):
    site.add("start", PAGES, content="<p>Contents.</p>")
    for title, (lang, text, links) in PAGES.items():
        site.add(title, links, content=prose(lang, text))
    site.replies["/wiki/old_name"] = Reply(status=301, headers={"Location": "/wiki/oak"})
    wikicrawl.crawl(site.start)
    assert not (wikicrawl.folder / "wikicrawl.store/indexes").exists()
    return wikicrawl


def titles(program, *args):
    return [result["title"] for result in program.json("search", *args)["results"]]


def test_queries(corpus):
    assert titles(corpus, "oak") == ["oak", "oak apple", "forest"]
    assert sorted(titles(corpus, "Run")) == ["forest", "oak"]
    assert titles(corpus, "Haus") == titles(corpus, "baum") == ["Eiche"]
    assert titles(corpus, "首都") == titles(corpus, "日本の首都") == ["東京"]
    assert titles(corpus, "корова молока") == ["молоко"]
    assert titles(corpus, '"red fox"') == titles(corpus, "fox -gall") == ["forest"]
    assert sorted(titles(corpus, "gall OR squirrel")) == ["oak", "oak apple"]
    assert titles(corpus, "plant -squirrels") == titles(corpus, "plant NOT squirrels") == []
    assert titles(corpus, "arbres école") == titles(corpus, "l'arbre") == titles(corpus, "κοσμος") == ["bois"]
    assert titles(corpus, "(ışık)OR(nothing)") == ["lamba"]
    assert corpus.json("search", "arbre")["results"][0]["snippet_parts"][:2] == ["L'", "arbre"]
    assert titles(corpus, "c++") == ["C++"]
    assert titles(corpus, "oak OR Haus", "--lang", "German") == ["Eiche"]
    assert titles(corpus, "nothing") == titles(corpus, "?") == []


def test_results_have_snippets_scores_and_pages(corpus, site):
    [hit] = corpus.json("search", "squirrel")["results"]
    assert (hit["url"], hit["snippet"]) == (site.origin + "/wiki/oak", PAGES["oak"][1])
    assert hit["snippet_parts"][1] == "Squirrels"
    found = corpus.json("search", "oak")
    scores = [result["score"] for result in found["results"]]
    assert scores == sorted(scores, reverse=True)
    for offset in range(4):
        part = corpus.json("search", "oak", "--limit", 1, "--offset", offset)
        assert (part["total"], part["results"]) == (3, found["results"][offset : offset + 1])


@pytest.mark.parametrize("args", [[""], ["a AND"], ["--", "-a"], ["a", "--lang", "Englsh"], ["a", "--limit", "1001"]])
def test_a_bad_query_exits_with_2(corpus, args):
    assert corpus.run("search", *args, code=2).stderr


def test_the_indexes_follow_edits_and_deletions(corpus, site):
    def linking(title):
        return [page["title"] for page in corpus.json("backlinks", title)]

    assert titles(corpus, "fox") and linking("oak") == linking("old_name") == ["forest", "oak apple", "start"]
    assert linking(site.origin + "/wiki/acorn#top") == ["oak"]
    site.add("forest", ["C++"], content=prose("en", "Only badgers."))
    site.delete("oak apple")
    corpus.run("refresh")
    assert (titles(corpus, "fox"), titles(corpus, "badger")) == ([], ["forest"])
    assert (linking("oak"), linking("C++")) == (["start"], ["forest", "start"])
    assert "no page or link 'OAK'" in corpus.run("backlinks", "OAK", code=1).stderr


def test_a_missing_damaged_or_foreign_index_is_made_anew(corpus, another, site):
    expected = corpus.json("search", "oak")
    indexes = corpus.folder / "wikicrawl.store/indexes"
    assert corpus.json("search", "oak", "--rebuild") == expected
    (indexes / "text/iamglass").write_text("noise")
    assert corpus.json("search", "oak") == expected
    site.replies["/wiki/start"] = wiki_page("start", content="<p>oak</p>")
    another.crawl(site.start)
    shutil.copytree(indexes, another.folder / "wikicrawl.store/indexes")
    assert titles(another, "oak") == ["start"]


def test_a_dumps_links_count_whichever_page_came_first(wikicrawl):
    for pages in ([entry("cat", "See [[kitty]] and [[dog]].")], [entry("dog"), page("kitty", "", redirect="dog")]):
        (wikicrawl.folder / "dump").write_text(dump(*pages))
        wikicrawl.run("import", "dump")
        assert wikicrawl.lines("backlinks", "cat") == []
    assert wikicrawl.lines("backlinks", "dog") == ["https://en.wiktionary.org/wiki/cat"]
    assert len(wikicrawl.lines("export", "graph")) == 1


@pytest.mark.slow
@pytest.mark.threads
def test_a_large_index_is_built_in_parts_and_then_follows_changes(wikicrawl):
    def load(*pages):
        (wikicrawl.folder / "dump.xml").write_text(dump(*pages))
        wikicrawl.run("import", "dump.xml")

    load(*(page(f"p{number}", f"[[p0]] group{number % 3000}") for number in range(9000)))
    assert sorted(titles(wikicrawl, "group2999")) == ["p2999", "p5999", "p8999"]
    assert len(wikicrawl.json("backlinks", "p0")) == 8999
    load(page("p8999", "moved on", 2))
    assert sorted(titles(wikicrawl, "group2999")) == ["p2999", "p5999"]
    assert len(wikicrawl.json("backlinks", "p0")) == 8998
    assert not list(wikicrawl.folder.glob("wikicrawl.store/indexes/*.parts"))


def test_a_full_disk_leaves_the_index_as_it_was(wikicrawl, site):
    site.add_star(30)
    wikicrawl.crawl(site.start, "--max-pages", 20)
    wikicrawl.run("search", "thing")
    wikicrawl.run("--resume")
    version_file = wikicrawl.folder / "wikicrawl.store/indexes/text/iamglass"
    identity = version_file.read_bytes()[:32]  # A new index has another UUID.
    limit = functools.partial(resource.setrlimit, resource.RLIMIT_FSIZE, (8192, 8192))
    assert "cannot use the index" in wikicrawl.run("search", "thing", code=1, preexec_fn=limit).stderr
    assert version_file.read_bytes()[:32] == identity
    assert len(wikicrawl.json("search", "thing", "--limit", 99)["results"]) == 31
