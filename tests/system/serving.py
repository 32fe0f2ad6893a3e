"""Runs `wikicrawl serve`, or a crawl with --listen, and asks it."""

import contextlib
import http.client
import json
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
            response.text = response.read().decode()
        return response

    def api(self, route, status=200, **query):
        response = self.request("/api/" + route, **query)
        assert response.status == status, response.text
        return json.loads(response.text)


@contextlib.contextmanager
def serving(program, *command, listen="127.0.0.1:0", **options):
    with program.start(*(command or ["serve"]), "--listen", listen, **options) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()
            errors = process.communicate(timeout=30)[1]
    assert process.returncode in (0, 143), errors
