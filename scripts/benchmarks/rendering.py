"""Times the rendering of real dumps beside a real MediaWiki, and watches its memory."""

import json
import re
import shutil
import sys
from pathlib import Path

from lua_workload import wiktionary, write_wiki
from measuring import PROGRAM, ROOT, Run, measure, output, report

sys.path.append(str(ROOT / "tests/system/lab"))
import reference  # noqa: E402

DATA = ROOT.parent / "shared/data"
ENTRIES = DATA / "dumps/enwiktionary-20150224-pages-articles-multistream.xml.bz2"
TEMPLATES = DATA / "with-templates/enwiktionary-2019-04.xml"
# The name, the dumps, and how many times MediaWiki's speed is the target.
SAMPLES = [
    ("Latgalian Wikipedia", [DATA / "with-templates/ltgwiki-2017-09-pages-articles.xml.bz2"], 10),
    ("Wiktionary entries with Lua", [ENTRIES, TEMPLATES], 4),
]


def render(store: Path, *dumps: Path) -> Run:
    """The second phase, on one core: it also starts Lua, extracts the pages and commits them."""
    shutil.rmtree(store, ignore_errors=True)
    output("import", "--no-render", *dumps, "--store", store)
    return measure("taskset", "-c", "0", PROGRAM, "reextract", "--store", store)


def with_copies(dump: bytes, count: int) -> bytes:
    """Each article again under other titles."""
    articles = [page for page in re.findall(rb"<page>.*?</page>", dump, re.S) if b"<ns>0</ns>" in page]
    copies = (page.replace(b"</title>", b"%d</title>" % number) for number in range(count) for page in articles)
    return dump.replace(b"</mediawiki>", b"".join(copies) + b"</mediawiki>")


def compare(name: str, dumps: list[Path], target: int, store: Path) -> None:
    pages = reference.render(*dumps)
    theirs = sum(page["cpu_ms"] for page in pages) / 1000
    shutil.rmtree(store, ignore_errors=True)
    # Pages without templates are finished in the first phase, so that counts too.
    first = measure(PROGRAM, "import", "--no-render", *dumps, "--store", store).processor_seconds
    second = sorted(render(store, *dumps).processor_seconds for _ in range(3))[1]
    report(f"{name}, {len(pages)} pages: MediaWiki", f"{theirs:.2f} s")
    ratio = theirs / (first + second)
    report("  both phases", f"{first:.2f} + {second:.2f} s: {ratio:.1f} times", f"{target} times", ratio >= target)


def run(folder: Path) -> None:
    """generated and real pages with their templates, beside MediaWiki"""
    store = folder / "store"
    write_wiki(folder / "generated.xml", wiktionary(3000))
    compare("Generated entries", [folder / "generated.xml"], 12, store)
    if json.loads(output("status", "--json", "--store", store))["degraded_pages"] > 0:
        sys.exit("The generated entries have errors, so their time means nothing.")
    if not DATA.is_dir():
        print("  The rest is skipped: the third-party data is not beside this checkout.")
        return
    for name, dumps, target in SAMPLES:
        compare(name, dumps, target, store)
    for count in (1, 9):
        (folder / "copies.xml").write_bytes(with_copies(reference.content_of(ENTRIES), count))
        megabytes = render(store, folder / "copies.xml", TEMPLATES).megabytes
        report(f"Memory of one thread, entries x{count + 1}", f"{megabytes} MB", "300 MB", megabytes < 300)
