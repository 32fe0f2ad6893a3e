"""Where secrets go, and the files that hold them."""

import base64
import gzip

import pytest
from mock_site import Reply, Site, wiki_page

TOKEN = "t0k3n-0f-the-reader-4711"
CHALLENGE = Reply(status=401, headers={"WWW-Authenticate": 'Basic realm="Staff"'})


def basic(password):
    return "Basic " + base64.b64encode(f"ann:{password}".encode()).decode()


def require(site, name, value, denial=CHALLENGE):
    """Closes the site's present paths to requests without that header. Requests must come one at a time."""
    for path, reply in list(site.replies.items()):
        site.replies[path] = lambda _, reply=reply: reply if site.visits[-1].headers.get(name) == value() else denial


def cookie_line(host="127.0.0.1", expiry=0, name="sso", value=TOKEN):
    return f"{host}\tFALSE\t/\tFALSE\t{expiry}\t{name}\t{value}\n"


def test_secrets_stay_at_the_wikis_origin_and_out_of_the_store(wikicrawl, site, monkeypatch):
    password, cookie = "pa55w0rd-of-ann", "c00kie-0f-the-browser-0815"
    with Site() as other:
        other.add("start")
        site.add("start", ["moved", "echo"], content=f'<a href="{other.start}">away</a>')
        site.replies["/wiki/moved"] = Reply(status=302, headers={"Location": other.origin + "/landing"})
        echo = wiki_page("echo", content=f"<p>You sent {basic(password)}, {TOKEN} and {cookie}.</p>")
        site.replies["/wiki/echo"] = Reply(gzip.compress(echo.body), 200, {"Content-Encoding": "gzip", "X-Seen": TOKEN})
        require(site, "authorization", lambda: basic(password))
        (wikicrawl.folder / "headers").write_text(f"X-Token: {TOKEN}\n")
        (wikicrawl.folder / "cookies").write_text(cookie_line(value=cookie) + cookie_line("bank.test", name="other"))
        monkeypatch.setenv("WIKICRAWL_PASSWORD", password)
        flags = "--user ann --header-file headers --cookies cookies --scope follow --concurrency 1 --verbose".split()
        said = wikicrawl.crawl(site.start, *flags).stderr

        assert {"/wiki/start", "/landing"} <= other.counts().keys()
        assert not [v for v in other.visits if {"authorization", "x-token", "cookie"} & v.headers.keys()]
    assert {(v.headers["x-token"], v.headers["cookie"]) for v in site.visits} == {(TOKEN, f"sso={cookie}")}
    wikicrawl.run("export", "warc", "-o", "all.warc")
    written = said + wikicrawl.run("status", "--json").stdout + wikicrawl.run("export", "pages").stdout
    for name in ("all.warc", "wikicrawl.store/data.mdb"):
        written += (wikicrawl.folder / name).read_text("latin-1")
    assert "You sent Basic redacted" in written
    assert not [secret for secret in (password, basic(password), TOKEN, cookie) if secret in written]


def test_a_start_url_that_redirects_away_takes_no_secret_along(wikicrawl, site):
    with Site() as other:
        site.replies["/wiki/start"] = Reply(status=301, headers={"Location": other.start})
        (wikicrawl.folder / "headers").write_text(f"Authorization: Bearer {TOKEN}\n")
        assert other.origin in wikicrawl.crawl(site.start, "--header-file", "headers", code=4).stderr
        assert other.visits == []


def test_a_password_that_changes_ends_the_run_and_loses_nothing(wikicrawl, site, monkeypatch):
    site.add_star(20)
    require(site, "authorization", lambda: basic("old" if len(site.visits) < 12 else "new"))
    monkeypatch.setenv("WIKICRAWL_PASSWORD", "old")
    assert "--user ann" in wikicrawl.crawl(site.start, "--user", "ann", "--concurrency", 1, code=4).stderr
    assert len(site.visits) == 13
    monkeypatch.setenv("WIKICRAWL_PASSWORD", "new")
    wikicrawl.run("--resume")
    assert len(wikicrawl.records("pages")) == 21


def test_one_closed_page_does_not_end_a_session(wikicrawl, site):
    site.add_star(5)
    site.replies["/wiki/p2"] = Reply(status=302, headers={"Location": "/sso/login?next=p2"})
    (wikicrawl.folder / "headers").write_text(f"Authorization: Bearer {TOKEN}\n")
    said = wikicrawl.crawl(site.start, "--header-file", "headers", "--max-attempts", 1, code=3).stderr
    assert said.count("renewing") == 1 and len(wikicrawl.records("pages")) == 5


