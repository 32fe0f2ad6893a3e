#!/usr/bin/env python3
"""Checks that each folder of src/ includes only folders of earlier rows, as the design page says."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FRONTS = ("cli", "web", "python")
FOR_FRONTS = ("base", "text", "url", "options")  # Besides the public headers.


def read_ranks() -> dict[str, int]:
    design = (ROOT / "docs/contributing/design.md").read_text(encoding="utf-8")
    table = design.split("| Folders in `src/`")[1].split("\n\n")[0]
    rows = [re.findall(r"`(\w+)`", row.split("|")[1]) for row in table.splitlines()[2:]]
    return {folder: rank for rank, row in enumerate(rows) for folder in row}


def may_use(own: str, used: str, ranks: dict[str, int]) -> bool:
    if own in FRONTS:
        return used in FOR_FRONTS or (own, used) == ("cli", "web")
    return used in ("base", "model") if own == "store" else ranks[used] < ranks[own]


def main() -> int:
    ranks = read_ranks()
    problems = []
    for path in sorted([*ROOT.glob("src/*/**/*.h"), *ROOT.glob("src/*/**/*.cpp")]):
        own = path.relative_to(ROOT / "src").parts[0]
        for used in re.findall(r'^#include "(\w+)/', path.read_text(encoding="utf-8"), re.MULTILINE):
            if used not in (own, "wikicrawl") and not may_use(own, used, ranks):
                problems.append(f"{path.relative_to(ROOT)}: {own} may not use {used}")
    print("\n".join(problems), end="\n" if problems else "")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
