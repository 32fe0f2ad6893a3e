"""Runs `wikicrawl serve`, or a crawl with --listen, and asks it."""

import contextlib
import http.client
import http.server
import json
import threading
import time
from urllib.parse import urlencode, urlsplit


class Server:
    def __init__(self, process):
        self.process = process
        line = next(line for line in process.stderr if "serving at " in line)
        self.port = urlsplit(line.split("serving at ")[1].strip()).port
        self.url = f"http://127.0.0.1:{self.port}/"

    def request(self, path, method="GET", headers=None, **query):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path + "?" * bool(query) + urlencode(query, doseq=True), headers=headers or {})
            response = connection.getresponse()
            response.body = response.read()
            response.text = response.body.decode(errors="replace")
        return response

    def api(self, route, status=200, **query):
        response = self.request("/api/" + route, **query)
        assert response.status == status, response.text
        return json.loads(response.text)


@contextlib.contextmanager
def delayed(server, seconds=0.25):
    """Yields the URL of a proxy that holds each of the API's responses back."""

    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            with contextlib.suppress(OSError):  # The server has ended, or the page has moved on.
                response = server.request(self.path)
                time.sleep(seconds if self.path.startswith("/api/") else 0)
                self.send_response_only(response.status)
                for name, value in response.getheaders():
                    if name != "Keep-Alive":
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(response.body)

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.socket.listen(128)
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}/"
        finally:
            proxy.shutdown()


@contextlib.contextmanager
def serving(program, *command, listen="127.0.0.1:0", **options):
    with program.start(*(command or ["serve"]), "--listen", listen, **options) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()
            errors = process.communicate(timeout=30)[1]
    assert process.returncode in (0, 130, 143), errors
