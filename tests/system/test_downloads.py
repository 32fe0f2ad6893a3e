"""`import URL` and `import --dump-of`, against a dump server on loopback."""

import bz2
import hashlib
import json
import random
import shutil
import time

import pytest
from conftest import ROOT
from dumps import dump, entry
from mock_site import Reply

FAST = ["--min-interval", 0, "--max-interval", 0.05]
WIKI = "https://en.wiktionary.org"


def packed(*titles):
    noise = random.Random(1)
    return bz2.compress(dump(*(entry(title, noise.randbytes(2000).hex()) for title in titles)).encode())


class ServedFile:
    """Honours Range and If-Range. Each of `cuts` ends one response after that many bytes."""

    def __init__(self, site, path, content, cuts=(), etag='"1"'):
        self.site, self.path, self.content, self.cuts, self.etag = site, path, content, list(cuts), etag
        self.url, self.offsets, self.stall, self.shift = site.origin + path, [], 0, 0
        site.replies[path] = self.reply

    def reply(self, connection):
        asked = self.site.visits[-1].headers
        if asked.get("if-none-match", "") == self.etag:
            return Reply(status=304)
        is_range = "range" in asked and asked.get("if-range", self.etag) == self.etag
        start = int(asked["range"][6:-1]) + self.shift if is_range else 0
        self.offsets.append(start)
        size = len(self.content)
        reply = Reply(self.content[start:], 206 if is_range else 200, {"ETag": self.etag})
        if is_range:
            reply.headers["Content-Range"] = f"bytes {start}-{size - 1}/{size}"
        if not self.cuts:
            return reply
        connection.sendall(reply.head() + reply.body[: self.cuts.pop(0)])
        time.sleep(self.stall)
        return None


def sums(files):
    return Reply("".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in files.items()).encode())


def listing(site, path, *names):
    site.replies[path] = Reply("".join(f'<a href="{name}/">{name}/</a>' for name in ("..", *names)).encode())


def content_export(site, date, parts, is_finished=True):
    folder = f"/other/mediawiki_content_current/enwiktionary/{date}/xml/bzip2/"
    files = {f"enwiktionary-{date}-{ids}.xml.bz2": content for ids, content in parts.items()}
    for name, content in files.items():
        ServedFile(site, folder + name, content)
    if is_finished:
        site.replies[folder + "SHA256SUMS"] = sums(files)


def older_dump(site, date, parts, status="done"):
    folder, files = f"/enwiktionary/{date}/", {}
    for number, (ids, content) in enumerate(parts.items(), 1):
        name = f"enwiktionary-{date}-pages-articles{number}.xml-{ids}.bz2"
        ServedFile(site, folder + name, content)
        files[name] = {"size": len(content), "url": folder + name, "sha1": hashlib.sha1(content).hexdigest()}
    jobs = {"articlesdump": {"status": status, "files": files}, "metahistorybz2dump": {"status": "waiting"}}
    site.replies[folder + "dumpstatus.json"] = Reply(json.dumps({"jobs": jobs}).encode())


def dump_of(program, site, **options):
    return program.run("import", "--dump-of", WIKI, "--dump-server", site.origin, *FAST, **options)


def test_a_download_is_paced_named_and_not_repeated(wikicrawl, site):
    file = ServedFile(site, "/d/a.xml.bz2", packed("cat", "dog"))
    wikicrawl.run("import", file.url, "--contact", "me@wiki.test", "--min-interval", 0.1)
    assert wikicrawl.lines("words") == ["cat", "dog"]
    assert site.visits[0].path == "/robots.txt" and min(site.gaps()) >= 0.1
    assert all("me@wiki.test" in visit.headers["user-agent"] for visit in site.visits)
    wikicrawl.run("import", file.url, *FAST)
    assert file.offsets == [0]


def test_breaks_are_resumed_for_as_long_as_bytes_come(wikicrawl, site):
    file = ServedFile(site, "/a.xml.bz2", packed("cat", "dog"), cuts=[500] * 4)
    wikicrawl.run("import", file.url, *FAST, "--max-attempts", 2)
    assert file.offsets == [0, 500, 1000, 1500, 2000]
    assert wikicrawl.lines("words") == ["cat", "dog"]


