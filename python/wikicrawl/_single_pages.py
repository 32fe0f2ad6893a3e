"""The calls for one page."""

import codecs
import functools
import os
from typing import Any

from ._decoding import decode
from ._jobs import run
from ._keywords import ROWS, Keywords, StrPath, as_text
from ._lib import native
from .records import Extraction

_RENDER = Keywords(ROWS["render"])


def extract(html: str | bytes, url: str) -> Extraction:
    """Reads the text, links and dictionary entries of one HTML page that was served at `url`. It needs no store."""
    # The byte order mark overrides any encoding that the page names.
    data = html if isinstance(html, bytes) else codecs.BOM_UTF8 + html.removeprefix("\ufeff").encode()
    return decode(Extraction, run(native.extract(data, url)))


@functools.lru_cache(maxsize=4)
def _renderer(store: bytes) -> native.Renderer:
    return native.Renderer(store)


@_RENDER.describe
def render(wikitext: str, *, store: StrPath | None = None, **options: Any) -> str:
    """Returns the HTML, text or Markdown of any wikitext, with the templates and Lua modules of a store.

    Each missing template and each failed module is a WikicrawlWarning. Without a store, every template is missing.
    """
    if not isinstance(wikitext, str):
        raise TypeError(f"wikitext must be a string, not {type(wikitext).__name__}")
    location = as_text(store or "")
    return str(run(native.render(_renderer(location), location, wikitext, _RENDER.read(options))))


# A forked child must not talk to the workers of its parent.
os.register_at_fork(after_in_child=_renderer.cache_clear)
