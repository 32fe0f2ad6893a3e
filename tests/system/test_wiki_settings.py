"""Each wiki's own settings, from a dump's header, a siteinfo.json and the API; and the kinds of wiki that they open."""

import json

import dumps
import pytest
from test_fetch_wikitext import WITH_LUA

PROBE = {
    "Template:probe": "{{#invoke:probe|f}}",
    "Module:probe": "return {f = function(frame) return frame:getParent():getTitle() end}",
}
OWN_SITE = {"site": "https://otters.test", "name": "Otters"}
SITE_INFO = {
    "query": {
        "general": {"base": "https://otters.test/wiki/Main_Page"},
        "namespaces": {"0": {"id": 0, "*": "", "subpages": ""}},
        "namespacealiases": [{"id": 14, "*": "Kind"}],
    }
}


def write_dump(program, pages, file="dump.xml", **site):
    (program.folder / file).write_text(dumps.dump(*(dumps.page(*page) for page in pages.items()), **site))
    return file


def texts(program):
    return {page["title"]: page["text"] for page in program.records("pages")}


def test_a_dump_of_wikimedia_has_its_aliases(wikicrawl):
    wikicrawl.run("import", write_dump(wikicrawl, PROBE | {"a": "{{T:probe}} [[CAT:Nouns]]"}))
    (page,) = wikicrawl.records("pages")
    assert (page["text"], page["categories"]) == ("Template:probe", ["Nouns"])


def test_the_header_gives_each_namespace_its_case_rule(wikicrawl):
    dump = dumps.dump(dumps.page("Template:Box", "found"), dumps.page("a", "{{box}}"), **OWN_SITE)
    rule = '<namespace key="10" case="first-letter">Template</namespace></namespaces>'
    (wikicrawl.folder / "dump.xml").write_text(dump.replace("</namespaces>", rule))
    wikicrawl.run("import", "dump.xml")
    assert texts(wikicrawl) == {"a": "found"}


def test_site_information_beside_a_dump_renders_its_pages_again(wikicrawl):
    name = write_dump(wikicrawl, {"a/b": "[[../]] [[Kind:C]]"}, **OWN_SITE)
    wikicrawl.run("import", name)
    assert texts(wikicrawl) == {"a/b": "[[../]] Kind:C"}
    (wikicrawl.folder / "siteinfo.json").write_text(json.dumps(SITE_INFO), encoding="utf-8-sig")
    wikicrawl.run("import", name)
    assert texts(wikicrawl) == {"a/b": "a"}
    (wikicrawl.folder / "siteinfo.json").unlink()
    wikicrawl.run("import", name)
    wikicrawl.run("reextract")
    assert texts(wikicrawl) == {"a/b": "a"}
    wikicrawl.run("check")


@pytest.mark.parametrize(
    "content, cause",
    [
        ("<html>", "not JSON"),
        ('{"error": {"code": "readapidenied"}}', "readapidenied"),
        ('{"namespaces": {"10": {"id": "10", "*": "Template"}}}', "no integer"),
    ],
)
def test_site_information_that_cannot_be_read_stops_the_import(wikicrawl, content, cause):
    (wikicrawl.folder / "siteinfo.json").write_text(content)
    error = wikicrawl.run("import", write_dump(wikicrawl, {"a": "b"}, **OWN_SITE), code=1).stderr
    assert "siteinfo.json" in error and cause in error


def test_a_file_of_that_name_without_site_information_is_left_out(wikicrawl):
    (wikicrawl.folder / "siteinfo.json").write_text("{}")
    assert "no site information" in wikicrawl.run("import", write_dump(wikicrawl, {"a": "b"}, **OWN_SITE)).stderr


def test_another_wikis_site_information_is_left_out(wikicrawl):
    (wikicrawl.folder / "siteinfo.json").write_text(json.dumps(SITE_INFO))
    assert "otters.test" in wikicrawl.run("import", write_dump(wikicrawl, {"a": "[[Kind:C]]"})).stderr
    assert texts(wikicrawl) == {"a": "Kind:C"}


