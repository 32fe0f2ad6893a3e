"""The Python package gives what the commands give, lazily, and stops cleanly."""

import bz2
import dataclasses
import importlib
import inspect
import json
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import threading
import warnings

import pytest
from conftest import BUILD, ROOT, Program
from dumps import dump, entry, page
from lab.tools import from_conda_forge
from mock_site import Reply

pytestmark = pytest.mark.filterwarnings("error")
PACKAGES = {**os.environ, "PYTHONPATH": str(BUILD / "python"), "PYTHONDONTWRITEBYTECODE": "1"}
MOUSE = """==English==
===Noun===
{{en-noun|mice}}
# A rodent.
#: {{ux|en|A grey mouse.}}
## A pet.
====Translations====
* French: {{t|fr|souris}}"""
PAGES = [
    page("mouse", MOUSE),
    entry("oak", "A tree. {{shout|grün}}"),
    entry("grobber", "{{lb|en|ethnic slur}} A stranger."),
    page("Template:shout", "{{#invoke:m|shout|{{{1}}}}}"),
    page("Module:m", "return {shout = function(frame) return mw.ustring.upper(frame.args[1]) end}"),
]


@pytest.fixture(scope="module")
def package():
    if "WIKICRAWL_BUILD" in os.environ and not (BUILD / "python").exists():
        pytest.skip("this build has no Python package")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(BUILD / "python")
        return importlib.import_module("wikicrawl")


@pytest.fixture(scope="module")
def program(package, tmp_path_factory):
    """The command, in a folder whose store Python has filled. Stand-ins take the place of most templates."""
    program = Program(tmp_path_factory.mktemp("python"), "s")
    (program.folder / "dump.xml").write_text(dump(*PAGES))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        assert package.import_files(program.folder / "dump.xml", store=program.folder / "s", only_lang="en").pages == 3
    return program


@pytest.fixture
def corpus(package, program):
    warnings.simplefilter("ignore", package.IncompleteCorpusWarning)
    return package.Corpus(program.folder / "s")


@pytest.fixture(scope="module")
def large_store(package, tmp_path_factory):
    """Its records are several times what waits for an iterator."""
    folder = tmp_path_factory.mktemp("large")
    (folder / "dump.xml").write_text(dump(*(page(f"p{n}", f"word{n} " * 5000) for n in range(600)), name="Wiki"))
    package.import_files([folder / "dump.xml"], store=folder / "s", whole_wiki=True)
    return folder / "s"


