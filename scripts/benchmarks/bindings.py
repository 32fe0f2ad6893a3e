"""Measures iteration in Python, at two sizes of the store."""

import random
import sys
from pathlib import Path

from importing import read_synsets
from lua_workload import write_wiki
from measuring import ROOT, measure, median, output, report

LOOP = """
import sys
sys.path.insert(0, sys.argv[1])
import wikicrawl
assert sum(1 for page in wikicrawl.Corpus(sys.argv[2]).pages() if page.text) == int(sys.argv[3])
"""


def run(folder: Path) -> None:
    """iterating over small pages in Python"""
    glosses, chance = [gloss for _, gloss in read_synsets()], random.Random(1)
    for count in (100_000, 400_000):
        store = folder / f"store-{count}"
        write_wiki(folder / "pages.xml", ((f"Page {n}", ". ".join(chance.choices(glosses, k=3))) for n in range(count)))
        output("import", "--whole-wiki", folder / "pages.xml", "--store", store)
        loop = median(lambda: measure(sys.executable, "-c", LOOP, ROOT / "build/python", store, str(count)))
        rate = count / loop.seconds
        report(f"{count:,} pages", f"{rate:,.0f} a second in {loop.megabytes} MB", "50,000", rate >= 50_000)
