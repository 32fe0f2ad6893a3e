"""A store, opened for reading."""

import os
from typing import Any

from ._decoding import Record, decode, decode_all
from ._jobs import OnProgress, run, warn_if_incomplete
from ._keywords import DEFAULT_STORE, ROWS, Keywords, StrPath, as_text
from ._lib import native
from ._streams import Records
from .errors import UsageError
from .records import Chunk, Entry, ExportResult, Failure, Lookup, Page, SearchResult, Status, Verdict, Word

_OUTPUTS = {kind: rows + ROWS["export"] for kind, rows in ROWS["outputs"].items()}
# Records have no use for the options that only shape a file.
_FOR_WORD_FILES = ["header", "bigrams"]
_WORDS = Keywords(_OUTPUTS["words"], without=_FOR_WORD_FILES)
_WHY = Keywords(ROWS["outputs"]["words"], without=_FOR_WORD_FILES)
_PAGES = Keywords(_OUTPUTS["pages"], without=["format", "since", "unique", "links", "no-emphasis", "abbreviations"])
_CHUNKS = Keywords(_OUTPUTS["chunks"], without=["since"])
_ENTRIES = Keywords(_OUTPUTS["entries"], without=["format", "name"])
_SEARCH = Keywords(ROWS["search"])
_EXPORTS = {kind: Keywords(rows) for kind, rows in _OUTPUTS.items()}


class Corpus:
    """A store, opened for reading: a folder, or a URI that starts with postgresql://.

    Any thread may use it, also while another process fills the store. Each call sees one snapshot. Those that give
    words, pages or entries give an IncompleteCorpusWarning if the corpus lacks any. `progress` gets a Progress
    up to ten times a second, on the caller's thread.
    """

    def __init__(self, store: StrPath = DEFAULT_STORE, *, progress: OnProgress | None = None) -> None:
        location = os.fsdecode(as_text(store))
        self._store = location if "://" in location else os.path.abspath(location)
        self._progress = progress
        self._calls = native.Corpus(os.fsencode(self._store))
        run(self._calls.open())

    def __reduce__(self) -> tuple[Any, ...]:
        return Corpus, (self._store,)

    def _records(self, kind: type[Record], name: str, keywords: dict[str, list[bytes]]) -> Records[Record]:
        run(native.check(name, keywords))
        work, status = self._calls.records(name, keywords), self._calls.status(keywords)
        return Records(kind, self._store, work, status, self._progress)

    @_WORDS.describe
    def words(self, **options: Any) -> Records[Word]:
        """Makes a word list, as `wikicrawl words` does. A `format` leaves out the words that it cannot hold."""
        return self._records(Word, "words", _WORDS.read(options))

    @_PAGES.describe
    def pages(self, **options: Any) -> Records[Page]:
        """Gives the articles, in the order of their URLs."""
        return self._records(Page, "pages", _PAGES.read(options))

    @_CHUNKS.describe
    def chunks(self, **options: Any) -> Records[Chunk]:
        """Gives the articles in parts of their sections, for retrieval."""
        return self._records(Chunk, "chunks", _CHUNKS.read(options))

    @_ENTRIES.describe
    def entries(self, **options: Any) -> Records[Entry]:
        """Gives each part-of-speech section of a dictionary, in the order of the URLs."""
        return self._records(Entry, "entries", _ENTRIES.read(options))

    def export(self, kind: str, output: StrPath | None = None, **options: Any) -> ExportResult:
        """Writes a word list or an export to a file, whole or not at all.

        `kind` is "words" or a kind of `wikicrawl export`, and the keywords are named like that command's flags. The
        file's name picks the format. Words, pages, chunks and entries can also be written as .parquet. Only
        "opensearch" with a `url` needs no file.
        """
        if kind not in _EXPORTS:
            raise UsageError(f"kind {kind!r} is none of {', '.join(_EXPORTS)}")
        path = as_text(output or "")
        if path == b"-" or (not path and kind != "opensearch"):
            raise UsageError(f"an export of {kind} needs the name of its file")
        keywords = _EXPORTS[kind].read(options)
        status = decode(Status, run(self._calls.status(keywords)))
        if output and path.lower().endswith(b".parquet") and kind in ("words", "pages", "chunks", "entries"):
            return ExportResult(status, getattr(self, kind)(**options).to_parquet(output))
        # First, so that a warning which is made an error leaves the old file in place.
        warn_if_incomplete(status)
        work = self._calls.write(kind, path, keywords)
        return decode(ExportResult, run(work, self._progress, warns_incomplete=status.complete))

    def lookup(self, word: str, lang: str | None = None) -> Lookup:
        """Finds a word's entries, and those that it is a form of. Case and accents count unless nothing matches."""
        return decode(Lookup, run(self._calls.lookup(word, lang or ""), self._progress))

    @_SEARCH.describe
    def search(self, query: str, **options: Any) -> SearchResult:
        """Searches the titles, descriptions and texts. The first call builds the index."""
        return decode(SearchResult, run(self._calls.search(query, _SEARCH.read(options)), self._progress))

    @_WHY.describe
    def why(self, word: str, **options: Any) -> Verdict:
        """Tells why a word is in the list that words() makes with these keywords, or is not."""
        return decode(Verdict, run(self._calls.why(word, _WHY.read(options)), self._progress))

    def status(self) -> Status:
        """Returns how far the store has come, and whether its corpus is complete."""
        return decode(Status, run(self._calls.status({})))

    def failures(self) -> list[Failure]:
        """Returns the given-up pages, the missing ones and the dead links, each with its reason."""
        return decode_all(Failure, run(self._calls.failures()))

    def quality(self, limit: int = 20) -> dict[str, Any]:
        """Returns what `wikicrawl quality --json` prints, with `limit` findings of each kind."""
        return dict(run(self._calls.quality(limit), self._progress))
