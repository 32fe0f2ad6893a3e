"""Logging in to a real MediaWiki."""

import base64
import json
import subprocess

import pytest
from conftest import Program
from lab.servers import wait_for_requests

pytestmark = pytest.mark.slow
PASSWORD = "pa55 w&rd=Ü+% of Ann"
BOT_PASSWORD = "abcdefghijklmnopqrstuvw012345678"
ACCOUNTS = {"Ann": PASSWORD, "Ann@app": BOT_PASSWORD}


def close(wiki):
    wiki.close_to_the_public("Ann", PASSWORD, BOT_PASSWORD)


def log_in_as(user, program):
    (program.folder / "password").write_text(ACCOUNTS[user] + "\n")
    return "--user", user, "--password-file", "password"


def corpus(program):
    return program.exports(), program.records("entries"), program.json("status")["coverage"]


@pytest.mark.parametrize("user, fetch", [("Ann@app", "html"), ("Ann@app", "wikitext"), ("Ann", "html")])
def test_crawl_and_refresh_give_the_public_corpus(wikicrawl, another, small_wiki, tmp_path, user, fetch):
    wiki = small_wiki
    redirects = {"broken": "nowhere", "twice": "once", "once": "seed"}
    wiki.edit({title: f"#REDIRECT [[{target}]]" for title, target in redirects.items()})
    wiki.edit({"redirects": "[[broken]] [[twice]]"})
    with wiki.serve("open") as start:
        another.crawl(start, "--fetch", fetch)
    close(wiki)
    with wiki.serve("open") as start:
        said = wikicrawl.crawl(start, "--fetch", fetch, "--verbose", *log_in_as(user, wikicrawl)).stderr
        assert corpus(wikicrawl) == corpus(another)
        assert (len([path for path in wiki.requests() if path.startswith("/wiki/")]) == 1) == ("@" in user)
        wiki.night()
        said += wikicrawl.run("refresh").stderr

    wiki.configure("$wgGroupPermissions['*']['read'] = true;\n")
    fresh = Program(tmp_path / "fresh")
    with wiki.serve("open") as start:
        fresh.crawl(start, "--fetch", fetch)
    assert corpus(wikicrawl) == corpus(fresh)

    wikicrawl.run("export", "warc", "-o", "all.warc")
    (wikicrawl.folder / "password").unlink()
    written = said.encode() + b"".join(path.read_bytes() for path in wikicrawl.folder.rglob("*") if path.is_file())
    assert ACCOUNTS[user].encode() not in written and b"session=" not in written
    assert written.count(b'"csrfToken":"') == written.count(b'"csrfToken":"redacted') >= (fetch == "html")


@pytest.mark.parametrize("user", ACCOUNTS)
def test_a_lost_session_is_renewed(wikicrawl, small_wiki, user):
    wiki = small_wiki
    close(wiki)
    with wiki.serve("open") as start:
        with wikicrawl.start(start, "--min-interval", 0.02, *log_in_as(user, wikicrawl)) as process:
            for count in (15, 50):
                wait_for_requests(wiki, count, process)
                wiki.end_sessions()
            said = process.communicate()[1]
    assert process.returncode == 0 and said.count("renewing the session") == 2, said
    assert set(wikicrawl.lines("words")) == set(wiki.truth()["entries"])
    assert wikicrawl.json("status")["complete"] and wikicrawl.json("failures") == []


def test_a_private_wiki_says_what_it_takes(wikicrawl, another, small_wiki, monkeypatch, tmp_path):
    wiki = small_wiki
    close(wiki)
    wiki.configure("$wgWhitelistRead = ['Main Page', 'Empty'];\n")
    wiki.edit({"Empty": "No links."})
    with wiki.serve("open") as start:
        # Requests are counted one at a time. Of several, a page's refusal may come before the API's, which tells
        # that the wiki is private, and the page is then tried again.
        for page, requests in {"seed": 2, "Main_Page": 4, "Empty": 4}.items():
            before = len(wiki.requests())
            said = Program(tmp_path / page).crawl(start.replace("seed", page), "--concurrency", 1, code=4).stderr
            assert "--user" in said.splitlines()[-1] and len(wiki.requests()) - before <= requests, wiki.requests()
        said = another.crawl(start.replace("seed", "Main_Page"), code=4).stderr
        assert "--user" in said.splitlines()[-1]

        monkeypatch.setenv("WIKICRAWL_PASSWORD", "not the password")
        for user in ACCOUNTS:
            before = len(wiki.requests())
            said = wikicrawl.crawl(start, "--user", user, code=4).stderr
            assert "Incorrect username or password" in said and "not the password" not in said
            assert wiki.requests()[before:].count("/w/api.php") == 1

    monkeypatch.setenv("WIKICRAWL_PASSWORD", BOT_PASSWORD)
    with wiki.serve("wikimedia") as start:
        assert "--allow-api" in wikicrawl.run("--resume", code=4).stderr
        assert not [path for path in wiki.requests() if path.startswith("/w/")]
        wikicrawl.run("--resume", "--allow-api", "--max-pages", 3)


def test_a_bot_can_start_at_the_script_and_build(wikicrawl, small_wiki):
    close(small_wiki)
    log_in_as("Ann@app", wikicrawl)
    small_wiki.configure("$wgEnableCanonicalServerLink = false;\n")
    with small_wiki.serve("open") as start:
        (small_wiki.home / "robots.txt").write_text("")
        (wikicrawl.folder / "wikicrawl.toml").write_text(
            f'[crawl]\nurls = "{start.replace("/wiki/seed", "/w/index.php")}"\nmin-interval = 0\nuser = "Ann@app"\n'
            'password-file = "password"\n[[output]]\nfile = "words.txt"\n'
        )
        for _ in range(2):
            wikicrawl.run("build", "--config", "wikicrawl.toml")
    latest = wikicrawl.folder / "builds/latest"
    assert set((latest / "words.txt").read_text().splitlines()) == set(small_wiki.truth()["entries"])
    assert json.loads((latest / "manifest.json").read_text())["complete"]


