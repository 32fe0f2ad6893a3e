"""The README's route, `import`, `refresh` and `build`, through ten nights of a real MediaWiki with Scribunto.

Each night's `latest` must be the wiki's true list or the last good one. The wiki, its servers and wikicrawl share a
clock that the test puts forward, so the nights are a day apart and --min-edit-age has a real value.
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import Program
from lab import dictionary
from lab.servers import clock_ahead_by, wait_for_requests
from test_fetch_wikitext import WITH_LUA

pytestmark = pytest.mark.slow
PUBLISHED, BLOCKED, STOPPED = 0, 4, 5
CONFIG = """
urls = ["{start}"]
only-lang = "en"
fetch = "{fetch}"
allow-api = true
min-interval = 0
min-edit-age = "12h"

[[output]]
file = "clean.txt"
lang = "en"
no-offensive = true

[[output]]
file = "entries.jsonl"
kind = "entries"
lang = "en"
"""
LABELS = """return { show = function(frame)
  return '(<span class="ib-content">' .. frame:getParent().args[2] .. '</span>)'
end }"""
TEMPLATES = {
    "Module:labels": LABELS,
    "Template:lb": "{{#invoke:labels|show}}",
    "Template:en-noun": '<strong class="headword" lang="en">{{PAGENAME}}</strong>',
    "Template:tone": "{{lb|en|informal}}",
    "User:Ann/box": "a marsupial",
}
CURSES = ["frak", "smeg", "gorram", "frell", "drokk", "shazbot", "tanj", "zark"]
SLANG = ["moggy", "doggo", "birb", "snek"]
API_IS_DOWN = "location = /w/api.php { return 503; }"


def entry(sense):
    return "==English==\n===Noun===\n{{en-noun}}\n\n# " + sense


class Dictionary:
    """The wiki, and what a reader who looks past its faults would say that it holds."""

    def __init__(self, wiki):
        self.wiki = wiki
        self.offensive = set()
        self.glosses = {
            title: [gloss for glosses in senses["English"].values() for gloss in glosses]
            for title, senses in wiki.truth()["entries"].items()
            if "English" in senses
        }

    def define(self, word, gloss, label=None, source=None):
        """Returns the page that says so, for edit(). `source` is the wikitext that gives the gloss."""
        self.glosses[word] = [gloss]
        self.offensive.discard(word)
        if label == "vulgar":
            self.offensive.add(word)
        return {word: entry(("{{lb|en|%s}} " % label if label else "") + (source or gloss))}

    def delete(self, title):
        self.wiki.maintenance("deleteBatch", stdin=title)
        self.glosses.pop(title, None)

    def move(self, old, new):
        self.wiki.maintenance("moveBatch", stdin=f"{old}|{new}")
        self.glosses[new] = self.glosses.pop(old)
        if old in self.offensive:
            self.offensive.add(new)

    def truth(self):
        """The rows of both outputs."""
        glosses = {("entries.jsonl", word, gloss) for word, its in self.glosses.items() for gloss in its}
        return glosses | {("clean.txt", word) for word in self.glosses.keys() - self.offensive}


class Job(Program):
    """One user's store, configuration and builds."""

    def __init__(self, folder, start, fetch):
        super().__init__(folder)
        self.fetch = fetch
        self.last_good = set()
        self.faults = []
        (folder / "wiki.toml").write_text(CONFIG.format(start=start, fetch=fetch))

    def latest(self):
        folder = self.folder / "builds/latest"
        records = map(json.loads, (folder / "entries.jsonl").read_text().splitlines())
        glosses = {("entries.jsonl", entry["word"], sense["gloss"]) for entry in records for sense in entry["senses"]}
        return glosses | {("clean.txt", word) for word in (folder / "clean.txt").read_text().splitlines()}

    def command(self, name, *args):
        return self.run(name, "--config", "wiki.toml", *args)

    def build(self, night, truth, codes, flags):
        """Notes what is wrong and goes on, so that one run tells of all nights."""
        with self.start("build", "--config", "wiki.toml", *flags) as process:
            try:
                said = process.communicate(timeout=120)[1]
            finally:
                process.kill()
        print(f"Night {night}, --fetch {self.fetch}:\n{said}")
        faults = [] if process.returncode in codes else [f"exit {process.returncode}"]
        latest = self.latest()
        expected = truth if process.returncode == PUBLISHED else self.last_good
        faults += [f"has {row}" for row in sorted(latest - expected)]
        faults += [f"lacks {row}" for row in sorted(expected - latest)]
        if not json.loads((self.folder / "builds/latest/manifest.json").read_text())["complete"]:
            faults.append("is incomplete")
        self.faults += [f"night {night}, --fetch {self.fetch}: {fault}" for fault in faults]
        self.last_good = latest


