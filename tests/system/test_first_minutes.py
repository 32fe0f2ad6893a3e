"""The help, the suggestions after a mistake, and completion in real shells."""

import os
import pty
import re
import select
import subprocess

import pytest
from conftest import BUILD, ROOT

COMPLETIONS = [
    ("imp", "import"),
    ("help refr", "refresh"),
    ("--store s export tra", "translations"),
    ("words --no-off", "--no-offensive"),
    ("words --lang en --format hun", "hunspell"),
    ("export pages --store words --format mark", "markdown"),
    ("http://wiki.test/ --cont", "--contact"),
    ("--resu", "--resume"),
    ("import du", "dump.xml"),
    ("words --exclude-words du", "dump.xml"),
]


def test_the_help_fits_on_a_screen_and_names_every_command(wikicrawl):
    text = wikicrawl.run("--help").stdout
    assert len(text.splitlines()) <= 30 and max(map(len, text.splitlines())) <= 100
    assert text.index("import FILE") < text.index("words  ") < text.index("compact")
    for command in re.findall(r"(?m)^Flags of (?:export )?(\w+):", wikicrawl.run("help", "--all").stdout):
        assert re.search(rf"\b{command}\b", text)


def test_the_manuals_flags_are_the_programs(wikicrawl):
    made = wikicrawl.run("help", "--markdown").stdout
    assert (ROOT / "docs/flags.md").read_text() == made, "run: wikicrawl help --markdown > docs/flags.md"


@pytest.mark.parametrize(
    "line, advice",
    [
        ("dump.xml.bz2", "run: wikicrawl import dump.xml.bz2"),
        ("crawl ./wiki.zim --contact a@b.test", "run: wikicrawl import ./wiki.zim"),
        ("a.xml b.xml --store s", "run: wikicrawl import a.xml b.xml --store s"),
        ("version", "Did you mean --version?"),
        ("words --minlength 3", "Did you mean --min-length?"),
        ("words --only-lang en", "Did you mean --lang?"),
        ("saved", "run: wikicrawl import saved"),
        ("http://wiki.test/a.xml.bz2", "run: wikicrawl import http://wiki.test/a.xml.bz2"),
        ("words --language en", "Did you mean --lang?"),
        ("words --lnag en", "Did you mean --lang?"),
        ("words -lang en", "Did you mean --lang?"),
        ("words -output a", "Did you mean --output?"),
        ("words --no_offensive", "Did you mean --no-offensive?"),
        ("words --offensive", "Did you mean --no-offensive?"),
        ("words --min-lenght=3", "Did you mean --min-length?"),
        ("words --max-len 3", "Did you mean --max-length?"),
        ("words --limit 3", "Did you mean --top?"),
        ("words --contact a", "It is a flag of 'wikicrawl crawl'."),
        ("import a --lang en", "Did you mean --only-lang?"),
        ("--stroe s status", "Did you mean --store?"),
        ("--resume --delay 1", "Did you mean --min-interval?"),
    ],
)
def test_a_mistake_gets_the_right_advice(wikicrawl, line, advice):
    (wikicrawl.folder / "saved").write_text("")
    assert advice in wikicrawl.run(*line.split(), code=2).stderr
    assert os.listdir(wikicrawl.folder) == ["saved"]


def test_a_missing_store_suggests_both_routes(wikicrawl):
    assert re.search("'wikicrawl import FILE'.*'wikicrawl URL'", wikicrawl.run("words", code=1).stderr)


def shell_environment(folder):
    (folder / "dump.xml").write_text("")
    return {"PATH": f"{BUILD}:/usr/bin", "HOME": str(folder), "TERM": "dumb"}


@pytest.mark.parametrize(
    "shell, setup",
    [("bash --norc -i", ""), ("zsh -f -i", "setopt zle; autoload compinit; compinit -u; ")],
    ids=["bash", "zsh"],
)
def test_the_tab_key_completes(tmp_path, shell, setup):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)

    def answer_to(keys):
        """The function below prints its last argument between < and >."""
        os.write(ours, keys.encode() + b"\n")
        seen = b""
        while not (found := re.search(rb"<<([\w.-]+)>>", seen)):
            assert select.select([ours], [], [], 30)[0], seen
            seen += os.read(ours, 4096)
        return found[1].decode()

    with subprocess.Popen(
        ["setsid", "-c", *shell.split()], cwd=tmp_path, env=shell_environment(tmp_path), **streams
    ) as process:
        try:
            replace = 'wikicrawl() { echo "<<${@: -1}>>"; }'
            answer_to(f"{setup}source <(wikicrawl completion {shell.split()[0]}); {replace}; wikicrawl ready")
            assert [(typed, answer_to(f"wikicrawl {typed}\t")) for typed, _ in COMPLETIONS] == COMPLETIONS
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_fish_completes(tmp_path):
    script = "wikicrawl completion fish | source; " + "; ".join(
        f"complete -C 'wikicrawl {typed}' | head -n 1" for typed, _ in COMPLETIONS
    )
    lines = subprocess.check_output(["fish", "-c", script], cwd=tmp_path, env=shell_environment(tmp_path), text=True)
    assert [line.split("\t")[0] for line in lines.splitlines()] == [word for _, word in COMPLETIONS]
