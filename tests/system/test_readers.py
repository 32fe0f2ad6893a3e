"""Readers beside a writer, and a lack of memory."""

import os
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from conftest import BUILD, Program
from test_faults import add_heavy_star, blocked_reader


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
@pytest.mark.parametrize("may_lock", [False, True])
def test_another_user_gets_a_true_snapshot_or_the_remedy(site, may_lock):
    add_heavy_star(site, 60, 6000)
    with tempfile.TemporaryDirectory() as name:
        owner = Program(Path(name))
        owner.folder.chmod(0o755)
        shutil.copy(BUILD / "wikicrawl", name)
        owner.crawl(site.start, "--max-pages", 40, umask=0o022)
        expected = owner.run("export", "pages").stdout
        if may_lock:
            (owner.folder / "wikicrawl.store/lock.mdb").chmod(0o666)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(["./wikicrawl", "export", "pages"], cwd=name, user="nobody", **pipes) as reader:
            start = reader.stdout.read(1)
            owner.crawl("refresh", "--concurrency", 1)
            output, error = start + reader.stdout.read(), reader.stderr.read()
    if may_lock:
        assert (reader.returncode, output) == (0, expected)
    else:
        assert reader.returncode == 1 and "write permission for" in error and expected.startswith(output)


@pytest.mark.slow
def test_a_crawl_names_the_reader_that_makes_its_store_grow(wikicrawl, site):
    add_heavy_star(site, 200, 6000)
    wikicrawl.crawl(site.start, "--max-pages", 40)
    with blocked_reader(wikicrawl) as reader:
        log = wikicrawl.run("--resume", "--min-interval", 0.02).stderr
        reader.kill()
    assert f"while process {reader.pid} (" in log and "export pages" in log


@pytest.mark.slow
def test_a_lack_of_memory_gives_a_message(wikicrawl, site):
    add_heavy_star(site, 6, 8_000_000)
    wikicrawl.crawl(site.start)
    codes = set()
    for megabytes in range(125, 700, 25):
        limit = (megabytes << 20,) * 2
        for command in (["words", "--from", "text"], ["reextract"]):
            options = {
                "stdout": subprocess.DEVNULL,
                "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, limit),
            }
            with wikicrawl.start(*command, **options) as process:
                error = process.communicate()[1]
            if "error while loading shared libraries" not in error:
                assert process.returncode == 0 or (process.returncode == 1 and "out of memory" in error), (
                    megabytes,
                    error,
                )
                codes.add(process.returncode)
    assert 1 in codes
    wikicrawl.run("check")