class Nights:
    """The wiki is edited at the start of a day, and the jobs run 20 hours later."""

    def __init__(self, wiki, folder, monkeypatch):
        self.wiki, self.folder, self.monkeypatch = wiki, folder, monkeypatch
        self.hours = self.count = 0
        self.words = Dictionary(wiki)
        start = f"http://127.0.0.1:{(wiki.home / 'port').read_text()}/wiki/seed"
        self.jobs = [Job(folder / fetch, start, fetch) for fetch in ("wikitext", "html")]

    def wait(self, hours):
        self.hours += hours
        for name, value in clock_ahead_by(self.hours * 3600).items():
            self.monkeypatch.setenv(name, value)

    def wait_for_night(self):
        self.wait((20 - self.hours) % 24)

    def each_job(self, action):
        with ThreadPoolExecutor() as pool:
            list(pool.map(action, self.jobs))

    def import_a_dump(self):
        day = time.strftime("%Y%m%d", time.gmtime(time.time() + self.hours * 3600))
        dump = self.folder / f"labwiktionary-{day}-pages-meta-current.xml"
        dump.write_text(self.wiki.maintenance("dumpBackup", "--current", "--quiet"))
        self.each_job(lambda job: job.command("import", dump))

    def refresh(self):
        with self.wiki.serve("wikimedia"):
            self.each_job(lambda job: job.command("refresh"))

    def kill_builds(self):
        with self.wiki.serve("wikimedia"):
            for job in self.jobs:
                for requests in (1, 2, 2):
                    goal = len(self.wiki.requests()) + requests
                    with job.start("build", "--config", "wiki.toml") as process:
                        wait_for_requests(self.wiki, goal, process)
                        process.kill()
                    assert job.latest() in (job.last_good, self.words.truth())

    def build(self, *codes, flags=(), server=""):
        """Each job must end with one of the codes. Then the next day begins."""
        self.wait_for_night()
        self.count += 1
        with self.wiki.serve("wikimedia", more_server=server):
            self.each_job(lambda job: job.build(self.count, self.words.truth(), codes, flags))
        self.wait(4)


def test_each_nights_latest_is_the_true_list_or_the_last_good_one(small_wiki, tmp_path, monkeypatch):
    wiki = small_wiki
    wiki.configure(WITH_LUA)
    nights = Nights(wiki, tmp_path, monkeypatch)
    words = nights.words
    wiki.edit(TEMPLATES)
    pages = words.define("dodo", "A bird.", source="<onlyinclude>A bird.</onlyinclude>")
    pages |= words.define("moa", "A bird. It is tall.", source="{{:dodo}} It is tall.")
    pages |= words.define("quokka", "It is a marsupial.", source="It is {{User:Ann/box}}.")
    pages |= words.define("spamword", "An advertisement.")
    for word in CURSES:
        pages |= words.define(word, "A curse.", "vulgar")
    for word in SLANG:
        pages |= words.define(word, "An animal.", "informal")
    wiki.maintenance("importDump", stdin=dictionary.export_xml(pages))
    wiki.maintenance("runJobs")
    wiki.maintenance("initSiteStats", "--update")
    nights.wait(24)

    # 1. An ordinary night, after the import and the first refresh.
    nights.import_a_dump()
    nights.wait(1)
    wiki.edit(words.define("birb", "A small bird.", "informal"))
    wiki.edit(words.define("nerfherder", "A scruffy person.", source="{{tone}} A scruffy person."))
    nights.wait_for_night()
    nights.refresh()
    nights.build(PUBLISHED)

    # 2. The label module fails.
    wiki.edit({"Module:labels": "return { show = function() error('oops') end }"})
    wiki.edit(words.define("belgium", "A curse.", "vulgar"))
    nights.build(STOPPED)

    # 3. It is mended. An offensive word is moved, and a word is deleted.
    wiki.edit({"Module:labels": LABELS})
    words.move("frak", "frack")
    words.delete("snek")
    wiki.maintenance("runJobs")
    nights.build(PUBLISHED)

    # 4. The label template is deleted.
    words.delete("Template:lb")
    wiki.edit(words.define("feldercarb", "A curse.", "vulgar"))
    nights.build(STOPPED)

    # 5. It is restored. Two included pages are edited, and the job is killed three times.
    wiki.maintenance("undelete", "Template:lb")
    wiki.edit(words.define("dodo", "A lost bird.", source="<onlyinclude>A lost bird.</onlyinclude>"))
    wiki.edit({"User:Ann/box": "a small wallaby"})
    words.glosses |= {"moa": ["A lost bird. It is tall."], "quokka": ["It is a small wallaby."]}
    nights.wait_for_night()
    nights.kill_builds()
    nights.build(PUBLISHED)

    # 6. A template's edit makes a word offensive, and the wiki's job queue does not run.
    wiki.maintenance("edit", "-u", "Admin", "Template:tone", stdin="{{lb|en|vulgar}}")
    words.offensive.add("nerfherder")
    nights.build(PUBLISHED, STOPPED)
    assert nights.jobs[0].latest() == words.truth(), "wikitext does not depend on the job queue"

    # 7. The queue has run, and the API is down.
    wiki.edit(words.define("doggo", "A curse.", "vulgar") | words.define("numbat", "An anteater."))
    nights.build(BLOCKED, STOPPED, flags=("--max-time", 3), server=API_IS_DOWN)

    # 8. The API is back. A vandal comes an hour before the job, and is reverted after it.
    nights.wait(19)
    wiki.edit({"smeg": entry("A nice word."), "moggy": "lol", "lolwut": entry("Spam."), "Template:lb": "lol"})
    nights.build(PUBLISHED, STOPPED)  # The HTML of yesterday's edits cannot be had without the vandal's template.
    assert nights.jobs[0].latest() == words.truth(), "wikitext is rendered with the template that has stood"
    words.delete("lolwut")
    wiki.edit({title: (pages | TEMPLATES)[title] for title in ("smeg", "moggy", "Template:lb")})

    # 9. The label template is blanked, and stays so for the day.
    nights.wait(1)
    wiki.edit({"Template:lb": ""})
    nights.build(STOPPED)

    # 10. It is restored, and the next month's dump lacks a page.
    wiki.edit({"Template:lb": TEMPLATES["Template:lb"]} | words.define("bilby", "A bandicoot."))
    words.delete("spamword")
    nights.wait(24 * 21)
    nights.import_a_dump()
    nights.wait(1)
    wiki.edit(words.define("potoroo", "A rat kangaroo."))
    nights.build(PUBLISHED)

    faults = [fault for job in nights.jobs for fault in job.faults]
    assert not faults, "\n".join(faults)