def killed_download(program, site):
    file = ServedFile(site, "/a.xml.bz2", packed("cat", "dog"), cuts=[700])
    file.stall = 5
    with program.start("import", file.url, *FAST) as process:
        while [part.stat().st_size for part in program.folder.glob("*.downloads/*/*.part")] != [700]:
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    return file


def test_a_killed_download_goes_on(wikicrawl, site):
    file = killed_download(wikicrawl, site)
    wikicrawl.run("import", file.url, *FAST)
    assert file.offsets == [0, 700]
    assert wikicrawl.lines("words") == ["cat", "dog"]


def test_a_file_that_has_changed_since_starts_over(wikicrawl, site):
    file = killed_download(wikicrawl, site)
    file.content, file.etag = packed("eel"), '"2"'
    wikicrawl.run("import", file.url, *FAST)
    assert wikicrawl.lines("words") == ["eel"]


def test_a_range_at_another_offset_is_not_appended(wikicrawl, site):
    file = killed_download(wikicrawl, site)
    file.shift = -100
    wikicrawl.run("import", file.url, *FAST)
    assert file.offsets == [0, 600, 0]
    assert wikicrawl.lines("words") == ["cat", "dog"]


@pytest.mark.parametrize("name", ["SHA256SUMS", "a.xml.bz2.sha256"])
def test_a_wrong_checksum_imports_nothing(wikicrawl, site, name):
    file = ServedFile(site, "/d/a.xml.bz2", packed("cat"))
    site.replies["/d/" + name] = sums({"a.xml.bz2": packed("dog")})
    assert "checksum" in wikicrawl.run("import", file.url, *FAST, code=1).stderr
    assert not (wikicrawl.folder / "wikicrawl.store").exists()
    file.content = packed("dog")
    wikicrawl.run("import", file.url, *FAST)
    assert wikicrawl.lines("words") == ["dog"]


def test_robots_txt_and_retry_after_are_obeyed(wikicrawl, site):
    site.replies["/robots.txt"] = Reply(b"User-agent: *\nDisallow: /closed/\n")
    closed, file = (ServedFile(site, f"/{folder}/a.xml.bz2", packed("cat")) for folder in ("closed", "open"))
    assert "robots.txt" in wikicrawl.run("import", closed.url, *FAST, code=1).stderr
    assert set(site.counts()) == {"/robots.txt"}
    busy = [Reply(status=429, headers={"Retry-After": 1})]
    site.replies[file.path] = lambda connection: busy.pop() if busy else file.reply(connection)
    wikicrawl.run("import", file.url, *FAST)
    assert site.gaps()[-1] >= 1


def test_a_missing_file_is_named(wikicrawl, site):
    assert "404" in wikicrawl.run("import", site.origin + "/none.xml", *FAST, code=1).stderr


PARTS = {"p1p9": packed("cat"), "p10p20": packed("dog")}


def test_the_newest_finished_content_export_is_taken_whole(wikicrawl, site):
    listing(site, "/other/mediawiki_content_current/enwiktionary/", "2026-10-01", "2026-11-01", "2026-12-01")
    listing(site, "/enwiktionary/", "20261020", "latest")
    older_dump(site, "20261020", {"p1p9": packed("old")})
    content_export(site, "2026-10-01", {"p1p9": packed("older")})
    content_export(site, "2026-11-01", PARTS)
    content_export(site, "2026-12-01", {"p1p9": packed("unfinished")}, is_finished=False)
    dump_of(wikicrawl, site)
    assert wikicrawl.lines("words") == ["cat", "dog"]
    assert wikicrawl.json("status")["coverage"] == "listed"


def test_the_newest_finished_dump_of_the_older_layout_is_taken_whole(wikicrawl, site):
    listing(site, "/enwiktionary/", "20261120", "20261201", "latest")
    older_dump(site, "20261120", PARTS)
    older_dump(site, "20261201", {"p1p9": packed("unfinished")}, "in-progress")
    dump_of(wikicrawl, site)
    assert wikicrawl.lines("words") == ["cat", "dog"]
    assert wikicrawl.json("status")["coverage"] == "listed"
    site.visits.clear()
    dump_of(wikicrawl, site)
    assert not [path for path in site.counts() if path.endswith(".bz2") or "latest" in path]


