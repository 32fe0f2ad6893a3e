"""One real OpenSearch node on loopback, from conda-forge's build."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

from lab.servers import free_port
from lab.tools import from_conda_forge


def ask(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30) as answer:
        return json.load(answer)


@contextlib.contextmanager
def opensearch():
    """Yields its URL."""
    installation = from_conda_forge("opensearch")
    home = installation / "libexec/opensearch"
    (home / "plugins").mkdir(exist_ok=True)
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as run, open(f"{run}/out", "w") as log:
        shutil.copytree(home / "config", f"{run}/config")
        if user:
            subprocess.run(["chown", "-R", user, run, home / "logs"], check=True)
        port = free_port()
        settings = f"""discovery.type=single-node network.host=127.0.0.1 http.port={port} transport.port={free_port()}
            path.data={run}/data path.logs={run}/logs cluster.routing.allocation.disk.threshold_enabled=false"""
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": run,
            "OPENSEARCH_JAVA_HOME": f"{installation}/lib/jvm",
            "OPENSEARCH_PATH_CONF": f"{run}/config",
            "OPENSEARCH_TMPDIR": run,
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m",
        }
        command = [home / "bin/opensearch", *(f"-E{setting}" for setting in settings.split())]
        with subprocess.Popen(command, env=environment, user=user, cwd=run, stdout=log, stderr=log) as node:
            try:
                while "] started" not in Path(log.name).read_text():
                    assert node.poll() is None, Path(log.name).read_text()
                    time.sleep(0.2)
                yield f"http://127.0.0.1:{port}"
            finally:
                node.kill()
