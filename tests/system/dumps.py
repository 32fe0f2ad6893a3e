"""Writes MediaWiki XML dumps."""

from xml.sax.saxutils import escape, quoteattr

END = "</mediawiki>\n"
NAMESPACES = {"Talk": 1, "MediaWiki": 8, "Template": 10, "Category": 14, "Module": 828}


def header(site="https://en.wiktionary.org", lang="en", name="Wiktionary", case="case-sensitive"):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{lang}">\n'
        f"<siteinfo><sitename>{name}</sitename><dbname>{lang}{name.lower()}</dbname><base>{site}/wiki/Main_Page</base>"
        f'<case>{case}</case><namespaces><namespace key="0" /><namespace key="1">Talk</namespace>'
        '<namespace key="14">Category</namespace></namespaces></siteinfo>\n'
    )


def revision(text, number, model="wikitext"):
    return (
        f"<revision><id>{number}</id><timestamp>{2000 + number % 25}-01-01T00:00:00Z</timestamp>"
        f'<model>{model}</model><text xml:space="preserve">{escape(text)}</text></revision>'
    )


def page(title, text, number=1, redirect="", more="", page_id=None):
    target = f"<redirect title={quoteattr(redirect)} />" if redirect else ""
    namespace = NAMESPACES.get(title.partition(":")[0], 0)
    model = "wikitext" if namespace != 828 else "json" if title.endswith(".json") else "Scribunto"
    body = (f"<id>{page_id}</id>" if page_id else "") + target + revision(text, number, model) + more
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns>{body}</page>\n"


def entry(title, sense="A thing.", number=1):
    return page(title, f"==English==\n===Noun===\n{{{{en-noun}}}}\n# {sense}", number)


def dump(*pages, **site):
    return header(**site) + "".join(pages) + END
