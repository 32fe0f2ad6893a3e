#!/usr/bin/env python3
"""Parses each source on its own, to find the project's headers that it only gets from others in its folder."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tidy import ROOT, compiler_flags

# Nearly every source has these, and parsing them once saves most of the time.
COMMON_HEADERS = """algorithm array atomic chrono deque filesystem fmt/format.h functional map memory mutex
optional ranges set span string thread unordered_map unordered_set variant vector""".split()


def errors_of(*arguments: str | Path) -> str:
    done = subprocess.run(["clang++-19", *arguments], capture_output=True, text=True, check=False)
    return done.stderr if done.returncode else ""


def main() -> int:
    flags = compiler_flags()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        common = Path(folder) / "common.h"
        common.write_text("".join(f"#include <{name}>\n" for name in COMMON_HEADERS), encoding="utf-8")
        errors = errors_of(*flags, "-xc++-header", "-fpch-instantiate-templates", common, "-o", f"{common}.pch")
        flags += ["-fsyntax-only", "-include-pch", f"{common}.pch"]
        errors += "".join(pool.map(lambda path: errors_of(*flags, path), sorted((ROOT / "src").rglob("*.cpp"))))
    print(errors, end="")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
