"""The ways to build wikicrawl from outside its checkout, and the tools that read its Arrow batches."""

import os
import subprocess

import pytest
from conftest import ROOT
from dumps import dump, entry
from lab.tools import from_conda_forge
from mock_site import Site
from test_packaging import check_consumer, run

TOOLS = ROOT / "build-package/tools-3.11"
READERS = """
import datasets, duckdb, pandas, polars, wikicrawl
wikicrawl.import_files("dump.xml", whole_wiki=True)
corpus = wikicrawl.Corpus()
for make, column in zip((corpus.words, corpus.entries, corpus.pages, corpus.chunks), "word word title title".split()):
    records = make()
    records.to_parquet("all.parquet")
    tables = [
        polars.DataFrame(records),
        pandas.DataFrame.from_arrow(records),
        duckdb.sql("select * from records").df(),
        datasets.Dataset(records.to_arrow()),
        datasets.Dataset.from_parquet("all.parquet", cache_dir=make.__name__),
    ]
    print(*(",".join(table[column]) for table in tables))
"""


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository with the checkout's files as they are now."""
    origin = tmp_path_factory.mktemp("origin")
    git = ["git", "--git-dir", origin / ".git", "--work-tree", ROOT]
    run("git", "init", "-b", "main", origin)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "-c", "user.name=test", "-c", "user.email=test@wiki.test", "commit", "-m", "All", cwd=ROOT)
    return f"file://{origin}"


def test_fetch_content_from_a_git_url(tmp_path, git_url):
    with Site() as site:
        check_consumer(tmp_path, site, f"-DWIKICRAWL_GIT_URL={git_url}")


@pytest.mark.parametrize("source", ["folder", "git"])
def test_pip_install(tmp_path, git_url, source):
    run(TOOLS / "bin/python", "-m", "venv", "--system-site-packages", tmp_path / "env")
    # Unoptimised, as that compiles in half the time.
    options = ["--no-build-isolation", "--no-index", "-C", "cmake.build-type=None"]
    run(tmp_path / "env/bin/pip", "install", *options, ROOT if source == "folder" else "git+" + git_url, cwd=tmp_path)
    (tmp_path / "dump.xml").write_text(dump(entry("oak")))
    use = "import wikicrawl as w; w.import_files('dump.xml'); print(next(w.Corpus().words()).word)"
    assert run(tmp_path / "env/bin/python", "-c", use, cwd=tmp_path) == "oak\n"
    assert run(tmp_path / "env/bin/wikicrawl", "words", cwd=tmp_path) == "oak\n"


def test_data_frames_take_the_records(tmp_path):
    env = from_conda_forge("datasets", "python=3.11", "pip", "pandas", "polars", "python-duckdb")
    [wheel] = (ROOT / "dist").glob("*cp311*.whl")
    run(env / "bin/python", "-m", "pip", "install", "--no-index", "--force-reinstall", wheel)
    (tmp_path / "dump.xml").write_text(dump(entry("ash"), entry("oak")))
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    printed = subprocess.check_output([env / "bin/python", "-c", READERS], cwd=tmp_path, env=offline, text=True)
    assert printed.split() == ["ash,oak"] * 20
