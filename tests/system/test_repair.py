"""Damage is noticed, and `repair` saves the rest."""

import lzma
import random
import shutil
import subprocess

import pytest
from conftest import ROOT
from dumps import dump, entry
from mock_site import Reply, wiki_path

BLOCK = 4096


def data_of(program):
    return program.folder / "wikicrawl.store/data.mdb"


def restore(program, content):
    shutil.rmtree(data_of(program).parent, ignore_errors=True)
    data_of(program).parent.mkdir()
    data_of(program).write_bytes(content)


def zeroed(content, block):
    return content[: block * BLOCK] + bytes(BLOCK) + content[(block + 1) * BLOCK :]


def corpus(program):
    return [{**page, "fetched_at": None} for page in program.records("pages")], program.lines("export", "graph")


def exit_code(program, *args):
    return program.start(*args, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).wait(60)


@pytest.fixture
def crawled(wikicrawl, site):
    """A wiki with redirects, dead links and unlinked pages. Returns the bytes of its store."""
    rng = random.Random(1)
    titles = [f"p{number}" for number in range(70)]
    for title in titles:
        text = rng.randbytes(rng.choice([20, 20, 3000])).hex()
        site.add(title, [*rng.sample(titles[:60], 2), "dead", f"to-{title}"], content=f"<p>{text}</p>")
        site.replies[wiki_path(f"to-{title}")] = Reply(status=301, headers={"Location": wiki_path(title)})
    site.add("start", titles[:20])
    site.replies["/robots.txt"] = Reply(f"Sitemap: {site.origin}/sitemap.txt".encode())
    site.replies["/sitemap.txt"] = Reply("\n".join(site.origin + wiki_path(t) for t in ["start", *titles]).encode())
    wikicrawl.crawl(site.start)
    return data_of(wikicrawl).read_bytes()


def check_repairs(program, sound, blocks):
    """Returns how many of the blocks mattered."""
    expected, mattered = corpus(program), 0
    for block in blocks:
        restore(program, zeroed(sound, block))
        if "is sound" in program.run("repair").stderr:
            assert corpus(program) == expected, block
            continue
        mattered += 1
        assert data_of(program).with_suffix(".mdb.damaged").read_bytes() == zeroed(sound, block)
        program.run("check")
        assert not program.json("status")["complete"] or corpus(program)[0] == expected[0], block
        program.crawl("refresh")
        assert corpus(program) == expected, block
        assert program.json("status")["complete"], block
    return mattered


def test_repair_and_refresh_undo_a_zeroed_block(wikicrawl, crawled):
    assert check_repairs(wikicrawl, crawled, [0, 1, *random.Random(2).sample(range(len(crawled) // BLOCK), 4)]) >= 2


@pytest.mark.slow
def test_that_holds_for_every_block_of_a_compacted_store(wikicrawl, crawled):
    wikicrawl.run("compact")
    sound = data_of(wikicrawl).read_bytes()
    # Further pages of one large value are all alike.
    starts = [n for n in range(len(sound) // BLOCK) if int.from_bytes(sound[n * BLOCK :][:8], "little") == n]
    blocks = [n for n in starts if sound[n * BLOCK + 10] != 4] + random.Random(3).sample(starts, 5)
    assert check_repairs(wikicrawl, sound, blocks) > 40


@pytest.mark.slow
def test_no_flipped_bit_changes_an_export_unnoticed(wikicrawl, crawled):
    wikicrawl.run("compact")
    sound, expected = data_of(wikicrawl).read_bytes(), wikicrawl.run("export", "pages").stdout
    rng, noticed = random.Random(4), 0
    # Most bytes are padding or compressed, so the flips aim at the leaves and branches.
    trees = [at for at in range(0, len(sound), BLOCK) if sound[at + 10 : at + 12] in (b"\1\0", b"\2\0")]
    for _ in range(150):
        at = rng.choice(trees) + rng.choice([rng.randrange(40), BLOCK - 1 - rng.randrange(1000)])
        restore(wikicrawl, sound[:at] + bytes([sound[at] ^ 1 << rng.randrange(8)]) + sound[at + 1 :])
        code = exit_code(wikicrawl, "check")
        assert code == 1 or (code == 0 and wikicrawl.run("export", "pages").stdout == expected), at
        noticed += code
    assert noticed > 50


def test_a_damaged_title_stops_exports_backups_and_copies(wikicrawl, crawled):
    restore(wikicrawl, crawled.replace(b"/wiki/p42\x03p42", b"/wiki/p42\x03q42"))
    for command in (["check"], ["export", "pages"], ["backup", "saved"], ["copy", "wikicrawl.store", "copied"]):
        assert "wikicrawl repair" in wikicrawl.run(*command, code=1).stderr
    assert list((wikicrawl.folder / "saved").iterdir()) == []
    assert "not finished" in wikicrawl.run("status", "--store", "copied", code=1).stderr
    assert "no page was lost" in wikicrawl.run("repair").stderr
    assert "p42" in [p["title"] for p in wikicrawl.records("pages")]


def test_a_sound_store_is_left_alone(wikicrawl, crawled):
    assert "is sound" in wikicrawl.run("repair").stderr
    assert data_of(wikicrawl).read_bytes() == crawled and not list(data_of(wikicrawl).parent.glob("*damaged*"))


def test_a_cut_store_is_repaired_into_another_place(wikicrawl, another, crawled):
    expected = corpus(wikicrawl)
    restore(wikicrawl, crawled[: len(crawled) * 9 // 10])
    wikicrawl.run("repair", another.folder / "wikicrawl.store")
    assert data_of(wikicrawl).read_bytes() == crawled[: len(crawled) * 9 // 10]
    another.crawl("refresh")
    assert corpus(another) == expected


def test_a_lost_original_is_named_and_comes_back_with_the_same_import(wikicrawl):
    (wikicrawl.folder / "dump.xml").write_text(dump(entry("otter", "A <!-- marker --> swimmer."), entry("vole")))
    wikicrawl.run("import", "dump.xml", "--whole-wiki")
    expected = corpus(wikicrawl)
    restore(wikicrawl, data_of(wikicrawl).read_bytes().replace(b"marker", b"market"))
    assert wikicrawl.lines("repair") == ["original\thttps://en.wiktionary.org/wiki/otter"]
    assert corpus(wikicrawl) == expected and not wikicrawl.json("status")["complete"]
    assert "otter is left out" in wikicrawl.run("export", "warc", "-o", "out.warc").stderr
    wikicrawl.run("import", "dump.xml")
    assert wikicrawl.json("status")["coverage"] == "listed"


@pytest.mark.slow
def test_a_released_store_without_checksums_is_repaired_too(wikicrawl):
    sound = lzma.decompress((ROOT / "tests/release/stores/crawled.mdb.xz").read_bytes())
    restore(wikicrawl, sound)
    expected = {page["url"]: page["text"] for page in wikicrawl.records("pages")}
    # The last block of this compacted file names its tables, which nothing else can tell without checksums.
    for block in range(len(sound) // BLOCK - 1):
        restore(wikicrawl, zeroed(sound, block))
        lost = {line.split("\t")[1] for line in wikicrawl.lines("repair") if line.startswith("page")}
        wikicrawl.run("check")
        kept = {page["url"]: page["text"] for page in wikicrawl.records("pages")}
        assert kept == {url: text for url, text in expected.items() if url not in lost}, block
