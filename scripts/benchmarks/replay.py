"""Benchmarks on a static site with the markup of real Wiktionary pages, which are not part of this repository."""

import gzip
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from distinct_text import rewrite_pages
from measuring import PROGRAM, ROOT, Run, disk_megabytes, free_port, measure, median, output, report

sys.path.append(str(ROOT / "tests/system/lab"))
from zims import write_zim  # noqa: E402

LAB = ROOT.parent / "shared" / "lab"


@contextmanager
def site(folder: Path, pages: int) -> Iterator[tuple[str, int]]:
    """Yields its start URL and its megabytes of HTML."""
    if not (LAB / "replay").exists():
        sys.exit(f"This benchmark needs the saved pages and scripts in {LAB.parent}. Run the others by name.")
    replay = [sys.executable, str(LAB / "replay")]
    home = str(folder / f"site-{pages}")
    subprocess.check_output([*replay, "build", home, "--pages", str(pages)])
    megabytes = rewrite_pages(Path(home, "site/wiki"))
    start = subprocess.check_output([*replay, "serve", home, "--port", str(free_port())], text=True).strip()
    try:
        yield start, megabytes
    finally:
        subprocess.run([*replay, "stop", home], check=True)


def require_pages(name: str, got: int, pages: int) -> None:
    if got != pages:
        sys.exit(f"{name} fetched {got} of {pages} pages, so its time means nothing.")


def crawl_and_count(start: str, store: Path, pages: int) -> tuple[Run, Run]:
    def crawl() -> Run:
        shutil.rmtree(store, ignore_errors=True)
        return measure(PROGRAM, start, "--min-interval", "0", "--concurrency", "16", "--store", store)

    crawling = median(crawl)
    require_pages("wikicrawl", json.loads(output("status", "--json", "--store", store))["pages"], pages)
    return crawling, median(lambda: measure(PROGRAM, "words", "--from", "text", "--store", store), 5)


def download(tool: str, start: str, folder: Path, pages: int) -> Run:
    target = folder / tool
    flags = ["--compression=gzip"] + (["--max-threads=16"] if tool == "wget2" else [])
    run = measure(tool, "-q", "-r", "-l", "inf", "-np", *flags, "-nH", "-P", target, start, codes=(0, 8))
    require_pages(tool, len([path for path in (target / "wiki").glob("p*") if path.name[1:].isdigit()]), pages)
    return run


def compare_with_peers(folder: Path) -> None:
    """2,000 pages, beside Scrapy, wget and wget2"""
    pages, store = 2000, folder / "store"
    with site(folder, pages) as (start, html_megabytes):
        crawling, counting = crawl_and_count(start, store, pages)
        ours = crawling.seconds + counting.seconds
        report("wikicrawl: crawl + words", f"{crawling.seconds:.2f} + {counting.seconds:.2f} s")
        items = folder / "items.jsonl"
        scrapy = measure("scrapy", "runspider", LAB / "scrapy_peer.py", "-a", f"start={start}", "-o", items)
        require_pages("Scrapy", len(items.read_bytes().splitlines()), pages)
        ratio = scrapy.seconds / ours
        report("Scrapy", f"{scrapy.seconds:.1f} s, {scrapy.megabytes} MB: {ratio:.1f} times", "25 times", ratio >= 25)
        for tool in ("wget", "wget2"):
            seconds = download(tool, start, folder, pages).seconds
            report(f"{tool}, only downloading", f"{seconds:.1f} s: {seconds / ours:.1f} times")
    report("Anonymous memory of the crawl", f"{crawling.megabytes} MB", "100 MB", crawling.megabytes < 100)
    share = disk_megabytes(store) / html_megabytes
    report("Store", f"{disk_megabytes(store):.0f} MB: {share:.1%} of the HTML", "25%", share < 0.25)
    rate = pages / counting.seconds
    report("words --from text", f"{rate:,.0f} pages a second", "6,000", rate >= 6000)
    headwords = output("export", "entries", "--store", store).count("\n")
    rate = headwords / median(lambda: measure(PROGRAM, "words", "--store", store), 5).seconds
    report("words --from headwords, with start-up", f"{rate:,.0f} a second", "500,000", rate >= 500_000)


def compare_zim_with_crawl(folder: Path) -> None:
    """the processor time for a page of a ZIM file, beside a crawl of the same pages"""
    pages, store, file = 2000, folder / "store", folder / "site.zim"
    with site(folder, pages) as (start, _):
        crawling, _ = crawl_and_count(start, store, pages)
    paths = sorted((folder / f"site-{pages}/site/wiki").iterdir())
    write_zim(file, {path.stem: gzip.decompress(path.read_bytes()).decode() for path in paths})

    def load() -> Run:
        shutil.rmtree(store)
        return measure(PROGRAM, "import", file, "--url", start, "--store", store)

    importing = median(load)
    require_pages("import", json.loads(output("status", "--json", "--store", store))["pages"], pages)
    ours, theirs = (run.processor_seconds * 1000 / pages for run in (importing, crawling))
    report("Crawl", f"{theirs:.2f} ms a page")
    figure = f"{ours:.2f} ms a page, on {importing.processor_seconds / importing.seconds:.1f} cores"
    report("import", figure, "the crawl's", ours <= theirs)


def compare_sizes(folder: Path) -> None:
    """the time for a page at 20,000 pages against that at 2,000"""
    each = []
    for pages in (2000, 20_000):
        with site(folder, pages) as (start, _):
            crawling, counting = crawl_and_count(start, folder / "store", pages)
        each.append((crawling.seconds + counting.seconds) / pages)
        report(f"{pages:,} pages", f"{each[-1] * 1000:.2f} ms a page, {crawling.megabytes} MB")
    report("Change", f"{each[1] / each[0] - 1:+.0%}", "+20%", each[1] <= 1.2 * each[0])


def measure_waiting(folder: Path) -> None:
    """a minute at the polite rate"""
    with site(folder, 400) as (start, _):
        run = measure(PROGRAM, start, "--max-time", "60", "--store", folder / "store")
    share = run.processor_seconds / run.seconds
    report("Processor time", f"{share:.1%} of a core", "3%", share < 0.03)
