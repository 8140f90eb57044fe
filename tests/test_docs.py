"""The examples in the README and the manual run, and their links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

import holdem_lab as hl
from holdem_lab.bots.heuristic.profile import PARAMETERS, Profile, bounds
from holdem_lab.cli.app import app
from holdem_lab.reading.features import FEATURES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "data/README.md"]


def examples(page, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "experiments", tmp_path / "experiments")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), names)


@pytest.mark.slow
def test_the_guides_program_passes_its_check(command, tmp_path):
    for name, language in [("bot.py", "py"), ("bot.toml", "toml")]:
        (tmp_path / name).write_text(examples(ROOT / "docs/bring-your-own.md", language)[0], encoding="utf-8")
    assert command("check", tmp_path / "bot.toml").returncode == 0


def test_the_readme_links_to_every_page():
    linked = re.findall(r"\]\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert set(linked) == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_manual_lists_every_parameter_as_the_code_defines_it():
    page = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    for name in PARAMETERS:
        field, (low, high) = Profile.model_fields[name], bounds(name)
        assert f"| `{name}` | {field.default:g} | {low:g} to {high:g} | {field.description} |" in page


def test_the_manual_lists_every_public_name_and_command():
    rows = [line.split("|") for line in (ROOT / "docs/interface.md").read_text(encoding="utf-8").splitlines()]
    names, commands = ({*re.findall(r"`(\w+)`", "".join(row[at] for row in rows if row[1:]))} for at in (2, 3))
    assert (names | {"InputError"}, commands) == (set(hl.__all__), set(get_command(app).commands))


def test_the_manual_lists_every_feature_in_order():
    rows = "".join(f"| `{name}` | {meaning} |\n" for name, meaning in FEATURES.items())
    assert (ROOT / "docs/features.md").read_text(encoding="utf-8").endswith(rows)
