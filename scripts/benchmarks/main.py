"""Runs the named benchmarks, or all. Exits with 1 if one misses a target. docs/measurements.md has the figures."""

import argparse
import sys
import tempfile
from pathlib import Path

import bindings
import fleet
import growth
import importing
import large_store
import limits
import ngrams
import night
import picture
import rendering
import replay
import search
from measuring import missed_targets

BENCHMARKS = {
    "peers": replay.compare_with_peers,
    "scale": replay.compare_sizes,
    "zim": replay.compare_zim_with_crawl,
    "waiting": replay.measure_waiting,
    "large": large_store.run,
    "growth": growth.run,
    "import": importing.run,
    "render": rendering.run,
    "night": night.run,
    "ngrams": ngrams.run,
    "python": bindings.run,
    "limits": limits.run,
    "search": search.run,
    "picture": picture.run,
    "fleet": fleet.run,
}


def main() -> None:
    listing = "\n".join(f"  {name:8} {run.__doc__}" for name, run in BENCHMARKS.items())
    parser = argparse.ArgumentParser("scripts/bench", epilog=listing, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {', '.join(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
    for name in names:
        print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
        # Not /tmp, which is often in memory and would make commits free.
        with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
            Path(folder).chmod(0o755)
            BENCHMARKS[name](Path(folder))
    if missed_targets:
        sys.exit(f"\nMissed targets: {'; '.join(missed_targets)}")


if __name__ == "__main__":
    main()