def test_a_redirect_is_known_by_its_languages_word(wikicrawl):
    pages = {"Chat": "Un félin.", "Minou": "#REDIRECTION [[Chat]]", "Liste": "#Voir [[Chat]]"}
    wikicrawl.run("import", write_dump(wikicrawl, pages, site="https://fr.wikipedia.org", lang="fr", name="Wikipédia"))
    assert (sorted(texts(wikicrawl)), wikicrawl.json("status")["redirects"]) == (["Chat", "Liste"], 1)


@pytest.mark.parametrize("together", [False, True])
def test_a_library_on_another_wiki_is_named_and_can_be_imported(wikicrawl, together):
    pages = {"Module:m": "return {f = require('Dev:Greeting_words').f}", "a": "{{#invoke:m|f}} there"}
    own = write_dump(wikicrawl, pages, site="https://otters.fandom.com", name="Otters")
    modules = {"Module:Greeting words": "return {f = function() return 'hello' end}", "Help": "Not for the corpus."}
    library = write_dump(wikicrawl, modules, "dev.xml", site="https://dev.fandom.com", name="Dev")
    if together:
        wikicrawl.run("import", library, own, "--whole-wiki")
    else:
        wikicrawl.run("import", own, "--whole-wiki")
        assert [item["name"] for item in wikicrawl.json("quality")["missing_templates"]] == ["Dev:Greeting words"]
        wikicrawl.run("import", library)
        wikicrawl.run("import", own, "--whole-wiki")
    assert texts(wikicrawl) == {"a": "hello there"} and wikicrawl.json("status")["complete"]


@pytest.mark.slow
def test_a_refresh_follows_the_wikis_settings(wikicrawl, small_wiki):
    small_wiki.configure(WITH_LUA + "$wgNamespaceAliases = ['T' => 10, 'MOD' => 828];\n")
    small_wiki.edit(PROBE | {"a": "{{T:probe}}", "b/c": "[[../]] [[CAT:D]]"})
    with small_wiki.serve("open") as start:
        wikicrawl.crawl(start, "--fetch", "wikitext")
        assert (texts(wikicrawl)["a"], texts(wikicrawl)["b/c"]) == ("Template:probe", "[[../]] CAT:D")
        assert "rendered" not in wikicrawl.run("refresh").stderr
    small_wiki.configure("$wgNamespaceAliases['CAT'] = 14; $wgNamespacesWithSubpages[0] = true;\n")
    with small_wiki.serve("open"):
        wikicrawl.run("refresh")
    assert texts(wikicrawl)["b/c"] == "b" and wikicrawl.json("status")["complete"]


@pytest.mark.slow
def test_a_wiki_whose_articles_refuse_crawlers_is_read_through_its_api(wikicrawl, another, small_wiki):
    with small_wiki.serve("open", more_server="location ~ ^/wiki/ { return 403; }") as start:
        assert "api.php" in another.crawl(start, code=4).stderr
        api = start.replace("/wiki/seed", "/w/api.php")
        for program in (wikicrawl, another):
            program.crawl(api)
            assert set(program.lines("words")) == set(small_wiki.truth()["entries"])
        small_wiki.night()
        before = len(small_wiki.requests())
        wikicrawl.run("refresh")
        assert not [path for path in small_wiki.requests()[before:] if path.startswith("/wiki/")]
    assert set(wikicrawl.lines("words")) == set(small_wiki.truth()["entries"])
    assert wikicrawl.json("status")["complete"]


@pytest.mark.slow
def test_an_api_that_robots_txt_closes_takes_allow_api(wikicrawl, small_labwiki):
    with small_labwiki.serve("wikimedia") as start:
        before = len(small_labwiki.requests())
        assert "--allow-api" in wikicrawl.crawl(start.replace("/wiki/seed", "/w/api.php"), code=4).stderr
        assert small_labwiki.requests()[before:] == ["/robots.txt"]
        wikicrawl.run("--resume", "--allow-api")
    assert set(wikicrawl.lines("words")) == set(small_labwiki.truth()["entries"])
