"""Several workers on one PostgreSQL, while they and it are killed and frozen."""

import contextlib
import random
import signal
import subprocess
import time

import pytest
from conftest import Program
from mock_site import Reply, Site
from serving import serving

pytestmark = pytest.mark.slow


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Fleet(contextlib.ExitStack):
    def __init__(self, folder, database):
        super().__init__()
        self.program, self.sites, self.logs = Program(folder, database), [], []

    def add_sites(self, count, pages):
        for number in range(count):
            site = self.enter_context(Site(f"127.0.0.{number + 1}"))
            titles = ["start"] + [f"s{number}p{page}" for page in range(pages)]
            for index, title in enumerate(titles):
                site.add(title, titles[3 * index + 1 : 3 * index + 4] + [titles[index // 2], f"dead{index % 3}"])
            self.sites.append(site)
        (self.program.folder / "sites").write_text("\n".join(site.start for site in self.sites))

    def start(self, *flags):
        self.logs.append(self.program.folder / f"{len(self.logs)}.log")
        worker = self.program.start(
            "--sites", "sites", *flags, stderr=self.logs[-1].open("w"), stdout=subprocess.DEVNULL
        )
        self.callback(worker.wait)
        self.callback(worker.kill)
        return worker

    def log(self):
        return "".join(path.read_text() for path in self.logs)

    def shares(self):
        return sorted(worker["sites"] for worker in self.program.json("status")["workers"])

    def requests(self):
        return sum(len(site.visits) for site in self.sites)

    def progress(self, requests):
        goal = self.requests() + requests
        wait_until(lambda: self.requests() >= goal)


@pytest.fixture
def fleet(tmp_path, database):
    with Fleet(tmp_path / "fleet", database) as running:
        yield running


def test_four_workers_survive_kills_freezes_and_a_restart_of_the_database(wikicrawl, fleet, postgres):
    fleet.add_sites(20, 130)
    wikicrawl.crawl("--sites", fleet.program.folder / "sites")
    for site in fleet.sites:
        site.visits.clear()
    pausing = fleet.sites[0]
    pausing.misbehave("/wiki/s0p2", lambda connection: Reply(status=429, headers={"Retry-After": 8}))
    workers = [fleet.start("--lease", 2) for _ in range(4)]
    fleet.progress(250)
    wait_until(lambda: fleet.shares() == [5, 5, 5, 5])
    rng = random.Random(1)
    for round in range(3):
        killed, frozen = rng.sample(range(4), 2)
        workers[killed].kill()
        workers[killed] = fleet.start("--lease", 2)
        fleet.progress(rng.randrange(60, 120))
        workers[frozen].send_signal(signal.SIGSTOP)
        time.sleep(3.5)
        workers[frozen].send_signal(signal.SIGCONT)
        fleet.progress(100)
        if round == 1:
            postgres.crash()
            time.sleep(1.5)
            before = fleet.requests()
            time.sleep(1.5)
            stood_still = fleet.requests() == before
            postgres.start()
            assert stood_still
            fleet.progress(100)

    assert [worker.wait(120) for worker in workers] == [0] * 4, fleet.log()
    assert "lease ran out" in fleet.log() and "fetching nothing" in fleet.log()
    assert fleet.program.exports() == wikicrawl.exports()
    ours, theirs = fleet.program.json("status"), wikicrawl.json("status")
    assert all(ours[field] == theirs[field] for field in ("state", "pages", "gone", "failed", "skipped", "workers"))
    fleet.program.run("check")
    least = min(min(site.gaps()) for site in fleet.sites)
    print(f"least gap {least:.4f} s; {fleet.requests()} requests for {ours['pages'] + ours['gone']} URLs")
    assert least >= 0.2
    assert pausing.gaps()[[visit.path for visit in pausing.visits].index("/wiki/s0p2")] >= 8


@pytest.mark.threads
def test_sites_spread_evenly_as_workers_come_and_go(fleet):
    fleet.add_sites(6, 300)
    first = fleet.start()
    fleet.progress(10)
    assert fleet.shares() == [6]
    assert "other settings" in fleet.program.run("--resume", "--max-depth", 1, code=2).stderr
    assert "in use" in fleet.program.run("reextract", code=1).stderr
    fleet.start(), fleet.start()
    wait_until(lambda: fleet.shares() == [2, 2, 2])
    assert fleet.program.run("status").stdout.count("Worker") == 3
    with serving(fleet.program) as server:
        assert f":{first.pid}:" in str(server.api("status")["workers"])
    first.terminate()
    assert first.wait(20) == 143
    wait_until(lambda: fleet.shares() == [3, 3], 20)
    assert min(min(site.gaps()) for site in fleet.sites) >= 0.2


def test_late_workers_join_a_refresh_and_bring_their_titles_through_an_outage(fleet, postgres):
    fleet.add_sites(3, 12)
    fleet.program.crawl("--sites", "sites")
    for site in fleet.sites:
        site.visits.clear()
    fleet.sites[1].add("unlinked")
    (fleet.program.folder / "titles").write_text(fleet.sites[1].origin + "/wiki/unlinked")
    workers = [fleet.start("refresh", "--min-interval", 0.2)]
    fleet.progress(9)
    workers.append(fleet.start("refresh", "--titles", "titles"))
    fleet.progress(9)
    postgres.crash()
    postgres.start()
    assert [worker.wait(60) for worker in workers] == [0, 0], fleet.log()
    status = fleet.program.json("status")
    assert (status["state"], status["coverage"], status["pages"]) == ("complete", "links-only", 40)
    assert all(len(site.counts()) >= 17 and site.counts()["/wiki/start"] <= 2 for site in fleet.sites)


def test_a_page_that_keeps_killing_its_workers_ends_among_the_failures(fleet):
    fleet.add_sites(3, 12)
    fleet.sites[0].replies["/wiki/s0p5"] = lambda connection: worker.kill()
    for deaths in range(8):
        worker = fleet.start("--lease", 1, "--min-interval", 0.02, "--max-attempts", 2)
        if worker.wait(60) != -signal.SIGKILL:
            break
    assert (worker.returncode, deaths) == (3, 3), fleet.log()
    [failure] = [failure for failure in fleet.program.json("failures") if failure["state"] == "failed"]
    assert failure["url"].endswith("/s0p5") and "died" in failure["reason"]
    assert fleet.program.json("status")["pages"] == 3 * 13 - 1
