"""Start-up time and memory on a generated store."""

import json
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from measuring import PROGRAM, ROOT, disk_megabytes, measure, median, output, report

PAGES, QUEUED = 1_000_000, 10_000_000
COMMANDS = [
    "words --lang en",
    "words --from titles --sort count --top 1000",
    "words --forms --exclude-label obsolete --format hunspell",
    "words --from text --format tsv",
    "export pages",
    "export entries",
    "export warc",
    "export graph --format graphml",
    "check",
]
arrivals: list[float] = []


class Wiki(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_GET(self) -> None:
        title = self.path.removeprefix("/wiki/")
        if title != self.path:
            arrivals.append(time.monotonic())
        links = "".join(f'<a href="/wiki/{title[1:]}{end}">{end}</a> ' for end in ("s", "es", "as"))
        page = f'<script>RLCONF={{"wgPageName":"{title}"}}</script><div id="mw-content-text">{title} {links}</div>'
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page.encode())

    def log_message(self, *_: object) -> None:
        pass


def generate(store: Path, base: str, pages: int, queued: int = 0, padding: int = 0) -> None:
    subprocess.run([ROOT / "build/tests/generate_store", store, base, *map(str, (pages, queued, padding))], check=True)


def run(folder: Path) -> None:
    """a store of 1 million small pages and 10 million queued URLs"""
    store = folder / "store"
    with ThreadingHTTPServer(("127.0.0.1", 0), Wiki) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        generate(store, f"http://127.0.0.1:{server.server_port}/wiki/", PAGES, QUEUED)
        status = json.loads(output("status", "--json", "--store", store))
        report("Store", f"{status['pages']:,} + {status['queued']:,}: {disk_megabytes(store):,.0f} MB")
        seconds = median(lambda: measure(PROGRAM, "status", "--store", store)).seconds
        report("status", f"{seconds:.3f} s", "0.1 s", seconds < 0.1)

        began = time.monotonic()
        measure(PROGRAM, "--resume", "--max-pages", "1", "--store", store)
        seconds = arrivals[0] - began
        report("--resume, to the first page after robots.txt", f"{seconds:.2f} s", "1 s", seconds < 1)
        crawl = measure(PROGRAM, "--resume", "--min-interval", "0", "--max-pages", "20000", "--store", store)
        report("Crawl of 20,000 more", f"{crawl.seconds:.1f} s, {crawl.megabytes} MB", "300 MB", crawl.megabytes < 300)
        server.shutdown()

    for command in COMMANDS:
        done = measure(PROGRAM, *command.split(), "--store", store)
        report(command[:45], f"{done.seconds:.1f} s, {done.megabytes} MB", "300 MB", done.megabytes < 300)
    rate = PAGES / median(lambda: measure(PROGRAM, "words", "--lang", "en", "--store", store)).seconds
    report("Headwords", f"{rate:,.0f} a second", "500,000", rate >= 500_000)
