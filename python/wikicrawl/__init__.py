"""A polite, resumable crawler that turns a wiki, or its dump, into word lists and page text.

    wikicrawl.import_files(["dump.xml.bz2"], store="s", only_lang="en")
    words = [w.word for w in wikicrawl.Corpus("s").words(lang="en", no_offensive=True)]

Keywords are named like the flags of the wikicrawl command, with _ for -, and from_ for --from. Long calls release
the GIL, report to their `progress` function, and stop cleanly on Ctrl-C.
"""

from ._corpus import Corpus
from ._filling import build, crawl, import_files, reextract, refresh
from ._lib import native
from ._single_pages import extract, render
from ._streams import Records
from .errors import (
    BadInputError,
    BlockedError,
    DamagedStoreError,
    Error,
    IncompleteCorpusWarning,
    NewerStoreError,
    NotFoundError,
    NotPublishedError,
    OverLimitError,
    StoreUnavailableError,
    UsageError,
    WikicrawlWarning,
)
from .records import (
    BuildResult,
    Chunk,
    CrawlResult,
    Entry,
    ExportResult,
    Extraction,
    ImportResult,
    Lookup,
    Page,
    Progress,
    SearchResult,
    Status,
    Word,
)

__version__ = native.VERSION
__all__ = ["Corpus", "Records", "build", "crawl", "extract", "import_files", "reextract", "refresh", "render"]
__all__ += [
    "BadInputError",
    "BlockedError",
    "DamagedStoreError",
    "Error",
    "IncompleteCorpusWarning",
    "NewerStoreError",
    "NotFoundError",
    "NotPublishedError",
    "OverLimitError",
    "StoreUnavailableError",
    "UsageError",
    "WikicrawlWarning",
]
__all__ += [
    "BuildResult",
    "Chunk",
    "CrawlResult",
    "Entry",
    "ExportResult",
    "Extraction",
    "ImportResult",
    "Lookup",
    "Page",
    "Progress",
    "SearchResult",
    "Status",
    "Word",
]
