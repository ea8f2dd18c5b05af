import ast
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "mark1"
LAYERS = ["machine", "stimuli", "lab", "panel", "cli"]
GROUND = {"errors", "bundled"}  # import nothing, and serve every layer


def imports(layer):
    for file in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import, which this test cannot follow"
                yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    used = {name[1] for name in imports(layer) if name[0] == "mark1"}
    assert layer in used and used <= GROUND | set(LAYERS[: LAYERS.index(layer) + 1])


def test_only_the_panel_imports_pygame():
    assert [layer for layer in LAYERS if any(name[0] == "pygame" for name in imports(layer))] == ["panel"]


def test_the_machine_needs_only_numpy_and_numba():
    outside = {name[0] for name in imports("machine")} - sys.stdlib_module_names - {"mark1"}
    assert outside <= {"numpy", "numba", "llvmlite"}
