"""Real dumps and archives, against a reading by Python's own parsers."""

import bz2
import email.parser
import gzip
import http.client
import io
import json
import xml.etree.ElementTree as ET
from types import SimpleNamespace
from urllib.parse import urlsplit

import lxml.html


def read_bytes(path):
    return {".bz2": bz2.decompress, ".gz": gzip.decompress}.get(path.suffix, bytes)(path.read_bytes())


def files(folder, pattern):
    found = sorted(folder.glob(pattern))
    assert found, f"no {pattern} in {folder}"
    return found


def imported(wikicrawl, path, code=0):
    """The run, the exported pages and the status."""
    store = ("--store", path.name)
    done = wikicrawl.run("import", path, *store, code=code)
    lines = wikicrawl.run("export", "pages", *store).stdout.split("\n")
    return done, [json.loads(line) for line in lines if line], wikicrawl.json("status", *store)


def read_dump(content):
    """The articles' titles with their newest revision, the number of redirects, and whether the file is whole."""
    articles, redirects, prefixes = {}, 0, set()
    try:
        for _, element in ET.iterparse(io.BytesIO(content)):
            tag = element.tag.rpartition("}")[2]
            if tag == "namespace" and element.text:
                prefixes.add(element.text + ":")
            if tag != "page":
                continue
            title = element.findtext("{*}title")
            if element.findtext("{*}ns", "0") != "0" or title.startswith(tuple(prefixes)):  # Old dumps have no <ns>.
                continue
            if element.find("{*}redirect") is not None:
                redirects += 1
            else:
                numbers = [int(number.text) for number in element.findall("{*}revision/{*}id") if number.text]
                articles[title] = max(numbers, default=None)
    except ET.ParseError:
        return articles, redirects, False
    return articles, redirects, True


def test_xml_dumps_give_their_articles_and_redirects(wikicrawl, shared_data):
    for path in files(shared_data / "dumps", "*.xml*"):
        articles, redirects, is_whole = read_dump(read_bytes(path))
        done, pages, status = imported(wikicrawl, path, code=0 if is_whole else 1)
        assert articles and {page["title"]: page["revision"] for page in pages} == articles, path.name
        assert (status["pages"], status["redirects"]) == (len(articles), redirects), path.name
        assert ("cut or damaged at byte" in done.stderr) != is_whole, path.name


def test_a_multistream_index_is_named_as_such(wikicrawl, shared_data):
    for path in files(shared_data / "dumps", "*-index.txt.bz2"):
        assert "it is the index of a multistream dump" in wikicrawl.run("import", path, code=1).stderr


def test_enterprise_files_give_the_articles_of_their_first_site(wikicrawl, shared_data):
    for path in files(shared_data / "dumps", "*.ndjson"):
        articles = [json.loads(line) for line in path.read_bytes().splitlines()]
        own = [article for article in articles if urlsplit(article["url"])[1] == urlsplit(articles[0]["url"])[1]]
        done, pages, status = imported(wikicrawl, path)
        assert {page["title"]: page["revision"] for page in pages} == {
            article["name"]: article["version"]["identifier"] for article in own
        }
        assert status["pages"] == len(own)
        assert own == articles or f"{len(articles) - len(own)} of other sites" in done.stderr


def html_title(http_response):
    response = http.client.HTTPResponse(SimpleNamespace(makefile=lambda mode: io.BytesIO(http_response)))
    response.begin()
    body = response.read()
    root = lxml.html.fromstring(gzip.decompress(body) if response.getheader("Content-Encoding") == "gzip" else body)
    # A wiki's <title> also has the site's name.
    return (root.xpath('//*[@id="firstHeading"]') or root.xpath("//title"))[0].text_content().strip()


def read_warc(content):
    """Each response's URL and title."""
    titles = {}
    while content := content.lstrip():
        head, content = content.split(b"\r\n\r\n", 1)
        fields = email.parser.BytesParser().parsebytes(head.partition(b"\r\n")[2])
        size = int(fields["Content-Length"])
        if fields["WARC-Type"] == "response":
            titles[fields["WARC-Target-URI"]] = html_title(content[:size])
        content = content[size:]
    return titles


def test_warc_files_give_their_responses(wikicrawl, shared_data):
    for path in files(shared_data / "warc", "*"):
        titles = read_warc(read_bytes(path))
        _, pages, status = imported(wikicrawl, path)
        assert titles and {page["url"]: page["title"] for page in pages} == titles, path.name
        assert status["pages"] == len(titles), path.name
