"""Real servers on loopback, each for the length of a `with` block."""

import contextlib
import getpass
import glob
import socket
import subprocess
import time


def clock_ahead_by(seconds):
    """The environment in which programs, and the servers here, see a later time of day."""
    [library] = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
    return {"LD_PRELOAD": library, "FAKETIME": f"+{seconds}", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def running(command, ready_file):
    ready_file.unlink(missing_ok=True)
    with subprocess.Popen(command) as process:
        try:
            deadline = time.monotonic() + 30
            while not ready_file.exists():
                assert process.poll() is None and time.monotonic() < deadline, f"{command[0]} did not start"
                time.sleep(0.02)
            yield
        finally:
            process.terminate()


def nginx(folder, server, log_format="$request"):
    """`server` is the inside of a server block. Requests go to access.log in `folder`."""
    temp_paths = " ".join(
        f"{kind}_temp_path {folder}/tmp;" for kind in ("client_body", "fastcgi", "proxy", "uwsgi", "scgi")
    )
    (folder / "access.log").write_text("")
    (folder / "nginx.conf").write_text(
        f"""user {getpass.getuser()}; daemon off; pid {folder}/nginx.pid; error_log {folder}/nginx.log crit;
            env FAKETIME; env FAKETIME_DONT_FAKE_MONOTONIC; events {{}}
            http {{ log_format lab '{log_format}'; access_log {folder}/access.log lab; {temp_paths}
                    server {{ {server} }} }}"""
    )
    return running(["/usr/sbin/nginx", "-e", folder / "nginx.log", "-c", folder / "nginx.conf"], folder / "nginx.pid")


def wait_for_requests(wiki, count, process):
    while len(wiki.requests()) < count:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)


def php_fpm(folder):
    """It listens at php.sock in `folder`."""
    (folder / "php.conf").write_text(
        f"[global]\nerror_log = {folder}/php.log\n[wiki]\nlisten = {folder}/php.sock\npm = static\n"
        f"pm.max_children = 4\nclear_env = no\nphp_admin_value[session.save_path] = {folder}\n"
    )
    return running([glob.glob("/usr/sbin/php-fpm*")[0], "-R", "-F", "-y", folder / "php.conf"], folder / "php.sock")
