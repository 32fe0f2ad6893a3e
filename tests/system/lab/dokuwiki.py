"""Debian's DokuWiki under /docs/, with settings and pages of its own in a folder."""

import base64
import contextlib
import os
import subprocess
import time
from pathlib import Path
from urllib.parse import quote

from .servers import free_port, nginx, php_fpm

DOKUWIKI = Path("/usr/share/dokuwiki")
DAY = 86400
LAYOUTS = {
    "default": ({}, "doku.php?id={}"),
    "rewritten": ({"userewrite": 1}, "{}"),
    "slashes": ({"userewrite": 1, "useslash": 1, "send404": 1}, "{}"),
    "path-info": ({"userewrite": 2}, "doku.php/{}"),
}
SERVER = """
listen 127.0.0.1:{port}; gzip on;
include /etc/nginx/fastcgi_params;
fastcgi_param PHP_VALUE auto_prepend_file={home}/prepend.php;
fastcgi_param HTTP_HOST $http_host;
fastcgi_param SCRIPT_FILENAME {dokuwiki}/$script.php;
fastcgi_param SCRIPT_NAME /docs/$script.php;
fastcgi_param PATH_INFO $info if_not_empty;
location = /robots.txt {{ default_type text/plain; alias {home}/robots.txt; }}
location ~ ^/docs/(?<script>doku|feed|index|lib/exe/\\w+)\\.php(?<info>/.*)?$ {{ fastcgi_pass unix:{home}/php.sock; }}
location = /docs/ {{ rewrite ^ /docs/{front}.php last; }}
location /docs/ {{ {rewrites} }}
location / {{ return 404; }}
"""
REWRITES = """
rewrite ^/docs/_media/(.*) /docs/lib/exe/fetch.php?media=$1 last;
rewrite ^/docs/_detail/(.*) /docs/lib/exe/detail.php?media=$1 last;
rewrite ^/docs/_export/([^/]+)/(.*) /docs/doku.php?do=export_$1&id=$2 last;
rewrite ^/docs/(.*) /docs/doku.php?id=$1&$args last;
"""
SAVE = "saveWikiText($argv[1], stream_get_contents(STDIN), 'an edit', $argv[2] === 'minor');"
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


def manual():
    """43 pages by their ids: 36 with a picture each, 3 that nothing links to, and 4 that lead to the rest."""
    spaces = {"ops": "Operations", "dev": "Development", "dev:deep": "Internals"}
    pages = {"start": "====== Acme handbook ======\nSee [[ops:]], [[dev:start]], [[dev:deep:start]] and [[wanted]].\n"}
    for space, name in spaces.items():
        pages[f"{space}:start"] = f"====== {name} ======\n" + "".join(f"  * [[page{n}]]\n" for n in range(12))
        for n in range(12):
            pages[f"{space}:page{n}"] = (
                f"====== {name} note {n} ======\n{{{{:pictures:{space}{n}.gif?20}}}}\n"
                f"About {name.lower()} {n}.((aside))\n"
                f"===== Steps =====\nFirst look.\n===== Checks =====\nThen test.\n===== Links =====\n[[:start|Home]]\n"
            )
    return pages | {
        "lonely": "No heading stands above this text.\n",
        "attic:old:v1.2": "====== Release 1.2 ======\nForgotten notes.\n",
        "отчёт": "====== Годовой отчёт ======\nНикто не ссылается.\n",
    }


class DokuWiki:
    def __init__(self, home, layout="default", **settings):
        self.home, self.layout, self.port = home, layout, free_port()
        for folder in "attic cache index locks log media media_attic media_meta meta pages tmp".split():
            (home / "data" / folder).mkdir(parents=True)
        (home / "prepend.php").write_text(f"<?php define('DOKU_CONF', '{home}/');")
        (home / "local.php").write_text("<?php\n")
        (home / "robots.txt").write_text("")
        self.configure(title="Acme Docs", license="cc-by-sa", savedir=f"{home}/data", dnslookups=0, updatecheck=0)
        self.configure(**LAYOUTS[layout][0], **settings)
        for page_id, text in manual().items():
            self.write(page_id, text, age=30 * DAY)
            picture = home / "data/media/pictures" / (page_id.replace(":page", "").replace(":", "/") + ".gif")
            picture.parent.mkdir(parents=True, exist_ok=True)
            picture.write_bytes(PIXEL)

    def configure(self, **settings):
        with open(self.home / "local.php", "a") as file:
            file.writelines(f"$conf['{name}'] = {value!r};\n" for name, value in settings.items())

    def close_to_the_public(self, user, password, acl="* @ALL 0\n* @user 1\n"):
        digest = subprocess.check_output(
            ["php", "-r", "echo password_hash($argv[1], PASSWORD_BCRYPT, ['cost' => 4]);", password]
        )
        (self.home / "users.auth.php").write_text(f"{user}:{digest.decode()}:A Reader:reader@example.org:user\n")
        (self.home / "acl.auth.php").write_text(acl)
        self.configure(useacl=1)

    def file_of(self, page_id):
        return self.home / "data/pages" / (quote(page_id.replace(":", "/")) + ".txt")

    def write(self, page_id, text, age=0):
        """Past the wiki, so its list of changes does not show it."""
        self.file_of(page_id).parent.mkdir(parents=True, exist_ok=True)
        self.file_of(page_id).write_text(text)
        self.set_age(page_id, age)

    def set_age(self, page_id, age):
        os.utime(self.file_of(page_id), (time.time() - age,) * 2)

    def edit(self, page_id, text, minor=False):
        """As its editor does. An empty text deletes the page."""
        self.php(SAVE, page_id, "minor" if minor else "major", stdin=text)

    def build_search_index(self):
        """The sitemap is made from it."""
        self.php("foreach (array_slice($argv, 1) as $id) idx_addPage($id);", *manual())

    def php(self, code, *args, stdin=""):
        start = f"require '{self.home}/prepend.php'; define('NOSESSION', true); require '{DOKUWIKI}/inc/init.php';"
        subprocess.run(["php", "-d", "log_errors=0", "-r", start + code, *args], input=stdin, text=True, check=True)

    def url(self, page_id=None):
        if page_id is None:
            return f"http://127.0.0.1:{self.port}/docs/"
        settings, path = LAYOUTS[self.layout]
        return self.url() + path.format(
            quote(page_id.replace(":", "/") if "useslash" in settings else page_id, safe=":/")
        )

    @contextlib.contextmanager
    def serve(self):
        """Yields the start URL."""
        rewrites = LAYOUTS[self.layout][0].get("userewrite") == 1
        server = SERVER.format(
            home=self.home,
            port=self.port,
            dokuwiki=DOKUWIKI,
            front="doku" if rewrites else "index",
            rewrites=REWRITES if rewrites else "return 404;",
        )
        with php_fpm(self.home), nginx(self.home, server, "$request_uri"):
            yield self.url()

    def requests(self):
        return (self.home / "access.log").read_text().splitlines()
