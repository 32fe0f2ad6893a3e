"""`export opensearch` against a scripted server, and both kinds of search on a real wiki and a real OpenSearch."""

import base64
import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lab.opensearch import ask, opensearch


class Handler(BaseHTTPRequestHandler):
    """`script` has the statuses for the next bulk requests: of the whole, or a list for its first items."""

    def answer(self):
        server, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.authorization = self.headers["Authorization"]
        status, answer = 200, {}
        if self.command == "GET":
            answer = {"wiki": {"mappings": server.mappings}}
        elif self.path.endswith("_mapping"):
            server.mappings = json.loads(body)
        elif self.path.endswith("_bulk"):
            titles = [line["title"] for line in map(json.loads, body.splitlines()) if "title" in line]
            server.batches.append(titles)
            step = server.script.pop(0) if server.script else []
            statuses = step + [201] * (len(titles) - len(step)) if isinstance(step, list) else []
            status = 200 if statuses else step
            answer = {"items": [{"index": {"status": code, "error": {"type": "scripted"}}} for code in statuses]}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_PUT = do_POST = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def fake(wikicrawl, site):
    site.add_star(2)
    wikicrawl.crawl(site.start, "--concurrency", 1)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.mappings, server.batches, server.script = {}, [], []
        server.command = ["export", "opensearch", "--url", f"http://127.0.0.1:{server.server_port}/wiki"]
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_it_backs_off_and_sends_again_only_what_was_turned_away(wikicrawl, fake):
    fake.script = [429, [201, 429]]
    assert wikicrawl.run(*fake.command).stderr.count("waiting") == 2
    wikicrawl.run(*fake.command)
    assert fake.batches == [["start", "p0", "p1"], ["start", "p0", "p1"], ["p0"]]


def test_a_refused_item_is_an_error_and_no_success(wikicrawl, fake):
    fake.script = [[201, 400]]
    assert "/wiki/p0 with status 400 (scripted" in wikicrawl.run(*fake.command, code=1).stderr
    wikicrawl.run(*fake.command)
    assert "p0" in fake.batches[1]


def test_credentials_come_from_the_environment_and_are_never_shown(wikicrawl, fake):
    fake.script = [401]
    secret = {**os.environ, "OPENSEARCH_USER": "me", "OPENSEARCH_PASSWORD": "s3cret"}
    errors = wikicrawl.run(*fake.command, "--verbose", code=1, env=secret).stderr
    assert fake.authorization == "Basic " + base64.b64encode(b"me:s3cret").decode()
    errors += wikicrawl.run(*fake.command[:3], "http://me:s3cret@127.0.0.1:1/wiki", code=2).stderr
    assert "refuses access" in errors and "s3cret" not in errors


@pytest.mark.slow
def test_after_a_night_both_searches_have_the_new_text_and_no_deleted_page(wikicrawl, another, changing_wiki):
    with opensearch() as url, changing_wiki.serve("open") as start:

        def found(query, index="wiki"):
            return {
                hit["_source"]["title"] for hit in ask(f"{url}/{index}/_search?size=1000&q={query}")["hits"]["hits"]
            }

        def found_here(query):
            return {hit["title"] for hit in wikicrawl.json("search", query, "--limit", 1000)["results"]}

        outputs = f'[[output]]\nkind = "opensearch"\nurl = "{url}/wiki"\n[[output]]\nkind = "graph"\nfile = "links.tsv"'
        (wikicrawl.folder / "build.toml").write_text(f'urls = ["{start}"]\nmin-interval = 0\n{outputs}')
        assert "643 pages sent" in wikicrawl.run("build", "--config", "build.toml").stderr
        assert ask(f"{url}/wiki/_mapping")["wiki"]["mappings"]["properties"]["url"] == {"type": "keyword"}
        assert found("nightmarker") == found_here("nightmarker") == set()
        before = set(changing_wiki.truth()["entries"])

        changing_wiki.night()
        assert "15 pages sent, 4 deleted" in wikicrawl.run("build", "--config", "build.toml").stderr
        entries = set(changing_wiki.truth()["entries"])
        assert found("nightmarker") == found_here("nightmarker") and len(found("nightmarker")) == 13
        assert found("*") == entries | {"Main Page"}
        assert len(before - entries) == 4 and not any(title in found_here(title) for title in before - entries)
        assert "0 pages sent" in wikicrawl.run("export", "opensearch", "--url", f"{url}/wiki").stderr

        wikicrawl.run("export", "opensearch", "--url", f"{url}/filed", "-o", "bulk")
        post = ["curl", "-sf", "--noproxy", "*", "-H", "Content-Type: application/x-ndjson", "--data-binary", "@bulk"]
        subprocess.run([*post, f"{url}/_bulk?refresh=true"], cwd=wikicrawl.folder, check=True, capture_output=True)
        assert found("*", "filed") == found("*")

        another.crawl(start, "--max-pages", 1)
        assert "another store" in another.run("export", "opensearch", "--url", f"{url}/wiki", code=1).stderr
        another.run("export", "opensearch", "--url", f"{url}/wiki", "--rebuild")
        assert found("*") == {"seed"}