def without_defaults(value):
    """The JSON of the commands leaves some empty fields out."""
    if isinstance(value, dict):
        return {name: without_defaults(item) for name, item in value.items() if item not in (None, [])}
    return [without_defaults(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("kind", ["pages", "chunks", "entries"])
def test_records_equal_the_export(corpus, program, kind):
    records = [dataclasses.asdict(record) for record in getattr(corpus, kind)()]
    assert len(records) >= 3 and without_defaults(records) == without_defaults(program.records(kind))


def test_pages_have_their_sections_on_request(corpus):
    mouse = list(corpus.pages(sections=True))[1]
    assert [section.heading for section in mouse.sections][-1] == "Translations" and isinstance(mouse.id, str)


def test_words_lookup_search_and_status(corpus, program):
    assert [w.word for w in corpus.words(lang="en", no_offensive=True, forms=True, top=None)] == [
        "mice",
        "mouse",
        "oak",
    ]
    assert [w.word for w in corpus.words(from_="text", match="^GR", script=["Latn"])] == ["GRÜN"]
    [mouse] = corpus.lookup("mice").lemmas
    assert mouse.senses[0].usage_examples[0].text == "A grey mouse." and mouse.senses[1].parent == 0
    assert not corpus.lookup("muose") and corpus.lookup("muose").suggestions == ["mouse"]
    assert [hit.title for hit in corpus.search("rodent", limit=1).results] == ["mouse"]
    assert corpus.why("grobber", no_offensive=True).removed_by == "--no-offensive"
    assert dataclasses.asdict(corpus.status()) == program.json("status")
    assert corpus.quality() == program.json("quality") and corpus.failures() == []
    assert pickle.loads(pickle.dumps((corpus, mouse)))[0].lookup("mouse").entries == [mouse]


def test_an_export_is_the_commands_file(corpus, program, tmp_path):
    assert corpus.export("pages", tmp_path / "a.md", min_words=2).count == 3
    assert (tmp_path / "a.md").read_text() == program.run("export", "pages", "--format", "markdown").stdout


@pytest.mark.parametrize(
    "name, command", [("crawl", "crawl"), ("refresh", "refresh"), ("import_files", "import"), ("build", "build")]
)
def test_each_flag_is_a_keyword(package, wikicrawl, name, command):
    flags = set(re.findall(r"(?m)^  --([\w-]+)", wikicrawl.run(command, "--help").stdout))
    flags -= {"listen", "allow-host", "quiet", "verbose", "config", "resume"}
    function = getattr(package, name)
    assert {flag.replace("-", "_") for flag in flags} <= set(inspect.signature(function).parameters)
    assert "min_interval: Minimum time" in function.__doc__


def test_errors_are_typed_and_name_the_keyword(package, corpus, tmp_path):
    with pytest.raises(TypeError, match="Did you mean 'no_offensive'"):
        corpus.words(no_ofensive=True)
    with pytest.raises(TypeError, match="lang takes one value"):
        corpus.words(lang=["en", "fr"])
    with pytest.raises(package.UsageError, match="^min_length '-1' is not a count") as raised:
        corpus.words(min_length=-1)
    assert raised.value.option == "min_length"
    with pytest.warns(package.WikicrawlWarning, match="is empty: min_length removed"):
        assert not list(corpus.words(min_length=99))
    for call in (package.Corpus, package.refresh, package.reextract, lambda store: package.render("", store=store)):
        with pytest.raises(package.NotFoundError, match="import_files"):
            call(tmp_path / "none")
    with pytest.raises(package.UsageError, match="null character"):
        corpus.export("words", tmp_path / "a\0b")
    with open(__file__) as file, pytest.raises(TypeError, match="a path"):
        package.import_files(file, store=tmp_path / "none")
    (tmp_path / "cut.xml").write_text(dump(*PAGES)[:-300])
    with pytest.raises(package.BadInputError), pytest.warns(package.IncompleteCorpusWarning):
        package.import_files([tmp_path / "cut.xml"], store=tmp_path / "cut")


def test_a_crawl_reports_on_the_callers_thread_and_warns_until_it_is_complete(package, site, tmp_path):
    site.add_star(5)
    seen = []
    with pytest.warns(package.IncompleteCorpusWarning):
        assert package.crawl(site.start, store=tmp_path, min_interval=0, max_pages=2, concurrency=1).end == "paused"
    with pytest.warns(package.IncompleteCorpusWarning) as caught:
        next(package.Corpus(tmp_path).pages())
    assert caught[0].filename == __file__
    # The site runs on this process's threads, so it could not answer if the call held the GIL.
    result = package.crawl(store=tmp_path, progress=lambda now: seen.append((now.stage, threading.get_ident())))
    assert result.status.complete and set(seen) == {("crawling", threading.get_ident())}
    site.add("p0", content="<p>Changed.</p>")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        package.refresh(tmp_path)
    assert next(package.Corpus(tmp_path).pages()).text == "Changed."


def test_a_refusal_and_a_stopped_build_are_exceptions(package, site, tmp_path):
    site.add_star(5)
    (tmp_path / "w.toml").write_text(f'urls = ["{site.start}"]\nstore = "s"\n[[output]]\nfile = "words.txt"')
    (tmp_path / "bad.txt").write_text("p1")
    with pytest.raises(package.NotPublishedError, match='words.txt has "p1"') as raised:
        package.build(tmp_path / "w.toml", min_interval=0, forbid_words=tmp_path / "bad.txt")
    assert raised.value.result.folder.endswith("stopped")
    assert package.build(tmp_path / "w.toml", accept=True).published and (tmp_path / "builds/latest/words.txt").exists()
    site.replies["/robots.txt"] = Reply(b"User-agent: *\nDisallow: /")
    with pytest.raises(package.BlockedError, match="robots.txt"):
        package.crawl(site.start, store=tmp_path / "other")


def test_ctrl_c_stops_a_crawl_cleanly(package, site, tmp_path):
    site.add_star(20)
    script = f"import wikicrawl; wikicrawl.crawl({site.start!r}, store='s', min_interval=30)"
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, env=PACKAGES, stderr=subprocess.PIPE
    ) as process:
        site.wait_for(1)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20)[1].endswith(b"KeyboardInterrupt\n")
    assert package.crawl(store=tmp_path / "s", min_interval=0).status.pages == 21


