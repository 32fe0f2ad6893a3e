"""Describes a program's flags, JSON fields and metrics, in the lines of the lists in tests/release/interface/."""

import json
import re
import time

from conftest import ROOT, Program
from release_sites import KILN, WIKI
from release_stores import unpack_lmdb
from serving import serving

INTERFACE = ROOT / "tests/release/interface"
TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}


def commands(program):
    table = program.run("help", "--all").stdout.split("\nCommands")[1].split("\n\n")[0]
    return re.findall(r"(?m)^  (\w+(?: \w+)?)  ", table)


def flags(program, command):
    """Yields the command, a flag, and "switch", "value" or, if it can be repeated, "values"."""
    text = re.sub(r"\n {10,}", " ", program.run(*command.split(), "--help").stdout)
    for letter, name, value, rest in re.findall(r"(?m)^  (?:(-\w), )?(--[\w-]+)( [A-Z]+\b)?(.*)", text):
        kind = "switch" if not value else "values" if "repeatable" in rest else "value"
        yield from ((command, flag, kind) for flag in (name, letter) if flag)


def fields(value, path=""):
    """Yields the path and the type of the value, and of all that is in it."""
    yield path or ".", TYPES.get(type(value), "null")
    if isinstance(value, list):
        for item in value:
            yield from fields(item, path + "[]")
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from fields(item, f"{path}.{name}")


def field_rows(answers):
    return {(source, *field) for source, values in answers.items() for value in values for field in fields(value)}


def first_true(ask):
    deadline = time.monotonic() + 30
    while not (answer := ask()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return answer


def command_fields(program):
    def lines(*command):
        return [json.loads(line) for line in program.lines(*command)]

    unpack_lmdb("crawled", program)
    page = f'<html lang=en><title>kiln</title><div id=mw-content-text>{KILN}<a href="/wiki/oast"></a></div>'
    (program.folder / "page.html").write_text(page)
    program.run("words", "--lang", "en", "-o", "words.txt")
    answers = {
        "status": [program.json("status")],
        "failures": [program.json("failures")],
        "explain": [program.json("explain", f"{WIKI}/wiki/{title}") for title in ("oast", "unseen")],
        "extract": [json.loads(program.run("extract", "page.html", "--url", WIKI + "/wiki/kiln").stdout)],
        "search": [program.json("search", "oven")],
        "backlinks": [program.json("backlinks", WIKI + "/wiki/kiln")],
        "export pages": program.records("pages"),
        "export entries": program.records("entries"),
        "export graph": [json.loads(program.run("export", "graph", "--format", "json").stdout)],
        "export opensearch": lines("export", "opensearch", "-o", "-"),
        "words": lines("words", "--format", "jsonl"),
        "words manifest": [json.loads((program.folder / "words.txt.manifest.json").read_text())],
    }
    program = Program(program.folder / "rendered")
    unpack_lmdb("rendered-3", program)
    answers["export entries"] += program.records("entries")
    answers["export entries --format kaikki"] = lines("export", "entries", "--format", "kaikki")
    answers["export pages --sections"] = lines("export", "pages", "--sections")
    answers["quality"] = [program.json("quality")]
    return field_rows(answers)


def build_fields(program, site):
    site.add_star(2)
    outputs = '[[output]]\nfile = "words.txt"\n[[output]]\nfile = "pages.jsonl"\nkind = "pages"'
    (program.folder / "build.toml").write_text(f'urls = ["{site.start}"]\nmin-interval = 0\n{outputs}')
    manifests = []
    for _ in range(2):  # The second has a build to compare with.
        program.run("build", "--config", "build.toml")
        manifests.append(json.loads((program.folder / "builds/latest/manifest.json").read_text()))
    return field_rows({"build manifest": manifests})


def worker_fields(program, site):
    site.add_star(50)
    with program.start(site.start, "--min-interval", 1) as crawl:
        try:
            site.wait_for(2)
            workers = first_true(lambda: program.json("status")["workers"])
        finally:
            crawl.kill()
    return {row for row in field_rows({"status workers": workers}) if row[1] != ".waiting"} | {
        ("status workers", ".waiting", "present") for worker in workers if "waiting" in worker  # Null or a string.
    }


def web_interface(program):
    """The fields of each route, and each metric with its type and labels."""
    unpack_lmdb("crawled", program)
    kiln = WIKI + "/wiki/kiln"
    with serving(program) as server:
        answers = {
            "/api/status": [server.api("status")],
            "/api/failures": [server.api("failures", limit=5, offset=0)],
            "/api/search": [server.api("search", q="oven", limit=5, offset=0, lang="en")],
            "/api/page": [server.api("page", url=kiln)],
            "/api/graph": [server.api("graph"), server.api("graph", url=kiln, depth=2, limit=3)],
            "/api/words": [server.api("words", limit=5, offset=1, lang="en", lemmas="true")],
            "/api/words/why": [server.api("words/why", word="kiln")],
            "/api/entry": [server.api("entry", word="kilns")],
            "/api/quality": [server.api("quality")],
            "/api/history": [first_true(lambda: server.api("history"))],
            "an error of the API": [server.api("page", 404, url=WIKI + "/wiki/unseen")],
        }
        rows = field_rows(answers)
        for route in ("/", "/metrics", "/api/words/download", "/api/words/download?format=hunspell&part=aff"):
            response = server.request(route)
            rows.add((route, str(response.status), response.headers.get_content_type()))
        text = server.request("/metrics").text
    metrics = set(re.findall(r"(?m)^# TYPE (\w+) (\w+)", text))
    return rows, metrics | {(name, "label " + label) for name, label in re.findall(r"(?m)^(\w+)\{(\w+)=", text)}
