"""Seeded no-limit hold'em sit-and-gos for research on poker bots.

The names in `__all__` are the public interface. Each is imported when first used, so importing the package is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from holdem_lab import casino as casino
    from holdem_lab.analysis import plots as plots
    from holdem_lab.bots.choices import CALL as CALL
    from holdem_lab.bots.choices import FOLD as FOLD
    from holdem_lab.bots.choices import Choice as Choice
    from holdem_lab.bots.choices import raise_to as raise_to
    from holdem_lab.bots.profile import Profile as Profile
    from holdem_lab.bots.profile import profile as profile
    from holdem_lab.bots.view import View as View
    from holdem_lab.cards.hand_value import HandValue as HandValue
    from holdem_lab.cards.hand_value import evaluate as evaluate
    from holdem_lab.game.rules import Rules as Rules
    from holdem_lab.odds.equity import equity as equity
    from holdem_lab.odds.heads_up import heads_up_matrix as heads_up_matrix
    from holdem_lab.odds.icm import icm as icm
    from holdem_lab.odds.preflop_compute import compute_preflop_table as compute_preflop_table
    from holdem_lab.odds.preflop_table import preflop_table as preflop_table
    from holdem_lab.odds.push_fold import push_fold as push_fold
    from holdem_lab.runs.phh.importing import read_phh as read_phh
    from holdem_lab.runs.run import Run as Run
    from holdem_lab.runs.simulate import simulate as simulate
    from holdem_lab.runs.storage.loading import load as load
    from holdem_lab.studies.compare import compare as compare
    from holdem_lab.studies.experiment import run_experiment as run_experiment
    from holdem_lab.studies.matchups import matchups as matchups
    from holdem_lab.studies.objective import objective as objective
    from holdem_lab.studies.push_fold_losses import push_fold_losses as push_fold_losses
    from holdem_lab.studies.sweep import sweep as sweep
    from holdem_lab.studies.tune import tune as tune
    from holdem_lab.support.errors import InputError as InputError

__version__ = "0.2.0"

_MODULE_OF = {
    "CALL": "bots.choices",
    "Choice": "bots.choices",
    "FOLD": "bots.choices",
    "HandValue": "cards.hand_value",
    "InputError": "support.errors",
    "Profile": "bots.profile",
    "Rules": "game.rules",
    "Run": "runs.run",
    "View": "bots.view",
    "compare": "studies.compare",
    "compute_preflop_table": "odds.preflop_compute",
    "equity": "odds.equity",
    "evaluate": "cards.hand_value",
    "heads_up_matrix": "odds.heads_up",
    "icm": "odds.icm",
    "load": "runs.storage.loading",
    "matchups": "studies.matchups",
    "objective": "studies.objective",
    "preflop_table": "odds.preflop_table",
    "profile": "bots.profile",
    "push_fold": "odds.push_fold",
    "push_fold_losses": "studies.push_fold_losses",
    "raise_to": "bots.choices",
    "read_phh": "runs.phh.importing",
    "run_experiment": "studies.experiment",
    "simulate": "runs.simulate",
    "sweep": "studies.sweep",
    "tune": "studies.tune",
}
_SUBPACKAGES = {"casino": "casino", "plots": "analysis.plots"}
__all__ = [*_MODULE_OF, *_SUBPACKAGES]


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"{__name__}.{_SUBPACKAGES[name]}")
    if name in _MODULE_OF:
        globals()[name] = getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
