"""Adds what a release offers to the lists in interface/. Those of choices and of other keys are from its manual.

Usage: /usr/bin/python3 -B tests/release/record_interface.py RELEASE_BUILD/wikicrawl
"""

import os
import sys
import tempfile
from pathlib import Path

os.environ["WIKICRAWL_BUILD"] = str(Path(sys.argv[1]).resolve().parent)
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))

import release_interface as interface  # noqa: E402
from conftest import Program  # noqa: E402
from lab.postgres import running_postgres  # noqa: E402
from mock_site import Site  # noqa: E402


def save(name, rows):
    file = interface.INTERFACE / f"{name}.tsv"
    lines = {*file.read_text().splitlines(), *("\t".join(row) for row in rows)}
    file.write_text("".join(line + "\n" for line in sorted(lines)))


def main(folder):
    program = Program(folder / "commands")
    save("flags", [row for command in interface.commands(program) for row in interface.flags(program, command)])
    save("command_fields", interface.command_fields(program))
    routes, metrics = interface.web_interface(Program(folder / "web"))
    save("routes", routes)
    save("metrics", metrics)
    with Site() as site:
        save("build_fields", interface.build_fields(Program(folder / "build"), site))
    with Site() as site, running_postgres() as postgres:
        save("worker_fields", interface.worker_fields(Program(folder / "worker", postgres.uri), site))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
