"""The rules of docs/architecture.md that import-linter cannot state."""

import ast
import dataclasses
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest
from snugfit.kinds.entries import Entry

import snugfit
from snugfit.kinds.registry import KINDS

PACKAGE = Path(snugfit.__file__).parent
CHECKERS = re.compile(r"snugfit\.(kinds\.\w+\.check(\.\w+)?|.*\.replay|pencil\.checking)")
# What a checker may import: other checkers, the classes that hold parsed data, and wording.
CHECKERS_MAY_USE = re.compile(
    rf"{CHECKERS.pattern}|snugfit\.(core\.\w+|text\.wording|.*\.(model|pieces|moves|tiles|clues))"
)


@pytest.fixture(scope="module")
def imports():
    """For each module, those of the package that it imports, for types or otherwise."""
    graph = grimp.build_graph("snugfit", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def trees(*patterns):
    return {path: ast.parse(path.read_text()) for each in patterns for path in PACKAGE.glob(each)}


def test_no_files_outside_core_import_each_other_in_a_circle(imports):
    outside = {module: used for module, used in imports.items() if ".core." not in module}
    assert len(list(TopologicalSorter(outside).static_order())) >= len(outside) > 100


def test_a_model_imports_no_solver_checker_writer_or_drawing(imports):
    models = [module for module in imports if module.endswith(".model")]
    forbidden = re.compile(
        r"\.(engines|runs|pictures|search|solve|check|formats|write|views|draw)\b"
    )
    assert len(models) == len(KINDS.values())
    assert [used for model in models for used in imports[model] if forbidden.search(used)] == []


def test_checkers_import_only_parsed_data(imports):
    used = {each for module in filter(CHECKERS.fullmatch, imports) for each in imports[module]}
    assert "snugfit.pencil.hooks.model" in used
    assert [module for module in used if not CHECKERS_MAY_USE.fullmatch(module)] == []


def test_checkers_use_no_method_or_function_of_a_model():
    data = trees("kinds/*/model.py", "kinds/*/pieces.py", "kinds/*/tiles.py", "kinds/*/clues.py")
    behaviour = {
        node.name
        for tree in data.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    } - {"name_of"}  # which only words a message
    checkers = trees("kinds/*/check.py", "kinds/*/check/*.py", "kinds/*/assembly/replay.py")
    used = {
        node.attr if isinstance(node, ast.Attribute) else node.name
        for tree in checkers.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute | ast.alias)
    }
    assert {"lying_flat", "may_lie_on", "cells_by_region"} <= behaviour
    assert used & behaviour == set()


def test_front_ends_use_no_private_member():
    private = [
        f"{path.name}: {ast.unparse(node)}"
        for path, tree in trees("cli/*.py", "web/*.py").items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
        and re.match(r"_(?!_|asdict)", node.attr)
        and ast.unparse(node.value) != "self"
    ]
    assert private == []


def entries_in(value):
    if isinstance(value, Entry):
        yield value
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from entries_in(each)


@pytest.mark.parametrize("kind", KINDS.values(), ids=lambda kind: kind.name)
def test_every_entry_of_a_table_names_a_function(kind):
    entries = list(entries_in({f.name: getattr(kind, f.name) for f in dataclasses.fields(kind)}))
    assert len(entries) > 10
    assert all(callable(entry.load()) for entry in entries)
