"""No page can stop a run: the worker processes, seen from outside."""

import contextlib
import os
import signal
import time
from pathlib import Path

import dumps
import pytest

ENDLESS = "return {f = function() while true do end end}"
SLOW_PAGE = "==English==\n===Noun===\n# {{l|en|stand-in}} " + "{{#invoke:endless|f}}" * 20


def write_dump(program):
    pages = [dumps.page("Module:endless", ENDLESS), dumps.page("Template:l", "rendered"), dumps.page("slow", SLOW_PAGE)]
    (program.folder / "dump.xml").write_text(dumps.dump(*pages, dumps.page("quick", "{{l}}")))


def busy_workers(process):
    """Those that have used a fifth of a second."""
    found = []
    for children in Path(f"/proc/{process.pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in children.read_text().split():
                if int(Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()[11]) > 20:
                    found.append(int(child))
    return found


def wait_for_busy_worker(process):
    while not (workers := busy_workers(process)):
        assert process.poll() is None
        time.sleep(0.02)
    return workers[0]


def signal_busy_workers(process, number):
    """Until the process ends."""
    while process.poll() is None:
        for worker in busy_workers(process):
            with contextlib.suppress(ProcessLookupError):
                os.kill(worker, number)
        time.sleep(0.02)


def test_a_page_that_crashes_keeps_its_stand_ins_and_is_named(wikicrawl):
    write_dump(wikicrawl)
    with wikicrawl.start("import", "dump.xml", "--whole-wiki") as process:
        signal_busy_workers(process, signal.SIGSEGV)
    assert process.returncode == 0
    texts = {page["title"]: page["text"] for page in wikicrawl.records("pages")}
    assert texts["quick"] == "rendered" and "stand-in" in texts["slow"]
    status = wikicrawl.json("status")
    assert (status["degraded_pages"], status["unrendered_pages"], status["complete"]) == (1, 0, False)
    (finding,) = wikicrawl.json("quality")["limits"]
    assert (finding["message"], finding["example"]) == ("the page crashes the renderer", "slow")


def test_sigterm_to_the_whole_group_ends_the_run_and_blames_no_page(wikicrawl):
    write_dump(wikicrawl)
    with wikicrawl.start("import", "dump.xml", "--whole-wiki", start_new_session=True) as process:
        wait_for_busy_worker(process)
        os.killpg(process.pid, signal.SIGTERM)
    assert process.returncode == 128 + signal.SIGTERM
    assert wikicrawl.json("status")["unrendered_pages"] >= 1
    assert wikicrawl.json("quality")["limits"] == []


def test_a_worker_holds_no_file_or_secret_and_ends_with_its_parent(wikicrawl):
    write_dump(wikicrawl)
    with wikicrawl.start("import", "dump.xml", env={**os.environ, "WIKICRAWL_PASSWORD": "secret"}) as process:
        worker = Path(f"/proc/{wait_for_busy_worker(process)}")
        assert sorted(path.name for path in (worker / "fd").iterdir()) == ["0", "2"]
        assert b"secret" not in (worker / "environ").read_bytes()
        assert ".mdb" not in (worker / "maps").read_text()
        process.kill()
        process.communicate(timeout=10)  # The worker shares its standard error.


@pytest.mark.slow
def test_max_time_ends_a_page_that_hangs(wikicrawl, small_wiki):
    write_dump(wikicrawl)
    with small_wiki.serve("open") as start:
        small_wiki.configure("wfLoadExtension('Scribunto'); $wgScribuntoDefaultEngine = 'luasandbox';\n")
        small_wiki.configure("$wgScribuntoEngineConf['luasandbox']['cpuLimit'] = 0.1;\n")
        wikicrawl.crawl(start, "--fetch", "wikitext")
        small_wiki.edit({"Module:endless": ENDLESS, "slow": SLOW_PAGE})
        with wikicrawl.start("refresh", "--max-time", "5s") as process:
            signal_busy_workers(process, signal.SIGSTOP)  # The page would never end.
    assert process.returncode == 0
    assert wikicrawl.json("status")["unrendered_pages"] >= 1
