"""What a stored result holds. The names of the forms and of their parts are the file format, so they never change.

A file names a form, never a class or an attribute. To move or rename one of those, change `home` or `attributes` here.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Form(NamedTuple):
    home: str  # the class, below `holdem_lab`. It is text because the studies import what stores them
    parts: Mapping[str, str]  # what each may be: a form or one of the kinds in `packing.py`, or several, parted by "|"
    attributes: Mapping[str, str] = {}  # of the parts whose attribute has another name


def _all(kind: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), kind)


_BOT = "bot|policy"
_RESULT = {"experiment": "experiment"}
_PLAYED, _FAULTS = _RESULT | {"faults": "tuple"}, {"faults": "_tallies"}
_MADE = _PLAYED | {"bot": _BOT, "holdout": "comparison"}

FORMS = {
    "experiment": Form("studies.keeping.repeating:Experiment", _all("text", "study version") | {"arguments": "dict"}),
    "given": Form("studies.keeping.repeating:Given", _all("text", "digest way_out") | {"paths": "list"}),
    "comparison": Form(
        "studies.compare:Comparison",
        _PLAYED
        | _all("text", "first second")
        | _all("number", "first_prize second_prize difference se low high tournaments diverged capped")
        | {"score": "score", "pairs": "pairs", "margin": "number|none"},
        _FAULTS | {"score": "_score", "pairs": "_pairs", "margin": "_margin"},
    ),
    "pairs": Form(
        "studies.pairs:Pairs",
        _all("tuple", "names setups")
        | {"means": "means", "diverged": "number", "scores": "array", "choices": "list", "partings": "frame|none"},
        {"choices": "_choices", "partings": "_partings"},
    ),
    "means": Form(
        "studies.arena:Means", _all("number", "tournaments played capped") | _all("array|number", "totals squares")
    ),
    "tuning": Form(
        "studies.tuning_result:Tuning",
        _MADE | _all("frame", "changes history") | _all("dict", "parameters holdouts"),
        _FAULTS,
    ),
    "match": Form(
        "studies.match.result:Match", _RESULT | {"table": "frame", "run": "run beside", "stopped": "text|none"}
    ),
    "leaks": Form(
        "studies.leaks.finder:Leaks", _MADE | {"table": "frame", "run": "run on demand"}, _FAULTS | {"run": "_run"}
    ),
    "learning": Form("studies.learning.learn:Learning", _MADE | {"history": "frame"}, _FAULTS),
    "solving": Form("studies.solving.solve:Solving", _RESULT | {"bot": _BOT, "history": "frame", "unit": "text"}),
    "league": Form(
        "studies.league.result:League",
        _PLAYED | _all("frame", "table matrix") | {"cycles": "list", "learners": "dict", "caveat": "text"},
        _FAULTS | {"caveat": "_caveat"},
    ),
    "fit": Form(
        "studies.fitting.result:Fit",
        _RESULT
        | {"bot": _BOT}
        | _all("frame", "agreement differences changes")
        | _all("text", "base player")
        | _all("number", "hands kept_out")
        | _all("tuple", "alike cautions"),
    ),
    "review": Form(
        "studies.review.result:Review",
        _RESULT
        | _all("frame", "decisions summary habits")
        | _all("text", "player reference unit")
        | {"hands": "number", "cautions": "tuple"},
    ),
    "equilibrium": Form(
        "odds.push_fold.result:PushFoldIcm",
        _RESULT
        | _all("frame", "players summary ranges gains gains_se")
        | {"evidence": "evidence", "decision": "tuple|none", "unit": "text"},
        {"evidence": "_evidence"},
    ),
    "evidence": Form(
        "odds.push_fold.evidence:Evidence",
        {"game": "push-fold game"}
        | _all("array", "shares players gained seen unchosen")
        | _all("number", "deals counted"),
        {name: f"_{name}" for name in ("players", "gained", "seen", "unchosen", "deals", "counted")},
    ),
    "push-fold game": Form(
        "odds.push_fold.game:PushFoldGame",
        _all("tuple", "stacks payouts") | _all("number", "ante small_blind") | {"big_blind_ante": "flag"},
    ),
}
