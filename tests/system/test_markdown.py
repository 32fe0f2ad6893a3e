"""Pages as Markdown, read back by a CommonMark parser."""

import html
import random

import lxml.html
import pytest
from markdown_it import MarkdownIt
from small_wikis import crawled

FORMULA = r'<span class="mwe-math-element"><img alt="{\displaystyle \frac{a}{b}}"></span>'
CASES = {
    "headings": ("<h2>One</h2><p>a</p><h3>Two</h3>", "## One\n\na\n\n### Two"),
    "lists": ("<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>", "1. a\n   - b\n2. c"),
    "table": (
        '<table><tr><th>x<th>y<tr><td rowspan="2">a|b<td>1<tr><td>2</table>',
        "| x | y |\n| --- | --- |\n| a\\|b | 1 |\n| a\\|b | 2 |",
    ),
    "code": (
        '<div class="mw-highlight-lang-python"><pre>if a:\n    <b>b</b>("```")\n</pre></div>',
        '````python\nif a:\n    b("```")\n````',
    ),
    "formula": (f"<p>So {FORMULA} is $1.</p>", r"So $\frac{a}{b}$ is \$1."),
    "struck": ("<p>Do <s>use port 1194</s> use port 51820</p>", "Do ~~use port 1194~~ use port 51820"),
    "cell": (
        "<table><tr><th>x<th>y<tr><td><ul><li>Ann Lee<li>Bob Ray</ul><td>1</table>",
        "| x | y |\n| --- | --- |\n| Ann Lee; Bob Ray | 1 |",
    ),
    "emphasis": ("<p><b>Oak</b> is <i>Quercus</i>, <b><i>so</i></b>.</p>", "**Oak** is *Quercus*, ***so***."),
    "quotation": ("<blockquote><p>a</p><ul><li>b</ul></blockquote>", "> a\n>\n> - b"),
    "raised": ("<p>10<sup>6</sup> H<sub>2</sub>O M<sup>me</sup></p>", "10⁶ H₂O Mme"),
}


@pytest.fixture(scope="module")
def markdown(tmp_path_factory):
    pages = {"start": "<p>a</p>", "zz": "<p>z</p>", **{title: content for title, (content, _) in CASES.items()}}
    return "\n" + crawled(tmp_path_factory.mktemp("wiki"), pages).run("export", "pages", "--format", "markdown").stdout


@pytest.mark.parametrize("title", CASES)
def test_structure_is_kept(markdown, title):
    assert f"\n# {title}\n\n{CASES[title][1]}\n\n# " in markdown


def test_a_sites_text_stays_text(tmp_path):
    chance = random.Random(1)
    pieces = [*"\\`*_[]()<>#+-=|~!&:$a1", "1. ", "---", "```", "<b>", "&amp;", "](x)", "a a", "<!--", "~~"]
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 5))).strip() for _ in range(400)]
    shapes = {"p": "<p>{}</p>", "h2": "<h2>{}</h2>", "li": "<ul><li>{}</ul><p>x</p>", "code": "<pre>{}</pre>"}
    shapes["td"] = "<table><tr><th>x<th>y<tr><td>{0}<td>{0}</table>"
    for tag, shape in shapes.items():
        program = crawled(tmp_path / tag, {"start": "".join(shape.format(html.escape(text)) for text in texts)})
        written = program.run("export", "pages", "--format", "markdown").stdout
        root = lxml.html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(written))
        found = [(element.text_content().strip(), len(element)) for element in root.iter(tag)]
        assert found[:: 2 if tag == "td" else 1] == [(text, 0) for text in texts], tag


@pytest.mark.parametrize("between", ["", "<span></span>", "\u200b", '<sup class="reference">1</sup>'])
def test_code_beside_code_stays_text(tmp_path, between):
    program = crawled(tmp_path, {"start": f"<p><code>&lt;img src=x onerror=y&gt;</code>{between}<code>``b</code></p>"})
    root = lxml.html.fromstring(MarkdownIt().render(program.run("export", "pages", "--format", "markdown").stdout))
    assert [code.text for code in root.iter("code")] == ["<img src=x onerror=y>", "``b"]


def test_emphasis_and_links_leave_the_text_as_it_is(tmp_path):
    chance = random.Random(1)

    def markup(depth):
        if depth == 0 or chance.random() < 0.4:
            return html.escape(chance.choice([*'ab.,!*_[]()"é«`1', " ", "a b", "**"]))
        tag = chance.choice(["b", "i", "code", 'a href="https://other.test/a_(b)"'])
        return f"<{tag}>{''.join(markup(depth - 1) for _ in range(chance.randint(1, 3)))}</{tag.split()[0]}>"

    lines = ["x" + "".join(markup(3) for _ in range(4)) for _ in range(1500)]
    program = crawled(tmp_path, {"start": "".join(f"<p>{line}</p>" for line in lines)})
    written = program.run("export", "pages", "--format", "markdown", "--links").stdout
    root = lxml.html.fromstring(MarkdownIt().render(written))
    shown = [element.text_content().replace(" ", "") for element in root.iter("p")]
    assert shown == program.records("pages")[0]["text"].replace(" ", "").split("\n")
    assert {link.get("href") for link in root.iter("a")} == {"https://other.test/a_%28b%29"}
    assert len(root.findall(".//em")) > 100 and not root.findall(".//img")
    assert "*" not in program.run("export", "pages", "--format", "markdown", "--no-emphasis").stdout.split("`")[
        0
    ].replace("\\*", "")
