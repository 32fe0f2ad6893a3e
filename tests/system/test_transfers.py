"""What happens on the wire: pacing, headers, connections, TLS, and broken answers."""

import gzip
import resource
import subprocess
import time

import pytest
from lab.servers import free_port, nginx
from mock_site import Reply, wiki_page


@pytest.mark.slow
def test_slow_answers_keep_the_interval_and_the_rate(wikicrawl, site):
    site.add_star(60)
    site.delay = 0.6
    wikicrawl.run(site.start)
    gaps = site.gaps()
    assert min(gaps) >= 0.2
    # The first two gaps wait for robots.txt and for the start page's links.
    share = 0.2 * len(gaps[2:]) / sum(gaps[2:])
    print(f"least gap {min(gaps):.4f} s, {share:.1%} of the allowed rate")
    assert share >= 0.97


@pytest.mark.threads
def test_requests_say_who_sends_them_and_share_a_connection(wikicrawl, site):
    site.add_star(3)
    wikicrawl.crawl(site.start, "--contact", "me@example.org", "--concurrency", 1)
    version = wikicrawl.run("--version").stdout.split()[1]
    assert {visit.headers["user-agent"] for visit in site.visits} == {f"wikicrawl/{version} (me@example.org)"}
    assert {visit.headers["accept-encoding"] for visit in site.visits} == {"gzip"}
    assert len({visit.connection for visit in site.visits}) == 1


@pytest.mark.threads
def test_a_dropped_connection_is_not_answered_with_an_instant_resend(wikicrawl, site):
    site.add_star(2)
    site.misbehave("/wiki/p0", lambda connection: None)
    wikicrawl.run(site.start, "--min-interval", 0.1)
    assert site.counts()["/wiki/p0"] == 2
    assert min(site.gaps()) >= 0.1


LONG_PAGE = wiki_page("p0", content="<p>" + "cutmarker " * 400).body


def short_of_its_length(connection):
    connection.sendall(Reply(LONG_PAGE).head() + LONG_PAGE[:1500])


def without_a_length(connection):
    connection.sendall(Reply(headers={"Content-Length": None}).head() + LONG_PAGE[:1500])


def cut_gzip(connection):
    return Reply(gzip.compress(LONG_PAGE)[:-12], headers={"Content-Encoding": "gzip"})


@pytest.mark.parametrize("cut", [short_of_its_length, without_a_length, cut_gzip])
@pytest.mark.threads
def test_a_cut_answer_is_not_stored_and_is_tried_again(wikicrawl, site, cut):
    site.add_star(2)
    site.misbehave("/wiki/p0", cut)
    wikicrawl.crawl(site.start)
    assert site.counts()["/wiki/p0"] == 2
    assert wikicrawl.lines("words") == ["p0", "p1", "start"]
    assert "cutmarker" not in wikicrawl.lines("words", "--from", "text")


def gzip_bomb(connection):
    return Reply(gzip.compress(b" " * (1 << 24)) * 256, headers={"Content-Encoding": "gzip"})


def endless_body(connection):
    connection.sendall(Reply(headers={"Content-Length": None}).head())
    for _ in range(4096):
        connection.sendall(b" " * (1 << 20))


def a_byte_a_second(connection):
    connection.sendall(Reply(b" " * 60).head())
    for _ in range(60):
        connection.sendall(b" ")
        time.sleep(1)


@pytest.mark.parametrize(
    ("reply", "reason"), [(gzip_bomb, "32 MiB"), (endless_body, "32 MiB"), (a_byte_a_second, "timed out")]
)
def test_an_answer_without_end_is_cut_off_in_bounded_memory(wikicrawl, site, reply, reason):
    site.add_star(2)
    site.replies["/wiki/p0"] = reply

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))

    wikicrawl.crawl(site.start, "--timeout", 2, "--max-attempts", 1, code=3, preexec_fn=limit_memory)
    [failure] = wikicrawl.json("failures")
    assert reason in failure["reason"]
    assert wikicrawl.json("status")["pages"] == 2


def test_a_file_is_not_downloaded_to_its_end(wikicrawl, site):
    site.add_star(1)
    site.replies["/wiki/p0"] = Reply(b"x" * (40 << 20), headers={"Content-Type": "video/mp4"})
    wikicrawl.crawl(site.start)
    assert wikicrawl.json("status")["skipped"] == {"not-html": 1}


@pytest.mark.threads
def test_tls_is_verified_and_speaks_http2(wikicrawl, tmp_path):
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
        " -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(),
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    (tmp_path / "index.html").write_text("<p>Over a secure line.</p>")
    port = free_port()
    server = f"""listen 127.0.0.1:{port} ssl http2; root {tmp_path}; gzip on; gzip_min_length 1;
                 ssl_certificate {tmp_path}/cert.pem; ssl_certificate_key {tmp_path}/key.pem;"""
    with nginx(tmp_path, server):
        assert "certificate" in wikicrawl.crawl(f"https://127.0.0.1:{port}/", code=4).stderr
        wikicrawl.run("--resume", "--ca-file", tmp_path / "cert.pem")
    assert wikicrawl.records("pages")[0]["text"] == "Over a secure line."
    assert (tmp_path / "access.log").read_text().count("HTTP/2.0") == 2


def test_a_pause_starts_with_the_headers_that_ask_for_it(wikicrawl, site):
    def slow_refusal(connection):
        connection.sendall(Reply(b" ", 429, {"Retry-After": 1}).head())
        time.sleep(0.8)

    site.add_star(2)
    site.misbehave("/wiki/p0", slow_refusal)
    wikicrawl.run(site.start)
    assert site.gaps()[2] >= 1
