"""A scriptable HTTP server on loopback that notes when each request arrived."""

import html
import json
import socket
import socketserver
import struct
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import quote

SO_TIMESTAMP = 29


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)

    def head(self):
        headers = {"Content-Type": "text/html; charset=UTF-8", "Content-Length": len(self.body), **self.headers}
        lines = [f"HTTP/1.1 {self.status} X", *(f"{k}: {v}" for k, v in headers.items() if v is not None)]
        return "\r\n".join([*lines, "", ""]).encode()


@dataclass
class Visit:
    time: float
    path: str
    headers: dict
    connection: int


def wiki_path(title):
    return "/wiki/" + quote(title.replace(" ", "_"), safe=":/(),")


def wiki_page(title, links=(), content=None, redirected_from=None):
    config = {"wgNamespaceNumber": 0, "wgPageName": title, "wgRevisionId": 1, "wgRedirectedFrom": redirected_from}
    if content is None:
        content = f"<h2>English</h2><h3>Noun</h3><ol><li>the thing called {html.escape(title)}</li></ol>"
    script = json.dumps(config).replace("<", "\\u003C")
    anchors = "".join(f'<a href="{wiki_path(link)}"></a>' for link in links)
    return Reply(
        f'<html lang="en"><title>{html.escape(title)}</title><script>RLCONF={script}</script>'
        f'<link rel="canonical" href="{wiki_path(title)}">'
        f'<div id="mw-content-text">{content}{anchors}</div></html>'.encode()
    )


class Handler(socketserver.BaseRequestHandler):
    def handle(self):
        try:
            while self.answer_one():
                pass
        except OSError:
            pass  # The crawler hung up, or was killed.

    def answer_one(self):
        # The kernel's time of arrival does not depend on when this thread gets to run.
        data, stamps, _, _ = self.request.recvmsg(65536, 64)
        if not data:
            return False
        seconds, microseconds = struct.unpack("ll", stamps[0][2]) if stamps else (time.time(), 0)
        first, *lines = data.decode().strip().split("\r\n")
        path = first.split()[1]
        headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        self.server.visits.append(Visit(seconds + microseconds / 1e6, path, headers, self.client_address[1]))

        time.sleep(self.server.delay)
        reply = self.server.replies.get(path, Reply(status=404))
        if callable(reply):
            reply = reply(self.request)
        if reply is None:
            return False
        self.request.sendall(reply.head() + reply.body)
        return True


class Site(socketserver.ThreadingTCPServer):
    """`replies` maps a path to a Reply, or to a function of the socket that returns one, or None to hang up."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), Handler)
        self.socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
        self.replies, self.visits, self.delay = {}, [], 0
        self.origin = f"http://{host}:{self.server_address[1]}"
        self.start = self.origin + "/wiki/start"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add(self, title, links=(), **options):
        self.replies[wiki_path(title)] = wiki_page(title, links, **options)

    def delete(self, title):
        """As the wiki does it. A bare 404 could come from any server in front of it."""
        self.replies[wiki_path(title)] = Reply(b'<div class="noarticletext">No such page.</div>', 404)

    def add_star(self, count):
        titles = [f"p{number}" for number in range(count)]
        for title in titles:
            self.add(title)
        self.add("start", titles)

    def misbehave(self, path, action, times=1):
        """The first requests for the path get `action`, and later ones the usual reply."""
        usual = self.replies[path]
        self.replies[path] = lambda connection: action(connection) if self.counts()[path] <= times else usual

    def counts(self):
        return Counter(visit.path for visit in list(self.visits))

    def gaps(self):
        times = sorted(visit.time for visit in self.visits)
        return [later - earlier for earlier, later in zip(times, times[1:])]

    def wait_for(self, count):
        deadline = time.monotonic() + 30
        while len(self.visits) < count:
            assert time.monotonic() < deadline, f"only {len(self.visits)} of {count} requests came"
            time.sleep(0.002)
