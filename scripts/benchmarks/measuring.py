"""Times a command and watches its memory."""

import os
import re
import select
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build" / "wikicrawl"

missed_targets: list[str] = []  # The names of the figures that report() has printed as misses.


@dataclass(order=True)
class Run:
    seconds: float
    processor_seconds: float
    megabytes: int  # The peak of anonymous memory, with that of child processes, sampled every 10 ms.
    errors: str = ""
    megabytes_read: float = 0  # From the disk, so not what was in the system's cache.
    megabytes_written: float = 0  # By write calls, also where the cache absorbs a rewrite.


def anonymous_kibibytes(process: int) -> int:
    """Of the process and its children."""
    try:
        found = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
        children = " ".join(path.read_text() for path in Path(f"/proc/{process}").glob("task/*/children"))
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return (int(found[1]) if found else 0) + sum(anonymous_kibibytes(int(child)) for child in children.split())


def measure(*command: str | Path, codes: tuple[int, ...] = (0,)) -> Run:
    with tempfile.TemporaryFile() as errors:
        began, peak = time.monotonic(), 0
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        ended = os.pidfd_open(process.pid)
        while not select.select([ended], [], [], 0.01)[0]:
            peak = max(peak, anonymous_kibibytes(process.pid))
        seconds = time.monotonic() - began
        os.close(ended)
        counts = dict(line.split(": ") for line in Path(f"/proc/{process.pid}/io").read_text().splitlines())
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        logged = errors.read().decode(errors="replace")[-2000:]
        if process.returncode not in codes:
            sys.exit(f"{command[0]} exited with {process.returncode}: {logged}")
    read, written = int(counts["read_bytes"]) / 1e6, int(counts["wchar"]) / 1e6
    return Run(seconds, usage.ru_utime + usage.ru_stime, peak * 1024 // 10**6, logged, read, written)


def median(run: Callable[[], Run], times: int = 3) -> Run:
    return sorted(run() for _ in range(times))[times // 2]


def output(*arguments: str | Path) -> str:
    return subprocess.run([PROGRAM, *arguments], capture_output=True, check=True, encoding="utf-8").stdout


def report(name: str, figure: str, target: str = "", holds: bool = True) -> None:
    verdict = f"{'meets' if holds else 'MISSES'} {target}" if target else ""
    print(f"  {name:46}{figure:34}{verdict}".rstrip(), flush=True)
    if target and not holds:
        missed_targets.append(name)


def disk_megabytes(store: Path) -> float:
    return sum(path.stat().st_blocks for path in store.iterdir()) * 512 / 1e6


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
