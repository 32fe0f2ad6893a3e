"""Every command, flag, key, exit code, route, metric and JSON field of the release is still there."""

import signal

import pytest
from conftest import Program
from mock_site import Reply
from release_interface import INTERFACE, build_fields, command_fields, flags, web_interface, worker_fields
from release_stores import unpack_lmdb


def listed(name):
    rows = {tuple(line.split("\t")) for line in (INTERFACE / f"{name}.tsv").read_text().splitlines()}
    assert rows
    return rows


def assert_has(name, rows):
    assert sorted(listed(name) - set(rows)) == [], f"these rows of {name}.tsv no longer hold"


@pytest.mark.slow
def test_commands_and_flags(wikicrawl):
    commands = {command for command, _, _ in listed("flags")}
    assert_has("flags", (row for command in commands for row in flags(wikicrawl, command)))
    # The parser must take them too. With --help it checks the names, and runs nothing.
    for command in commands:
        given = [[flag] if kind == "switch" else [flag, "1"] for c, flag, kind in listed("flags") if c == command]
        wikicrawl.run(*command.split(), *sum(given, []), "-q", "-v", "-h")
    wikicrawl.run("status", "--unheard-of", "-h", code=2)
    assert wikicrawl.run("--version").stdout.startswith("wikicrawl ")


@pytest.mark.slow
def test_choices(wikicrawl):
    unpack_lmdb("imported", wikicrawl)
    for command, flag, choices in listed("choices"):
        for choice in choices.split():
            language = ["--lang", "en"] if command == "words" else []
            wikicrawl.run(*command.split(), *language, flag, choice, "-o", "out.dic" if flag == "--format" else "out")


def test_configuration_keys(wikicrawl):
    """Each flag is a key, at the top and in its command's section. Those of `words` are also keys of an output."""
    keys = listed("other_keys")
    for command, flag, kind in listed("flags"):
        if flag.startswith("--") and flag != "--config":
            keys |= {(section, flag[2:], kind) for section in ("", f"[{command.replace(' ', '.')}]")}
            if command == "words" and flag not in ("--store", "--quiet", "--verbose", "--output", "--why"):
                keys.add(("[[output]]", flag[2:], kind))
    values = {"switch": "false", "value": '"1"', "values": '["1", "2"]'}
    sections = {}
    for section, key, kind in sorted(keys):
        sections.setdefault(section, {}).setdefault(key, values[kind])
    unpack_lmdb("imported", wikicrawl)

    def check(names, extra="", code=0):
        """Every section is checked, whatever the command."""
        lines = [line for name in names for line in (name, *(f"{k} = {v}" for k, v in sections[name].items()))]
        (wikicrawl.folder / "all.toml").write_text("\n".join([*lines, extra]))
        wikicrawl.run("check", "--store", "wikicrawl.store", "--config", "all.toml", code=code)

    check([""])  # Apart, as TOML allows no key `output` beside [[output]].
    check([name for name in sections if name])
    check(["[words]"], "unheard-of = 1", code=2)


def test_exit_codes(wikicrawl, another, site):
    wikicrawl.run("status", code=1)
    wikicrawl.run("--unheard-of", code=2)
    site.add("start", ["broken"])
    site.replies["/wiki/broken"] = Reply(status=500)
    wikicrawl.crawl(site.start, "--max-pages", 1, "--max-attempts", 1, "--max-interval", 0.01, code=0)
    wikicrawl.run("--resume", code=3)
    (wikicrawl.folder / "build.toml").write_text('[[output]]\nfile = "words.txt"')
    wikicrawl.run("build", "--config", "build.toml", code=5)
    site.replies["/robots.txt"] = Reply(b"User-agent: *\nDisallow: /")
    another.crawl(site.start, code=4)


@pytest.mark.parametrize("stop, code", [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_exit_codes_of_signals(wikicrawl, site, stop, code):
    site.add_star(1)
    with wikicrawl.start(site.start, "--min-interval", 30) as crawl:
        site.wait_for(1)
        crawl.send_signal(stop)
        assert crawl.wait(30) == code


def test_json_of_the_commands(wikicrawl):
    assert_has("command_fields", command_fields(wikicrawl))


def test_the_manifest_of_a_build(wikicrawl, site):
    assert_has("build_fields", build_fields(wikicrawl, site))


@pytest.mark.slow
def test_the_workers_in_status(tmp_path, database, site):
    assert_has("worker_fields", worker_fields(Program(tmp_path, database), site))


@pytest.mark.slow
def test_routes_and_metrics(wikicrawl):
    routes, metrics = web_interface(wikicrawl)
    assert_has("routes", routes)
    assert_has("metrics", metrics)
