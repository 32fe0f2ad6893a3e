"""Damaged stores, killed readers, jumping clocks and closed pipes; `check`, `compact` and `backup`."""

import glob
import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from conftest import BUILD
from dumps import dump, entry
from mock_site import Reply, wiki_page


def noise(seed, size):
    return random.Random(seed).randbytes(size // 2).hex()


def add_heavy_star(site, count, size):
    site.add_star(count)
    for number in range(count):
        site.add(f"p{number}", content=f"<p>{noise(number, size)}</p>")


def blocked_reader(program):
    """An export that holds its snapshot, as nobody takes its output."""
    reader = program.start("export", "pages")
    assert reader.stdout.read(1) == "{"
    return reader


@pytest.fixture
def data(wikicrawl, site):
    add_heavy_star(site, 60, 6000)
    wikicrawl.crawl(site.start, "--concurrency", 1)
    return wikicrawl.folder / "wikicrawl.store/data.mdb"


@pytest.mark.parametrize("share", [0.001, 0.1, 0.5, 0.9])
def test_a_cut_store_is_named_and_left_alone(wikicrawl, data, share):
    os.truncate(data, int(data.stat().st_size * share))
    before = data.read_bytes()
    for command in ("status", "words", "--resume", "check", "compact"):
        error = wikicrawl.run(command, code=1).stderr
        assert re.search("wikicrawl.store is (cut short|damaged)", error) and "backup" in error
    assert data.read_bytes() == before


def test_a_store_that_is_cut_under_a_reader_gives_a_message(wikicrawl, data):
    with blocked_reader(wikicrawl) as reader:
        os.truncate(data, 8192)
        assert "cut or damaged" in reader.communicate()[1]
    assert reader.returncode == 1


def test_a_foreign_file_is_refused_and_left_alone(wikicrawl, site):
    data = wikicrawl.folder / "wikicrawl.store/data.mdb"
    data.parent.mkdir()
    sqlite3.connect(data).executescript("create table notes (text)").connection.close()
    before = data.read_bytes()
    assert "no wikicrawl store" in wikicrawl.crawl(site.start, code=1).stderr
    assert data.read_bytes() == before


def test_a_read_only_store_is_read_but_not_crawled(wikicrawl, data):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        shutil.copy(BUILD / "wikicrawl", folder)
        store = shutil.copytree(data.parent, folder / "wikicrawl.store")
        subprocess.run(["chmod", "-R", "a=rX", store], check=True)

        def run(*args):
            user = "nobody" if os.geteuid() == 0 else None
            return subprocess.run(["./wikicrawl", *args], cwd=folder, user=user, capture_output=True, text=True)

        assert run("words").stdout == wikicrawl.run("words").stdout != ""
        assert run("check").returncode == 0
        for command in ("--resume", "compact"):
            assert run(command).returncode == 1 and "Permission denied" in run(command).stderr


def test_check_names_a_damaged_page_and_reextract_repairs_it(wikicrawl, site, data):
    assert "is sound: 61 pages" in wikicrawl.run("check").stderr
    before = wikicrawl.exports()
    data.write_bytes(data.read_bytes().replace(b"Noun\nthe thing called start", b"Noun\nthe thing called stark"))
    assert wikicrawl.run("check", code=1).stdout.startswith(f"{site.start}, its text:")
    assert "wikicrawl check" in wikicrawl.run("export", "pages", code=1).stderr
    wikicrawl.run("reextract")
    wikicrawl.run("check")
    assert wikicrawl.exports() == before


@pytest.mark.slow
def test_check_passes_no_store_with_a_page_of_noise_that_matters(wikicrawl, data):
    wikicrawl.run("compact")
    sound, pages = data.read_bytes(), wikicrawl.records("pages")
    rng, found = random.Random(1), 0
    for start in rng.sample(range(8192, len(sound), 4096), 40):
        data.write_bytes(sound[:start] + rng.choice([rng.randbytes, bytes])(4096) + sound[start + 4096 :])
        with wikicrawl.start("check") as check:
            error = check.communicate(timeout=20)[1]
        assert check.returncode in (0, 1) and "MDB_BAD_TXN" not in error
        with wikicrawl.start("backup", f"copy-{start}") as backup:
            assert backup.wait(20) in (0, 1)
        assert "damaged" in error if check.returncode else wikicrawl.records("pages") == pages
        found += check.returncode
    assert found > 30


@pytest.mark.slow
def test_a_killed_reader_does_not_make_the_store_swell(wikicrawl, another, site):
    add_heavy_star(site, 300, 3000)
    for program in (wikicrawl, another):
        program.crawl(site.start, "--max-pages", 60)
    with blocked_reader(wikicrawl) as reader, wikicrawl.start("--resume", "--min-interval", 0.02) as crawl:
        site.wait_for(len(site.visits) + 3)
        reader.kill()
        site.wait_for(len(site.visits) + 40)
        crawl.terminate()
    sizes = []
    for program in (wikicrawl, another):
        program.crawl("--resume", "--concurrency", 1)
        sizes.append((program.folder / "wikicrawl.store/data.mdb").stat().st_size)
    assert sizes[0] < 1.5 * sizes[1]
    assert wikicrawl.exports() == another.exports()


@pytest.mark.threads
@pytest.mark.slow
def test_the_map_grows_under_a_reader(wikicrawl, site):
    add_heavy_star(site, 24, 1_000_000)
    wikicrawl.crawl(site.start, "--max-pages", 3)
    with blocked_reader(wikicrawl) as reader:
        wikicrawl.run("--resume")
        assert len([json.loads(line) for line in ("{" + reader.stdout.read()).splitlines()]) == 3
    assert reader.returncode == 0
    assert (wikicrawl.folder / "wikicrawl.store/data.mdb").stat().st_size > 16 << 20
    assert "25 pages" in wikicrawl.run("check").stderr


@pytest.mark.parametrize("jump", ["+400d", "-400d"])
@pytest.mark.slow
def test_a_jumping_clock_changes_no_interval(wikicrawl, site, tmp_path, jump):
    offset = tmp_path / "offset"
    offset.write_text("+0")
    [library] = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
    faked = {"FAKETIME_TIMESTAMP_FILE": str(offset), "FAKETIME_NO_CACHE": "1", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
    site.add_star(8)
    site.misbehave("/wiki/p1", lambda connection: Reply(status=429, headers={"Retry-After": 1}))
    with wikicrawl.start(
        site.start, "--min-interval", 0.05, "--concurrency", 1, env={**faked, "LD_PRELOAD": library}
    ) as crawl:
        site.wait_for(4)
        time.sleep(0.2)
        offset.write_text(jump)
        assert crawl.wait(20) == 0
    assert min(site.gaps()) >= 0.05 and site.gaps()[3] >= 1
    assert len({page["fetched_at"][:4] for page in wikicrawl.records("pages")}) == 2
    wikicrawl.run("refresh", timeout=20)  # With the right time again.


def test_a_closed_pipe_ends_an_export_quietly(wikicrawl, data):
    with blocked_reader(wikicrawl) as reader:
        reader.stdout.close()
        assert reader.stderr.read() == ""
    assert reader.returncode == 141


def test_a_crawl_outlives_the_reader_of_its_log(wikicrawl, site):
    site.add_star(20)
    with wikicrawl.start(site.start, "--min-interval", 0.005, "--verbose") as crawl:
        crawl.stderr.close()
    assert crawl.returncode == 0 and wikicrawl.json("status")["pages"] == 21


def test_a_full_output_is_named(wikicrawl, data):
    assert "No space left" in wikicrawl.run("export", "pages", "-o", "/dev/full", code=1).stderr


@pytest.mark.slow
def test_compact_gives_back_space_and_keeps_all(wikicrawl):
    for number, size in ((1, 8000), (2, 10)):
        (wikicrawl.folder / "dump").write_text(dump(*(entry(f"w{n}", noise(n, size), number) for n in range(900))))
        wikicrawl.run("import", "dump")
    data = wikicrawl.folder / "wikicrawl.store/data.mdb"
    before, size = (wikicrawl.exports(), wikicrawl.json("status")), data.stat().st_size
    with blocked_reader(wikicrawl) as reader:
        assert "another process is reading" in wikicrawl.run("compact", code=1).stderr
        reader.kill()
    wikicrawl.run("compact")
    assert data.stat().st_size < size / 5
    assert (wikicrawl.exports(), wikicrawl.json("status")) == before
    wikicrawl.run("check")


def test_a_backup_of_a_running_crawl_resumes_to_the_same_corpus(wikicrawl, another, site):
    site.add_star(100)
    copy = another.folder / "wikicrawl.store"
    with wikicrawl.start(site.start, "--min-interval", 0.01) as crawl:
        site.wait_for(20)
        wikicrawl.run("backup", copy)
        assert f"process {crawl.pid}" in wikicrawl.run("compact", code=1).stderr
    assert 0 < another.json("status")["pages"] < 101
    assert "already holds a store" in wikicrawl.run("backup", copy, code=2).stderr
    another.run("check")
    another.crawl("--resume")
    assert another.exports() == wikicrawl.exports()


def test_no_output_has_a_sites_control_codes(wikicrawl, site):
    codes = "\x1b[2J\x07\x7f\x9b"
    text = (
        f"<h2>English</h2><h3>Noun</h3><ol><li>a{codes}&#27;b</ol><a href='/wiki/gone%1B'></a><a href='/wiki/odd'></a>"
    )
    site.replies["/wiki/start"] = wiki_page("start" + codes, content=text)
    site.replies["/wiki/start"].headers["Link"] = f'<{codes}>; rel="license"'
    site.replies["/wiki/odd"] = Reply(status=301, headers={"Location": "x:" + codes})
    site.replies["/robots.txt"] = Reply(f"User-agent: *\nDisallow: /{codes}\nSitemap: x:{codes}".encode())
    runs = [wikicrawl.crawl(site.start, "--verbose")]
    for command in (
        "status",
        "failures",
        "words",
        "words --from titles",
        "export pages",
        "export entries",
        "export pages --format text",
        f"explain {site.origin}/wiki/odd",
        f"explain {site.origin}/wiki/odd --json",
    ):
        runs.append(wikicrawl.run(*command.split()))
    assert all(run.stdout for run in runs[1:])
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "".join(run.stdout + run.stderr for run in runs))
