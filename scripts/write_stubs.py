#!/usr/bin/env python3
"""Writes the type stubs of the built Python package in FOLDER, in which each `**options` is spelt out."""

import ast
import importlib
import sys
from pathlib import Path
from typing import Any

MODULES = ("_corpus", "_filling", "_single_pages")
IMPORTS = "from collections.abc import Iterable\nfrom typing import Literal\n"


def stub_of_function(node: ast.FunctionDef, function: Any) -> ast.stmt:
    if hasattr(function, "keywords"):
        node.args.kwarg = None
        for name, row in function.keywords.rows.items():
            node.args.kwonlyargs.append(ast.arg(name, ast.parse(row.annotation, mode="eval").body))
            node.args.kw_defaults.append(ast.Constant(None))
    node.decorator_list = []
    node.body = [ast.Expr(ast.Constant(function.__doc__ or ...))]
    return node


def stubs_of(body: list[ast.stmt], owner: Any) -> list[ast.stmt]:
    """Keeps the docstring, the imports, and the public classes and functions."""
    stubs: list[ast.stmt] = []
    for node in body:
        if isinstance(node, ast.FunctionDef) and (node.name.startswith("__") or not node.name.startswith("_")):
            stubs.append(stub_of_function(node, getattr(owner, node.name)))
        elif isinstance(node, ast.ClassDef):
            node.body = stubs_of(node.body, getattr(owner, node.name))
            stubs.append(node)
        elif isinstance(node, ast.ImportFrom) or node is body[0]:
            stubs.append(node)
    return stubs


def main(folder: Path) -> None:
    sys.path.insert(0, str(folder.parent))
    for name in MODULES:
        tree = ast.parse((folder / f"{name}.py").read_text(encoding="utf-8"))
        tree.body = stubs_of(tree.body, importlib.import_module(f"wikicrawl.{name}"))
        tree.body[1:1] = ast.parse(IMPORTS).body
        (folder / f"{name}.pyi").write_text(ast.unparse(tree) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
