"""What holds for every output: compression, the same bytes, whole or not at all, and a place in `build`."""

import gzip
import json
import resource
import subprocess

import pytest
from small_wikis import crawled, entry

OUTPUTS = {
    "en.dic": {"kind": "words", "format": "hunspell", "forms": True, "no-offensive": True},
    "en.combined": {"kind": "words", "format": "aosp", "from": "text", "case": "true", "bigrams": 2},
    "pages.md": {"kind": "pages", "format": "markdown", "no-near-duplicates": True},
    "sentences.txt.zst": {"kind": "pages", "format": "sentences", "min-words": 2, "parts": "list"},
    "chunks.jsonl": {"kind": "chunks", "max-words": 5, "links": True},
    "pages.jsonl.gz": {"kind": "pages", "sections": True},
    "trigrams.tsv": {"kind": "ngrams", "n": 3},
    "en.ifo": {"kind": "entries", "format": "stardict"},
    "en.sqlite": {"kind": "sqlite"},
    "dataset": {"kind": "dataset", "format": "markdown"},
}
PAGES = {word: entry(f"The {word} of it. It is so.", forms=[word + "s"]) for word in ("start", "end", "part", "top")}


def command_of(file):
    keys = dict(OUTPUTS[file])
    kind = keys.pop("kind")
    flags = [f"--{key}" if value is True else f"--{key}={value}" for key, value in keys.items()]
    return ["words", *flags] if kind == "words" else ["export", kind, *flags]


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    return crawled(tmp_path_factory.mktemp("dictionary"), PAGES)


@pytest.mark.parametrize("command", ["words", "export pages", "export ngrams", "export sqlite", "export graph"])
def test_a_name_chooses_the_compression(dictionary, tmp_path, command):
    for name in ("x", "x.gz", "x.zst"):
        dictionary.run(*command.split(), "-o", tmp_path / name)
    assert gzip.decompress((tmp_path / "x.gz").read_bytes()) == (tmp_path / "x").read_bytes() != b""
    assert subprocess.check_output(["zstd", "-dc", tmp_path / "x.zst"]) == (tmp_path / "x").read_bytes()


@pytest.mark.parametrize("file", OUTPUTS)
def test_a_failed_export_leaves_the_last_one(dictionary, tmp_path, file):
    def leave_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

    dictionary.run(*command_of(file), "-o", tmp_path / file)
    before = files_in(tmp_path)
    dictionary.run(*command_of(file), "-o", tmp_path / file, code=1, preexec_fn=leave_no_room, restore_signals=False)
    assert files_in(tmp_path) == before


def test_a_build_writes_the_same_bytes_as_the_commands(wikicrawl, site, tmp_path):
    for title, content in PAGES.items():
        site.add(title, PAGES, content=content)
    config = f'urls = ["{site.start}"]\nmin-interval = 0\n'
    for file, keys in OUTPUTS.items():
        config += f'[[output]]\nfile = "{file}"\n' + "".join(f"{k} = {json.dumps(v)}\n" for k, v in keys.items())
    (wikicrawl.folder / "w.toml").write_text(config)
    for _ in range(2):
        wikicrawl.run("build", "--config", "w.toml")
    (tmp_path / "by hand").mkdir()
    for file in OUTPUTS:
        wikicrawl.run(*command_of(file), "-o", tmp_path / "by hand" / file)
    built, by_hand = files_in((wikicrawl.folder / "builds/latest").resolve()), files_in(tmp_path / "by hand")
    assert {name: built[name] for name in by_hand} == by_hand
    outputs = json.loads(built["manifest.json"])["outputs"]
    assert [output["file"] for output in outputs if output["count"] > 0] == list(OUTPUTS)
    assert all(file["bytes"] > 0 for output in outputs for file in output.get("files", [output]))
