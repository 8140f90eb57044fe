"""The results that release 0.4 stored, one for each study, and what a user reads in them.

`python -m tests.released.results` stores those that are missing. Never store one again to make a failing test pass.
"""

import json
import shutil
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies.keeping import RESULT_FILE

STORED = Path(__file__).parent / "0.4" / "results"
FIGURES = STORED / "figures.json"
WHOLE = ("compare", "sweep", "match")  # these keep their work too
_SHORT = {"rules": hl.Rules(stack=120, small_blind=10, big_blind=30)}
_DUEL = {"field": ["cleo@0.2"], **_SHORT}
_ADA = "ada@0.2"


def _hands(out):
    return hl.simulate([_ADA, "caller"], tournaments=6, log="actions", out=out.parent / "hands")


def _pushfold(out):
    (file := out.parent / "pushfold.toml").write_text("[pushfold]\nstacks = [3, 4]")
    return hl.run_experiment(file, out=out)


STUDIES = {
    "compare": lambda out: hl.compare(_ADA, "maniac", **_DUEL, until="settled", tournaments=40, partings=True, out=out),
    "sweep": lambda out: hl.sweep(
        _ADA, {"push_width": [0.2, 0.9], "field": ["caller", "maniac"]}, **_SHORT, tournaments=20, out=out
    ),
    "tune": lambda out: hl.tune(_ADA, "push_width", fields=["caller", "maniac"], **_SHORT, budget=800, out=out),
    "match": lambda out: hl.match([_ADA, "maniac"], hands=40, rules={"max_hands": 10}, out=out),
    "matchups": lambda out: hl.matchups([_ADA, "maniac"], tournaments=20, **_SHORT, out=out),
    "league": lambda out: hl.league(["folder", "caller"], tournaments=30, **_SHORT, out=out),
    "leaks": lambda out: hl.leaks("folder", field=["caller"], tournaments=60, blueprint=False, **_SHORT, out=out),
    "learn": lambda out: hl.learn(["caller"], start="caller", budget=40, **_SHORT, out=out),
    "solve": lambda out: hl.solve(rules=hl.Rules(seats=2, stack=100, blind_growth=1), budget=1_000, out=out),
    "fit": lambda out: hl.fit(_hands(out), _ADA, out=out),
    "review": lambda out: hl.review(_hands(out), _ADA, hands=4, deals=100, out=out),
    "situation": lambda out: hl.Situation([90, 60]).values(_ADA, "AhKd", field="caller", deals=100, out=out),
    "pushfold": _pushfold,
}


def figures_of(result):
    """By attribute. Words may be improved, so there is no verdict; nor is there anything that is played on demand."""
    if isinstance(result, pd.DataFrame):
        return zlib.crc32(result.to_csv(float_format="%.9g", lineterminator="\n").encode())
    if not hasattr(result, "experiment"):
        return repr(result) if isinstance(result, str | int | float | tuple | list | None) else _bot_in(result)
    names = [name for name in vars(result) if name[0] != "_" and name not in ("experiment", "run", "holdouts")]
    names += [name for name in ("faults", "unit", "stopped", "pairs") if hasattr(result, name)]
    return {name: figures_of(getattr(result, name)) for name in names}


def _bot_in(value):
    return repr(value) if isinstance(value, dict) else policy_of(value).name


def asked_of(result):
    asked = result.experiment
    return [asked.study, asked.version, asked.seed, [each.name for each in asked.bots + asked.field]]


if __name__ == "__main__":
    recorded = json.loads(FIGURES.read_text()) if FIGURES.exists() else {}
    for name in (name for name in STUDIES if not (STORED / name).exists()):
        with TemporaryDirectory() as scratch:
            result = STUDIES[name](folder := Path(scratch, name))
            recorded[name] = {"asked": asked_of(result), "figures": figures_of(result)}
            if name in WHOLE:
                shutil.copytree(folder, STORED / name, ignore=shutil.ignore_patterns(".*"))
            else:
                (STORED / name).mkdir(parents=True)
                shutil.copy(folder / RESULT_FILE, STORED / name)
        FIGURES.write_text(json.dumps(recorded, indent=1, sort_keys=True) + "\n")
