"""Four workers on PostgreSQL, against nginx on 40 loopback addresses."""

import random
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from importing import read_synsets
from measuring import PROGRAM, ROOT, free_port, report

sys.path.append(str(ROOT / "tests/system/lab"))
from postgres import Postgres, running_postgres  # noqa: E402

SITES, PAGES, WORKERS = 40, 2000, 4
NGINX = """daemon off; pid {folder}/nginx.pid; events {{}}
http {{
  log_format arrivals '$msec $server_addr $status'; access_log {folder}/access.log arrivals buffer=64k;
  keepalive_requests 1000000; client_body_temp_path {folder}/tmp; default_type text/html;
  server {{ {listen} root {folder}/site; }}
}}"""


def write_site(folder: Path) -> None:
    """Entries of about 1 kB, with 30 links each."""
    synsets, chance = read_synsets(), random.Random(1)
    (folder / "site/wiki").mkdir(parents=True)
    for number in range(PAGES):
        targets = [*range(4 * number + 1, min(PAGES, 4 * number + 5)), *chance.sample(range(PAGES), 26)]
        senses = "".join(f"<li>{gloss}" for _, gloss in chance.sample(synsets, 8))
        links = "".join(f'<a href="/wiki/p{target}"></a>' for target in targets)
        config = f'<html lang="en"><script>RLCONF={{"wgPageName":"p{number}"}}</script>'
        content = f'<div id="mw-content-text"><h2>English</h2><h3>Noun</h3><ol>{senses}</ol>{links}</div></html>'
        (folder / f"site/wiki/p{number}").write_text(config + content)


def crawl(folder: Path, store: str, seconds: int, interval: str) -> dict[str, list[float]]:
    """Returns, for each site, the times at which it served a page."""
    port, hosts = free_port(), [f"127.0.0.{number + 1}" for number in range(SITES)]
    (folder / "sites").write_text("".join(f"http://{host}:{port}/wiki/p0\n" for host in hosts))
    (folder / "nginx.conf").write_text(
        NGINX.format(folder=folder, listen=" ".join(f"listen {host}:{port};" for host in hosts))
    )
    (folder / "access.log").unlink(missing_ok=True)
    with subprocess.Popen(["/usr/sbin/nginx", "-e", f"{folder}/nginx.log", "-c", f"{folder}/nginx.conf"]) as nginx:
        time.sleep(0.5)
        flags = ["--store", store, "--sites", f"{folder}/sites", "--min-interval", interval, "--max-time", str(seconds)]
        codes = [worker.wait() for worker in [subprocess.Popen([PROGRAM, "-q", *flags]) for _ in range(WORKERS)]]
        nginx.terminate()
    if any(codes):
        sys.exit(f"the workers exited with {codes}")
    arrivals = defaultdict(list)
    for moment, host, status in map(str.split, (folder / "access.log").read_text().splitlines()):
        if status == "200":
            arrivals[host].append(float(moment))
    return arrivals


def rate_of(arrivals: dict[str, list[float]], seconds: int) -> float:
    """Pages a second, without the first ten seconds, in which the workers join and most links are new."""
    moments = sorted(moment for site in arrivals.values() for moment in site)
    begin, end = moments[0] + 10, min(moments[0] + seconds - 2, moments[-1])
    return sum(begin <= moment < end for moment in moments) / (end - begin)


def totals(server: Postgres) -> list[int]:
    numbers = "pg_current_wal_lsn() - '0/0', pg_database_size('postgres'), txid_current()"
    return [int(number) for number in server.sql(f"SELECT {numbers}").split("|")]


def run(folder: Path) -> None:
    """four workers and 40 sites on PostgreSQL, all on this machine"""
    write_site(folder)
    with running_postgres() as server:
        for name, interval, seconds in (("polite", "0.2", 60), ("unpaced", "0", 40)):
            before = totals(server)
            arrivals = crawl(folder, f"{server.uri}?schema={name}", seconds, interval)
            rate, pages = rate_of(arrivals, seconds), sum(map(len, arrivals.values()))
            report(f"Pages a second, {name}", f"{rate:,.0f}", "180" if name == "polite" else "", rate >= 180)
            log, size, transactions = ((after - start) / pages for start, after in zip(before, totals(server)))
            report(
                f"  {pages:,} pages; each",
                f"{size:,.0f} bytes, {log:,.0f} of WAL, {transactions:.2f} commits",
            )
