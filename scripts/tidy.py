#!/usr/bin/env python3
"""Runs clang-tidy on every source, several at a time: most of its work is on the headers that they share."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILES_IN_A_BATCH = 16
OWN_NAME = re.compile(
    r"^(?:class|struct|enum class|using) (\w+)\b(?!::)|^(?!TEST|namespace)\w[^(={\n]*?(?<![:~])\b(\w+) ?[(={]", re.M
)


def batches_of(paths: list[Path]) -> list[list[Path]]:
    """Files that seem to define the same name are kept apart."""
    batches: list[tuple[list[Path], set[str]]] = []
    for path in paths:
        names = {kind or other for kind, other in OWN_NAME.findall(path.read_text(encoding="utf-8"))}
        batch = next((b for b in batches if len(b[0]) < FILES_IN_A_BATCH and not b[1] & names), None)
        if batch is None:
            batch = ([], set())
            batches.append(batch)
        batch[0].append(path)
        batch[1].update(names)
    return [files for files, _ in batches]


def compiler_flags() -> list[str]:
    commands = json.loads((ROOT / "build/compile_commands.json").read_text(encoding="utf-8"))
    words = [word for entry in commands for word in shlex.split(entry["command"].replace("-isystem ", "-isystem"))]
    flags = list(dict.fromkeys(word for word in words if word.startswith(("-I", "-isystem", "-D", "-std="))))
    # The analyzer's default budget for one function would take most of CI's time.
    return [*flags, "-w", "-fno-caret-diagnostics", "-Xclang", "-analyzer-config", "-Xclang", "max-nodes=4000"]


def findings_in(paths: list[Path], flags: list[str]) -> str:
    # This file name prefix makes the analyzer check the included sources.
    with tempfile.NamedTemporaryFile("w", prefix="UnifiedSource", suffix=".cpp") as batch:
        batch.writelines(f'#include "{path}"  // NOLINT(bugprone-suspicious-include)\n' for path in paths)
        batch.flush()
        command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy", batch.name, "--", *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if "[clang-diagnostic-error" in done.stdout and len(paths) > 1:  # Two of them clash after all.
        return findings_in(paths[::2], flags) + findings_in(paths[1::2], flags)
    return f"{done.stdout}{done.stderr}clang-tidy exited with {done.returncode}\n" if done.returncode else ""


def main() -> int:
    flags = compiler_flags()
    batches = [batch for top in ("src", "tests") for batch in batches_of(sorted((ROOT / top).rglob("*.cpp")))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        findings = "".join(pool.map(lambda batch: findings_in(batch, flags), batches))
    print(findings, end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
