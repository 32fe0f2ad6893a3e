"""Kills, signals, a second crawler and a full disk."""

import random
import resource
import signal
import subprocess
import time
from collections import Counter

import pytest
from mock_site import Reply, wiki_page, wiki_path

CONCURRENCY = 4


def add_tangled_wiki(site, size):
    """Entries with cycles, redirects of both kinds, dead links and twins."""
    rng = random.Random(1)
    titles = ["start"] + ["".join(rng.choices("abcdefghé", k=7)) for _ in range(size)]
    for index, title in enumerate(titles):
        links = titles[3 * index + 1 : 3 * index + 4] + rng.sample(titles, 3)
        if index % 10 == 0:
            links += [f"dead {index}", f"alias {index}", f"moved {index}"]
            site.replies[wiki_path(f"moved {index}")] = Reply(
                status=301, headers={"Location": wiki_path(rng.choice(titles))}
            )
        content = "<p>Twin text.</p>" if index % 25 == 3 else None
        site.add(title, links, content=content)
        site.replies[wiki_path(f"alias {index}")] = wiki_page(title, links, content, f"alias {index}")


@pytest.mark.threads
def test_a_racing_crawl_equals_one_request_at_a_time(wikicrawl, another, site):
    add_tangled_wiki(site, 300)
    wikicrawl.crawl(site.start, "--concurrency", 16)
    another.crawl(site.start, "--concurrency", 1)
    assert wikicrawl.exports() == another.exports()


@pytest.mark.slow
def test_fifty_kills_give_the_same_corpus(wikicrawl, another, site):
    add_tangled_wiki(site, 1200)
    another.crawl(site.start)
    site.visits.clear()
    site.delay = 0.05
    rng = random.Random(2)
    command = [site.start, "--min-interval", 0.02, "--concurrency", CONCURRENCY]
    runs = []
    for _ in range(50):
        with wikicrawl.start(*command) as process:
            time.sleep(rng.uniform(0, 0.7))
            process.kill()
        assert process.returncode == -signal.SIGKILL
        runs.append(len(site.visits))
    wikicrawl.run(*command)

    assert wikicrawl.exports() == another.exports()
    for field in ("pages", "gone", "redirects", "skipped"):
        assert wikicrawl.json("status")[field] == another.json("status")[field]
    assert min(site.gaps()) >= 0.02

    paths = [visit.path for visit in site.visits]
    repeats = [len(set(paths[begin:end]) & set(paths[end:]) - {"/robots.txt"}) for begin, end in zip([0, *runs], runs)]
    print(f"requests repeated by a kill: {sorted(Counter(repeats).items())}")
    assert 0 < max(repeats) <= CONCURRENCY


@pytest.mark.threads
def test_a_kill_during_a_request_repeats_only_that_one(wikicrawl, site):
    site.add_star(5)
    site.misbehave("/wiki/p2", lambda connection: time.sleep(5))
    with wikicrawl.start(site.start, "--min-interval", 0, "--concurrency", 1) as process:
        site.wait_for(5)
        process.kill()
    assert wikicrawl.json("status")["state"] == "paused"
    wikicrawl.run("--resume")
    assert {path for path, count in site.counts().items() if count > 1} == {"/robots.txt", "/wiki/p2"}
    assert wikicrawl.json("status")["pages"] == 6


@pytest.mark.threads
def test_a_kill_does_not_shorten_a_retry_after(wikicrawl, site):
    site.add_star(1)
    site.misbehave("/wiki/p0", lambda connection: Reply(status=429, headers={"Retry-After": 2}))
    with wikicrawl.start(site.start, "--min-interval", 0) as process:
        site.wait_for(3)
        while wikicrawl.json("status")["rate_limited"] == 0:
            time.sleep(0.01)
        process.kill()
    wikicrawl.run("--resume")
    assert site.gaps()[2] >= 2


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.threads
def test_a_signal_stops_cleanly_and_repeats_nothing(wikicrawl, site, number, code):
    site.add_star(20)
    site.delay = 0.05
    with wikicrawl.start(site.start, "--min-interval", 0.02) as process:
        site.wait_for(6)
        process.send_signal(number)
        assert "--resume" in process.stderr.read()
    assert process.returncode == code
    wikicrawl.run("--resume")
    assert {path for path, count in site.counts().items() if count > 1} == {"/robots.txt"}


@pytest.mark.threads
def test_one_crawler_at_a_time_and_any_number_of_readers(wikicrawl, site):
    site.add_star(200)
    with wikicrawl.start(site.start) as process:
        site.wait_for(3)
        assert f"process {process.pid}" in wikicrawl.run("--resume", code=1).stderr
        assert wikicrawl.json("status")["state"] == "running"
        words = wikicrawl.run("words")
        process.terminate()
    assert "start" in words.stdout.split()
    assert "incomplete" in words.stderr


def test_a_full_disk_is_named_and_loses_nothing(wikicrawl, another, site, tmp_path):
    add_tangled_wiki(site, 400)
    disk = wikicrawl.folder / "wikicrawl.store"
    disk.mkdir()
    mounted = (
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=500k", "none", disk], capture_output=True).returncode == 0
    )

    def limit_file_size():  # Stands in for the small disk where nothing can be mounted.
        resource.setrlimit(resource.RLIMIT_FSIZE, (400 << 10, 400 << 10))

    try:
        error = wikicrawl.crawl(site.start, code=1, preexec_fn=None if mounted else limit_file_size).stderr
        assert "disk" in error and "full" in error and "wikicrawl.store" in error
        assert 0 < wikicrawl.json("status")["pages"] < 400
        if mounted:
            subprocess.run(["mount", "-o", "remount,size=50m", disk], check=True)
        wikicrawl.run("--resume")
        another.crawl(site.start)
        assert wikicrawl.exports() == another.exports()
    finally:
        if mounted:
            subprocess.run(["umount", disk], check=True)
