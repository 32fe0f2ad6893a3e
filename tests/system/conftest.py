"""Fixtures for the tests that run the real program against servers on loopback."""

import json
import os
import secrets
import shutil
import subprocess
from pathlib import Path

import pytest
from lab.labwiki import LabWiki
from lab.postgres import running_postgres
from mock_site import Site

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WIKICRAWL_BUILD", ROOT / "build"))


def on_two_cores():
    """Limits a new process, as the size of its batches grows with the cores."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


class Program:
    """Runs wikicrawl in one folder, so with one store."""

    def __init__(self, folder, store=None):
        self.store = ["--store", store] if store else []
        self.folder = folder
        self.folder.mkdir(exist_ok=True)

    def start(self, *args, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
        return subprocess.Popen([BUILD / "wikicrawl", *self.store, *map(str, args)], cwd=self.folder, **options)

    def run(self, *args, code=0, timeout=180, **options):
        with self.start(*args, **options) as process:
            try:
                out, err = process.communicate(timeout=timeout)
            finally:
                process.kill()
        assert process.returncode == code, err
        return subprocess.CompletedProcess(args, process.returncode, out, err)

    def crawl(self, *args, **options):
        return self.run("--min-interval", "0", *args, **options)

    def lines(self, *args):
        return self.run(*args).stdout.splitlines()

    def json(self, *args):
        return json.loads(self.run(*args, "--json").stdout)

    def records(self, kind):
        return [json.loads(line) for line in self.run("export", kind).stdout.split("\n") if line]

    def exports(self):
        """All that a user would ship, without fetch times, and without what only some ways to a page tell."""
        unknown = {"fetched_at": None, "edited_at": None, "redirects": []}
        pages = [{**page, **unknown} for page in self.records("pages")]
        sources = ("headwords", "titles", "text")
        return pages, [self.lines("words", "--from", source, "--format", "tsv") for source in sources]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "shared_data" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def wikicrawl(tmp_path):
    return Program(tmp_path / "first")


@pytest.fixture
def another(tmp_path):
    return Program(tmp_path / "second")


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the third-party test data is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def labwiki(tmp_path_factory):
    wiki = LabWiki(tmp_path_factory.mktemp("labwiki"))
    wiki.build()
    return wiki


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def driver(request, tmp_path_factory):
    import browsing  # Selenium is slow to import.

    folder = tmp_path_factory.mktemp("downloads")
    with getattr(browsing, f"start_{request.param}")(folder) as started:
        started.downloads = folder
        yield started


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def database(postgres):
    """The URI of a new store."""
    return f"{postgres.uri}?schema=s{secrets.token_hex(6)}"


def copy_of_wiki(wiki, folder):
    shutil.copytree(wiki.home, folder, ignore=shutil.ignore_patterns("*.sock"))
    return LabWiki(folder)


@pytest.fixture
def changing_wiki(labwiki, tmp_path):
    return copy_of_wiki(labwiki, tmp_path / "wiki")


@pytest.fixture(scope="session")
def small_labwiki(tmp_path_factory):
    wiki = LabWiki(tmp_path_factory.mktemp("small"))
    wiki.build(50)
    return wiki


@pytest.fixture
def small_wiki(small_labwiki, tmp_path):
    return copy_of_wiki(small_labwiki, tmp_path / "wiki")
