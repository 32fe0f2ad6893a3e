"""Wikis that share a store share neither URLs nor failures."""

import pytest
from dumps import dump, entry
from mock_site import Reply, Site


@pytest.fixture
def sites(tmp_path):
    with Site() as first, Site() as second:
        first.add("start")
        second.add("start", content="The second wiki.")
        (tmp_path / "sites.txt").write_text(f"{first.start}\n{second.start}\n")
        yield first, second


def urls(wikicrawl):
    return {page["url"] for page in wikicrawl.records("pages")}


@pytest.mark.parametrize("which", [0, 1])
def test_a_dump_lands_under_its_own_wikis_urls(wikicrawl, sites, tmp_path, which):
    wikicrawl.crawl("--sites", tmp_path / "sites.txt")
    (tmp_path / "dump.xml").write_text(dump(entry("otter"), site=sites[which].origin))
    wikicrawl.run("import", tmp_path / "dump.xml")
    assert urls(wikicrawl) == {sites[0].start, sites[1].start, sites[which].origin + "/wiki/otter"}


def test_a_dump_without_a_site_needs_url(wikicrawl, sites, tmp_path):
    wikicrawl.crawl("--sites", tmp_path / "sites.txt")
    (tmp_path / "dump.xml").write_text(f"<mediawiki>{entry('otter')}</mediawiki>")
    assert "--url" in wikicrawl.run("import", tmp_path / "dump.xml", code=2).stderr
    wikicrawl.run("import", tmp_path / "dump.xml", "--url", sites[1].start)
    assert urls(wikicrawl) == {sites[0].start, sites[1].start, sites[1].origin + "/wiki/otter"}


def test_two_wikis_of_one_host_keep_their_own_pages(wikicrawl, tmp_path):
    for lang in ("en", "de"):
        (tmp_path / "dump.xml").write_text(dump(entry("Otter"), site=f"https://wiki.test/{lang}", lang=lang))
        wikicrawl.run("import", tmp_path / "dump.xml")
    assert urls(wikicrawl) == {"https://wiki.test/en/wiki/Otter", "https://wiki.test/de/wiki/Otter"}


@pytest.mark.parametrize("scope", ["fringe", "follow"])
@pytest.mark.parametrize("limit", [[], ["--max-depth", "2"]])
def test_a_linked_wiki_that_is_added_later_is_crawled(wikicrawl, another, sites, tmp_path, scope, limit):
    first, second = sites
    first.add("start", content=f'<a href="{second.start}">one</a> <a href="{second.origin}/wiki/orphan">two</a>')
    second.add_star(3)
    second.add("orphan")
    wikicrawl.crawl(first.start, "--scope", scope, *limit)
    for program in (wikicrawl, another):
        program.crawl("--sites", tmp_path / "sites.txt", "--scope", scope, *limit)
    assert len(urls(wikicrawl)) == 6
    assert wikicrawl.exports() == another.exports()
    wikicrawl.run("check")


@pytest.mark.parametrize("first_is_wiki", [True, False])
def test_bare_titles_belong_to_the_first_wiki_however_slow_it_is(wikicrawl, sites, tmp_path, first_is_wiki):
    wiki = sites[0 if first_is_wiki else 1]
    if not first_is_wiki:
        sites[0].replies["/wiki/start"] = Reply(b"<p>No wiki.")
    wiki.delay = 0.1
    wiki.add("orphan")
    (tmp_path / "titles.txt").write_text("orphan\n")
    wikicrawl.crawl("--sites", tmp_path / "sites.txt", "--titles", tmp_path / "titles.txt")
    assert wiki.origin + "/wiki/orphan" in urls(wikicrawl)
