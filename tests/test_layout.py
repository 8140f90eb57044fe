"""The shape of the package."""

import ast
import inspect
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import pytest

import holdem_lab as hl
from holdem_lab.cli.app import app

PACKAGE = Path(hl.__file__).parent
LAYERS = "support cards odds game reading bots engine histories analysis runs studies envs casino cli".split()  # noqa: SIM905
# `Run.situation` and `Run.report` are released ways into a study, so they reach up, and only when they are called.
REACHES_UP = {"runs/run.py": ("holdem_lab.studies.situations.", "holdem_lab.studies.review.report.")}


def imported_names(source, package):
    """Every import in full, such as "holdem_lab.cards.deck.CARD_NAMES", however it was written."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_of(path):
    return imported_names(path.read_text(encoding="utf-8"), ".".join(path.parent.relative_to(PACKAGE.parent).parts))


def out_of_order(folder, names):
    """The package's top offers every layer, so only the last may use it, but for the version."""
    if folder == LAYERS[-1]:
        return []
    allowed = [*(LAYERS[:3] if folder == "casino" else LAYERS[: LAYERS.index(folder)]), folder, "__version__"]
    ours = (name for name in names if name.partition(".")[0] == "holdem_lab")
    return [name for name in ours if f"{name}.".split(".")[1] not in allowed]


@pytest.mark.slow
def test_each_folder_imports_only_from_those_above_it():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)
    for path in PACKAGE.glob("*/**/*.py"):
        allowed = REACHES_UP.get(path.relative_to(PACKAGE).as_posix(), ())
        names = (name for name in imports_of(path) if not name.startswith(allowed))
        assert not out_of_order(path.relative_to(PACKAGE).parts[0], names), path


def test_no_modules_import_each_other_in_a_circle():
    paths = (path for path in PACKAGE.glob("*/**/*.py") if path.stem != "__init__")
    modules = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path for path in paths}
    graph = {
        module: {each for name in imports_of(path) for each in (name, name.rpartition(".")[0])} & modules.keys()
        for module, path in modules.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(modules)


@pytest.mark.parametrize(
    "source",
    [
        "import holdem_lab.runs.run",
        "import os, holdem_lab.runs as runs",
        "import holdem_lab as hl",
        "from holdem_lab import runs",
        "from holdem_lab import simulate",
        "from ..runs import run",
        "def late():\n    from holdem_lab.runs.run import Run",
    ],
)
def test_no_way_of_writing_an_import_escapes_the_layers(source):
    assert out_of_order("cards", imported_names(source, "holdem_lab.cards"))


@pytest.mark.slow
def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [needs for extra, needs in project["optional-dependencies"].items() if extra not in ("dev", "bench")]
    declared = {re.match(r"[\w-]+", each)[0] for needs in (project["dependencies"], *extras) for each in needs}
    imported = {name.partition(".")[0] for path in PACKAGE.rglob("*.py") for name in imports_of(path)}
    providers = packages_distributions()
    for library in imported - sys.stdlib_module_names - {"holdem_lab"}:
        assert declared & {name.lower().replace("_", "-") for name in providers.get(library, [library])}, library


def own_members(thing):
    classes = [each for each in getattr(thing, "__mro__", ()) if each.__module__.startswith("holdem_lab")]
    return [member for each in classes for member in vars(each).items()]


@pytest.mark.parametrize("module", [hl, hl.casino, hl.plots])
def test_every_public_name_has_a_docstring(module):
    for name in module.__all__:
        thing = getattr(module, name)
        assert thing.__doc__, name
        for member, value in own_members(thing):
            if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property)):
                assert value.__doc__, f"{name}.{member}"


def test_every_commands_help_has_an_example(command):
    from typer.main import get_command

    names = list(get_command(app).commands)
    assert len(names) >= 14
    for name in names:
        assert f"holdem-lab {name}" in " ".join(command(name, "--help").stdout.partition("Example")[2].split())
