"""`--fetch wikitext`, and edits of templates, on a real MediaWiki."""

import time

import pytest
from conftest import Program
from lab.zims import kiwix_page, write_zim

pytestmark = pytest.mark.slow
WIKITEXT = ["--fetch", "wikitext"]
FAST = ["--min-interval", 0]
WITH_LUA = "wfLoadExtensions(['ParserFunctions', 'Scribunto']); $wgScribuntoDefaultEngine = 'luasandbox';\n"


def corpus(program):
    pages = [{key: page[key] for key in ("url", "revision", "text", "categories")} for page in program.records("pages")]
    return pages, program.records("entries"), program.lines("words", "--from", "text", "--format", "tsv")


def test_fifty_pages_a_request_give_a_crawls_corpus_also_after_kills(wikicrawl, another, labwiki, tmp_path):
    killed = Program(tmp_path / "killed")
    with labwiki.serve("open") as start:
        before = len(labwiki.requests())
        wikicrawl.crawl(start, *WIKITEXT)
        requests = labwiki.requests()[before:]
        print(f"--fetch wikitext made {len(requests)} requests")
        assert len(requests) <= 40
        assert all("maxlag=5" in path for path in requests if "api.php" in path)
        assert "With --fetch wikitext they would take" in another.crawl(start).stderr

        for count in (3, 5, 6, 7, 4):
            goal = len(labwiki.requests()) + count
            with killed.start(start, *WIKITEXT, *FAST) as process:
                while len(labwiki.requests()) < goal and process.poll() is None:
                    time.sleep(0.005)
                process.kill()
        killed.run("--resume")
    assert set(wikicrawl.lines("words")) == set(labwiki.truth()["entries"])
    assert corpus(wikicrawl) == corpus(another)
    assert killed.exports() == wikicrawl.exports()
    status = wikicrawl.json("status")
    assert (status["coverage"], status["complete"], status["unrendered_pages"]) == ("listed", True, 0)
    assert {page["source"] for page in wikicrawl.records("pages")} == {"wikitext"}


def test_it_needs_the_api_to_be_open_or_allowed(wikicrawl, small_labwiki):
    labwiki = small_labwiki
    with labwiki.serve("wikimedia") as start:
        before = len(labwiki.requests())
        assert "--allow-api" in wikicrawl.crawl(start, *WIKITEXT, code=4).stderr
        assert not [path for path in labwiki.requests()[before:] if path.startswith("/w/")]
        wikicrawl.run("--resume", "--allow-api")
    assert set(wikicrawl.lines("words")) == set(labwiki.truth()["entries"])


def test_a_user_with_high_limits_gets_500_pages_a_request(wikicrawl, changing_wiki):
    changing_wiki.configure("$wgGroupPermissions['*']['apihighlimits'] = true;\n")
    with changing_wiki.serve("open") as start:
        before = len(changing_wiki.requests())
        wikicrawl.run(start, *WIKITEXT, "--min-interval", 0.31)  # So the listings, which give the limit, go first.
        texts = [path for path in changing_wiki.requests()[before:] if "rvprop" in path]
    assert any(path.count("%7C") > 100 or "titles=" not in path for path in texts)  # The longest are POSTed.
    assert set(wikicrawl.lines("words")) == set(changing_wiki.truth()["entries"])


def test_a_response_that_is_cut_at_its_size_loses_no_page(wikicrawl, small_wiki):
    small_wiki.configure("$wgAPIMaxResultSize = 22000;\n")
    with small_wiki.serve("open") as start:
        wikicrawl.crawl(start, *WIKITEXT)
    assert set(wikicrawl.lines("words")) == set(small_wiki.truth()["entries"])


def module(ending):
    return f"return {{ of = function(frame) return frame.args[1] .. '{ending}' end }}"


