"""How the bytes that commands write and read grow with the store."""

import os
import shutil
import sys
from pathlib import Path

from large_store import generate
from measuring import PROGRAM, Run, disk_megabytes, measure, report

BASE = "http://127.0.0.1/wiki/"  # Never requested.
SIZES = (100_000, 1_000_000)
REAL_PADDING = 16_000  # Packed, it is 12 kB: less than any of the saved Wiktionary pages.


def cold_word_list(store: Path) -> Run:
    with (store / "data.mdb").open("rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    run = measure(PROGRAM, "words", "--lang", "en", "--store", store)
    if run.megabytes_read == 0:
        sys.exit("This system does not count reads from the disk, so the cold word list cannot be measured.")
    return run


def run(folder: Path) -> None:
    """bytes written and read at 100,000 and 1,000,000 distinct pages"""
    store = folder / "store"
    costs: dict[str, list[float]] = {}
    for pages in SIZES:
        generate(store, BASE, pages)
        report(f"{pages:,} pages", f"{disk_megabytes(store):,.0f} MB")
        words = cold_word_list(store)
        report("  cold words --lang en", f"{words.seconds:.1f} s, reads {words.megabytes_read:,.0f} MB")
        costs.setdefault("Read by the cold word list", []).append(words.megabytes_read)
        for command in ("search", "backlinks"):
            first = measure(PROGRAM, command, "s", "--store", store)
            cores = first.processor_seconds / first.seconds
            figure = f"{first.seconds:.0f} s on {cores:.1f} cores, {first.megabytes} MB"
            report(f"  first {command}", f"{figure}, writes {first.megabytes_written:,.0f} MB")
            costs.setdefault(f"Written by the first {command}", []).append(first.megabytes_written)
        shutil.rmtree(store)
    for name, (small, large) in costs.items():
        report(name, f"{large / small:.1f} times as much", "15 times", large <= 15 * small)

    generate(store, BASE, SIZES[0], padding=REAL_PADDING)
    share = cold_word_list(store).megabytes_read / disk_megabytes(store)
    report("Cold word list, real-sized pages", f"{share:.1%} of {disk_megabytes(store):,.0f} MB", "10%", share <= 0.1)
