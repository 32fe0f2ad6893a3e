"""Measures the temporary files of counting n-grams, against the size of the text."""

import random
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from importing import read_synsets
from lua_workload import write_wiki
from measuring import PROGRAM, output, report

PAGES = 15_000
COMMANDS = ["export ngrams --n 3", "words --from text --format aosp --bigrams 3"]


def articles() -> Iterator[tuple[str, str]]:
    """Words are drawn one by one by their frequency, so n-grams repeat less than in real text."""
    counts = Counter(word for _, gloss in read_synsets() for word in re.findall(r"[a-z]+", gloss))
    words, chance = list(counts.elements()), random.Random(1)
    for number in range(PAGES):
        sentences = (" ".join(chance.choices(words, k=chance.randint(8, 30))).capitalize() for _ in range(35))
        yield f"Article {number}", ". ".join(sentences) + "."


def peak_of_temporary_bytes(*arguments: str | Path) -> int:
    """Temporary files have no name, so they are found among the process's open files."""
    process, peak = subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(FileNotFoundError, ProcessLookupError):
            files = [file.stat() for file in Path(f"/proc/{process.pid}/fd").iterdir()]
            peak = max(peak, sum(file.st_blocks * 512 for file in files if file.st_nlink == 0))
        time.sleep(0.02)
    if process.returncode != 0 or peak == 0:
        sys.exit(f"{arguments[0]} exited with {process.returncode}, and its temporary files took {peak} bytes.")
    return peak


def run(folder: Path) -> None:
    """the temporary files of counting n-grams"""
    pages, store = list(articles()), folder / "store"
    write_wiki(folder / "articles.xml", pages)
    output("import", "--whole-wiki", folder / "articles.xml", "--store", store)
    text = sum(len(text) for _, text in pages)
    for command in COMMANDS:
        share = peak_of_temporary_bytes(*command.split(), "--lang", "en", "--store", store) / text
        report(command, f"{share:.2f} times the {text / 1e6:.0f} MB of text", "1", share < 1)
