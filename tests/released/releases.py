"""The releases, each with a folder of the `files` that it wrote and the values that it `expected`."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import holdem_lab as hl

HERE = Path(__file__).parent
COMMITS = {"0.2": "29e1bb4", "0.3": "f394a13"}
_PROFILES = ("ada", "bruno", "cleo", "dara", "emil", "champion")


def offers(number):
    """Whether the running code has what that release brought."""
    return tuple(map(int, hl.__version__.split(".")[:2])) >= tuple(map(int, number.split(".")))


@dataclass(frozen=True)
class Release:
    number: str

    @property
    def files(self):
        return HERE / self.number / "files"

    def expected(self, topic):
        return HERE / self.number / "expected" / f"{topic}.json"

    def recorded(self, topic):
        path = self.expected(topic)
        return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}

    def copied_to(self, folder):
        """What it wrote, beside the inputs that it was given."""
        for source in (HERE / "inputs", self.files):
            shutil.copytree(source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
        return folder

    def named(self, name):
        """What the running code calls one of this release's bots."""
        try:
            return hl.profile(f"{name}@{self.number}").name if name in _PROFILES else name
        except hl.InputError:  # no later release has begun
            return name

    def bots(self, *names):
        return {name: self.named(name) for name in names}

    def profile(self, base, **changes):
        return hl.profile(self.named(base), **{"name": base} | changes)


RELEASES = [Release(number) for number in COMMITS]