def test_an_exception_in_the_callback_stops_an_export_and_leaves_no_file(package, large_store, tmp_path):
    def give_up(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        package.Corpus(large_store, progress=give_up).export("ngrams", tmp_path / "ngrams.tsv", n=5)
    assert not list(tmp_path.iterdir())


def test_iteration_is_lazy_and_may_be_left(package, large_store):
    seen = []
    threads = len(os.listdir("/proc/self/task"))
    pages = package.Corpus(large_store, progress=seen.append).pages()
    assert not seen and next(pages).title == "p0"
    del pages
    assert len(os.listdir("/proc/self/task")) <= threads
    script = f"import wikicrawl; pages = wikicrawl.Corpus({str(large_store)!r}).pages(); next(pages)"
    done = subprocess.run([sys.executable, "-c", script], env=PACKAGES, capture_output=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_open_iterator_hangs_neither_a_write_nor_a_forked_child(package, large_store):
    with package.Corpus(large_store).pages() as pages:
        next(pages)
        with pytest.raises(package.UsageError, match="open iterator"):
            package.reextract(large_store)
    script = "import os, sys, wikicrawl; it = wikicrawl.Corpus('s').pages(); next(it); os.fork() and os.wait()"
    subprocess.run([sys.executable, "-c", script], cwd=large_store.parent, env=PACKAGES, check=True, timeout=30)


def test_a_warning_that_is_made_an_error_leaves_the_old_file(package, program, tmp_path):
    (tmp_path / "words.txt").write_text("good")
    with pytest.raises(package.IncompleteCorpusWarning, match="the whole wiki"):
        package.Corpus(program.folder / "s").export("words", tmp_path / "words.txt")
    assert (tmp_path / "words.txt").read_text() == "good"


@pytest.mark.parametrize("kind", ["words", "pages", "chunks", "entries"])
def test_records_take_the_allowed_share_of_degraded_pages(package, tmp_path, kind):
    pages = [entry("oak"), entry("elm", "A {{none}} thing."), page("Template:en-noun", "'''{{PAGENAME}}'''")]
    (tmp_path / "dump.xml").write_text(dump(*pages))
    with pytest.warns(package.WikicrawlWarning):
        package.import_files(tmp_path / "dump.xml", store=tmp_path / "s", whole_wiki=True)
    records = getattr(package.Corpus(tmp_path / "s"), kind)
    assert list(records(max_degraded_percent=50))
    with pytest.raises(package.IncompleteCorpusWarning, match="degraded"):
        list(records(max_degraded_percent=49))
    with pytest.raises(package.UsageError, match="max_degraded_percent"):
        records(max_degraded_percent=101)


def test_rendered_links_have_addresses_and_markdown_keeps_structure(package, program):
    assert re.findall('href="(.*?)"', package.render('[[a b]] [[c&"d#e f|g]]')) == ["/wiki/a_b", "/wiki/c%26%22d#e_f"]
    assert 'href="https://en.wiktionary.org/wiki/oak"' in package.render("[[oak]]", store=program.folder / "s")
    assert package.render("<pre>if a:\n  b</pre>", title="T", format="markdown") == "# T\n\n```\nif a:\n  b\n```"


def test_render_uses_the_templates_that_the_store_has_now(package, program, tmp_path):
    store = shutil.copytree(program.folder / "s", tmp_path / "s")
    assert package.render("'''{{shout|{{PAGENAME}}}}'''", title="é", store=store).strip() == "<p><b>É</b>\n</p>"
    assert package.render("==French==\n[[a|{{shout|b}}]]", store=store, format="text") == "French\nB"
    (tmp_path / "new.xml").write_text(dump(page("Template:shout", "Hush", number=2)))
    Program(tmp_path, "s").run("import", "new.xml")
    assert package.render("{{shout|b}}", store=store, format="text") == "Hush"
    with pytest.warns(package.WikicrawlWarning, match="missing: Template:Nowhere"):
        assert package.render("A {{#expr:1+1}}{{Nowhere}}", format="text") == "A 2"
    with pytest.raises(package.UsageError, match="title"):
        package.render("", title="a[b")


def test_extract_takes_text_whatever_encoding_it_names(package):
    html = '<meta charset="latin1"><p>Grün <a href="/b">b</a></p>'
    for page_as_given in (html, html.encode("latin1")):
        found = package.extract(page_as_given, "http://wiki.test/a")
        assert (found.text, found.links) == ("Grün b", ["http://wiki.test/b"])


def test_the_command_comes_with_it(package, program):
    assert subprocess.check_output([sys.executable, "-m", "wikicrawl", "--version"], env=PACKAGES, text=True) == (
        f"wikicrawl {package.__version__}\n"
    )


@pytest.mark.slow
def test_the_stubs_know_each_keyword(package, tmp_path):
    (tmp_path / "use.py").write_text(
        """import wikicrawl
corpus = wikicrawl.Corpus("s")
words: list[str] = [w.word for w in corpus.words(lang="en", no_offensive=True, top=5, sort="count")]
corpus.words(no_ofensive=True)
wikicrawl.crawl("u", fetch="all")
corpus.lookup("mice").lemmas[0].sense"""
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir=/dev/null", "use.py"]
    printed = subprocess.run(command, cwd=tmp_path, env=PACKAGES, capture_output=True, text=True).stdout
    assert re.findall(r"(?m)^(.*): error", printed) == ["use.py:4", "use.py:5", "use.py:6"], printed


@pytest.fixture(scope="module")
def python_with_pyarrow():
    """Debian has no pyarrow, so that is conda-forge's."""
    return from_conda_forge("pyarrow", "python={}.{}".format(*sys.version_info)) / "bin/python"


@pytest.mark.slow
def test_arrow_and_parquet_have_the_records_and_a_fixed_schema(python_with_pyarrow, program, tmp_path):
    store = shutil.copytree(program.folder / "s", tmp_path / "s")
    store.chmod(0o700)
    script = """
import json, pyarrow, pyarrow.parquet, wikicrawl
corpus = wikicrawl.Corpus("s")
for kind, nothing in dict(pages="min_words", chunks="min_words", entries="min_length", words="min_length").items():
    table, empty = pyarrow.table(getattr(corpus, kind)()), getattr(corpus, kind)(**{nothing: 999}).to_arrow()
    assert corpus.export(kind, kind + ".parquet", max_degraded_percent=1).count == len(table) > len(empty) == 0
    written = pyarrow.parquet.read_table(kind + ".parquet")
    assert written.to_pylist() == table.to_pylist() and empty.schema == table.schema
    assert json.loads(written.schema.metadata[b"wikicrawl"])["complete"] == corpus.status().complete
    print(json.dumps(table.to_pylist()))"""
    lines = subprocess.check_output([python_with_pyarrow, "-c", script], cwd=tmp_path, env=PACKAGES).splitlines()
    expected = [*map(program.records, ("pages", "chunks", "entries"))]
    expected.append([json.loads(line) for line in program.lines("words", "--format", "jsonl")])
    assert without_defaults([*map(json.loads, lines)]) == without_defaults(expected)
    assert (tmp_path / "pages.parquet").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_the_manuals_examples_run(python_with_pyarrow, site, tmp_path):
    site.add_star(1)
    (tmp_path / "dump.xml.bz2").write_bytes(bz2.compress(dump(*PAGES).encode()))
    pages = (ROOT / "README.md").read_text() + (ROOT / "docs/python.md").read_text()
    script = "".join(re.findall(r"```python\n(.*?)```", pages, re.S)).replace("https://wiki.example.org/", site.start)
    printed = subprocess.check_output([python_with_pyarrow, "-c", script], cwd=tmp_path, env=PACKAGES, text=True)
    assert "A rodent." in printed and (tmp_path / "entries.parquet").exists()
