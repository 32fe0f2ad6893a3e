"""The README's commands run as written, and the manual's links lead somewhere."""

import bz2
import re
import subprocess

import pytest
from conftest import BUILD, ROOT
from test_downloads import listing, older_dump

README = (ROOT / "README.md").read_text()


def shell(script, folder):
    environment = {"PATH": f"{BUILD}:/usr/bin", "LC_ALL": "C.UTF-8"}
    done = subprocess.run(["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_first_example_prints_what_it_shows(tmp_path):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    lines = re.search(r"```console\n(.*?)```", README, re.S)[1].splitlines()
    printed = shell("\n".join(line[2:] for line in lines if line.startswith("$ ")), tmp_path)
    assert printed.splitlines() == [line for line in lines if not line.startswith("$ ")]


@pytest.mark.slow
def test_the_other_examples_run_against_a_wiki_and_a_dump_server_on_loopback(tmp_path, site, small_wiki):
    crawling, importing = re.findall(r"```sh\n(.*?)```", README, re.S)
    with small_wiki.serve("open") as start:
        shell(crawling.replace("https://wiki.example.org/", start + " --min-interval 0"), tmp_path)
        listing(site, "/enwiktionary/", "20261120")
        dump = small_wiki.maintenance("dumpBackup", "--current", "--quiet")
        older_dump(site, "20261120", {"p1p999": bz2.compress(dump.encode())})
        small_wiki.edit({"later": "==English==\n===Noun===\n# A thing."})
        shell(importing.replace("--dump-of", f"--dump-server {site.origin} --dump-of"), tmp_path)
    listed = set((tmp_path / "english.txt").read_text().split())
    assert set(shell("wikicrawl words --store wiktionary --lang en --no-offensive", tmp_path).split()) - listed == {
        "later"
    }
    assert len(listed) > 30 and (tmp_path / "pages.md").read_text().count("\n# ") > 30


def anchors_of(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
