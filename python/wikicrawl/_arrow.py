"""Arrow batches and Parquet files. pyarrow is imported only when they are asked for."""

import dataclasses
import os
import secrets
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args, get_origin

try:
    import pyarrow
    import pyarrow.json
except ImportError as error:
    raise ImportError("Arrow and Parquet need pyarrow. Install it with 'pip install pyarrow'.") from error

_BATCH_BYTES = 8 << 20
_PLAIN_TYPES = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64(), bool: pyarrow.bool_()}


def _type_of(annotation: Any) -> Any:
    if isinstance(annotation, types.UnionType):
        return _type_of(get_args(annotation)[0])
    if get_origin(annotation) is list:
        return pyarrow.list_(_type_of(get_args(annotation)[0]))
    if dataclasses.is_dataclass(annotation):
        return pyarrow.struct([(field.name, _type_of(field.type)) for field in dataclasses.fields(annotation)])
    return _PLAIN_TYPES[annotation]


def _joined(pieces: Iterator[bytes]) -> Iterator[bytearray]:
    lines = bytearray()
    for piece in pieces:
        lines += piece
        if len(lines) >= _BATCH_BYTES:
            yield lines
            lines = bytearray()
    if lines:
        yield lines


def read_batches(kind: type, pieces: Iterator[bytes]) -> Any:
    """Returns a RecordBatchReader over lines of JSON, with the schema of that kind of record."""
    schema = pyarrow.schema(list(_type_of(kind)))
    parsing = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error")

    def batches() -> Iterator[Any]:
        for lines in _joined(pieces):
            reading = pyarrow.json.ReadOptions(block_size=len(lines), use_threads=False)
            yield from pyarrow.json.read_json(pyarrow.BufferReader(lines), reading, parsing).to_batches()

    return pyarrow.RecordBatchReader.from_batches(schema, batches())


def write_parquet(reader: Any, path: Path, metadata: dict[str, str]) -> int:
    """Writes the file whole or not at all, and returns the number of rows."""
    from pyarrow import parquet

    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    rows = 0
    try:
        with open(draft, "xb") as file:
            with parquet.ParquetWriter(file, reader.schema.with_metadata(metadata), compression="zstd") as writer:
                for batch in reader:
                    writer.write_batch(batch)
                    rows += batch.num_rows
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return rows
