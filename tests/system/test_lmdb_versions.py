"""LMDB 0.9 and 1.0 cannot read each other's files."""

import lzma
from pathlib import Path

import pytest

STORES = Path(__file__).parent / "lmdb"


@pytest.mark.parametrize("version", ["0.9", "1.0"])
def test_a_store_of_either_version_opens_or_is_converted(wikicrawl, version):
    """Both hold a crawl of add_star(40), and p7 also has a text that takes pages of its own in LMDB."""
    store = wikicrawl.folder / "wikicrawl.store"
    store.mkdir()
    (store / "data.mdb").write_bytes(lzma.decompress((STORES / f"{version}.mdb.xz").read_bytes()))
    with wikicrawl.start("status") as process:
        said = process.communicate()[1]
    repaired = wikicrawl.run("repair").stderr
    if process.returncode == 0:
        assert "is sound" in repaired
    else:
        assert f"written with LMDB {version}" in said and "'wikicrawl repair'" in said
        assert "converted" in repaired and "of which 0 had to be rebuilt" in repaired and "damaged file" not in repaired
    wikicrawl.run("check")
    assert set(wikicrawl.lines("words")) == {"start", *(f"p{number}" for number in range(40))}
    assert max(len(page["text"]) for page in wikicrawl.records("pages")) > 9000
    assert wikicrawl.json("status")["state"] == "complete"
