"""The sites that the release's store was crawled from. What they answer is part of the recording: do not change it."""

import errno
import gzip
import json
import time
from urllib.parse import parse_qsl, urlsplit

from mock_site import Reply, Site, wiki_path

# A store holds its sites' addresses, so these are fixed. The port is below those that the kernel hands out.
PORT = 18471
HOSTS = ("127.83.41.7", "127.83.41.8", "127.83.41.9")
WIKI, PLAIN, OUTSIDE = (f"http://{host}:{PORT}" for host in HOSTS)
LICENCE = "https://licence.test/by-sa"

KILN = """<h2>English</h2><h3>Pronunciation</h3><ul><li>IPA: <span class=IPA>/kɪln/</span></ul>
<h3>Noun</h3><p><strong class=headword lang=en>kiln</strong> (<i>plural</i> <b lang=en>kilns</b> <i>or</i>
(<span class=ib-content>archaic</span>) <b lang=en>kilnen</b>)
<ol><li>An oven for clay.<li>(<span class=ib-content>slang, US</span>) A hot room, or <i lang=fr>une étuve</i>.</ol>
<h2>Swedish</h2><h3>Verb</h3><ol><li>(<span class=ib-content>obsolete</span>) To dry malt.</ol>"""
KILNS = """<h2>English</h2><h3>Noun</h3><ol><li><span class=form-of-definition>plural of
<span class=form-of-definition-link><a>kiln</a></span></span></ol>"""


def noun(sense):
    return f"<h2>English</h2><h3>Noun</h3><ol><li>{sense}</ol>"


class Replies(dict):
    def __init__(self, site):
        self.site = site

    def get(self, path, default):
        """Adds the API, 304 and the site's own date, so that no answer depends on the day of the test."""
        reply = self.site.api(path) if path.startswith("/w/api.php?") else super().get(path, default)
        if self.site.visits[-1].headers.get("if-none-match", "") == reply.headers.get("ETag"):
            reply = Reply(status=304, headers=reply.headers)
        return Reply(reply.body, reply.status, {"Date": self.site.date, **reply.headers})


class FixedSite(Site):
    allow_reuse_address = True

    def __init__(self, host):
        super().__init__(host)
        self.replies = Replies(self)
        self.date = "Mon, 01 Jan 2024 12:00:00 GMT"

    def server_bind(self):
        """Waits for another test run on this machine that has the address."""
        self.server_address = (self.server_address[0], PORT)
        deadline = time.monotonic() + 120
        while True:
            try:
                return super().server_bind()
            except OSError as error:
                if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    def put(self, path, text, **headers):
        self.replies[path] = Reply(text.encode(), headers=headers)


