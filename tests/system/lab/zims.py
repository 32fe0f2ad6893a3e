"""Writes ZIM files as Kiwix does, with zimwriterfs."""

import struct
import subprocess
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

LICENCE = "https://creativecommons.org/licenses/by-sa/4.0/"


def icon() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 48, 48, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(49 * 48))) + chunk(b"IEND", b"")


def kiwix_page(origin: str, title: str, content: str, revision: int) -> str:
    source = f"{origin}/wiki/?title={quote(title)}&amp;oldid={revision}"
    return (
        f'<html><head><meta charset="UTF-8"><title>{title}</title></head><body><div id="content">'
        f'<div id="mw-content-text"><h1 id="title_0">{title}</h1>{content}<!--htdig_noindex--><div>This article is '
        f'issued from <a href="{source}">the wiki</a>. The text is under <a href="{LICENCE}">a licence</a>.</div>'
        "<!--/htdig_noindex--></div></div></body></html>"
    )


def write_zim(
    path: Path,
    pages: dict[str, str],
    redirects: Iterable[tuple[str, str]] = (),
    name: str = "wiktionary_en_all",
    flavour: str = "nopic",
) -> None:
    """`pages` maps each title to its HTML, and the first is the main page. A redirect is a title and its target."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for title, html in pages.items():
            (folder / title.replace(" ", "_")).write_text("<!DOCTYPE html>" + html)
        (folder / "icon.png").write_bytes(icon())
        for alias, title in redirects:
            (folder / alias.replace(" ", "_")).symlink_to(title.replace(" ", "_"))
        facts = f"--name={name} --flavour={flavour} --language=eng --title=Wiktionary --creator=Wiktionary"
        command = ["zimwriterfs", *facts.split(), "--description=Words", "--publisher=Lab", "--withoutFTIndex"]
        command += [f"--welcome={next(iter(pages))}", "--illustration=icon.png"]
        subprocess.run([*command, folder, path], check=True, capture_output=True)
