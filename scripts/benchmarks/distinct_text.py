"""Gives each page of a replayed site a text of its own, so that no cache of words is favoured."""

import gzip
import itertools
import random
import re
from collections import Counter
from pathlib import Path

from importing import read_synsets

# Headings and headword lines stay, as they make a page an entry.
KEPT_OR_TEXT = re.compile(r"(<(h\d|script|style|title|th)\b.*?</\2>|<[^>]*>|&\w+;)|([^\W\d_]{3,})", re.S)


def rewrite_pages(folder: Path) -> int:
    """Returns the megabytes of HTML. English words are drawn by their frequency in WordNet's glosses; others get
    their own letters in a new order, which keeps their script."""
    counts = Counter(word for pair in read_synsets() for word in re.findall(r"[A-Za-z]{3,}", " ".join(pair)))
    chance, size = random.Random(1), 0
    words = itertools.cycle(chance.choices(list(counts), list(counts.values()), k=3_000_017))

    def replace(found: re.Match[str]) -> str:
        return found[1] or (next(words) if found[3].isascii() else "".join(chance.sample(found[3], len(found[3]))))

    for path in sorted(folder.glob("*.gz")):
        head, mark, content = gzip.decompress(path.read_bytes()).decode().partition('id="mw-content-text"')
        tag, _, content = content.partition(">")
        page = f"{head}{mark}{tag}>{KEPT_OR_TEXT.sub(replace, content)}".encode()
        path.write_bytes(gzip.compress(page, 6))
        size += len(page)
    return size // 10**6
