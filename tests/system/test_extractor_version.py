"""The extractor's version must rise whenever its output changes, or stored pages are never seen to be outdated.

Run as a script, this prints the line for tests/release/extractor_versions.tsv, or with --output all that is digested.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from conftest import ROOT, Program
from edition_samples import EDITIONS
from extraction_samples import archives, html_pages

VERSIONS = "tests/release/extractor_versions.tsv"
# Only crawling, `words` or an export reads these. A new table counts as the extractor's until it is named here.
OTHER_TABLES = {
    "aspell.tsv",
    "challenges.tsv",
    "kaikki.tsv",
    "macrolanguages.tsv",
    "reference_headings.tsv",
    "sentence_rules.tsv",
    "varieties.tsv",
    "wiki_farms.tsv",
    "word_rules.tsv",
}
ADVICE = f"""Raise kExtractorVersion, build, and add a line, leaving the old ones as they are:
    /usr/bin/python3 -B tests/system/test_extractor_version.py >> {VERSIONS}
If no change was meant, compare what that script prints with --output before and after it."""


def extract_samples(folder):
    """The extractor's version, and its output."""
    output = {}
    program = Program(folder)
    for url, html in html_pages().items():
        (folder / "page.html").write_text(html)
        output[url] = json.loads(program.run("extract", "page.html", "--url", url).stdout)
    for name, data in archives().items():
        program = Program(folder / name)
        (program.folder / name).write_bytes(data)
        program.run("import", name)
        output[name] = {kind: program.records(kind) for kind in ("pages", "entries")}
        output[name]["links"] = program.lines("export", "graph")
        if name in ("answers.warc", "en.xml"):
            for lang in ("en", "fr", "de"):
                output[name][lang] = program.lines("words", "--from", "text", "--lang", lang)
        if name == "en.xml":
            output[name]["forms"] = program.lines("words", "--forms")
    return program.json("status")["extractor_version"], output


def rows_of(text):
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def current_line(folder):
    version, output = extract_samples(folder)
    files = (path for path in (ROOT / "data").rglob("*.*") if path.name not in OTHER_TABLES)
    tables = {str(path.relative_to(ROOT)): rows_of(path.read_text()) for path in files}
    return f"{version}\t{digest(output)}\t{digest(tables)}"


@pytest.mark.slow
def test_the_version_rises_with_the_output(tmp_path):
    recorded = rows_of((ROOT / VERSIONS).read_text())
    versions = [int(line.split("\t")[0]) for line in recorded]
    assert versions == sorted(set(versions)), f"Each line of {VERSIONS} needs a higher version. {ADVICE}"
    assert current_line(tmp_path) == recorded[-1], f"The version, the output or a table has changed. {ADVICE}"


def test_no_committed_line_is_rewritten():
    # Outside a git checkout there is no history, and so nothing to compare with.
    log = subprocess.run(["git", "log", "-p", "--format=", "--", VERSIONS], cwd=ROOT, capture_output=True, text=True)
    committed = {line[1:] for line in log.stdout.splitlines() if line.startswith("+") and line[1:2].isdigit()}
    assert committed <= set(rows_of((ROOT / VERSIONS).read_text())), ADVICE


def test_every_edition_has_a_sample():
    assert {path.stem for path in (ROOT / "data/editions").glob("*.toml")} <= EDITIONS.keys()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        if sys.argv[1:] == ["--output"]:
            print(json.dumps(extract_samples(Path(temporary))[1], ensure_ascii=False, indent=1))
        else:
            print(current_line(Path(temporary)))
