"""What the calls return. The fields are those of the commands' JSON, and times are ISO 8601 in UTC."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Word:
    """A word of a list. `zipf` is set with the keyword of that name."""

    word: str
    count: int
    pages: int
    zipf: float | None


@dataclass(slots=True)
class InfoboxField:
    """One row of an infobox."""

    name: str
    value: str


@dataclass(slots=True)
class Infobox:
    """The box of facts beside an article's text."""

    title: str
    fields: list[InfoboxField]


@dataclass(slots=True)
class Section:
    """A section of a page. The lead has the level 0."""

    heading: str
    level: int
    text: str


@dataclass(slots=True)
class Page:
    """One article. `sections` is filled with the keyword of that name."""

    url: str
    title: str
    description: str
    lang: str
    namespace: int
    revision: int | None
    fetched_at: str | None
    source: str
    licence: str | None
    categories: list[str]
    text: str
    duplicate_of: str | None
    page_id: int | None
    edited_at: str | None
    wikidata_id: str | None
    redirects: list[str]
    infoboxes: list[Infobox]
    has_math: bool
    id: str | None = None
    sections: list[Section] = field(default_factory=list)


@dataclass(slots=True)
class Chunk:
    """A part of one section of an article, as Markdown."""

    id: str
    page_id: int | None
    title: str
    url: str
    headings: list[str]
    text: str
    hash: str


@dataclass(slots=True)
class Relation:
    """A word that an entry refers to, such as a synonym."""

    kind: str
    word: str


@dataclass(slots=True)
class Example:
    """A usage example or a quotation."""

    text: str
    translation: str | None
    romanization: str | None
    source: str | None


@dataclass(slots=True)
class Sense:
    """One meaning of a word. The `parent` of a sub-sense is an index into the entry's senses."""

    gloss: str
    labels: list[str]
    tags: list[str]
    examples: list[str]
    parent: int | None = None
    topics: list[str] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    usage_examples: list[Example] = field(default_factory=list)
    quotations: list[Example] = field(default_factory=list)


@dataclass(slots=True)
class Inflection:
    """An inflected form with its grammar. `shown` has its stress marks, if there are any."""

    form: str
    tags: list[str]
    shown: str | None = None
    romanization: str | None = None


@dataclass(slots=True)
class Pronunciation:
    """A transcription, and the accents that it is for."""

    ipa: str
    accents: list[str]


@dataclass(slots=True)
class Translation:
    """A word of another language for one sense."""

    lang_code: str | None
    lang: str
    word: str
    sense: str | None


@dataclass(slots=True)
class Ruby:
    """Characters of a headword, with the reading above them."""

    text: str
    reading: str


@dataclass(slots=True)
class Audio:
    """A recording of a word."""

    file: str
    url: str
    accents: list[str]


@dataclass(slots=True)
class Descendant:
    """A word that comes from an entry's word, or from the nearest descendant before it that is less deep."""

    lang_code: str | None
    lang: str
    word: str | None
    romanization: str | None
    depth: int


@dataclass(slots=True)
class Entry:
    """One part-of-speech section of a dictionary page."""

    word: str
    lang: str
    lang_code: str | None
    pos: str
    lemma: bool
    form_of: list[str]
    senses: list[Sense]
    ipa: list[str]
    forms: list[str]
    url: str
    tags: list[str]
    inflections: list[Inflection]
    pronunciations: list[Pronunciation]
    translations: list[Translation]
    relations: list[Relation]
    etymology: str | None
    hyphenation: list[str]
    shown: str
    romanization: str | None
    ruby: list[Ruby]
    headword_line: str | None
    audio: list[Audio]
    etymology_number: int | None
    descendants: list[Descendant]
    categories: list[str]


@dataclass(slots=True)
class Extraction(Page):
    """A page with its links and its dictionary entries."""

    links: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)


@dataclass(slots=True)
class Lookup:
    """A word's own entries, and the lemmas that it is a form of. Without either it is false, and has suggestions."""

    entries: list[Entry]
    lemmas: list[Entry]
    suggestions: list[str]

    def __bool__(self) -> bool:
        return bool(self.entries or self.lemmas)


@dataclass(slots=True)
class SearchHit:
    """A page that matches. `snippet_parts` has plain and matching parts in turn."""

    url: str
    title: str
    snippet: str
    score: float
    snippet_parts: list[str]


@dataclass(slots=True)
class SearchResult:
    """The number of matching pages, and those that were asked for."""

    total: int
    total_is_exact: bool
    results: list[SearchHit]


@dataclass(slots=True)
class Verdict:
    """Why a word is in a list, or is not."""

    word: str
    listed: bool
    removed_by: str | None
    why: str


@dataclass(slots=True)
class Failure:
    """A page that was given up or is missing, or a dead link."""

    url: str
    state: str
    reason: str
    missing: str | None
    attempts: int
    linked_from: str | None


@dataclass(slots=True)
class Status:
    """How far a store has come. `complete` is the verdict, and `state` says only whether work is left."""

    state: str
    complete: bool
    why_incomplete: str | None
    coverage: str
    caveat: str | None
    filters: dict[str, Any]
    queued: int
    failed: int
    missing: int
    missing_reasons: dict[str, int]
    behind: int
    held_pages: int
    degraded_pages: int
    max_degraded_percent: float
    unrendered_pages: int
    stale_pages: int
    render_errors: int
    pages_needing_wikidata: int
    pages: int
    outside_pages: int
    gone: int
    redirects: int
    skipped: dict[str, int]
    requests: int
    rate_limited: int
    interval_s: float
    wait_s: float
    site_pages: int | None
    notes: list[str]
    found_by: list[str]
    extractor_version: int
    outdated_pages: int
    start_urls: list[str]
    pid: int | None
    workers: list[dict[str, Any]]


@dataclass(slots=True)
class Progress:
    """How far a call has come: bytes while downloading or importing, and else pages. An unknown `total` is 0."""

    stage: str
    done: int
    total: int
    text: str


@dataclass(slots=True)
class CrawlResult:
    """How a crawl has ended: "complete" if nothing is queued, "paused" at a limit, or "blocked" for `reason`."""

    status: Status
    end: str
    reason: str | None


@dataclass(slots=True)
class ImportResult:
    """What an import has added, replaced or removed."""

    status: Status
    pages: int
    redirects: int
    removed: int


@dataclass(slots=True)
class BuildResult:
    """The outcome of a build. `folder` holds what was published, or what is kept for review."""

    status: Status
    published: bool
    folder: str | None
    blocked: str | None
    failed_checks: list[str]
    likely_causes: list[str]


@dataclass(slots=True)
class ExportResult:
    """How many words, pages or rows were written."""

    status: Status
    count: int
