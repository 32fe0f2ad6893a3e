"""Runs a call of the library, and turns its events into callbacks, warnings and exceptions."""

import atexit
import json
import os
import sys
import warnings
from collections.abc import Callable, Generator
from types import FrameType
from typing import Any

from . import errors
from ._keywords import with_keywords
from ._lib import native
from .records import Progress, Status

OnProgress = Callable[[Progress], object]

_ERRORS = {
    "usage": errors.UsageError,
    "bad input": errors.BadInputError,
    "over limit": errors.OverLimitError,
    "damaged": errors.DamagedStoreError,
    "unavailable": errors.StoreUnavailableError,
    "newer": errors.NewerStoreError,
    "not found": errors.NotFoundError,
}
_running: set[native.Job] = set()


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the first line outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_code.co_filename.startswith(os.path.dirname(__file__) + os.sep):
        frame, level = frame.f_back, level + 1
    warnings.warn(with_keywords(message), category, stacklevel=level)


def warn_if_incomplete(status: Status) -> None:
    if not status.complete:
        warn(f"the corpus is incomplete: {status.why_incomplete}", errors.IncompleteCorpusWarning)


def _error_of(fields: dict[str, Any]) -> errors.Error:
    error = _ERRORS.get(fields["kind"], errors.Error)(with_keywords(fields["message"]))
    error.option, error.advice = fields["option"], with_keywords(fields["advice"])
    return error


def _stop(job: native.Job) -> None:
    """Waits until the call has stopped. Another Ctrl-C ends the wait, but not the stopping."""
    while job in _running:
        job.stop()
        event = job.next()
        if event and event[0] in ("result", "error"):
            _running.discard(job)


@atexit.register
def _stop_all() -> None:
    for job in list(_running):
        _stop(job)


def _abandon_all() -> None:
    """Forgets the parent's jobs in a forked child, which lacks their threads."""
    while _running:
        _running.pop().abandon()


os.register_at_fork(after_in_child=_abandon_all)


def stream(
    work: native.Work, progress: OnProgress | None, *, warns_incomplete: bool = True
) -> Generator[bytes, None, Any]:
    """Yields the lines that the call sends, and returns its result. Any exception stops the call cleanly."""
    if progress is not None and not callable(progress):
        raise TypeError("progress must be a function")
    job = work.start()
    _running.add(job)
    try:
        while job in _running:
            kind, data = job.next() or ("", b"")
            if kind in ("result", "error"):
                _running.discard(job)
                if kind == "error":
                    raise _error_of(json.loads(data))
                return json.loads(data)
            if kind == "lines":
                yield data
            elif kind == "progress" and progress:
                progress(Progress(**json.loads(data)))
            elif kind == "warning":
                warn(data.decode(errors="replace"), errors.WikicrawlWarning)
            elif kind == "incomplete" and warns_incomplete:
                warn(data.decode(errors="replace"), errors.IncompleteCorpusWarning)
        raise errors.Error("the call cannot go on, as the process has forked or is exiting")
    finally:
        _stop(job)


def run(work: native.Work, progress: OnProgress | None = None, *, warns_incomplete: bool = True) -> Any:
    """Returns the result of a call that sends no lines."""
    try:
        next(stream(work, progress, warns_incomplete=warns_incomplete))
    except StopIteration as end:
        return end.value
