"""Makes keywords of the options' rows, which also make the flags of the commands."""

import difflib
import inspect
import json
import keyword
import os
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ._lib import native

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
            text = re.sub(r"--([a-z-]+)", lambda flag: _keyword_for(flag[1]), row.help)
            lines.append(textwrap.fill(f"{name}: {text}.", 100, initial_indent=" " * 4, subsequent_indent=" " * 8))
        function.__doc__ = "\n".join(lines)
        vars(function).update(__signature__=signature.replace(parameters=parameters), keywords=self)
        return function


def _is_single(value: object) -> bool:
    return isinstance(value, (str, bytes)) or not isinstance(value, Iterable)


def as_texts(value: Any) -> list[bytes]:
    """Returns one value, or each of several, as the command line would get it."""
    values = [value] if _is_single(value) else value
    return [os.fsencode(each if isinstance(each, (bytes, os.PathLike)) else str(each)) for each in values]


ROWS = json.loads(native.option_rows())
