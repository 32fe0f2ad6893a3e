"""Makes keywords of the options' rows, which also make the flags of the commands."""

import difflib
import inspect
import io
import json
import keyword
import numbers
import os
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ._lib import native
from .errors import UsageError

StrPath = str | os.PathLike[str]
Function = TypeVar("Function", bound=Callable[..., Any])
DEFAULT_STORE = "wikicrawl.store"


def _keyword_for(name: str) -> str:
    return name.replace("-", "_") + "_" * keyword.iskeyword(name)


@dataclass
class Row:
    name: str
    help: str
    is_switch: bool
    is_path: bool
    repeatable: bool
    number: str
    choices: list[str]

    @property
    def annotation(self) -> str:
        if self.is_switch:
            return "bool | None"
        text = "StrPath" if self.is_path else f"Literal{self.choices}" if self.choices else "str"
        one = f"{self.number} | {text}" if self.number else text
        return f"{one} | Iterable[{one}] | None" if self.repeatable else f"{one} | None"


class Keywords:
    """The keywords of one call."""

    def __init__(self, rows: Iterable[dict[str, Any]], without: Iterable[str] = ()) -> None:
        self.rows = {_keyword_for(row["name"]): Row(**row) for row in rows if row["name"] not in without}

    def read(self, options: Mapping[str, Any]) -> dict[str, list[bytes]]:
        """Returns the options as text, by the names of their rows. None leaves an option out."""
        texts = {}
        for name, value in options.items():
            row = self.rows.get(_keyword_for(name))
            if row is None:
                nearest = difflib.get_close_matches(name, self.rows, n=1)
                raise TypeError(
                    f"unexpected keyword argument {name!r}" + "".join(f". Did you mean {n!r}?" for n in nearest)
                )
            if not row.repeatable and not _is_single(value):
                raise TypeError(f"{name} takes one value, not a {type(value).__name__}")
            if value is not None:
                texts[row.name] = as_texts(value)
        return texts

    def describe(self, function: Function) -> Function:
        """Decorates a function with `**options`, so that help() and the stubs name each keyword."""
        signature = inspect.signature(function)
        parameters = list(signature.parameters.values())[:-1]
        lines = [inspect.cleandoc(function.__doc__ or ""), "", "Keyword Args:"]
        for name, row in self.rows.items():
            parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None))
            text = with_keywords(row.help)
            lines.append(textwrap.fill(f"{name}: {text}.", 100, initial_indent=" " * 4, subsequent_indent=" " * 8))
        function.__doc__ = "\n".join(lines)
        vars(function).update(__signature__=signature.replace(parameters=parameters), keywords=self)
        return function


def _is_single(value: object) -> bool:
    return isinstance(value, (str, bytes, io.IOBase)) or not isinstance(value, Iterable)


def as_text(value: object) -> bytes:
    """Returns a value as the command line would get it."""
    if not isinstance(value, (str, bytes, os.PathLike, numbers.Number)):
        raise TypeError(f"expected a string, a path or a number, not {type(value).__name__}")
    text = os.fsencode(str(value) if isinstance(value, numbers.Number) else value)
    if b"\0" in text:
        raise UsageError(f"{value!r} has a null character")
    return text


def as_texts(value: Any) -> list[bytes]:
    return [as_text(each) for each in ([value] if _is_single(value) else value)]


def with_keywords(message: str) -> str:
    """Spells the flags in a message as keywords, except within a quoted command."""
    pattern = r"'wikicrawl [^']*'|(?<![\w-])--([a-z]+(?:-[a-z]+)*)"
    return re.sub(pattern, lambda found: _keyword_for(found[1]) if found[1] else found[0], message)


ROWS = json.loads(native.option_rows())
