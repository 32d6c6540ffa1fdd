"""The rules of docs/architecture.md that import-linter cannot state."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import snugfit
from snugfit.kinds.registry import KINDS

PACKAGE = Path(snugfit.__file__).parent
CHECKERS = re.compile(
    r"snugfit\.([\w.]+\.check(\.\w+)?|interlock\.(replay|sweeping)|pencil\.checking)"
)
# What a checker may import: other checkers, the classes that hold parsed data, and wording.
CHECKERS_MAY_USE = re.compile(
    rf"{CHECKERS.pattern}|snugfit\.(core\.\w+|kinds\.protocols|text\.wording|.*\.(model|pieces|moves|tiles|clues))"
)


@pytest.fixture(scope="module")
def imports():
    """For each module, those of the package that it imports, for types or otherwise."""
    graph = grimp.build_graph("snugfit", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def trees(*patterns):
    return {path: ast.parse(path.read_text()) for each in patterns for path in PACKAGE.glob(each)}


def test_no_files_outside_kinds_import_each_other_in_a_circle(imports):
    outside = {
        module: used for module, used in imports.items() if not module.startswith("snugfit.kinds.")
    }
    assert len(list(TopologicalSorter(outside).static_order())) >= len(outside) > 100


def test_a_model_imports_no_solver_checker_writer_or_drawing(imports):
    models = [module for module in imports if module.endswith(".model")]
    forbidden = re.compile(
        r"\.(kernels|runs|pictures|search|solve|check|formats|write|views|draw)\b"
    )
    assert len(models) >= len(KINDS.values())
    assert [used for model in models for used in imports[model] if forbidden.search(used)] == []


def test_checkers_import_only_parsed_data(imports):
    used = {each for module in filter(CHECKERS.fullmatch, imports) for each in imports[module]}
    assert "snugfit.pencil.hooks.model" in used
    assert [module for module in used if not CHECKERS_MAY_USE.fullmatch(module)] == []


def test_checkers_use_no_method_or_function_of_a_model():
    data = trees("**/model.py", "*/pieces.py", "*/tiles.py", "pencil/*/clues.py")
    behaviour = {
        node.name
        for tree in data.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    } - {"name_of"}  # which only words a message
    checkers = trees("**/check.py", "**/check/*.py", "interlock/replay.py")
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


def test_no_function_is_named_by_a_string():
    named = re.compile(r"[a-z_]+(\.[a-z_]+)*:[A-Za-z_]+")
    strings = [
        node.value
        for tree in trees("**/*.py").values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert len(strings) > 1_000
    assert [each for each in strings if named.fullmatch(each) and "." in each] == []


def test_no_class_name_means_two_things():
    nodes = (node for tree in trees("**/*.py").values() for node in tree.body)
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, uses in names.items() if uses > 1] == []