@pytest.mark.parametrize(
    "reply",
    [
        Reply(status=302, headers={"Location": "/oauth2/start?rd=/wiki/start"}),
        Reply(status=302, headers={"Location": "http://127.0.0.9:1/authorize?response_type=code"}),
        Reply(b"<title>Sign in</title><form><input type=email></form>"),
    ],
)
def test_single_sign_on_is_no_page_and_names_the_flags(wikicrawl, another, site, reply):
    site.add_star(5)
    (wikicrawl.folder / "cookies").write_text(cookie_line())
    wikicrawl.crawl(site.start, "--cookies", "cookies")
    site.replies = dict.fromkeys(site.replies, reply)
    assert "Renew the --cookies" in wikicrawl.run("refresh", code=4).stderr
    assert len(wikicrawl.records("pages")) == 6
    assert "--user" in another.crawl(site.start, code=4).stderr


def test_the_login_keeps_the_interval(wikicrawl, site, monkeypatch):
    site.add("start")
    require(site, "authorization", lambda: basic("secret"))
    monkeypatch.setenv("WIKICRAWL_PASSWORD", "secret")
    wikicrawl.run(site.start, "--user", "ann")
    assert len(site.visits) >= 4 and min(site.gaps()) >= 0.195


@pytest.mark.parametrize(
    "flags, content, advice",
    [
        ("--user ann", "", "WIKICRAWL_PASSWORD"),
        (f"--user ann:{TOKEN}", "", "a name alone"),
        ("--password-file F", TOKEN, "needs a --user"),
        ("--user ann --password-file F", "\n", "F is empty"),
        ("--user ann --password-file F", f"ann\n{TOKEN}\n", "F:2: a password file has one line"),
        ("--header-file F", f"# Ours\nBearer {TOKEN}\n", "F:2: this line is no header"),
        ("--header-file F", "User-Agent: Mozilla\n", "sets User-Agent itself"),
        ("--cookies F", f'[{{"name": "sso", "value": "{TOKEN}"}}]', "F:1: this line is not in the Netscape format"),
        ("--cookies F", cookie_line("other.test"), "no cookie for 127.0.0.1"),
        ("--cookies F", cookie_line(expiry=1000), "only expired cookies"),
    ],
)
def test_wrong_credentials_are_explained_and_never_quoted(wikicrawl, site, monkeypatch, flags, content, advice):
    monkeypatch.delenv("WIKICRAWL_PASSWORD", raising=False)
    (wikicrawl.folder / "F").write_text(content)
    said = wikicrawl.crawl(site.start, *flags.split(), code=2).stderr
    assert advice in said and TOKEN not in said
    assert site.visits == [] and not (wikicrawl.folder / "wikicrawl.store").exists()


def test_plain_http_takes_the_users_word(wikicrawl, monkeypatch):
    monkeypatch.setenv("WIKICRAWL_PASSWORD", "secret")
    # With no time to run, no request is made.
    flags = ["http://wiki.invalid/wiki/start", "--contact", "a@wiki.invalid", "--user", "ann", "--max-time", 0]
    assert "--allow-plain-http" in wikicrawl.run(*flags, code=2).stderr
    wikicrawl.run(*flags, "--allow-plain-http")
    assert wikicrawl.json("status")["requests"] == 0


@pytest.mark.parametrize("encoding, line_end", [("utf-8-sig", "\r\n"), ("utf-16", " \r\n\r\n"), ("utf-8", "")])
def test_files_are_read_as_people_save_them(wikicrawl, site, encoding, line_end):
    site.add("start")
    require(site, "authorization", lambda: basic("pä55"))
    files = {
        "password-file": "pä55",
        "header-file": f"X-Token:\t{TOKEN}",
        "cookies": "#HttpOnly_" + cookie_line(expiry=""),
    }
    for name, text in files.items():
        (wikicrawl.folder / name).write_bytes((text.strip() + line_end).encode(encoding))
    wikicrawl.crawl(site.start, "--user", "ann", *(part for name in files for part in (f"--{name}", name)))
    assert (site.visits[-1].headers["x-token"], site.visits[-1].headers["cookie"]) == (TOKEN, f"sso={TOKEN}")


def test_noindex_everywhere_names_the_flag_that_takes_it(wikicrawl, site):
    site.add_star(3)
    for reply in site.replies.values():
        reply.headers["X-Robots-Tag"] = "noindex, nofollow"
    assert "--include-noindex" in wikicrawl.crawl(site.start).stderr
    wikicrawl.run("--resume", "--include-noindex")
    assert len(wikicrawl.records("pages")) == 4
