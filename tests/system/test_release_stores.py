"""Stores that the release wrote must read, resume and refresh as they did with the release."""

import json
import re

import pytest
from conftest import Program
from release_stores import (
    SCHEMA,
    continue_crawled,
    cut_to,
    read,
    rewrite,
    rows_by_table,
    sql_dump,
    unpack_lmdb,
    unpacked,
)

TABLES = """values url_ids urls queue by_state links pages texts entries originals by_text duplicates changes
last_changes"""
ALL_STORES = pytest.mark.parametrize("name", ["crawled", "imported", "crawled-3", "rendered-3"])


class StartOf(str):
    """Equals any text that starts with it."""

    def __eq__(self, text):
        return isinstance(text, str) and text.startswith(self)


class ReleaseStore:
    """A fresh copy of one. `contents()` gives all that it holds."""

    def __init__(self, name, backend, folder, request):
        self.recorded = json.loads(unpacked(f"{name}.{backend}.json.xz"))
        if name == "imported":
            # The release said "5 stored of 4 listed", as it counted only the first of two files.
            for answers in self.recorded.values():
                for command in {"status", "/api/status"} & answers.keys():
                    answers[command]["site_pages"] = answers[command]["pages"]
            # It knew no licence for the pages of a dump.
            answers = self.recorded["retry and import"]
            imported = [page for page in answers["export pages"] if page["source"] == "dump"]
            for record in (*imported, answers["manifest"]):
                record["licence"] = "https://creativecommons.org/licenses/by-sa/4.0/"
            # Its pages lack their templates, which the release did not count.
            answers["manifest"]["complete"] = False
        if name.startswith("crawled"):
            # A crawl renders the degraded pages of a dump again, and they then get the wiki's licence.
            for step, answers in self.recorded.items():
                for page in answers["export pages"] if step.startswith(("--resume", "refresh")) else ():
                    if page["source"] == "dump" and page["url"].startswith("http://127.83.41.7:"):
                        page["licence"] = "https://licence.test/by-sa"
        if name == "crawled-3":
            # Two pages of a dump lack their templates, which the release did not count.
            for answers in self.recorded.values():
                for record in answers.values():
                    if isinstance(record, dict) and record.get("why_incomplete"):
                        record["why_incomplete"] = StartOf(record["why_incomplete"])
        if backend == "lmdb":
            self.program = Program(folder)
            self.contents = unpack_lmdb(name, self.program).read_bytes
        else:
            postgres, uri = request.getfixturevalue("postgres"), request.getfixturevalue("database")
            schema = uri.split("=")[1]
            (postgres.folder / "store.sql").write_text(unpacked(f"{name}.sql.xz").decode().replace(SCHEMA, schema))
            (postgres.folder / "store.sql").chmod(0o644)
            postgres.run("psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", "store.sql", postgres.uri)
            self.program = Program(folder, uri)
            self.contents = lambda: sql_dump(postgres, schema)

    def compare(self, step, answers):
        for command, expected in self.recorded[step].items():
            assert cut_to(expected, answers[command]) == expected, f"{command}, in the step '{step}'"


def needed(requests):
    """Leaves out which site information is asked for, and a conditional request for a page that was just fetched."""
    repeats = {request for request in requests if " " in request and request.split()[0] in requests}
    return {re.sub("siprop=[^&]*", "", request) for request in set(requests) - repeats}


@pytest.fixture(params=["lmdb", pytest.param("postgres", marks=pytest.mark.slow)])
def store(name, request, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return ReleaseStore(name, request.param, tmp_path / "release", request)


def test_the_crawled_store_fills_every_table():
    tables = rows_by_table(unpacked("crawled.sql.xz").decode())
    assert {table for table, rows in tables.items() if rows} == set(TABLES.split())
    values = [[bytes.fromhex(column.removeprefix(r"\\x")) for column in row.split()] for row in tables["values"]]
    names = {key.split()[0].decode() for key, value in values if value}
    assert names == set("format identity pages activity fleet crawl counters site robots titles".split())


@ALL_STORES
def test_it_reads_the_same_and_reading_changes_nothing(store, name):
    before = store.contents()
    store.compare("read", read(store.program, name))
    assert store.contents() == before


@pytest.mark.slow
@ALL_STORES
def test_writes_without_requests_give_the_same(store, name):
    for step, answers in rewrite(store.program, name):
        store.compare(step, answers)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["crawled", "crawled-3"])
def test_resume_and_refresh_ask_for_the_same_and_give_the_same(store, name):
    for step, answers in continue_crawled(store.program, name):
        if step.startswith("refresh"):
            # The first refresh of a released store also compares all pages, as the release could lose some.
            assert needed(store.recorded[step].pop("sent")) <= needed(answers["sent"])
            del store.recorded[step]["status"]["site_pages"]
        store.compare(step, answers)


def test_a_failed_call_in_a_store_of_format_3_counts_before_and_after_its_upgrade(wikicrawl):
    """The release rendered four entries. The label template of "drat" failed, and "frak" is vulgar."""
    unpack_lmdb("rendered-format-3", wikicrawl)
    for command in ("check", "reextract", "check"):
        said = wikicrawl.run(command).stderr
        assert ("upgrading" in said) == (command == "reextract")
        status = wikicrawl.json("status")
        assert (status["pages"], status["degraded_pages"], status["complete"]) == (4, 1, False)
        assert wikicrawl.lines("words") == ["cat", "drat", "frak", "moggy"]
        assert wikicrawl.lines("words", "--no-offensive") == ["cat", "moggy"]
