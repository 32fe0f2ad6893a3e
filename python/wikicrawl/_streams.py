"""Lazy sequences of records."""

import json
import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

from ._decoding import Record, decode_lines
from ._jobs import OnProgress, run, stream
from ._keywords import StrPath
from ._lib import native


def _records(kind: type[Record], work: native.Work, progress: OnProgress | None) -> Generator[Record, None, None]:
    pieces = stream(work, progress)
    try:
        for lines in pieces:
            yield from decode_lines(kind, lines)
    finally:
        pieces.close()


class Records(Iterator[Record]):
    """An iterator over one snapshot of a store, in fixed memory. Nothing is read until the first record is wanted.

    Polars, DuckDB and pyarrow take it as a table. They and the methods below always start at the first record.
    """

    def __init__(
        self, kind: type[Record], store: str, work: native.Work, status: native.Work, progress: OnProgress | None
    ) -> None:
        self._kind, self._store, self._work, self._status, self._progress = kind, store, work, status, progress
        self._records = _records(kind, work, progress)

    def __next__(self) -> Record:
        return next(self._records)

    def close(self) -> None:
        """Gives up the snapshot. That happens by itself after the last record, and when the iterator is dropped."""
        self._records.close()

    def batches(self) -> Any:
        """Returns a pyarrow.RecordBatchReader. Its schema has the record's fields, whatever the corpus holds."""
        from ._arrow import read_batches

        return read_batches(self._kind, stream(self._work, self._progress))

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
        finally:
            del as_private_as_the_store

    def __arrow_c_stream__(self, requested_schema: object = None) -> Any:
        return self.batches().__arrow_c_stream__(requested_schema)
