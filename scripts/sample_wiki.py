#!/usr/bin/env python3
"""Serves a tiny dictionary in MediaWiki's markup on a free loopback port, and prints its start URL."""

import json
import re
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote

CODES = {"English": "en", "French": "fr", "German": "de"}
# A title's sections: the language, the part of speech, and a sense with [[links]].
ENTRIES = {
    "seed": [
        ("English", "Noun", "What a plant such as an [[oak]] grows from; see [[acorn]], [[grain]] and [[sprout]]."),
        ("English", "Verb", "To start a crawl, written in [[C++]] perhaps, from one page."),
    ],
    "oak": [("English", "Noun", "A [[tree]] with hard wood; in German [[Eiche]], in French [[chêne]].")],
    "acorn": [("English", "Noun", "The nut of an [[oak tree]], prized by every [[squirrel]].")],
    "grain": [
        ("English", "Noun", "One small hard [[seed]] of a cereal."),
        ("French", "Noun", "A speck, or a sudden squall."),
    ],
    "sprout": [("English", "Verb", "To put out a first [[green]] shoot.")],
    "green": [("English", "Adjective", "Of the colour of a [[leaf]]; also new to a job, and [[naïve]].")],
    "leaf": [("English", "Noun", "One of the flat [[green]] parts of a [[tree]].")],
    "tree": [("English", "Noun", "A tall plant with a trunk, and no [[Special:Random|special page]].")],
    "squirrel": [("English", "Noun", "A climbing rodent that buries an [[acorn]] and forgets where.")],
    "naïve": [("English", "Adjective", "Too ready to believe what one is told.")],
    "C++": [("English", "Proper noun", "A programming language.")],
    "Eiche": [("German", "Noun", "An [[oak]].")],
    "chêne": [("French", "Noun", "An [[oak]].")],
}
REDIRECTS = {"oak tree": "oak"}
ROBOTS = "User-agent: *\nDisallow: /w/\nDisallow: /wiki/Special:\n"


def path_of(title: str) -> str:
    return "/wiki/" + quote(title.replace(" ", "_"), safe=":")


def render_link(match: re.Match[str]) -> str:
    title, _, label = match[1].partition("|")
    return f'<a href="{path_of(title)}">{label or title}</a>'


def render(asked: str) -> str:
    title = REDIRECTS.get(asked, asked)
    config = {"wgNamespaceNumber": 0, "wgPageName": title, "wgRedirectedFrom": None if title == asked else asked}
    content, previous = "", ""
    for language, part_of_speech, sense in ENTRIES[title]:
        linked = re.sub(r"\[\[(.*?)]]", render_link, sense)
        content += "" if language == previous else f"<h2>{language}</h2>"
        content += f'<h3>{part_of_speech}</h3><p><strong class="headword" lang="{CODES[language]}">{escape(title)}'
        content += f"</strong></p><ol><li>{linked}</li></ol>"
        previous = language
    return (
        f'<!DOCTYPE html><html lang="en"><head><title>{escape(title)}</title><script>RLCONF={json.dumps(config)}'
        f'</script><link rel="canonical" href="{path_of(title)}"></head>'
        f'<body><div id="mw-content-text">{content}</div></body></html>'
    )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        title = unquote(self.path.removeprefix("/wiki/")).replace("_", " ")
        if self.path == "/robots.txt":
            self.reply("text/plain", ROBOTS.encode())
        elif title in ENTRIES or title in REDIRECTS:
            self.reply("text/html", render(title).encode())
        else:
            self.send_error(404)

    def reply(self, content_type: str, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", f"{content_type}; charset=UTF-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, to keep the crawler's log readable."""


if __name__ == "__main__":
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        print(f"http://127.0.0.1:{server.server_port}/wiki/seed", flush=True)
        server.serve_forever()
