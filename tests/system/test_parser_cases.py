"""MediaWiki's own parser tests: the visible text of our rendering, beside that of the HTML that they expect."""

import re
from collections import defaultdict
from pathlib import Path

import dumps
import pytest
from conftest import Program
from lab.reference import as_warc

KNOWN_FAILURES = Path(__file__).with_name("parser_known_failures.tsv")
PAGE = (
    '<html lang="{language}"><meta charset="UTF-8"><meta name="generator" content="MediaWiki 1.39">'
    '<script>RLCONF={{"wgNamespaceNumber":0,"wgPageName":"{title}","wgIsArticle":true}};</script>'
    '<body class="mediawiki"><div id="mw-content-text">{html}</div></body></html>'
)


def read_blocks(path):
    """Each test and article, as its sections by name."""
    blocks, section = [{}], None
    for line in path.read_text().split("\n"):
        if not (mark := re.match(r"!!\s*(\S+)", line)):
            section is None or section.append(line)
        elif mark[1].startswith("end"):
            blocks.append({})
            section = None
        else:
            section = blocks[-1][mark[1]] = []
    return [{name: "\n".join(lines) for name, lines in block.items()} for block in blocks]


def language_of(case):
    """Nothing if it needs files or special settings."""
    options = re.sub(r"parsoid(=(\{.*\}|\S+))?", "", case.get("options", ""), flags=re.S).split()
    languages = [option.partition("=")[2] for option in options if option.startswith("language=")]
    needs_files = re.search(r"\[\[:?(file|image|media):|<gallery", case["wikitext"], re.I) or "<img" in case["html"]
    return None if needs_files or "config" in case or len(options) > len(languages) else (*languages, "en")[0]


def texts_of(program, name, content):
    (program.folder / name).write_bytes(content)
    program.run("import", name, "--store", name + ".store", "--whole-wiki")
    program.store = ["--store", name + ".store"]
    pages, program.store = program.records("pages"), []
    return {page["title"]: " ".join(page["text"].split()) for page in pages}


def compare(path, program):
    """The number of cases, and those that differ."""
    blocks = read_blocks(path)
    articles = [dumps.page(b["article"].strip(), b["text"]) for b in blocks if "article" in b and "text" in b]
    by_language = defaultdict(dict)
    for number, case in enumerate(blocks):
        case["html"] = case.get("html/php", case.get("html", case.get("html/*")))
        if "wikitext" in case and case["html"] is not None and (language := language_of(case)):
            # XML cannot hold control codes, so no dump does.
            if not re.search("[\0-\x08\x0b\x0c\x0e-\x1f]", case["wikitext"]):
                by_language[language][f"Case{number}"] = case
    differing = []
    for language, cases in by_language.items():
        pages = [dumps.page(title, case["wikitext"]) for title, case in cases.items()]
        site = {"site": "http://example.org", "lang": language, "name": "MediaWiki", "case": "first-letter"}
        ours = texts_of(program, f"{language}.xml", dumps.dump(*articles, *pages, **site).encode())
        html = {title: PAGE.format(language=language, title=title, html=case["html"]) for title, case in cases.items()}
        warc = as_warc({"url": f"http://example.org/wiki/{title}", "html": page} for title, page in html.items())
        expected = texts_of(program, f"{language}.warc", warc)
        for title, case in cases.items():
            if ours.get(title, "") != expected[title].replace("Parser test", title):
                differing.append((case["test"], case["wikitext"], expected[title], ours.get(title)))
    return sum(map(len, by_language.values())), differing


@pytest.mark.slow
def test_only_the_known_cases_show_another_text(shared_data, tmp_path):
    total, differing = 0, {}
    for path in sorted((shared_data / "parsertests").glob("*.txt")):
        count, own = compare(path, Program(tmp_path / path.stem))
        print(f"{path.name}: {count - len(own)} of {count}")
        total += count
        differing |= {f"{path.stem}\t{' '.join(name.split())}": details for name, *details in own}
    known = {line for line in KNOWN_FAILURES.read_text().splitlines() if not line.startswith("#")}
    assert {name: details for name, details in differing.items() if name not in known} == {}
    assert known - differing.keys() == set(), f"These pass now. Take them out of {KNOWN_FAILURES.name}."
    assert total > 900
