"""Compares an import of dumps with a real MediaWiki's HTML for them, read by the same extractor."""

import re
from collections import Counter

from conftest import Program
from lab import reference


class Comparison:
    """Of the articles on which MediaWiki has no Lua error, unless `with_errors`."""

    def __init__(self, folder, *dumps, with_errors=True, variant=""):
        self.rendered = [
            page for page in reference.render(*dumps, variant=variant) if with_errors or not page["lua_errors"]
        ]
        self.ours, self.theirs = Program(folder / "ours"), Program(folder / "theirs")
        self.ours.run("import", *dumps, "--variant", variant)
        (self.theirs.folder / "pages.warc").write_bytes(reference.as_warc(self.rendered))
        self.theirs.run("import", "pages.warc")
        self.titles = {page["title"] for page in self.rendered}

    def pages(self, program):
        return {page["title"]: page for page in program.records("pages") if page["title"] in self.titles}

    def texts(self, program):
        return {title: page["text"] for title, page in self.pages(program).items()}

    def entries(self, program):
        titles = {page["url"]: title for title, page in self.pages(program).items()}
        # The reference wiki has no files, and its pages come without their box of categories.
        entries = (entry for entry in program.records("entries") if entry["url"] in titles)
        return [{**entry, "url": titles[entry["url"]], "audio": [], "categories": []} for entry in entries]

    def shared_words(self):
        """Their share of our words and of MediaWiki's, counted page by page."""
        ours, theirs = (
            Counter((title, word) for title, text in self.texts(program).items() for word in re.findall(r"\w+", text))
            for program in (self.ours, self.theirs)
        )
        return (ours & theirs).total() / ours.total(), (ours & theirs).total() / theirs.total()

    def differing_categories(self):
        theirs = {(page["title"], name.replace("_", " ")) for page in self.rendered for name in page["categories"]}
        ours = {(title, name) for title, page in self.pages(self.ours).items() for name in page["categories"]}
        return {name for _, name in ours ^ theirs}
