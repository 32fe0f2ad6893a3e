"""What a real MediaWiki, with ParserFunctions and Scribunto, makes of the articles in XML dumps.

As on Wikimedia, language links and <templatestyles> show nothing, and an image only its caption. Missing templates,
Wikidata, maps and formulas show nothing either. No server is started.
"""

import bz2
import json
import os
import re
import secrets
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

MAINTENANCE = Path("/usr/share/mediawiki/maintenance")
SCRIPTS = Path(__file__).resolve().parent / "php"


def content_of(dump: Path) -> bytes:
    return bz2.decompress(dump.read_bytes()) if dump.suffix == ".bz2" else dump.read_bytes()


def site_of(dump: bytes) -> dict[str, Any]:
    header = ElementTree.fromstring(dump[: dump.index(b"</siteinfo>")] + b"</siteinfo></mediawiki>")
    return {
        "lang": header.get("{http://www.w3.org/XML/1998/namespace}lang", "en"),
        "name": header.findtext(".//{*}sitename"),
        "capital": header.findtext(".//{*}case") == "first-letter",
        "namespaces": {space.get("key"): space.text for space in header.iterfind(".//{*}namespace") if space.text},
        "server": re.split(r"(?<!/)/(?!/)", header.findtext(".//{*}base", ""))[0],
    }


def php(home: Path, script: Path, *args: str | Path, stdin: bytes = b"") -> None:
    environment = {**os.environ, "MW_CONFIG_FILE": str(home / "LocalSettings.php")}
    done = subprocess.run(["php", script, *args], input=stdin, capture_output=True, env=environment)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")[-2000:]


def render(*dumps: Path, variant: str = "") -> list[dict[str, Any]]:
    """For each article its title, url, html, cpu_ms, categories and lua_errors. The first dump describes the wiki."""
    contents = [content_of(dump) for dump in dumps]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        options = f"--dbtype=sqlite --dbpath={home}/db --confpath={home} --scriptpath=/w --server=http://127.0.0.1"
        php(home, MAINTENANCE / "install.php", *options.split(), f"--pass={secrets.token_hex(12)}", "Lab", "Admin")
        php(home, MAINTENANCE / "deleteBatch.php", stdin=b"Main Page")
        (home / "site.json").write_text(json.dumps(site_of(contents[0]) | {"variant": variant}))
        with open(home / "LocalSettings.php", "a") as settings:
            settings.write(f"\n$labHome = __DIR__;\nrequire '{SCRIPTS}/settings.php';\n")
        for content in contents:
            php(home, MAINTENANCE / "importDump.php", "--no-updates", stdin=content)
        php(home, SCRIPTS / "pages.php", home, "100000")
        pages = [json.loads(line) for line in (home / "pages.jsonl").read_text().splitlines()]
        return [{**page, "html": (home / page["file"]).read_text()} for page in pages]


def as_warc(pages: Iterable[dict[str, Any]]) -> bytes:
    """For the same extractor to read."""
    records = []
    for page in pages:
        head = f"WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: {page['url']}\r\nContent-Type: text/html\r\n"
        body = page["html"].encode()
        records.append(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body + b"\r\n\r\n")
    return b"".join(records)
