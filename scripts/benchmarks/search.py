"""Times searches through the JSON API. The pages are made of WordNet's words and glosses."""

import http.client
import random
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode
from xml.sax.saxutils import escape

from importing import HEADER, read_synsets
from measuring import PROGRAM, disk_megabytes, free_port, measure, report

PAGES, QUERIES = 100_000, 1000


def write_dump(path: Path, synsets: list[tuple[str, str]], chance: random.Random) -> None:
    with path.open("w") as dump:
        dump.write(HEADER)
        for number in range(PAGES):
            text = "\n\n".join(
                f"[[{word}]]: {gloss}." for word, gloss in chance.choices(synsets, k=chance.randint(2, 30))
            )
            title = f"{synsets[number % len(synsets)][0]} ({number})"
            dump.write(f"<page><title>{escape(title)}</title><revision><text>{escape(text)}</text></revision></page>")
        dump.write("</mediawiki>")


def make_queries(synsets: list[tuple[str, str]], chance: random.Random) -> dict[str, set[str]]:
    """Words are drawn by their frequency in the texts, so many queries have "the" or "of"."""

    def stretch(size: int) -> str:
        words = [word for word in chance.choice(synsets)[1].split() if word.isalpha() and word.islower()] or ["a"]
        return " ".join(words[chance.randrange(max(1, len(words) - size + 1)) :][:size])

    count = QUERIES // 4
    return {
        "titles": {chance.choice(synsets)[0] for _ in range(count)},
        "one word": {stretch(1) for _ in range(count)},
        "three words": {stretch(3) for _ in range(count)},
        "phrases of two": {f'"{stretch(2)}"' for _ in range(count)},
    }


def summary(times: list[float]) -> str:
    times.sort()
    return f"{times[len(times) // 2]:.1f}, {times[len(times) * 95 // 100]:.1f}, {times[-1]:.0f} ms"


def run(folder: Path) -> None:
    """uncached searches on 100,000 pages: the median, the 95th percentile and the longest"""
    dump, store, port = folder / "dump.xml", folder / "store", free_port()
    synsets, chance = read_synsets(), random.Random(1)
    write_dump(dump, synsets, chance)
    measure(PROGRAM, "import", dump, "--store", store)
    first = measure(PROGRAM, "search", "seed", "--store", store)
    report(f"Indexing {dump.stat().st_size / 1e6:.0f} MB", f"{first.seconds:.0f} s, {first.megabytes} MB of memory")
    report("Index", f"{disk_megabytes(store / 'indexes/text'):.0f} MB")

    command = [str(PROGRAM), "serve", "--store", str(store), "--listen", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        assert server.stderr and server.stderr.readline()
        connection, all_times = http.client.HTTPConnection("127.0.0.1", port), []
        for kind, queries in make_queries(synsets, chance).items():
            times = []
            for query in sorted(queries):
                began = time.perf_counter()
                connection.request("GET", "/api/search?" + urlencode({"q": query}))
                response = connection.getresponse()
                response.read()
                if response.status == 200 and response.headers["X-Cache"] == "miss":
                    times.append((time.perf_counter() - began) * 1000)
            report(f"{len(times)} queries: {kind}", summary(times))
            all_times += times
        server.terminate()
    figures = summary(all_times)
    report(f"All {len(all_times)}", figures, "20 ms", all_times[len(all_times) * 95 // 100] <= 20)
