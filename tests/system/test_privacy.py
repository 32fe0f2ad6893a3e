"""Who can read a store, and all that is made from it."""

import os
import shutil

import dumps
import pytest
from serving import serving

CONFIG = 'min-interval = 0\n[[output]]\nfile = "en.txt"\n'


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def log_in(wikicrawl, site, *flags):
    site.add_star(3)
    headers = wikicrawl.folder.parent / "headers"
    headers.write_text("Authorization: Bearer secret\n")
    wikicrawl.crawl(site.start, "--header-file", headers, *flags)


def make_everything(wikicrawl):
    config = wikicrawl.folder.parent / "w.toml"
    config.write_text(CONFIG)
    for command in (
        "words -o words.txt",
        "export pages -o pages.jsonl",
        "export dataset -o set",
        "search thing",
        "backup backup",
        "copy wikicrawl.store copy",
        f"build --config {config} --store wikicrawl.store --builds builds",
    ):
        wikicrawl.run(*command.split())


def open_to_others(folder):
    """What a user other than the owner can reach and read."""
    found = []
    for path in folder.iterdir():
        if not path.is_symlink() and path.stat().st_mode & 0o077:
            found += open_to_others(path) if path.is_dir() else [path]
    return found


def test_all_that_is_made_with_a_login_is_private(wikicrawl, site):
    log_in(wikicrawl, site)
    (wikicrawl.folder / "words.txt").write_text("An older list, which all could read.\n")
    make_everything(wikicrawl)
    assert [path for path in wikicrawl.folder.rglob("*") if path.stat().st_mode & 0o077] == []


def test_a_public_store_and_its_outputs_follow_the_umask(wikicrawl, site):
    site.add_star(3)
    wikicrawl.crawl(site.start)
    make_everything(wikicrawl)
    for name in ("wikicrawl.store/data.mdb", "words.txt", "backup/data.mdb", "builds/latest/en.txt"):
        assert (wikicrawl.folder / name).stat().st_mode & 0o777 == 0o644


def test_a_later_login_closes_the_store_and_the_kept_builds(wikicrawl, site):
    site.add_star(3)
    wikicrawl.crawl(site.start)
    config = wikicrawl.folder.parent / "w.toml"
    config.write_text(CONFIG)
    build = ("build", "--config", config, "--store", "wikicrawl.store", "--builds", "builds")
    wikicrawl.run(*build)
    log_in(wikicrawl, site)
    wikicrawl.run(*build)
    assert [path.name for path in open_to_others(wikicrawl.folder)] == [".lock"]


def test_a_store_stays_private_without_its_login_and_its_permissions(wikicrawl, another, site):
    log_in(wikicrawl, site)
    wikicrawl.run("refresh", "--header-file", "")
    shutil.copytree(
        wikicrawl.folder / "wikicrawl.store", another.folder / "wikicrawl.store", copy_function=shutil.copyfile
    )
    (another.folder / "wikicrawl.store").chmod(0o755)
    another.run("words", "-o", "words.txt")
    assert (another.folder / "words.txt").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("closed", "mode", "expected"), [("", 0o700, 0o600), ("data.mdb", 0o600, 0o600), ("", 0o750, 0o640)]
)
def test_no_copy_is_more_open_than_its_store(wikicrawl, site, closed, mode, expected):
    site.add_star(3)
    wikicrawl.crawl(site.start)
    (wikicrawl.folder / "wikicrawl.store" / closed).chmod(mode)
    make_everything(wikicrawl)
    for name in ("words.txt", "set/README.md", "backup/data.mdb", "copy/data.mdb", "builds/latest/en.txt"):
        assert (wikicrawl.folder / name).stat().st_mode & 0o777 == expected, name


def test_a_store_is_no_more_open_than_its_dump(wikicrawl):
    dump = wikicrawl.folder / "dump.xml"
    dump.write_text(dumps.dump(dumps.entry("cat")))
    dump.chmod(0o600)
    wikicrawl.run("import", dump)
    assert open_to_others(wikicrawl.folder) == []


def test_serve_makes_a_token_for_a_private_store(wikicrawl, site):
    log_in(wikicrawl, site)
    with serving(wikicrawl) as server:
        token = server.process.stderr.readline().split()[-1]
        assert server.request("/api/status").status == 401
        assert server.request("/api/status", headers={"Authorization": f"Bearer {token}"}).status == 200
