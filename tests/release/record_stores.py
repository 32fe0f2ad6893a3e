"""Has the release write the stores in stores/, and records what it says of them.

Usage: /usr/bin/python3 -B tests/release/record_stores.py RELEASE_BUILD/wikicrawl STORE...
"""

import json
import lzma
import os
import sys
import tempfile
from pathlib import Path

os.environ["WIKICRAWL_BUILD"] = str(Path(sys.argv[1]).resolve().parent)
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))

import release_stores as stores  # noqa: E402
from conftest import Program  # noqa: E402
from dumps import dump, entry, page  # noqa: E402
from lab.postgres import running_postgres  # noqa: E402
from release_sites import KILN, PLAIN, WIKI, Sites  # noqa: E402

# Each differs from its default and from the others, so that swapped fields show.
SETTINGS = """--contact potter@wiki.test --agent potter --min-interval 0.001 --max-interval 0.05 --concurrency 1
--timeout 25 --max-attempts 2 --give-up-after 10m --exclude unwanted --include 127 --prefer urgent --namespace 0
--namespace 12 --allow-api --scope follow"""


def write_crawled(program):
    glaze = "==English==\n===Noun===\n# {{lb|en|rare}} A coat for the [[kiln]].\n[[Category:Pottery]]"
    pages = [page("glaze", glaze, 7), entry("slip", "Wet clay.", 7), page("glase", "#REDIRECT [[glaze]]", 3, "glaze")]
    (program.folder / "dump.xml").write_text(dump(*pages, page("Talk:glaze", "Shiny?"), site=WIKI))
    (program.folder / "sites.txt").write_text(PLAIN + "/\n")
    (program.folder / "titles.txt").write_text("named\n")
    (program.folder / "later.txt").write_text(WIKI + "/wiki/pending\n")
    program.run("import", "dump.xml")
    with Sites():
        program.run(WIKI + "/wiki/start", *SETTINGS.split(), "--titles", "titles.txt", code=3)
        program.run("--sites", "sites.txt", code=3)
        program.run(WIKI + "/wiki/annex", "--max-pages", 1)
        # Titles wait in the store while every site has a start page still to fetch.
        program.run(WIKI + "/wiki/porch", PLAIN + "/hof", "--titles", "later.txt", "--max-pages", 0)


def write_imported(program):
    def html(title, content):
        return (
            f'<html lang=en><script>RLCONF={{"wgPageName":"{title}","wgNamespaceNumber":0}}</script>'
            f'<link rel=canonical href="/wiki/{title}"><div id=mw-content-text>{content}</div>'
        )

    urn = page("urn", "==English==\n===Noun===\n# {{lb|en|dated}} A vase from the [[oast]].", 5)
    pages = [urn, entry("pot", number=6), entry("pan", number=7), page("oast", "#REDIRECT [[kiln]]", 8, "kiln")]
    (program.folder / "dump.xml").write_text(dump(*pages, page("Talk:kiln", "Hot?")))
    kiln = {"name": "kiln", "url": stores.FARM + "/wiki/kiln", "article_body": {"html": html("kiln", KILN)}}
    kiln |= {"version": {"identifier": 9}, "date_modified": "2020-02-03T04:05:06Z"}
    (program.folder / "enterprise.ndjson").write_text(json.dumps(kiln) + "\n")
    # Its link to a page that the archive lacks is queued, under the farm's name.
    jug = html("jug", '<h2>English</h2><h3>Noun</h3><ol><li>A pot with a <a href="/wiki/lid">lid</a>.</ol>')
    block = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{jug}"
    (program.folder / "archive.warc").write_text(
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {stores.FARM}/wiki/jug\r\n"
        f"WARC-Date: 2021-03-04T05:06:07Z\r\nContent-Length: {len(block)}\r\n\r\n{block}\r\n\r\n"
    )
    program.run("import", "dump.xml", "enterprise.ndjson", "archive.warc")


def write_rendered(program):
    noun = "return {show = function(frame) return frame.args[1] .. mw.loadData('Module:data').ending end}"
    templates = {
        "Module:data": "return {ending = 's'}",
        "Module:plural": noun,
        "Template:noun": "<strong class=headword lang=en>{{PAGENAME}}</strong> (''plural'' "
        "<b lang=en>[[{{#invoke:plural|show|{{PAGENAME}}}}]]</b>)",
        "Template:sound": "* IPA: <span class=IPA>{{{1}}}</span>",
    }
    kiln = "==English==\n===Pronunciation===\n{{sound|/kɪln/}}\n===Noun===\n{{en-noun}}\n# An oven for an [[urn]]."
    kiln += "\n#: ''The kiln is hot.''\n====Synonyms====\n* [[oast]]\n====Lore====\n[[Category:Ovens]]"
    pages = [page(title, text, 2) for title, text in templates.items()]
    pages += [page("Template:en-noun", "#REDIRECT [[Template:noun]]", 3, "Template:noun"), page("kiln", kiln, 9)]
    pages += [entry("urn", "A vase.", 5), entry("jug", "Like {{:note}}", 6), page("note", "a pot.", 7)]
    (program.folder / "dump.xml").write_text(dump(*pages, page("oast", "#REDIRECT [[kiln]]", 8, "kiln")))
    program.run("import", "dump.xml", "--whole-wiki")


def record(name, write, backend, folder, postgres):
    def program_for(purpose):
        uri = f"{postgres.uri}?schema={purpose}"
        return Program(folder / purpose, uri if backend == "postgres" else "wikicrawl.store")

    def copy_for(purpose):
        copy = program_for(purpose)
        copy.run("copy", location, copy.store[1])
        return copy

    program = program_for(stores.SCHEMA)
    write(program)
    if backend == "lmdb":
        program.run("compact")
        location = program.folder / "wikicrawl.store"
        (stores.STORES / f"{name}.mdb.xz").write_bytes(lzma.compress((location / "data.mdb").read_bytes()))
        program.run("copy", location, f"{postgres.uri}?schema={stores.SCHEMA}")  # Only to count its rows.
    sql = stores.sql_dump(postgres, stores.SCHEMA)
    assert not name.startswith("crawled") or all(stores.rows_by_table(sql).values())
    if backend == "postgres":
        location = program.store[1]
        (stores.STORES / f"{name}.sql.xz").write_bytes(lzma.compress(sql.encode()))

    steps = {"read": stores.read(program, name), **dict(stores.rewrite(copy_for("rewritten"), name))}
    if name.startswith("crawled"):
        steps.update(stores.continue_crawled(copy_for("continued"), name))
    answers = json.dumps(steps, ensure_ascii=False, indent=1)
    (stores.STORES / f"{name}.{backend}.json.xz").write_bytes(lzma.compress(answers.encode()))
    schemas = f"{stores.SCHEMA}, rewritten, continued"
    postgres.sql(f"SET client_min_messages = error; DROP SCHEMA IF EXISTS {schemas} CASCADE")


def main():
    with running_postgres() as postgres:
        for name in sys.argv[2:]:
            write = {"crawled": write_crawled, "imported": write_imported, "rendered": write_rendered}[
                name.split("-")[0]
            ]
            for backend in ("lmdb", "postgres"):
                with tempfile.TemporaryDirectory() as folder:
                    os.environ["XDG_CACHE_HOME"] = folder
                    record(name, write, backend, Path(folder), postgres)


if __name__ == "__main__":
    main()
