"""The shape of the package."""

import ast
import inspect
from pathlib import Path

import pytest

import holdem_lab as hl
from holdem_lab.cli.app import app

PACKAGE = Path(hl.__file__).parent
LAYERS = "support cards odds game reading bots engine histories analysis runs studies casino cli".split()  # noqa: SIM905


def test_each_folder_imports_only_from_those_above_it():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)
    for path in PACKAGE.glob("*/**/*.py"):
        folder = path.relative_to(PACKAGE).parts[0]
        allowed = LAYERS[:3] if folder == "casino" else LAYERS[: LAYERS.index(folder)]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("holdem_lab."):
                assert node.module.split(".")[1] in [*allowed, folder], path


@pytest.mark.parametrize("module", [hl, hl.casino, hl.plots])
def test_every_public_name_has_a_docstring(module):
    for name in module.__all__:
        thing = getattr(module, name)
        assert thing.__doc__, name
        for member, value in vars(thing).items() if inspect.isclass(thing) else ():
            if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property)):
                assert value.__doc__, f"{name}.{member}"


def test_every_commands_help_has_an_example(command):
    from typer.main import get_command

    names = list(get_command(app).commands)
    assert len(names) == 14
    for name in names:
        assert f"holdem-lab {name}" in " ".join(command(name, "--help").stdout.partition("Example")[2].split())
