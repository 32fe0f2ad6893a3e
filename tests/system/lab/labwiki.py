"""A real MediaWiki, laid out like Wiktionary (/wiki/Title, /w/api.php), whose content is known."""

import contextlib
import json
import os
import random
import secrets
import sqlite3
import subprocess
import time
from pathlib import Path

from . import dictionary
from .servers import free_port, nginx, php_fpm

MEDIAWIKI = Path("/usr/share/mediawiki")
ROBOTS = {
    "open": "User-agent: *\nDisallow: /wiki/Special:\nDisallow: /w/index.php\n",
    # The shape of Wikimedia's file: /w/ is closed, and with it api.php and category paging.
    "wikimedia": "User-agent: *\nAllow: /w/load.php?\nDisallow: /w/\nDisallow: /api/\n"
    "Disallow: /wiki/Special:\nDisallow: /wiki/Special%3A\n",
}
SETTINGS = """
$wgServer = 'http://127.0.0.1:' . trim(file_get_contents(__DIR__ . '/port'));
$wgArticlePath = '/wiki/$1';
$wgCapitalLinks = false;
$wgPingback = false;
$wgUseInstantCommons = false;
$wgJobRunRate = 0;
$wgEnableCanonicalServerLink = true;
$wgCacheEpoch = '20240101000000';
$wgInvalidateCacheOnLocalSettingsChange = false;
$wgUseCdn = false;
$wgCacheDirectory = __DIR__ . '/cache';
$wgSQLiteDataDir = __DIR__ . '/db';
$wgObjectCaches[CACHE_DB]['server']['dbDirectory'] = $wgSQLiteDataDir;
$wgUploadDirectory = __DIR__ . '/images';
$wgRightsUrl = 'https://wordnet.princeton.edu/license-and-commercial-use';
$wgRightsText = 'WordNet 3.0 licence';
"""
SERVER = """
listen 127.0.0.1:{port}; gzip on; gzip_types application/json text/xml application/xml;
include /etc/nginx/fastcgi_params;
fastcgi_param MW_CONFIG_FILE {home}/LocalSettings.php;
fastcgi_param SCRIPT_FILENAME {mediawiki}/$script.php;
fastcgi_param SCRIPT_NAME /w/$script.php;
location = /robots.txt {{ default_type text/plain; alias {home}/robots.txt; }}
location = / {{ return 301 /wiki/Main_Page; }}
location /closed/ {{ return 403; }}
location /sitemap/ {{ root {home}; }}
location /wiki/ {{ set $script index; fastcgi_pass unix:{home}/php.sock; }}
location ~ ^/w/(?<script>index|api|load|rest)\\.php {{ fastcgi_pass unix:{home}/php.sock; }}
location / {{ return 404; }}
"""


class LabWiki:
    def __init__(self, home):
        self.home = home

    def maintenance(self, script, *args, stdin=""):
        done = subprocess.run(
            ["php", MEDIAWIKI / "maintenance" / f"{script}.php", *args],
            env={**os.environ, "MW_CONFIG_FILE": str(self.home / "LocalSettings.php")},
            input=stdin,
            text=True,
            capture_output=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def truth(self):
        return json.loads((self.home / "truth.json").read_text())

    def write_truth(self, truth):
        (self.home / "truth.json").write_text(json.dumps(truth))

    def build(self, count=600):
        home = self.home
        (home / "port").write_text(str(free_port()))
        self.maintenance(
            *f"install --dbtype=sqlite --dbpath={home}/db --confpath={home} --scriptpath=/w".split(),
            "--dbname=labwiktionary",  # This marks its dumps as a Wiktionary's.
            *f"--server=http://127.0.0.1 --skins=Vector --pass={secrets.token_hex(12)} Labtionary Admin".split(),
        )
        self.configure(SETTINGS)
        entries = dictionary.make_entries(count, seed=1)
        redirects = {f"{title} (alias)": title for title in list(entries)[: count // 25]}
        for alias, title in zip(redirects, reversed(entries)):
            entries[title].links.append(alias)
        pages = {title: dictionary.wikitext(title, entry) for title, entry in entries.items()}
        pages |= {alias: f"#REDIRECT [[:{title}]]" for alias, title in redirects.items()}
        pages |= {f"Talk:{title}": "Chatter that belongs in no corpus: talkpagemarker." for title in list(entries)[:20]}
        pages["Category:English lemmas"] = "English terms."
        (home / "import.xml").write_text(dictionary.export_xml(pages))
        self.maintenance("importDump", home / "import.xml")
        self.maintenance("edit", "Main Page", stdin="Start at [[seed]] or [[:Category:English lemmas]].")
        self.maintenance("runJobs")
        self.maintenance("initSiteStats", "--update")
        self.write_truth({"entries": {title: entry.senses for title, entry in entries.items()}, "redirects": redirects})

    def configure(self, settings):
        with open(self.home / "LocalSettings.php", "a") as file:
            file.write(settings)

    def close_to_the_public(self, user, password, bot_password):
        """The bot's name is `user`@app."""
        self.maintenance("createAndPromote", user, password)
        self.maintenance("createBotPassword", "--appid", "app", "--grants", "basic", user, bot_password)
        self.configure("$wgGroupPermissions['*']['read'] = false;\n")

    def end_sessions(self):
        with contextlib.closing(sqlite3.connect(self.home / "db/wikicache.sqlite", timeout=10)) as cache, cache:
            assert cache.execute("DELETE FROM objectcache WHERE keyname LIKE '%MWSession%'").rowcount > 0

    def edit(self, pages):
        """Takes each title with its new text."""
        for title, text in pages.items():
            self.maintenance("edit", "-u", "Admin", "--", title, stdin=text)
        self.maintenance("runJobs")

    def night(self):
        """Edits ten pages, creates three, deletes two and moves two."""
        truth = self.truth()
        entries = truth["entries"]
        plain = [t for t in entries if t.isascii() and t.isalpha() and t not in ("seed", *truth["redirects"].values())]
        chosen = random.Random(0).sample(sorted(plain), 14)
        for title in chosen[:10] + ["nightx", "nighty", "nightz"]:
            entry = dictionary.Entry(links=["seed"])
            entry.add("English", "Noun", "rewritten text nightmarker")
            self.maintenance("edit", "-u", "Admin", "--", title, stdin=dictionary.wikitext(title, entry))
            entries[title] = entry.senses
        time.sleep(1)  # Refreshes read the last second again, at one more request if it has both edits and log events.
        self.maintenance("deleteBatch", stdin="\n".join(chosen[10:12]))
        self.maintenance("moveBatch", stdin="\n".join(f"{title}|{title}moved" for title in chosen[12:]))
        self.maintenance("runJobs")
        entries |= {f"{title}moved": entries[title] for title in chosen[12:]}
        for title in chosen[10:]:
            del entries[title]
        self.write_truth(truth)

    @contextlib.contextmanager
    def serve(self, robots, more_robots="", more_server=""):
        """Yields the start URL."""
        values = {"home": self.home, "port": (self.home / "port").read_text(), "mediawiki": MEDIAWIKI}
        (self.home / "robots.txt").write_text(ROBOTS[robots] + more_robots)
        with php_fpm(self.home), nginx(self.home, SERVER.format(**values) + more_server, "$request_uri"):
            yield f"http://127.0.0.1:{values['port']}/wiki/seed"

    def requests(self):
        return (self.home / "access.log").read_text().splitlines()
