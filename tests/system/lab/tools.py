"""Installs the programs that Debian lacks, once for all test runs. They lie where `nobody` can reach them too."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path

import pytest


def installed(name, install):
    """Returns the folder that `install(folder)` has made. Tests that run at once wait for each other."""
    folder = Path(f"/var/tmp/wikicrawl-tools-{os.geteuid()}") / name
    folder.parent.mkdir(exist_ok=True)
    with open(folder.parent / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "installed").exists():
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            (folder / "installed").touch()
    return folder


def from_conda_forge(name, *others):
    def install(folder):
        if not shutil.which("micromamba"):
            pytest.skip(f"micromamba is missing, which would install {name}")
        create = ["micromamba", "create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge"]
        subprocess.run([*create, name, *others], check=True)

    return installed(name, install)


def from_npm(name, version):
    """Returns the package's tar file."""

    def install(folder):
        folder.mkdir()
        subprocess.run(["npm", "pack", "--silent", f"{name}@{version}"], cwd=folder, check=True)

    return installed(f"{name}-{version}", install) / f"{name}-{version}.tgz"
