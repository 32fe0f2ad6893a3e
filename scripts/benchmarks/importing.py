"""Times `wikicrawl import` on a generated multistream dump. The words and glosses are WordNet's."""

import bz2
import random
import shutil
from pathlib import Path
from xml.sax.saxutils import escape

from measuring import PROGRAM, disk_megabytes, measure, report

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


def read_synsets() -> list[tuple[str, str]]:
    lines = Path("/usr/share/wordnet/data.noun").read_text().splitlines()
    return [(line.split()[4].replace("_", " "), line.split("| ")[1].strip()) for line in lines if line[0] != " "]


def write_dump(path: Path, entries: int) -> None:
    synsets, chance = read_synsets(), random.Random(1)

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


def run(folder: Path) -> None:
    """a dump of 500,000 entries, beside bzip2 -dc"""
    dump, store = folder / "dump.xml.bz2", folder / "store"
    write_dump(dump, 500_000)
    rounds = []
    for _ in range(3):
        shutil.rmtree(store, ignore_errors=True)
        unpacking, importing = measure("bzip2", "-dc", dump), measure(PROGRAM, "import", dump, "--store", store)
        rounds.append((importing.seconds / unpacking.seconds, unpacking, importing))
    ratio, unpacking, importing = sorted(rounds)[1]
    report(f"bzip2 -dc of {dump.stat().st_size / 1e6:.0f} MB", f"{unpacking.seconds:.1f} s")
    report("import", f"{importing.seconds:.1f} s: {ratio:.2f} times", "2 times", ratio <= 2)
    report("Ratios of the three rounds", ", ".join(f"{each[0]:.2f}" for each in rounds))
    report("Anonymous memory", f"{importing.megabytes} MB", "300 MB", importing.megabytes < 300)
    report("Store", f"{disk_megabytes(store):.0f} MB")