def test_edits_of_templates_and_modules_reach_their_pages(small_wiki, tmp_path):
    wiki = small_wiki
    wiki.configure(WITH_LUA)
    entry = "==English==\n===Noun===\n# "
    wiki.edit({"Module:plural": module("s"), "Template:plural": "{{#invoke:plural|of|{{PAGENAME}}}}"})
    wiki.edit({"Template:kind": "animal", "Template:aside": "(rarely)"})
    wiki.edit({"okapi": entry + "One of the {{plural}}.", "quokka": entry + "An {{kind}}."})
    wiki.edit({"quokka/note": "it.", "dodo": entry + "A bird {{aside}}.", "moa": entry + "Like {{:quokka/note}}"})
    html, wikitext, dumped, fresh = (Program(tmp_path / name) for name in ("html", "wikitext", "dumped", "fresh"))
    (tmp_path / "dump.xml").write_text(wiki.maintenance("dumpBackup", "--current", "--quiet"))
    dumped.run("import", tmp_path / "dump.xml", "--whole-wiki")

    with wiki.serve("open") as start:
        html.crawl(start)
        wikitext.crawl(start, *WIKITEXT)
        assert corpus(wikitext) == corpus(html)
        time.sleep(1)
        wiki.night()
        wiki.edit({"Module:plural": module("ren"), "Template:kind": "marsupial", "Template:aside": ""})
        fresh.crawl(start)

        before = len(wiki.requests())
        report = wikitext.run("refresh").stderr
        assert "5 pages added, 13 changed, 4 removed" in report
        assert not [path for path in wiki.requests()[before:] if "okapi" in path or "dodo" in path]
        dumped.run("refresh", *FAST, *WIKITEXT)

        html.run("refresh", "--max-pages", 3, "--min-interval", 0.35)
        assert html.json("status")["stale_pages"] == 3 and "Stale" in html.run("status").stdout
        html.run("--resume", *FAST)
        assert html.json("status")["stale_pages"] == 0

        assert "okapiren" in fresh.lines("words", "--from", "text")
        for program in (html, wikitext, dumped):
            assert corpus(program) == corpus(fresh), program.folder.name

        wiki.edit({"quokka/note": "that."})
        assert "rendered 2 pages" in wikitext.run("refresh").stderr  # It, and the page that includes it.
        assert "Like that." in [entry["senses"][0]["gloss"] for entry in wikitext.records("entries")]


def test_a_refresh_that_must_ask_for_every_page_warns_first(wikicrawl, another, small_wiki):
    small_wiki.configure("$wgUseCdn = true;\n")
    with small_wiki.serve("wikimedia", "Sitemap: /closed/sitemap.xml\n") as start:
        wikicrawl.crawl(start)
        before = wikicrawl.exports()
        paused = wikicrawl.run("refresh", "--min-interval", 0.2, "--max-pages", 1).stderr
        assert "this refresh asks for" in paused and "takes at least" in paused and "--allow-api" in paused
        assert "0 pages added, 0 changed, 0 removed" in wikicrawl.run("refresh", *FAST).stderr
        assert wikicrawl.exports() == before
        assert "this refresh asks for" not in wikicrawl.run("refresh", "--allow-api").stderr


def test_a_refresh_goes_on_from_a_zim_file(wikicrawl, small_wiki, tmp_path):
    wiki = small_wiki
    with wiki.serve("open") as start:
        wikicrawl.crawl(start)
        origin, revisions = start.removesuffix("/wiki/seed"), {}
        for page in wikicrawl.records("pages"):
            if page["title"].isascii() and page["title"].isalpha():
                revisions[page["title"]] = page["revision"]
        content = "<h2>English</h2><h3>Noun</h3><ol><li>As in the file.</li></ol>"
        pages = {title: kiwix_page(origin, title, content, revisions[title]) for title in ("seed", *revisions)}
        write_zim(tmp_path / "w.zim", pages)
        imported = Program(tmp_path / "imported")
        imported.run("import", tmp_path / "w.zim")
        wiki.night()
        imported.run("refresh", *FAST)
    assert set(imported.lines("words")) == set(wiki.truth()["entries"])
    kept = [page for page in imported.records("pages") if page["source"] == "zim"]
    assert len(kept) == len(revisions) - 15  # The night's edits, deletions and moves, and the start page.
