"""The benchmark runner, with stand-ins for the benchmarks."""

import subprocess
import sys

import pytest
from conftest import ROOT

RUNNER = """
import main
from measuring import report

main.BENCHMARKS = {
    "slow": lambda folder: report("Time", "3 s", "2 s", False),
    "fast": lambda folder: report("Rate", "9 a second", "5", True),
    "untargeted": lambda folder: report("Size", "1 MB", "", False),
}
main.main()
"""


@pytest.mark.parametrize("names, code", [(["fast", "untargeted"], 0), (["slow", "fast"], 1)])
def test_a_missed_target_fails_the_run_after_every_benchmark_has_run(names, code):
    command = [sys.executable, "-B", "-c", RUNNER, *names]
    done = subprocess.run(command, cwd=ROOT / "scripts/benchmarks", capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stderr
    assert "meets 5" in done.stdout
    assert done.stderr.strip() == ("Missed targets: Time" if code else "")
