"""Lazy sequences of records."""

import contextlib
import json
import os
import threading
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._decoding import Record, decode_lines
from ._jobs import OnProgress, run, stream
from ._keywords import StrPath
from ._lib import native
from .errors import Error, UsageError


@dataclass(eq=False)
class _Reader:
    """An iterator that is started and not finished."""

    store: str
    thread: int


_open: set[_Reader] = set()
os.register_at_fork(after_in_child=_open.clear)


def require_no_open_iterator(store: StrPath | None) -> None:
    """Refuses a write that would wait for this thread's own snapshot. None stands for any store."""
    for reader in list(_open):
        is_same = store is None or os.path.realpath(store) == os.path.realpath(reader.store)
        if is_same and reader.thread == threading.get_ident() and "://" not in reader.store:
            raise UsageError(f"an open iterator keeps the store {reader.store} from growing. Finish or close() it.")


def _lines(store: str, work: native.Work, progress: OnProgress | None) -> Generator[bytes, None, None]:
    reader = _Reader(store, threading.get_ident())
    _open.add(reader)
    try:
        yield from stream(work, progress)
    finally:
        _open.discard(reader)


def _records(kind: type[Record], pieces: Generator[bytes, None, None]) -> Generator[Record, None, None]:
    with contextlib.closing(pieces):
        for lines in pieces:
            yield from decode_lines(kind, lines)


class Records(Iterator[Record]):
    """An iterator over one snapshot of a store, in fixed memory. Nothing is read until the first record is wanted.

    Polars, DuckDB and pyarrow take it as a table. They and the methods below always start at the first record.
    """

    def __init__(
        self, kind: type[Record], store: str, work: native.Work, status: native.Work, progress: OnProgress | None
    ) -> None:
        self._kind, self._store, self._work, self._status, self._progress = kind, store, work, status, progress
        self._records = _records(kind, _lines(store, work, progress))

    def __next__(self) -> Record:
        return next(self._records)

    def __enter__(self) -> "Records[Record]":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Gives up the snapshot. That happens by itself after the last record, and when the iterator is dropped."""
        self._records.close()

    def batches(self) -> Any:
        """Returns a pyarrow.RecordBatchReader. Its schema has the record's fields, whatever the corpus holds."""
        from ._arrow import read_batches

        return read_batches(self._kind, _lines(self._store, self._work, self._progress))

    def to_arrow(self) -> Any:
        """Returns all records as a pyarrow.Table, in memory."""
        return self.batches().read_all()

    def to_parquet(self, path: StrPath) -> int:
        """Writes a Parquet file, whole or not at all, and returns its number of rows.

        The key "wikicrawl" of its metadata has the corpus's `complete`, `why_incomplete` and `filters` as JSON.
        """
        from ._arrow import write_parquet

        status = run(self._status)
        verdict = json.dumps({key: status[key] for key in ("complete", "why_incomplete", "filters")})
        as_private_as_the_store = native.KeepPrivate(os.fsencode(self._store))
        try:
            return write_parquet(self.batches(), Path(path), {"wikicrawl": verdict})
        except OSError as error:
            raise Error(f"cannot write {os.fspath(path)}: {error.strerror or error}") from error
        finally:
            del as_private_as_the_store

    def __arrow_c_stream__(self, requested_schema: object = None) -> Any:
        return self.batches().__arrow_c_stream__(requested_schema)
