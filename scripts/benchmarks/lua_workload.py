"""Writes a Wiktionary whose modules cost what today's do. Each call loads some twenty of them."""

import itertools
import random
import string
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from importing import HEADER, read_synsets

TEMPLATES = {"t": "link", "head": "head", "lb": "labels", "plural of": "form_of|plural of", "inh": "derived"}
CODES = ["".join(code) for size in (2, 3) for code in itertools.product(string.ascii_lowercase[:20], repeat=size)]


def write_wiki(path: Path, pages: Iterable[tuple[str, str]], revision: int = 1) -> None:
    with path.open("w") as dump:
        dump.write(HEADER.replace("</namespaces>", '<namespace key="828">Module</namespace></namespaces>'))
        for number, (title, text) in enumerate(pages, 1):
            space = {"Template": 10, "Module": 828}.get(title.split(":")[0], 0)
            model = "Scribunto" if space == 828 else "wikitext"
            dump.write(
                f"<page><title>{escape(title)}</title><ns>{space}</ns><id>{number}</id><revision><id>"
                f"{revision * 10**7 + number}</id><timestamp>2025-01-{revision:02}T00:00:00Z</timestamp>"
                f"<model>{model}</model><text>{escape(text)}</text></revision></page>\n"
            )
        dump.write("</mediawiki>\n")


def helper() -> str:
    """A module of forty functions, of which a call uses one."""
    functions = "".join(
        f'function export.step{number}(text)\n  if find(text, "[%z\\1-\\8]") then return gsub(text, "%c", marks) end\n'
        f"  return text\nend\n"
        for number in range(1, 41)
    )
    marks = ", ".join(f'["\\{code}"] = "&#{code};"' for code in range(1, 9))
    return f"local export, find, gsub, marks = {{}}, string.find, string.gsub, {{ {marks} }}\n{functions}return export"


def name_of(code: str) -> str:
    return "English" if code == "en" else f"Language {code}"


def table(items: Iterable[str]) -> str:
    return "local m = {}\n" + "".join(f"m{item}\n" for item in items) + "return m"


def modules(chance: random.Random) -> Iterator[tuple[str, str]]:
    for path in sorted((Path(__file__).parent / "modules").iterdir()):
        yield path.stem, path.read_text()
    for number in range(1, 17):
        yield f"helper{number}", helper()
    language = '{{ "{}", scripts = "Latn, Cyrl, Grek", replacements = {{ {{ "[āă]", "a" }}, {{ "[ēĕ]", "e" }} }} }}'
    for size in (2, 3):
        items = (f'["{code}"] = {language.format(name_of(code))}' for code in CODES if len(code) == size)
        yield f"languages/data/{size}", table(items)
    yield "languages/names", table(f'["{name_of(code)}"] = "{code}"' for code in CODES)
    ranges = "".join(f"{chr(first)}-{chr(first + 5)}" for first in sorted(chance.sample(range(0x100, 0x2000, 8), 150)))
    scripts = {"Latn": "A-Za-z", "Cyrl": "Ѐ-џ", "Grek": "Α-ω"}
    yield "scripts/data", table(f'.{code} = {{ characters = "{ranges}{own}" }}' for code, own in scripts.items())
    yield "labels/data", table(f'.label{n} = {{ display = "field {n}", category = "field {n}" }}' for n in range(3000))


def entry(chance: random.Random, synsets: list[tuple[str, str]]) -> str:
    """Seven in ten are inflected forms, and one in a thousand has hundreds of translations."""

    def word() -> str:
        return chance.choice(synsets)[0]

    kind = chance.random()
    if kind < 0.7:
        return "==English==\n\n===Noun===\n{{head|en|noun form}}\n\n# {{plural of|en|" + word() + "}}"
    lines = ["==English==\n\n===Etymology===\nFrom {{inh|en|" + chance.choice(CODES) + "|" + word() + "}}."]
    lines.append("\n===Noun===\n{{head|en|noun}}\n")
    for _ in range(chance.randint(1, 3)):
        lines.append("# {{lb|en|label" + str(chance.randrange(3000)) + "}} " + chance.choice(synsets)[1])
    lines.append("\n====Translations====")
    for code in chance.sample(CODES, 600 if kind > 0.999 else chance.randint(0, 8)):
        lines.append(f"* {name_of(code)}: " + "{{t|" + code + "|" + word() + "|m}}")
    return "\n".join(lines)


def wiktionary(entries: int) -> Iterator[tuple[str, str]]:
    chance, synsets = random.Random(1), read_synsets()
    yield from ((f"Module:{name}", source) for name, source in modules(chance))
    yield from ((f"Template:{name}", "{{#invoke:entry|" + call + "}}") for name, call in TEMPLATES.items())
    yield from ((f"{chance.choice(synsets)[0]} {number}", entry(chance, synsets)) for number in range(entries))