def test_a_bots_empty_category_is_not_blamed_on_its_password(wikicrawl, small_wiki):
    close(small_wiki)
    with small_wiki.serve("open") as start:
        said = wikicrawl.crawl(start, "--category", "Typo", *log_in_as("Ann@app", wikicrawl)).stderr
    assert "spelling" in said.splitlines()[-1] and "renewing" not in said


def test_a_browsers_cookies_open_the_wiki_until_they_expire(wikicrawl, small_wiki):
    wiki = small_wiki
    close(wiki)
    jar = wikicrawl.folder / "cookies.txt"
    with wiki.serve("open") as start:
        curl = ["curl", "-s", "-b", jar, "-c", jar, start.replace("/wiki/seed", "/w/api.php?format=json")]
        answer = json.loads(subprocess.check_output([*curl, "-d", "action=query&meta=tokens&type=login"]))
        form = {"action": "clientlogin", "username": "Ann", "password": PASSWORD, "loginreturnurl": start}
        form |= answer["query"]["tokens"]
        subprocess.check_output([*curl, *(f for item in form.items() for f in ("--data-urlencode", "=".join(item)))])

        wikicrawl.crawl(start, "--cookies", jar)
        assert set(wikicrawl.lines("words")) == set(wiki.truth()["entries"])
        before = corpus(wikicrawl)[:2]
        wiki.end_sessions()
        assert "--cookies" in wikicrawl.run("refresh", "--max-age", 0, code=4).stderr
    assert corpus(wikicrawl)[:2] == before


def test_a_token_that_only_the_api_accepts(wikicrawl, small_wiki):
    """As OAuth's does."""
    close(small_wiki)
    small_wiki.configure(
        "if (MW_ENTRY_POINT === 'api' && ($_SERVER['HTTP_AUTHORIZATION'] ?? '') === 'Bearer t0k3n-of-ann-4711') "
        "$wgGroupPermissions['*']['read'] = true;\n"
    )
    headers = wikicrawl.folder / "headers"
    with small_wiki.serve("open") as start:
        headers.write_text("Authorization: Bearer expired")
        assert "Renew" in wikicrawl.crawl(start, "--header-file", headers, code=4).stderr
        headers.write_text("Authorization: Bearer t0k3n-of-ann-4711")
        wikicrawl.run("--resume")
    assert set(wikicrawl.lines("words")) == set(small_wiki.truth()["entries"])


def test_basic_authentication_in_front_of_an_open_wiki(wikicrawl, small_wiki, monkeypatch):
    wiki = small_wiki
    (wiki.home / "htpasswd").write_text(f"ann:{{PLAIN}}{PASSWORD}\n")
    server = f'auth_basic "Staff"; auth_basic_user_file {wiki.home}/htpasswd;'
    with wiki.serve("open", "Disallow: /wiki/gift\n", server) as start:
        said = wikicrawl.crawl(start.replace("//", "//ann:in-the-url@"), code=4).stderr
        assert said.count("--user") >= 2 and "in-the-url" not in said

        monkeypatch.setenv("WIKICRAWL_PASSWORD", "wrong")
        before = len(wiki.requests())
        assert "401" in wikicrawl.run("--resume", "--user", "ann", code=4).stderr
        assert wiki.requests()[before:] == ["/robots.txt"] * 2

        monkeypatch.setenv("WIKICRAWL_PASSWORD", PASSWORD)
        said = wikicrawl.run("--resume", "--verbose", code=3).stderr
        assert "/wiki/gift" not in wiki.requests()
    assert set(wikicrawl.lines("words")) == set(wiki.truth()["entries"]) - {"gift"}
    store = (wikicrawl.folder / "wikicrawl.store/data.mdb").read_bytes() + said.encode()
    assert not [s for s in (b"in-the-url", PASSWORD.encode(), base64.b64encode(b"ann:pa55 ")) if s in store]


@pytest.mark.parametrize("user", [None, *ACCOUNTS])
def test_a_variant_converts_text_and_titles(wikicrawl, another, small_wiki, user):
    wiki = small_wiki
    wiki.configure("$wgLanguageCode = 'sr';\n")
    wiki.edit({"Жаба": "Жаба живи у води. [[Чаша]]", "Чаша": "Чаша је пуна."})
    flags = ["--include", "Жаба|Чаша"]
    if user:
        close(wiki)
        wiki.configure("$wgDefaultUserOptions['variant'] = 'sr-ec';\n")
        flags += log_in_as(user, wikicrawl)
    with wiki.serve("open") as start:
        start = start.replace("seed", "Жаба")
        assert "in place of sr-xx" in wikicrawl.crawl(start, "--variant", "sr-xx", *flags, code=4).stderr
        wikicrawl.run("--resume", "--variant", "sr-el")
        texts = {page["title"]: (page["text"], page["lang"]) for page in wikicrawl.records("pages")}
        assert texts == {"Žaba": ("Žaba živi u vodi. Čaša", "sr-latn"), "Čaša": ("Čaša je puna.", "sr-latn")}
        assert "new --store" in wikicrawl.run("refresh", "--variant", "sr-ec", code=2).stderr
        if user is None:
            another.crawl(start + "?variant=sr-el", *flags)
            assert another.exports() == wikicrawl.exports()
        wiki.edit({"Чаша": "Чаша је празна."})
        wikicrawl.run("refresh")
    assert "prazna" in wikicrawl.lines("words", "--from", "text")