class Wiki(FixedSite):
    """A dictionary with an API."""

    def __init__(self):
        super().__init__(HOSTS[0])
        self.changes, self.log = [], []
        self.put("/robots.txt", "User-agent: *\nDisallow: /\n\nUser-agent: potter\nDisallow: /w/\nDisallow: /wiki/shut")
        links = ["kiln", "kilns", "oast", "twin", "twin two", "dead", "broken", "shut", "unwanted", "hidden", "glaze"]
        self.page("start", noun("A beginning."), [*links, "Talk:kiln", "Help:Firing", "Category:Ovens", OUTSIDE + "/"])
        self.page("kiln", KILN, ["kilns", "oast", "печь"], revision=41, categories=["Ovens", "Pottery"])
        self.page("kilns", KILNS, ["kiln"], revision=42)
        self.page("печь", "<h2>Russian</h2><h3>Noun</h3><ol><li>A stove.</ol>", revision=43)
        packed = self.replies[wiki_path("печь")]
        packed.body, packed.headers["Content-Encoding"] = gzip.compress(packed.body, mtime=0), "gzip"
        self.replies["/wiki/oast"] = Reply(status=301, headers={"Location": "/wiki/kiln"})
        self.replies["/wiki/broken"] = Reply(status=500)
        for title in ("twin", "twin two"):
            self.page(title, noun("One of a pair."))
        self.page("hidden", noun("Not to be indexed."), head="<meta name=robots content=noindex>")
        self.page("Help:Firing", "<p>" + "Raise the heat slowly. " * 60, namespace=12)  # Long enough for zstd.
        self.page("Category:Ovens", "", ["kiln"], namespace=14)
        for title in ("orphan", "named", "pending", "shut", "unwanted", "glaze", "slip", "ash", "urn", "urgent", "far"):
            self.page(title, noun(f"The thing called {title}."), revision=7)
        self.page("Main Page", "<p>Welcome.")
        self.page("porch", noun("The last start."))
        self.page("annex", noun("A later start."), ["ash", "urn", "urgent", "twin three"])
        self.page("ash", noun("What a fire leaves."), ["far", "kiln", "shut too", "unwanted too", "broken too"])
        self.page("twin three", noun("One of a pair."))
        self.replies["/wiki/broken_too"] = Reply(status=500)

    def page(self, title, content, links=(), revision=1, namespace=0, categories=(), head=""):
        config = {"wgNamespaceNumber": namespace, "wgPageName": title, "wgRevisionId": revision}
        anchors = "".join(f'<a href="{link if "://" in link else wiki_path(link)}"></a>' for link in links)
        self.put(
            wiki_path(title),
            f'<html lang="en"><title>{title}</title>{head}'
            f'<script>RLCONF={json.dumps({**config, "wgCategories": categories})}</script>'
            f'<link rel="canonical" href="{wiki_path(title)}"><link rel="EditURI" href="/w/api.php?action=rsd">'
            f'<link rel="license" href="{LICENCE}"><link rel="search" title="Wiktionary (en)">'
            f'<div id="mw-content-text">{content}{anchors}</div></html>',
            ETag=f'"r{revision}"',
        )

    def api(self, path):
        asked = dict(parse_qsl(urlsplit(path).query))
        listed = {"0": ["start", "kiln", "kilns", "orphan", "glaze", "slip"], "12": ["Help:Firing"]}
        revisions = {"kiln": 41, "kilns": 42, "glaze": 7, "slip": 7, "orphan": 50 if self.changes else 7}
        titles = listed.get(asked.get("apnamespace", asked.get("gapnamespace")), [])
        pages = [{"title": title, "lastrevid": revisions.get(title, 1)} for title in titles]
        oldest = [{"timestamp": "2001-01-01T00:00:00Z"}]
        query = {
            "general": {"case": "case-sensitive"},
            "namespaces": {"100": {"id": 100, "*": "Appendix"}},
            "statistics": {"articles": 6},
            "rightsinfo": {"url": LICENCE},
            "allpages": [{"title": title} for title in titles],
            "pages": pages,
            "recentchanges": oldest if asked.get("rclimit") == "1" else self.changes,
            "logevents": self.log,
        }
        return Reply(json.dumps({"query": query}).encode(), headers={"Content-Type": "application/json"})

    def edit(self):
        when = "2024-01-20T00:00:00Z"
        self.page("orphan", noun("A page that was edited."), ["kiln"], revision=50)
        self.page("fresh", noun("A page that is new."), revision=51)
        self.page("broken", noun("A page that was mended."))
        del self.replies["/wiki/twin"]
        self.changes = [
            {"title": title, "revid": revision, "timestamp": when}
            for title, revision in (("orphan", 50), ("fresh", 51), ("kiln", 41))
        ]
        self.log = [{"title": "twin", "type": "delete", "action": "delete", "timestamp": when}]


class PlainSite(FixedSite):
    """No MediaWiki, in German, with a sitemap."""

    def __init__(self):
        super().__init__(HOSTS[1])
        self.put("/robots.txt", f"Sitemap: {PLAIN}/sitemap.xml\n")
        self.page("/", "Töpfe aus Ton. <a href=/bild>Bild</a> <a href=/ofen>Ofen</a>")
        self.page("/ofen", "Der Ofen ist heiß.")
        self.page("/allein", "Niemand verweist hierher.")
        self.page("/hof", "Im Hof trocknet der Ton.")
        self.put("/bild", "no page", **{"Content-Type": "image/png"})
        self.list_pages("2023-06-01")

    def page(self, path, text):
        head = f"<html lang=de><title>Seite {path}</title><meta name=description content='Über {path}'>"
        self.put(path, f"{head}<p>{text}", **{"Last-Modified": self.date})

    def list_pages(self, oven_changed):
        dates = {"/": "2023-06-01", "/ofen": oven_changed, "/allein": "2023-06-01"}
        urls = "".join(f"<url><loc>{PLAIN}{path}</loc><lastmod>{day}</lastmod></url>" for path, day in dates.items())
        self.put("/sitemap.xml", f"<urlset>{urls}</urlset>", **{"Content-Type": "application/xml"})

    def edit(self):
        self.page("/ofen", "Der Ofen ist kalt.")
        self.list_pages("2024-01-20")


class Sites:
    def __enter__(self):
        self.all = self.wiki, self.plain, outside = Wiki(), PlainSite(), FixedSite(HOSTS[2])
        outside.put("/", "<html lang=en><title>Elsewhere</title><p>A foreign pottery. <a href=/leaf>More</a>")
        return self

    def __exit__(self, *_):
        for site in reversed(self.all):
            site.__exit__()

    def edit(self):
        for site in self.all:
            site.date = "Thu, 01 Feb 2024 12:00:00 GMT"
        self.wiki.edit()
        self.plain.edit()

    def take_requests(self):
        """Those since the last call, each once: how often a page serves as a probe depends on timing."""
        requests = set()
        for site in self.all:
            for visit in site.visits:
                agent = visit.headers["user-agent"]
                assert agent.startswith("potter") and "potter@wiki.test" in agent, agent
                conditions = [value for name, value in sorted(visit.headers.items()) if name.startswith("if-")]
                requests.add(" ".join([site.origin + visit.path, *conditions]))
            site.visits.clear()
        return sorted(requests)