def test_the_shipped_configuration_imports_its_dump(wikicrawl, site):
    listing(site, "/enwiktionary/", "20261120")
    older_dump(site, "20261120", PARTS)
    config = shutil.copy(ROOT / "config/wiktionary.toml", wikicrawl.folder)
    wikicrawl.run("import", "--config", config, "--dump-server", site.origin, *FAST)
    assert wikicrawl.lines("words", "--config", config) == ["cat", "dog"]


def test_a_dump_with_a_missing_part_is_not_imported(wikicrawl, site):
    listing(site, "/enwiktionary/", "20261120")
    older_dump(site, "20261120", PARTS)
    del site.replies["/enwiktionary/20261120/enwiktionary-20261120-pages-articles2.xml-p10p20.bz2"]
    assert "p10p20" in dump_of(wikicrawl, site, code=1).stderr
    assert not (wikicrawl.folder / "wikicrawl.store").exists()


def test_no_dump_or_no_wiki_of_wikimedia_gets_advice(wikicrawl, site):
    assert "no dump of enwiktionary" in dump_of(wikicrawl, site, code=1).stderr
    refusal = wikicrawl.run("import", "--dump-of", site.origin, "--dump-server", site.origin, code=2)
    assert "its dump's own URL" in refusal.stderr


def test_retry_after_also_holds_for_the_next_run(wikicrawl, site):
    file = ServedFile(site, "/a.xml.bz2", packed("cat"))
    busy = [Reply(status=503, headers={"Retry-After": 2})]
    site.replies[file.path] = lambda connection: busy.pop() if busy else file.reply(connection)
    with wikicrawl.start("import", file.url, *FAST) as process:
        assert any("503; waiting" in line for line in process.stderr)
        process.kill()
    sent = len(site.visits)
    wikicrawl.run("import", file.url, *FAST)
    assert site.gaps()[sent - 1] >= 2


def test_a_cut_download_without_a_length_is_not_kept(wikicrawl, site):
    file = ServedFile(site, "/a.xml.bz2", packed("cat", "dog"))
    cut = Reply(file.content[:700], headers={"Content-Length": None, "ETag": file.etag, "Connection": "close"})
    site.replies[file.path] = lambda connection: connection.sendall(cut.head() + cut.body)
    wikicrawl.run("import", file.url, *FAST, code=1)
    site.replies[file.path] = file.reply
    wikicrawl.run("import", file.url, *FAST)
    assert wikicrawl.lines("words") == ["cat", "dog"]


def test_a_range_of_another_version_is_not_appended(wikicrawl, site):
    file = killed_download(wikicrawl, site)
    file.content, file.etag = packed("eel", "fox"), '"2"'

    def ignore_if_range(connection):
        site.visits[-1].headers.pop("if-range", None)
        return file.reply(connection)

    site.replies[file.path] = ignore_if_range
    wikicrawl.run("import", file.url, *FAST)
    assert file.offsets == [0, 700, 0] and wikicrawl.lines("words") == ["eel", "fox"]


def test_a_newer_dump_takes_the_older_ones_place_on_the_disk(wikicrawl, site):
    def months_on_disk():
        return {path.name.split("-")[1] for path in wikicrawl.folder.glob("*.downloads/*/*.bz2*")}

    listing(site, "/enwiktionary/", "20261020")
    older_dump(site, "20261020", PARTS)
    dump_of(wikicrawl, site)
    listing(site, "/enwiktionary/", "20261020", "20261120")
    older_dump(site, "20261120", {**PARTS, "p10p20": packed("dog", "eel")[:-50]})
    dump_of(wikicrawl, site, code=1)
    assert months_on_disk() == {"20261020", "20261120"}
    older_dump(site, "20261120", PARTS)
    dump_of(wikicrawl, site)
    assert months_on_disk() == {"20261120"}
