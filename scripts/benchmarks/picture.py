"""Counts the frames that headless Chromium draws of a large graph, without a graphics card."""

import random
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

from importing import HEADER
from measuring import PROGRAM, ROOT, free_port, measure, report

NODES = 4000
# Zooms in and out on each of 120 frames, and returns the frames a second.
ZOOM = """const done = arguments[0], canvas = document.getElementById("canvas"), began = performance.now();
(function step(left) {
  canvas.dispatchEvent(new WheelEvent("wheel", {deltaY: left % 40 < 20 ? -8 : 8, clientX: 640, clientY: 450}));
  left ? requestAnimationFrame(() => step(left - 1)) : done(120000 / (performance.now() - began));
})(120);"""


def run(folder: Path) -> None:
    """the graph view with 4,000 nodes, at 1280 by 860"""
    chance, dump, port = random.Random(1), folder / "dump.xml", free_port()
    with dump.open("w") as file:
        file.write(HEADER)
        for number in range(NODES):
            links = " ".join(f"[[p{target}]]" for target in (number // 4, max(0, number - 3), chance.randrange(NODES)))
            file.write(f"<page><title>p{number}</title><revision><text>{links}</text></revision></page>")
        file.write("</mediawiki>")
    measure(PROGRAM, "import", dump, "--store", folder / "store")
    sys.path.append(str(ROOT / "tests/system"))
    browsing = import_module("browsing")
    with subprocess.Popen([PROGRAM, "serve", "-q", "--store", f"{folder}/store", "--listen", str(port)]) as server:
        with browsing.start_chromium(folder) as driver:
            browser = browsing.Browser(driver, f"http://127.0.0.1:{port}/")
            browser.resize("desktop")
            began = time.monotonic()
            browser.open("graph")
            browser.wait_for("#graph-summary")
            report("Zooming while it is laid out", f"{driver.execute_async_script(ZOOM):.0f} frames a second")
            browser.settle()
            report(browser.text("#graph-summary").split(".")[0], f"settled after {time.monotonic() - began:.1f} s")
            report("Zooming afterwards", f"{driver.execute_async_script(ZOOM):.0f} frames a second")
        server.terminate()
