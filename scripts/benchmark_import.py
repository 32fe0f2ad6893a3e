#!/usr/bin/python3
"""Times `wikicrawl import` against `bzip2 -dc` on a generated multistream dump.

Usage: scripts/benchmark_import.py [ENTRIES]. The words and glosses are WordNet's (Debian's wordnet-base).
"""

import bz2
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape

PROGRAM = Path(__file__).resolve().parents[1] / "build" / "wikicrawl"
PAGES_IN_A_STREAM = 100
HEADER = (
    '<mediawiki version="0.11" xml:lang="en"><siteinfo><sitename>Wiktionary</sitename><dbname>enwiktionary</dbname>'
    "<base>https://en.wiktionary.org/wiki/Main_Page</base><case>case-sensitive</case>"
    '<namespaces><namespace key="0" /><namespace key="14">Category</namespace></namespaces></siteinfo>\n'
)
PAGE = """  <page>
    <title>{title}</title>
    <ns>0</ns>
    <id>{number}</id>
    <revision>
      <id>{revision}</id>
      <parentid>{number}</parentid>
      <timestamp>2024-03-{day}T10:{day}:00Z</timestamp>
      <contributor>
        <username>{user}</username>
        <id>{day}</id>
      </contributor>
      <comment>/* Noun */ {user}</comment>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="{size}" xml:space="preserve">{text}</text>
      <sha1>{checksum:031x}</sha1>
    </revision>
  </page>
"""


def wikitext(chance: random.Random, synsets: list[tuple[str, str]]) -> str:
    """Half are inflected forms, as on Wiktionary; the others have an etymology, senses and translations."""

    def word() -> str:
        return chance.choice(synsets)[0]

    if chance.random() < 0.5:
        return f"==English==\n\n===Noun===\n{{{{head|en|noun form}}}}\n\n# {{{{plural of|en|{word()}}}}}"
    senses = "".join(
        f"# {{{{lb|en|countable}}}} [[{word()}]]; {chance.choice(synsets)[1]}\n" for _ in range(chance.randint(1, 4))
    )
    translations = "".join(f"* French: {{{{t+|fr|{word()}|m}}}}\n" for _ in range(chance.randint(0, 10)))
    return (
        f"==English==\n\n===Etymology===\nFrom {{{{inh|en|enm|{word()}}}}}.\n\n===Pronunciation===\n"
        f"* {{{{IPA|en|/{word()}/}}}}\n\n===Noun===\n{{{{en-noun}}}}\n\n{senses}\n====Translations====\n"
        f"{{{{trans-top|{word()}}}}}\n{translations}{{{{trans-bottom}}}}\n\n[[Category:en:{word()}]]"
    )


def write_dump(path: Path, entries: int) -> None:
    lines = Path("/usr/share/wordnet/data.noun").read_text().splitlines()
    synsets = [(line.split()[4].replace("_", " "), line.split("| ")[1].strip()) for line in lines if line[0] != " "]
    chance = random.Random(1)

    def page(number: int) -> str:
        text = escape(wikitext(chance, synsets))
        return PAGE.format(
            title=f"{chance.choice(synsets)[0]} {number}",
            number=number,
            revision=chance.randrange(1, 10**8),
            day=chance.randint(10, 28),
            user=chance.choice(synsets[:500])[0],
            size=len(text),
            text=text,
            checksum=chance.getrandbits(124),
        )

    with path.open("wb") as dump:
        dump.write(bz2.compress(HEADER.encode()))
        for first in range(0, entries, PAGES_IN_A_STREAM):
            numbers = range(first, min(entries, first + PAGES_IN_A_STREAM))
            dump.write(bz2.compress("".join(map(page, numbers)).encode()))
        dump.write(bz2.compress(b"</mediawiki>\n"))


def measure(*command: str | Path) -> tuple[float, int]:
    """The seconds that it takes, and its peak of anonymous memory in MB."""
    began, peak = time.monotonic(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            found = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = max(peak, int(found[1]) if found else 0)
            time.sleep(0.02)
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed")
    return time.monotonic() - began, peak * 1024 // 10**6


def main() -> None:
    entries = int(sys.argv[1]) if len(sys.argv) > 1 else 500_000
    with tempfile.TemporaryDirectory() as folder:
        dump, store = Path(folder, "dump.xml.bz2"), Path(folder, "store")
        write_dump(dump, entries)
        unpacking, _ = measure("bzip2", "-dc", dump)
        importing, memory = measure(PROGRAM, "import", dump, "--store", store)
        print(f"{entries:,} entries, {dump.stat().st_size / 1e6:.0f} MB: bzip2 -dc {unpacking:.1f} s")
        print(f"import {importing:.1f} s ({importing / unpacking:.1f} times), {memory} MB of anonymous memory")
        print(f"store {(store / 'data.mdb').stat().st_blocks * 512 / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
