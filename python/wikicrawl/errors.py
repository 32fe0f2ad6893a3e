"""The exceptions and warnings of wikicrawl."""

from .records import BuildResult, CrawlResult


class Error(Exception):
    """A call has failed. What a store had committed before is safe."""

    option: str | None = None
    """The keyword at fault, if any."""
    advice: str = ""
    """What to do about it. The message ends with it."""


class UsageError(Error, ValueError):
    """An option is wrong. Nothing was changed."""


class BadInputError(Error):
    """An input file is cut, damaged or in an unknown format."""


class OverLimitError(Error):
    """An input is larger than a documented limit."""


class DamagedStoreError(Error):
    """The store needs `wikicrawl repair` or a backup."""


class StoreUnavailableError(Error):
    """The store's server cannot be reached. A later call may work."""


class NewerStoreError(Error):
    """A newer release wrote the store."""


class NotFoundError(Error, LookupError):
    """There is no such store or page."""


class BlockedError(Error):
    """The site refuses the crawler or is down. The queue is kept."""

    result: CrawlResult | BuildResult


class NotPublishedError(Error):
    """A check has stopped a build, and the last good one stays."""

    result: BuildResult


class WikicrawlWarning(UserWarning):
    """Something that the command line would print as a warning."""


class IncompleteCorpusWarning(WikicrawlWarning):
    """The corpus lacks pages or their content. `Corpus.status()` tells more."""
