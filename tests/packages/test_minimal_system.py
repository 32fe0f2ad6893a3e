"""Each file of scripts/package works in a minimal Debian 12, which has no compiler and none of our libraries."""

import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
from dumps import dump, page
from lab.servers import free_port, nginx

DIST = Path(__file__).resolve().parents[2] / "dist"
LUA = "return {word = function() return mw.ustring.upper('grün') end}"
CERTIFICATES = [
    "etc/ssl/certs/ca-certificates.crt",
    "etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
    "etc/pki/tls/certs/ca-bundle.crt",
    "etc/ssl/ca-bundle.pem",
    "etc/ssl/cert.pem",
]
APT = "apt-get -qq update && DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "


def newest(pattern):
    return max(DIST.glob(pattern), key=lambda path: path.stat().st_mtime)


class System:
    def __init__(self, root):
        self.root = root

    def run(self, script, code=0):
        """Its mounts are its own, so they end with it."""
        enter = 'mount -t proc proc "$0/proc" && exec chroot "$0" env -i PATH=/usr/bin:/usr/sbin sh -ec "cd /root; $1"'
        done = subprocess.run(
            ["unshare", "--mount", "sh", "-c", enter, self.root, script], capture_output=True, text=True
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def add(self, path):
        return "./" + Path(shutil.copy(path, self.root / "root")).name


@pytest.fixture(scope="module")
def minimal_root(tmp_path_factory):
    root = tmp_path_factory.mktemp("debian") / "root"
    subprocess.run(["debootstrap", "--variant=minbase", "bookworm", root], check=True, capture_output=True)
    chinese = dump(page("字", "漢字"), site="https://zh.wikipedia.org", lang="zh", name="Wikipedia")
    (root / "root/zh.xml").write_text(chinese)
    (root / "root/dump.xml").write_text(dump(page("Module:m", LUA), page("a", "Very {{#invoke:m|word}}")))
    return root


@pytest.fixture
def system(minimal_root, tmp_path):
    subprocess.run(["cp", "-a", minimal_root, tmp_path / "root"], check=True)
    system = System(tmp_path / "root")
    system.run("! command -v cc && ! ls /usr/lib/*/libicu* && ! ls /usr/lib/*/libcurl*")
    yield system
    shutil.rmtree(system.root)


@pytest.fixture(scope="module")
def secure_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    subprocess.run(
        [*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True, capture_output=True
    )
    (folder / "index.html").write_text("<p>Over a secure line.</p>")
    port = free_port()
    tls = f"ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;"
    with nginx(folder, f"listen 127.0.0.1:{port} ssl; root {folder}; {tls}"):
        yield f"https://127.0.0.1:{port}/", folder / "cert.pem"


def check_program(system, program, secure_site):
    url, certificate = secure_site
    (system.root / CERTIFICATES[0]).unlink(missing_ok=True)
    system.run(f"{program} {url} --store untrusted", code=4)
    for number, place in enumerate(CERTIFICATES):
        (system.root / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(certificate, system.root / place)
        assert "secure" in system.run(f"{program} {url} --store s{number}; {program} words --store s{number}").split()
        (system.root / place).unlink()
    assert system.run(f"{program} import dump.xml; {program} words --from text").split() == ["GRÜN", "Very"]
    assert "汉字" in system.run(f"{program} import zh.xml --variant zh-cn --store zh; {program} export pages --store zh")


def test_the_tarball(system, secure_site):
    tarball = newest("wikicrawl-*-linux-*.tar.gz")
    system.run(f"tar xf {system.add(tarball)}; ln -s /root/wikicrawl-*/bin/wikicrawl /usr/bin/wikicrawl")
    outside = system.run(
        "ldd /root/wikicrawl-*/bin/wikicrawl | grep '=>' | grep -v '=> /root/' | cut -d . -f 1"
    ).split()
    assert set(outside) <= {"libc", "libm", "libdl", "libpthread", "librt", "libresolv", "libstdc++", "libgcc_s"}
    check_program(system, "wikicrawl", secure_site)
    with tarfile.open(tarball) as archive:
        assert {"libxapian30.txt", "GPL-3", "wikicrawl.txt"} <= {Path(name).name for name in archive.getnames()}


def test_the_wheel(system, secure_site):
    wheel = newest("wikicrawl-*-cp311-*.whl")
    system.run(f"{APT} python3-venv; python3 -m venv env; env/bin/pip install --no-index {system.add(wheel)}")
    check_program(system, "env/bin/wikicrawl", secure_site)
    shutil.copy(secure_site[1], system.root / CERTIFICATES[1])
    (system.root / "root/use.py").write_text(
        f"""import wikicrawl
wikicrawl.crawl({secure_site[0]!r}, store="c")
wikicrawl.import_files(["dump.xml"], store="i")
wikicrawl.import_files(["zh.xml"], store="z", variant="zh-cn")
for store in "ciz":
    print(*(word.word for word in wikicrawl.Corpus(store).words(from_="text")))"""
    )
    assert system.run("env/bin/python use.py").splitlines() == ["a line Over secure", "GRÜN Very", "汉字"]
    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert {"libxapian30.txt", "pybind11.txt", "py.typed", "_corpus.pyi"} <= names


def test_the_debian_package(system, secure_site):
    system.run(APT + system.add(newest("wikicrawl_*.deb")))
    system.run("! command -v cc")
    check_program(system, "wikicrawl", secure_site)
