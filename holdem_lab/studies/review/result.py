"""`Review`: a player's decisions, ranked by what they cost, and how they are told."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

import pandas as pd

from holdem_lab.engine.score import PRIZE_SHARE, WINNINGS, Score
from holdem_lab.runs.replay import Replay, replay
from holdem_lab.studies.keeping.repeating import Result
from holdem_lab.studies.review.grading import KINDS
from holdem_lab.studies.review.replays import HandsInMemory
from holdem_lab.studies.review.sums import EVERYTHING, OTHER_SIZES, WELL_JUDGED, verb
from holdem_lab.support.display import Display, Section
from holdem_lab.support.errors import InputError, whole_number
from holdem_lab.support.text import NO_TYPESETTING, counted, one_line

_MOST_DECISIONS, _MOST_DOUBTFUL, _MOST_HABITS = 10, 3, 5  # that people are shown
REACH = 1.96  # standard errors, of a 95% interval over many deals
NO_HABIT = "No costly habit stands out from chance."
_NONE_BETTER = "unclear"  # the best on some deals was the choice made, or did not beat it on the others
_SHOWN = ["tournament", "hand", "step", "position", "depth", "cards", "board", "pot", "took", "better"]


@dataclass(frozen=True, repr=False, eq=False)
class Review(Result):
    """What `review` found in that many `hands` of `player`, against the solved bot called `reference`.

    - `decisions`: ranked from 1 by `cost`, with its `se`. Each has its `tournament`, `hand` and `step`, the spot, what
      the player `took`, and the `better` of that and the reference's choices, whose `gain` is measured on other deals
      than chose it. `caution` marks one that the reference is a poor judge of.
    - `cost`, `se`: of them all, for a tournament or for 100 hands, in `unit`: "prize share" or "bb/100".
    - `summary`: that cost, and its parts by street, position, depth and caution.
    - `habits`: the kinds of `spot` in which a cost recurs, those that are clear (`holds`) first.
    - `cautions`: what limits the result, such as hands that were left out.
    """

    decisions: pd.DataFrame
    summary: pd.DataFrame
    habits: pd.DataFrame
    player: str
    reference: str
    hands: int
    unit: str
    cautions: tuple[str, ...]
    _hands: HandsInMemory

    @property
    def cost(self) -> float:
        """Of all the decisions, for a tournament or for 100 hands. The reference's own is 0, but for chance."""
        return float(self.summary.loc[EVERYTHING, "cost"])

    @property
    def se(self) -> float:
        """The standard error of `cost`. One tournament alone gives none."""
        return float(self.summary.loc[EVERYTHING, "se"])

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        whole, reference = self.summary.loc[EVERYTHING], one_line(self.reference)
        sample = (
            f"{counted(len(self.decisions), 'decision')} of {one_line(self.player)} in {counted(self.hands, 'hand')}"
        )
        text = f"Beside the play of {reference}, the cost of {sample} is {self._rate(whole)}."
        if math.isnan(whole["low"]):
            text += f" One {'hand' if self._score.is_match else 'tournament'} alone gives no interval."
        elif whole["low"] <= 0:
            text += f" That is {'better than' if whole['high'] < 0 else 'not clearly worse than'} {reference}."
        if marked := (self.decisions["caution"] != "").sum():
            text += f" A caution marks {counted(marked, 'decision')} that {reference} is a poor judge of."
        if 0 < marked < len(self.decisions):
            text += f" The rest cost {self._rate(self.summary.loc[WELL_JUDGED])}."
        return text

    def replay(self, rank: int = 1) -> Replay:
        """The hand of that row of `decisions`. It opens at the decision, and gives the cost of each of the player's."""
        return next(self._replays([whole_number("rank", rank, 1, len(self.decisions))]))

    def _replays(self, ranks: Iterable[int]) -> Iterator[Replay]:
        if not hasattr(self, "_hands"):
            raise InputError("a stored review does not hold its hands; repeat it with the same out=, which is quick")
        whole = cache(self._whole)  # one imported tournament may hold thousands of hands
        for tournament, hand, step in self.decisions.loc[list(ranks), ["tournament", "hand", "step"]].to_numpy():
            own = self.decisions[(self.decisions["tournament"] == tournament) & (self.decisions["hand"] == hand)]
            yield self._hands.with_ranges(whole(tournament), hand, dict(own[["step", "cards"]].values)).hand(hand, step)

    def _whole(self, tournament: int) -> Replay:
        own = self.decisions[self.decisions["tournament"] == tournament]
        remarks = {(each.hand, each.step): self._remark(each) for _, each in own.iterrows()}
        return replay(self._hands.source, tournament)._remarked(remarks)

    def _remark(self, row: Any) -> str:
        if not row.cost and not row.se:
            return "costs nothing"
        mixture = ", ".join(f"{verb(kind, row)} {row[kind]:.0%}" for kind in KINDS if row[kind])
        figure = f"{self._score.scale * abs(row.cost):.2f} ± {REACH * self._score.scale * row.se:.2f} {self._each}"
        text = f"gains {figure}" if row.cost < 0 else f"costs {figure}"
        text += f"; better: {row.better}" * (row.gain > 0)
        return f"{text} ({self.reference}: {mixture})" + f"; {row.caution}" * bool(row.caution)

    @property
    def _score(self) -> Score:
        return WINNINGS if self.unit == WINNINGS.measure else PRIZE_SHARE

    @property
    def _each(self) -> str:
        """The printed unit of one decision's cost."""
        return "big blinds" if self._score.is_match else self._score.gap_unit

    @property
    def _overall(self) -> str:
        """The printed unit of a sum."""
        return self.unit if self._score.is_match else f"{self._each} a tournament"

    def _rate(self, row: Any) -> str:
        cost, low, high = (f"{self._score.scale * row[name]:z,.1f}" for name in ("cost", "low", "high"))
        return f"{cost} {self._overall}" + ("" if math.isnan(row["low"]) else f" ({low} to {high})")

    def _sentences(self) -> list[str]:
        """What recurs."""
        return [self._habit(row) for _, row in self.habits.head(_MOST_HABITS).iterrows()]

    def _habit(self, row: Any) -> str:
        would = "" if row.habit.endswith(OTHER_SIZES) else f" ({one_line(self.reference)}: {row.expected:,.0f})"
        return (
            f"{row.spot.capitalize()}: {row.habit} {row.times:,} times in {row.decisions:,}{would}, as with "
            f"{row.examples}. The spot {'costs' if row.holds else 'may cost'} {self._rate(row)}."
        )

    def _worst(self) -> pd.DataFrame:
        """Those with a caution come last, since their cost is often the reference's own mistake."""
        is_doubtful = self.decisions["caution"] != ""
        doubtful = self.decisions.head(_MOST_DECISIONS).loc[is_doubtful].head(_MOST_DOUBTFUL)
        rows = pd.concat([self.decisions[~is_doubtful].head(_MOST_DECISIONS), doubtful])
        return rows.assign(better=rows["better"].where(rows["gain"] > 0, _NONE_BETTER))

    def _costliest(self) -> Section:
        rows, scale = self._worst(), self._score.scale
        shown = rows[_SHOWN].assign(cost=scale * rows["cost"], **{"±": REACH * scale * rows["se"]})
        shown = shown.assign(caution=rows["caution"]) if rows["caution"].ne("").any() else shown
        formats = {"tournament": "d", "hand": "d", "depth": ".0f", "cost": "z.2f", "±": ".2f"}
        order = "; doubtful grades come last" * ("caution" in shown)
        return Section("decisions", f"The costliest decisions, in {self._each}{order}", shown, formats)

    def _parts(self) -> Section:
        shown = self.summary[["decisions"]].join(self._score.scale * self.summary[["cost", "low", "high"]])
        formats = dict.fromkeys(("cost", "low", "high"), "z.1f")
        return Section("summary", f"Where the cost lies, in {self._overall} (95% intervals)", shown, formats)

    def _display(self, for_people: bool) -> Display:
        if for_people:
            note = "\n".join([self.verdict, *self._ranked_sentences()])
            return Display([self._costliest(), self._parts()], note=note)
        names = "verdict", "cost", "se", "unit", "player", "reference", "hands", "cautions"
        frames = {"decisions": self.decisions, "summary": self.summary, "habits": self.habits.rename_axis("habit_rank")}
        sections = [Section(key, "", frame) for key, frame in frames.items()]
        return Display(sections, {name: getattr(self, name) for name in names})

    def _ranked_sentences(self) -> list[str]:
        return [f"{rank}. {text}" for rank, text in enumerate(self._sentences(), 1)] or [NO_HABIT]

    def __repr__(self) -> str:
        worst = self._costliest()
        table = worst.frame.to_string(formatters=_formatters(worst))
        told = [self.verdict, *map(one_line, self.cautions), *self._ranked_sentences()]
        return "\n".join([*told, f"{worst.title}:", table])

    def _repr_html_(self) -> str:
        told = "".join(f"<p>{escape(text)}</p>" for text in (self.verdict, *map(one_line, self.cautions)))
        items = "".join(f"<li>{escape(text)}</li>" for text in self._sentences())
        habits = f"<ol>{items}</ol>" if items else f"<p>{NO_HABIT}</p>"
        tables = "".join(
            f"<p>{each.title}</p>{each.frame.to_html(formatters=_formatters(each), border=0, na_rep='-')}"
            for each in (self._costliest(), self._parts())
        )
        return f'<div class="{NO_TYPESETTING}">{told}{habits}{tables}</div>'


def _formatters(section: Section) -> dict[Any, Any]:
    return {name: f"{{:{spec}}}".format for name, spec in section.formats.items()}
