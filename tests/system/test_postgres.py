"""Every command on PostgreSQL, and copies to and from it."""

import json
import os
import subprocess

import pytest
from conftest import BUILD, Program
from dumps import dump, entry
from lab.postgres import PASSWORD
from mock_site import Reply, Site
from serving import serving

pytestmark = pytest.mark.slow


@pytest.fixture
def shared(tmp_path, database, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return Program(tmp_path / "shared", database)


def test_the_contract_and_the_simulation_hold(postgres):
    suites = "StoreTest.*:Check.*:Simulation.*:Crew.*:*/Refresh.*:Follow.*-*Thousands*"
    environment = {**os.environ, "WIKICRAWL_TEST_POSTGRES": postgres.uri, "WIKICRAWL_SEEDS": "1-24"}
    environment["PGOPTIONS"] = "-c synchronous_commit=off"
    done = subprocess.run(
        [BUILD / "tests/unit_tests", f"--gtest_filter={suites}"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
    assert "OK ] Simulation" in done.stdout


def test_every_command_answers_as_on_lmdb(wikicrawl, shared, site):
    site.add_star(12)
    site.add("p1", ["p2", "dead", "broken"])
    site.replies["/wiki/broken"] = Reply(status=500)
    for program in (wikicrawl, shared):
        program.crawl(site.start, "--max-attempts", 1, "--concurrency", 1, code=3)
    site.add("broken")
    site.add("p3", content="<p>A badger.</p>")
    for program in (wikicrawl, shared):
        (program.folder / "build.toml").write_text('[[output]]\nfile = "words.txt"')
        for command in ("retry", "--resume", "refresh", "reextract", "compact", "check", "build --config build.toml"):
            program.run(*command.split())
    assert shared.exports() == wikicrawl.exports() and len(shared.lines("words")) == 13
    for command in ("failures", "export graph", "search badger", "backlinks p2", f"explain {site.start}"):
        assert shared.lines(*command.split()) == wikicrawl.lines(*command.split()) != []
    with serving(shared) as server:
        assert server.api("search", q="badger")["total"] == 1 and server.api("status")["state"] == "complete"
    shared.run("backup", "saved")
    assert Program(shared.folder, "saved").exports() == wikicrawl.exports()


def test_import_gives_the_same(wikicrawl, shared):
    for program in (wikicrawl, shared):
        (program.folder / "dump").write_text(dump(*(entry(f"w{n}", f"Sense {n % 7}.") for n in range(300))))
        program.run("import", "dump")
    assert shared.exports() == wikicrawl.exports()


def test_a_copy_there_and_back_keeps_the_queue(wikicrawl, another, shared, database, site):
    site.add_star(30)
    wikicrawl.crawl(site.start, "--max-pages", 10)
    wikicrawl.run("copy", "wikicrawl.store", database)
    assert shared.json("status") == wikicrawl.json("status")
    assert "already holds a store" in wikicrawl.run("copy", "wikicrawl.store", database, code=2).stderr
    shared.run("--resume", "--max-pages", 10)
    another.run("copy", database, "wikicrawl.store")
    another.run("--resume")
    another.run("check")
    assert {path for path, count in site.counts().items() if count > 1} == {"/robots.txt"}
    wikicrawl.run("--resume")
    assert another.exports() == wikicrawl.exports()


def test_an_unfinished_copy_passes_for_no_store(wikicrawl, shared, database, postgres, site):
    site.add_star(2)
    wikicrawl.crawl(site.start)
    wikicrawl.run("copy", "wikicrawl.store", database)
    postgres.sql(f"""INSERT INTO {database.split("=")[1]}."values" VALUES ('unfinished-copy', 'yes')""")
    assert "not finished" in shared.run("words", code=1).stderr
    wikicrawl.run("copy", "wikicrawl.store", database)
    assert shared.exports() == wikicrawl.exports()


def test_a_password_is_never_shown_or_stored(wikicrawl, shared, database, postgres, site):
    site.add_star(1)
    bare = database.replace(":" + PASSWORD, "")
    shown = shared.run("status", code=1).stderr + shared.crawl(site.start, "--verbose").stderr
    shown += wikicrawl.run(
        "words", "--store", f"{bare}&password={PASSWORD}", "--counts-from", database, "-o", "w"
    ).stderr
    shown += wikicrawl.run("status", database, code=2).stderr + (wikicrawl.folder / "w.manifest.json").read_text()
    for wrong, code in [(PASSWORD + "x", 1), (PASSWORD + "%zz", 2), (PASSWORD + "/a", 2), ("a@" + PASSWORD, 2)]:
        shown += wikicrawl.run("status", "--store", database.replace(PASSWORD, wrong), code=code).stderr
    for slip in (database.replace("://", ":/"), "jdbc:" + database, f"host=h password={PASSWORD}"):
        shown += wikicrawl.crawl(site.start, "--store", slip, code=2).stderr
    shown += wikicrawl.run("status", "--store", database.replace(PASSWORD, "a " + PASSWORD), code=2).stderr
    assert "password authentication failed" in shown and PASSWORD not in shown
    assert PASSWORD.encode().hex() not in postgres.run("pg_dump", "-n", database.split("=")[1], postgres.uri)
    wikicrawl.run("status", "--store", bare, env={**os.environ, "PGPASSWORD": PASSWORD})


def test_a_foreign_schema_is_left_alone(shared, database, postgres, site):
    schema = database.split("=")[1]
    postgres.sql(f"CREATE SCHEMA {schema} CREATE TABLE notes ()")
    assert "another program's database" in shared.crawl(site.start, code=1).stderr
    assert postgres.sql(f"SELECT count(*) FROM pg_tables WHERE schemaname = '{schema}'") == "1"


def test_sites_come_from_a_file_and_exports_take_one(shared, site):
    with Site("127.0.0.2") as other:
        site.add_star(1)
        other.add_star(3)
        shared.crawl(site.start)
        (shared.folder / "sites.txt").write_text(f"# mine\r\n {other.start}\r\n\r\n", encoding="utf-16")
        shared.run("--sites", "sites.txt")
    for one, words in ((site, ["p0", "start"]), (other, ["p0", "p1", "p2", "start"])):
        assert shared.lines("words", "--site", one.origin) == words
        pages = [json.loads(line) for line in shared.lines("export", "pages", "--site", one.origin[7:])]
        assert [(page["title"], page["duplicate_of"]) for page in pages] == [(word, None) for word in words]
    assert "no site of this store" in shared.run("words", "--site", "wiki.test", code=2).stderr
