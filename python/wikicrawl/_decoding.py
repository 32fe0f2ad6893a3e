"""Turns parsed JSON into records."""

import dataclasses
import functools
import json
from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_origin

Record = TypeVar("Record")


@functools.cache
def _nested_fields(kind: Any) -> list[tuple[str, Callable[[Any], Any]]]:
    """Returns the name and the decoder of each field that holds records."""
    nested: list[tuple[str, Callable[[Any], Any]]] = []
    for field in dataclasses.fields(kind):
        is_list = get_origin(field.type) is list
        item = get_args(field.type)[0] if is_list else field.type
        if dataclasses.is_dataclass(item):
            decoder: Any = decode_all if is_list else decode
            nested.append((field.name, functools.partial(decoder, item)))
    return nested


def _decode_nested(kind: Any, values: list[dict[str, Any]]) -> None:
    for name, decode_field in _nested_fields(kind):
        for value in values:
            if value.get(name):
                value[name] = decode_field(value[name])


def decode_all(kind: type[Record], values: list[dict[str, Any]]) -> list[Record]:
    _decode_nested(kind, values)
    return [kind(**value) for value in values]


def decode_lines(kind: type[Record], lines: bytes) -> list[Record]:
    """Decodes the lines of an export. Their keys are in the order of the fields, so they need no matching by name."""
    values = json.loads(b"[" + lines[:-1].replace(b"\n", b",") + b"]")
    _decode_nested(kind, values)
    return [kind(*value.values()) for value in values]


def decode(kind: type[Record], value: dict[str, Any]) -> Record:
    return decode_all(kind, [value])[0]
