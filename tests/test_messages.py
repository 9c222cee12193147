"""A message names an option through `linkgraph.messages`, so that each front end can spell it."""

import ast
import re
from pathlib import Path

import pytest

import linkgraph

PACKAGE = Path(linkgraph.__file__).parent
LIBRARY = [path for path in sorted(PACKAGE.rglob("*.py")) if PACKAGE / "cli" not in path.parents]
SPELLERS = ("option", "options", "either")
# These spell the flags, or have one that only the command shows or that a finding stores.
WITH_BARE_FLAGS = {"analysed_graph.py", "messages.py", "options.py", "causes.py", "content.py"}


def outside(tree, is_skipped):
    """The nodes of a syntax tree, but for those that are skipped and all below them."""
    for child in ast.iter_child_nodes(tree):
        if not is_skipped(child):
            yield child
            yield from outside(child, is_skipped)


def is_advice(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in SPELLERS


def is_a_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@pytest.fixture(scope="module")
def trees():
    return {path: ast.parse(path.read_text("utf-8")) for path in LIBRARY}


def test_no_message_spells_a_flag_itself(trees):
    with_flags = {
        path.name
        for path, tree in trees.items()
        for node in outside(tree, lambda node: is_advice(node) or is_a_docstring(node))
        if isinstance(node, ast.Constant) and re.search(r"(^|[ (])--[a-z]", str(node.value))
    }
    assert with_flags - WITH_BARE_FLAGS == set()


def test_no_option_is_spelt_as_a_module_is_imported(trees):
    for path, tree in trees.items():
        at_import = outside(tree, lambda node: isinstance(node, ast.FunctionDef | ast.Lambda))
        assert not any(map(is_advice, at_import)), path
