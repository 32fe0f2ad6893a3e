#!/usr/bin/env python3
"""Adds the libraries, their data and their licences to the program and the wheel in STAGE, for scripts/package."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNTIME_PACKAGES = ("libc6", "libstdc++6", "libgcc-s1")
# Debian's packages whose code is compiled in, or whose data is copied.
OTHER_PACKAGES = "libcli11-dev nlohmann-json3-dev libtomlplusplus-dev robin-map-dev node-d3 libopencc-data".split()
NOTICE = """wikicrawl is under the MIT licence; see wikicrawl.txt. The libraries below are bundled, each under the
licence in the file of its name. common-licenses has the texts that those refer to.

Xapian and libzim are under the GNU GPL, version 2 or later, and OpenSSL is under the Apache licence 2.0. So the
bundle as a whole may be passed on only under the GPL, version 3, together with the source of all its parts.
`apt-get source NAME=VERSION` gets the source of a library.

"""


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def libraries_of(program: Path) -> dict[Path, str]:
    """Returns each library that the program loads with its Debian package, but not the C and C++ runtimes."""
    libraries = {}
    for path in map(Path, re.findall(r"=> (\S+)", run("ldd", program))):
        # dpkg knows a file under /lib or /usr/lib, which are one folder.
        package = run("dpkg-query", "--search", "*" + str(path.resolve()).removeprefix("/usr")).split(":")[0]
        if package not in RUNTIME_PACKAGES:
            libraries[path] = package
    return libraries


def write_licences(packages: list[str], folder: Path) -> None:
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    shutil.copy(ROOT / "LICENSE", folder / "wikicrawl.txt")
    for package in packages:
        shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{package}.txt")
    sources = run("dpkg-query", "--show", "--showformat=${Package}\t${source:Package}=${source:Version}\n", *packages)
    (folder / "README.txt").write_text(NOTICE + sources, encoding="utf-8")


def write_tarball(installed: Path, libraries: list[Path], licences: Path, dist: Path) -> None:
    version = run(installed / "bin/wikicrawl", "--version").split()[1]
    top = installed.with_name(f"wikicrawl-{version}-linux-{platform.machine()}")
    for part in ("bin", "share"):
        shutil.copytree(installed / part, top / part)
    shutil.copytree("/usr/share/opencc", top / "share/opencc")
    shutil.copytree(licences, top / "share/licenses/wikicrawl")
    (top / "lib/wikicrawl").mkdir(parents=True)
    for library in libraries:
        run("patchelf", "--set-rpath", "$ORIGIN", shutil.copy(library, top / "lib/wikicrawl"))
    run("patchelf", "--set-rpath", "$ORIGIN/../lib/wikicrawl", top / "bin/wikicrawl")
    run("tar", "--owner=0", "--group=0", "--sort=name", "-czf", dist / f"{top.name}.tar.gz", "-C", top.parent, top.name)


def write_wheel(stage: Path, licences: Path, dist: Path) -> None:
    run("auditwheel", "repair", "--wheel-dir", stage / "repaired", *(stage / "plain").glob("*.whl"))
    run(sys.executable, "-m", "wheel", "unpack", "--dest", stage / "unpacked", *(stage / "repaired").glob("*.whl"))
    [top] = (stage / "unpacked").iterdir()
    [information] = top.glob("*.dist-info")
    shutil.copytree("/usr/share/opencc", top / "wikicrawl/share/opencc")
    shutil.copytree(licences, information / "licenses/bundled")
    [pybind11] = Path(sysconfig.get_path("purelib")).glob("pybind11-*.dist-info/licenses/LICENSE")
    shutil.copy(pybind11, information / "licenses/bundled/pybind11.txt")
    run(sys.executable, "-m", "wheel", "pack", "--dest-dir", dist, top)


def main(stage: Path, dist: Path) -> None:
    libraries = libraries_of(stage / "installed/bin/wikicrawl")
    write_licences(sorted({*libraries.values(), *OTHER_PACKAGES}), stage / "licences")
    write_tarball(stage / "installed", list(libraries), stage / "licences", dist)
    write_wheel(stage, stage / "licences", dist)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
