"""Times the rendering that one night's edit of a module causes in a large wiki."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from importing import read_synsets
from lua_workload import table, write_wiki
from measuring import PROGRAM, Run, measure, output, report

PAGES = 1_000_000
LABELS = 3000
MODULE = 'return { f = function(frame) return mw.loadData("Module:labels")[frame.args[1]].display end }'


def labels(edited: int = -1) -> str:
    return table(f'.label{n} = {{ display = "{"new" if n == edited else "old"} field {n}" }}' for n in range(LABELS))


def wiki(pages: int) -> Iterator[tuple[str, str]]:
    chance, synsets = random.Random(1), read_synsets()
    yield from [("Module:label", MODULE), ("Module:labels", labels())]
    for number in range(pages):
        word, gloss = chance.choice(synsets)
        label = "{{#invoke:label|f|label" + str(chance.randrange(LABELS)) + "}}"
        yield f"{word} {number}", f"==English==\n\n===Noun===\n'{word}'\n\n# ({label}) {gloss}"


def render(folder: Path, store: Path, pages: Iterator[tuple[str, str]], revision: int) -> Run:
    write_wiki(folder / f"{revision}.xml", pages, revision)
    output("import", "--no-render", folder / f"{revision}.xml", "--store", store)
    return measure(PROGRAM, "reextract", "--store", store, codes=(0, 3))


def run(folder: Path) -> None:
    """an edit of one key of a data module, and one of a comment, at 1,000,000 pages"""
    small, store = render(folder, folder / "small", wiki(PAGES // 10), 1), folder / "store"
    whole = render(folder, store, wiki(PAGES), 1)
    report("Rendering all pages", f"{whole.seconds:.0f} s on {whole.processor_seconds / whole.seconds:.1f} cores")
    growth = whole.megabytes_written / small.megabytes_written
    report("  bytes written, against a tenth of the pages", f"{growth:.1f} times", "12 times", growth <= 12)
    edits = [
        ("One key", "Module:labels", labels(7), 2 * PAGES // LABELS),
        ("A comment", "Module:label", MODULE + " --", 0),
    ]
    for revision, (name, title, text, most) in enumerate(edits, 2):
        night = render(folder, store, iter([(title, text)]), revision)
        rendered = int(re.findall(r"rendered ([\d,]+) page", night.errors)[-1].replace(",", ""))
        report(name, f"{night.seconds:.0f} s, {rendered:,} pages rendered", f"{most:,} pages", rendered <= most)
