"""The installed program, the Debian package, the library, and scripts/run."""

import json
import os
import subprocess

import pytest
from conftest import BUILD, ROOT

pytestmark = pytest.mark.slow


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def check_installation(prefix, folder):
    page = "<p>Gr&uuml;n</p>"
    record = run(prefix / "bin/wikicrawl", "extract", "-", "--url", "http://wiki.test/", input=page, cwd=folder)
    assert json.loads(record)["text"] == "Grün"
    [manual] = (prefix / "share/man/man1").iterdir()
    shown = subprocess.run(["man", "--warnings", "-l", manual], capture_output=True, text=True, check=True)
    assert "--min-interval" in shown.stdout
    assert not shown.stderr
    assert "--no-offensive" in (prefix / "share/bash-completion/completions/wikicrawl").read_text()


def build_consumer(folder, *definitions):
    run("cmake", "-G", "Ninja", "-S", ROOT / "tests/consumer", "-B", folder / "consumer", *definitions)
    run("cmake", "--build", folder / "consumer", "--parallel", os.cpu_count())
    return folder / "consumer/consumer"


def check_consumer(folder, site, *definitions):
    site.add_star(2)
    assert run(build_consumer(folder, *definitions), site.start, folder / "store").split() == [
        "complete",
        "p0",
        "p1",
        "start",
        "plural",
        "3",
        "3",
        "Grün",
    ]


def test_install_and_find_package(tmp_path, site):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix")
    check_installation(tmp_path / "prefix", tmp_path)
    check_consumer(tmp_path, site, f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}")


def test_the_installed_library_takes_the_route_of_the_readme(tmp_path, small_wiki):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix")
    route = build_consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}").with_name("route")
    small_wiki.edit({"Template:x": "==English==\n===Noun===\n# A thing.", "rendered": "{{x}}"})
    (tmp_path / "dump.xml").write_text(small_wiki.maintenance("dumpBackup", "--current", "--quiet"))
    (tmp_path / "night.toml").write_text('[[output]]\nfile = "words.txt"\nlang = "en"\nno-offensive = true')
    with small_wiki.serve("open"):
        small_wiki.edit({"later": "{{x}}"})
        run(route, "dump.xml", "night.toml", cwd=tmp_path)
    first, published = ({*(tmp_path / file).read_text().split()} for file in ("english.txt", "builds/latest/words.txt"))
    assert "rendered" in first and published - first == {"later"}


def test_the_debian_package(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", cwd=tmp_path)
    [package] = tmp_path.glob("*.deb")
    assert "liblmdb0" in run("dpkg-deb", "--field", package, "Depends")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    check_installation(tmp_path / "root/usr", tmp_path)


def test_the_first_command_of_the_readme(tmp_path):
    assert {"acorn", "naïve", "C++"} <= set(run(ROOT / "scripts/run", cwd=tmp_path).splitlines())
    assert run(ROOT / "scripts/run", "--version", cwd=tmp_path).startswith("wikicrawl ")
    assert not list(tmp_path.iterdir())
