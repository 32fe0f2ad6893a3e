"""What is done with the release's stores: by the release when it is recorded, and by this program in the tests."""

import json
import lzma
import re
from urllib.parse import quote

from conftest import ROOT
from dumps import dump, entry
from release_sites import OUTSIDE, PLAIN, WIKI, Sites
from serving import serving

STORES = ROOT / "tests/release/stores"
SCHEMA = "release_store"
FARM = "https://en.wiktionary.org"

# Prose, and what describes the program and not the store.
NOT_PINNED = {"caveat", "reason", "robots", "history", "waiting", "generator", "extractor_version", "outdated_pages"}
# What differs from run to run.
TIMED = {"fetched_at", "first_fetched_at", "last_fetched_at", "interval_s", "requests"}

WIKI_TITLES = "start kiln oast twin_two dead broken shut unwanted hidden orphan named pending glaze urn Talk:kiln"
URLS = {
    "crawled": [f"{WIKI}/wiki/{title}" for title in [*WIKI_TITLES.split(), "Appendix:Clay", "shut_unseen"]]
    + [PLAIN + "/bild", PLAIN + "/allein", OUTSIDE + "/", OUTSIDE + "/leaf"],
    "imported": [f"{FARM}/wiki/{title}" for title in ("kiln", "oast", "urn", "jug", "lid", "Talk:kiln")],
}
URLS |= {"crawled-3": URLS["crawled"], "rendered-3": URLS["imported"]}  # Of format 3; the others are of format 1.
WORD_FLAGS = [
    *(f"--from {source}" for source in ("headwords", "titles", "text")),
    "--from text --lang fr",
    "--from text --outside",
    "--lang sv --pos verb",
    "--lemmas",
    "--forms",
    "--forms --exclude-label archaic --exclude-label obsolete",
]


def unpacked(file):
    return lzma.decompress((STORES / file).read_bytes())


def unpack_lmdb(name, program):
    file = program.folder / "wikicrawl.store/data.mdb"
    file.parent.mkdir()
    file.write_bytes(unpacked(f"{name}.mdb.xz"))
    return file


def without(names, value):
    if isinstance(value, list):
        return [without(names, item) for item in value]
    if isinstance(value, dict):
        # `skipped` has a count named "robots".
        return {k: v if k == "skipped" else without(names, v) for k, v in value.items() if k not in names}
    return value


def cut_to(recorded, value):
    """`value` without the fields that were added after the recording."""
    if isinstance(recorded, dict) and isinstance(value, dict):
        return {name: cut_to(recorded[name], value[name]) for name in recorded if name in value}
    if isinstance(recorded, list) and isinstance(value, list):
        return [cut_to(old, new) for old, new in zip(recorded, value)] + value[len(recorded) :]
    return value


def warc_records(program):
    program.run("export", "warc", "--outside", "-o", "all.warc")
    rest, records = (program.folder / "all.warc").read_bytes(), []
    while rest:
        head, rest = rest.split(b"\r\n\r\n", 1)
        fields = dict(line.split(": ", 1) for line in head.decode().split("\r\n")[1:])
        size = int(fields["Content-Length"])
        block, rest = rest[:size], rest[size + 4 :]
        if fields["WARC-Type"] != "warcinfo":
            record = {name: fields[name] for name in ("WARC-Type", "WARC-Target-URI", "WARC-Date", "Content-Type")}
            records.append({**record, "block": quote(block, safe=" <>/=\"':;,(){}[]")})
    return records


def corpus(program, name):
    """What the reading commands say, by command."""
    program.run("check")
    program.run("words", "-o", "words.txt")
    answers = {
        "status": program.json("status"),
        "failures": program.json("failures"),
        "export pages": [json.loads(line) for line in program.lines("export", "pages", "--outside")],
        "export entries": program.records("entries"),
        "export graph": program.lines("export", "graph"),
        "export graph --format json": json.loads(program.run("export", "graph", "--format", "json").stdout),
        "words --format lexicon": program.lines("words", "--format", "lexicon"),
        "manifest": json.loads((program.folder / "words.txt.manifest.json").read_text()),
        "backlinks": program.json("backlinks", URLS[name][1]),
        "search": sorted(result["url"] for result in program.json("search", "oven OR pair OR edited")["results"]),
    }
    for flags in WORD_FLAGS:
        answers[f"words {flags}"] = program.lines("words", "--format", "tsv", *flags.split())
    for url in URLS[name]:
        answers[f"explain {url}"] = program.json("explain", url)
    return without(NOT_PINNED, answers)


def read(program, name):
    with serving(program) as server:
        lines = server.request("/metrics").text.splitlines()
        status = without(NOT_PINNED | {"requests_per_second", "seconds_left"}, server.api("status"))
    metrics = dict(line.rsplit(" ", 1) for line in lines if not re.match("#|wikicrawl_search", line))
    return {
        **corpus(program, name),
        "export warc": warc_records(program),
        "/api/status": status,
        "/metrics": {series: float(value) for series, value in metrics.items()},
    }


def continue_crawled(program, name):
    """Yields each step's name and result. No flag is repeated, as the store must remember them."""

    def step(*command):
        program.run(*command, code=3)
        return " ".join(command), {"sent": sites.take_requests(), **without(TIMED, corpus(program, name))}

    with Sites() as sites:
        yield step("--resume")
        sites.edit()
        yield step("refresh", "--upgrade")
        yield step("refresh", "--max-age", "1d")


def rewrite(program, name):
    """The same for the writes that send no request. The imported store names a real site: never crawl it."""
    program.run("reextract")
    yield "reextract", {**corpus(program, name), "export warc": warc_records(program)}
    program.run("retry", "--gone")
    if not name.startswith("crawled"):
        newer = [entry("urn", "A newer vase.", 20), entry("kiln", "An older oven.", 1), entry("lid", "A cover.", 21)]
        (program.folder / "newer.xml").write_text(dump(*newer))
        program.run("import", "newer.xml")
    yield "retry and import", corpus(program, name)


def sql_dump(postgres, schema):
    text = postgres.run("pg_dump", "--no-owner", "--schema", schema, postgres.uri)
    # Only the newest psql knows \restrict, and its key is random.
    return re.sub(r"(?m)^(--|\\(un)?restrict ).*\n", "", text)


def rows_by_table(sql):
    tables = re.findall(r'(?ms)^COPY \w+\."?(\w+)"? [^\n]*\n(.*?)^\\\.$', sql)
    return {table: rows.splitlines() for table, rows in tables}
