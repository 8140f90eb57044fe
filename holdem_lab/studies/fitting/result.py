"""`Fit`: a fitted profile, and how like the player it is."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.columns import estimate_columns
from holdem_lab.analysis.estimates import estimates, ratio_sums
from holdem_lab.bots.heuristic.profile import Profile
from holdem_lab.studies.keeping.repeating import Result
from holdem_lab.support.display import Display, Section
from holdem_lab.support.text import NO_TYPESETTING, printable

FITTED = "fitted"
_MOST_TOLD = 5
_MOST_ROWS = 8  # of each longer table, for people
Agreed = dict[str, NDArray[np.float64]]  # by bot, whether it agreed at each decision


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Result):
    """What `fit` found for `player`, from that many `hands`, of which `kept_out` were not shown to the search.

    - `bot`: the fitted `Profile`. It goes wherever a bot does, and `bot.to_toml(path)` saves it.
    - `agreement`: for "fitted" and each shipped profile, the best first, how often its likeliest choice of fold, call
      and raise was the player's in the hands kept out (`agreement`, `se`, `low`, `high`), and its `difference` from
      the fit there. `chance` is its mean chance of making the player's choice, and `brier` the mean squared error of
      its three chances, which is least for a profile that mixes as the player does.
    - `differences`: the kinds of `spot` where the player makes a `choice` more often than the fit would, ranked from 1:
      the `decisions` there, the share of them for the `player` and the `fitted`, and the `difference` with its `se`.
    - `changes`: by parameter, its value `before` (in the shipped profile `base`) and `after`, the largest moves first.
    - `alike`: the shipped profile that agrees most, which is `nearest`, then any that are not clearly behind it.
    - `cautions`: what limits the result, such as too few hands.
    """

    bot: Profile
    agreement: pd.DataFrame
    differences: pd.DataFrame
    changes: pd.DataFrame
    base: str
    alike: tuple[str, ...]
    player: str
    hands: int
    kept_out: int
    cautions: tuple[str, ...]

    @property
    def nearest(self) -> str:
        """The shipped profile that agrees most with the player."""
        return self.alike[0]

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        shipped, fitted = self.agreement.loc[self.nearest], self.agreement.loc[FITTED, "agreement"]
        gain = f"with {fitted:.1%}" + ("" if shipped["difference_high"] < 0 else ", which is not clearly more")
        close = f" Not clearly behind {self.nearest}: {', '.join(self.alike[1:])}." if self.alike[1:] else ""
        return (
            f"{printable(self.player)} plays most like {self.nearest}, who agrees with {shipped['agreement']:.1%} of "
            f"their choices in the {self.kept_out:,} of {self.hands:,} hands kept out of the search.{close} "
            f"The fitted profile agrees {gain}."
        )

    def _files(self, folder: Path) -> dict[str, str]:
        return {"profile.toml": self.bot.to_toml()}

    def _sentences(self) -> list[str]:
        return [
            f"{row.spot}: {row.choice} in {row.player:.0%} of {row.decisions:,} decisions, the fit in {row.fitted:.0%}"
            for row in self.differences.head(_MOST_TOLD).itertuples()
        ]

    def _heading(self) -> str:
        return "They differ most here:" if len(self.differences) else "They differ clearly in no kind of spot."

    def _display(self, for_people: bool) -> Display:
        agreement, changes, differences = self.agreement, self.changes, self.differences
        if for_people:
            agreement = agreement[["agreement", "low", "high"]]
            changes = changes[["before", "after"]].head(_MOST_ROWS)
            differences = differences[["choice", "player", "fitted", "decisions", "spot"]].head(_MOST_ROWS)
        formats = dict.fromkeys(agreement, ".1%") | {"before": "g", "after": "g", "player": ".0%", "fitted": ".0%"}
        sections = [
            Section("agreement", "Choices that agree, in the hands kept out (95% intervals)", agreement, formats),
            Section("changes", f"The fit is {self.base} with these changes, the largest first", changes, formats),
            Section("differences", "Where the player makes a choice more often than the fit", differences, formats),
        ]
        names = "verdict", "cautions", "nearest", "alike", "base", "hands", "kept_out"
        facts = {name: getattr(self, name) for name in names}
        told = [section for section in sections if not for_people or len(section.frame)]
        return Display(told, facts | {"profile": self.bot.model_dump()}, self.verdict)

    def __repr__(self) -> str:
        ranked = (f"{rank}. {text}" for rank, text in enumerate(self._sentences(), 1))
        return "\n".join([self.verdict, *map(printable, self.cautions), self._heading(), *ranked])

    def _repr_html_(self) -> str:
        told = "".join(f"<p>{escape(text)}</p>" for text in (self.verdict, *self.cautions))
        table = self.agreement[["agreement", "low", "high"]].to_html(float_format="{:.1%}".format, border=0)
        items = "".join(f"<li>{escape(text)}</li>" for text in self._sentences())
        return f'<div class="{NO_TYPESETTING}">{told}{table}<p>{self._heading()}</p><ol>{items}</ol></div>'


class Scores(NamedTuple):
    """Of one bot, by decision."""

    agrees: NDArray[np.float64]
    chance: NDArray[np.float64]
    brier: NDArray[np.float64]


def scores_of(chances: NDArray[np.float32], taken: NDArray[np.intp]) -> Scores:
    """Bots are ranked by `agrees`, since `chance` marks one down for mixing, even just as the player does."""
    is_taken, is_likeliest = np.eye(chances.shape[1])[taken], chances == chances.max(axis=1, keepdims=True)
    agrees = (is_likeliest * is_taken).sum(axis=1) / is_likeliest.sum(axis=1)
    return Scores(agrees, (chances * is_taken).sum(axis=1), ((chances - is_taken) ** 2).sum(axis=1))


def agreement_table(scores: dict[str, Scores], hand: NDArray[np.intp]) -> pd.DataFrame:
    agreed = {name: each.agrees for name, each in scores.items()}
    behind = _behind(agreed, FITTED, hand).set_axis(estimate_columns("difference"), axis=1)
    table = _means(agreed, hand, is_share=True).rename(columns={"value": "agreement"}).join(behind)
    table["chance"] = pd.Series({name: each.chance.mean() for name, each in scores.items()})
    table["brier"] = pd.Series({name: each.brier.mean() for name, each in scores.items()})
    return table.rename_axis("bot").sort_values("agreement", ascending=False, kind="stable")


def most_alike(agreed: Agreed, hand: NDArray[np.intp]) -> tuple[str, ...]:
    """The shipped profile that agrees most, then any that are not clearly behind it."""
    shipped = sorted((name for name in agreed if name != FITTED), key=lambda name: -agreed[name].sum())
    behind = _behind(agreed, shipped[0], hand)
    return tuple(name for name in shipped if not behind.loc[name, "high"] < 0)


def _behind(agreed: Agreed, leader: str, hand: NDArray[np.intp]) -> pd.DataFrame:
    return _means({name: each - agreed[leader] for name, each in agreed.items()}, hand, is_share=False)


def _means(values: Agreed, hand: NDArray[np.intp], is_share: bool) -> pd.DataFrame:
    """A hand's decisions go together, so the errors are by hand."""
    rows = pd.DataFrame({"all": 0, "hand": hand})
    sums = ratio_sums(rows, ["all"], {name: (each, 1) for name, each in values.items()}, ["hand"])
    return estimates(sums, is_share).droplevel("all")[["value", "se", "low", "high"]]
