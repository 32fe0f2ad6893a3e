"""The calls that fill a store. After Ctrl-C or a kill, the same call goes on from where it was."""

from collections.abc import Iterable
from typing import Any

from ._decoding import decode
from ._jobs import OnProgress, run, warn_if_incomplete
from ._keywords import DEFAULT_STORE, ROWS, Keywords, StrPath, as_text, as_texts
from ._lib import native
from ._streams import require_no_open_iterator
from .errors import BlockedError, NotPublishedError
from .records import BuildResult, CrawlResult, ImportResult, Status

_CRAWL, _REFRESH, _IMPORT, _BUILD = (Keywords(ROWS[name]) for name in ("crawl", "refresh", "import", "build"))


def _writable(store: StrPath) -> bytes:
    require_no_open_iterator(store)
    return as_text(store)


def _raise_blocked(reason: str, result: CrawlResult | BuildResult) -> None:
    error = BlockedError(reason)
    error.result = result
    raise error


def _crawl(work: native.Work, progress: OnProgress | None) -> CrawlResult:
    result = decode(CrawlResult, run(work, progress, warns_incomplete=False))
    if result.end == "blocked":
        _raise_blocked(str(result.reason), result)
    warn_if_incomplete(result.status)
    return result


@_CRAWL.describe
def crawl(
    urls: str | Iterable[str] = (),
    *,
    store: StrPath = DEFAULT_STORE,
    progress: OnProgress | None = None,
    **options: Any,
) -> CrawlResult:
    """Starts a crawl at these URLs, or without any resumes the store's. Raises BlockedError if the site refuses."""
    return _crawl(native.crawl(_writable(store), as_texts(urls), False, _CRAWL.read(options)), progress)


@_REFRESH.describe
def refresh(store: StrPath = DEFAULT_STORE, *, progress: OnProgress | None = None, **options: Any) -> CrawlResult:
    """Brings the store up to date with its wiki. Raises BlockedError if the site refuses."""
    return _crawl(native.crawl(_writable(store), [], True, _REFRESH.read(options)), progress)


@_IMPORT.describe
def import_files(
    files: StrPath | Iterable[StrPath] = (),
    *,
    store: StrPath = DEFAULT_STORE,
    progress: OnProgress | None = None,
    **options: Any,
) -> ImportResult:
    """Reads XML dumps, ZIM files, Enterprise NDJSON, WARC or folders of pages into the store, from paths or URLs."""
    return decode(
        ImportResult, run(native.import_files(_writable(store), as_texts(files), _IMPORT.read(options)), progress)
    )


def reextract(store: StrPath = DEFAULT_STORE, *, progress: OnProgress | None = None) -> Status:
    """Finishes an import's rendering, or else extracts every stored page again. It sends no request."""
    status = decode(Status, run(native.reextract(_writable(store)), progress))
    warn_if_incomplete(status)
    return status


@_BUILD.describe
def build(
    config: StrPath, *, store: StrPath | None = None, progress: OnProgress | None = None, **options: Any
) -> BuildResult:
    """Crawls or refreshes, and publishes every output of the configuration file. A keyword wins over the file.

    Raises NotPublishedError if a check stops the build. Raises BlockedError if the site refuses, even if the build
    was published. Both have the `result`.
    """
    require_no_open_iterator(store)
    work = native.build(as_text(config), as_text(store or ""), _BUILD.read(options))
    result = decode(BuildResult, run(work, progress, warns_incomplete=False))
    if result.blocked:
        _raise_blocked(result.blocked, result)
    if not result.published:
        error = NotPublishedError(" ".join(["the build was not published:", *result.failed_checks]))
        error.result = result
        raise error
    warn_if_incomplete(result.status)
    return result
