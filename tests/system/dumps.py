"""Writes MediaWiki XML dumps."""

from xml.sax.saxutils import escape, quoteattr

END = "</mediawiki>\n"


def header(site="https://en.wiktionary.org", lang="en"):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{lang}">\n'
        f"<siteinfo><sitename>Wiktionary</sitename><dbname>{lang}wiktionary</dbname><base>{site}/wiki/Main_Page</base>"
        '<case>case-sensitive</case><namespaces><namespace key="0" /><namespace key="1">Talk</namespace>'
        '<namespace key="14">Category</namespace></namespaces></siteinfo>\n'
    )


def revision(text, number):
    return (
        f"<revision><id>{number}</id><timestamp>{2000 + number % 25}-01-01T00:00:00Z</timestamp>"
        f'<model>wikitext</model><text xml:space="preserve">{escape(text)}</text></revision>'
    )


def page(title, text, number=1, redirect="", more=""):
    target = f"<redirect title={quoteattr(redirect)} />" if redirect else ""
    namespace = int(title.startswith("Talk:"))
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns>{target}{revision(text, number)}{more}</page>\n"


def entry(title, sense="A thing.", number=1):
    return page(title, f"==English==\n===Noun===\n{{{{en-noun}}}}\n# {sense}", number)


def dump(*pages, **site):
    return header(**site) + "".join(pages) + END
