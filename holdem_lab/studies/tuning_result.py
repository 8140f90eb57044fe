"""`Tuning`: what a search found, in figures and words."""

import math
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies.compare import Comparison
from holdem_lab.studies.guest_faults import MayHaveFaults
from holdem_lab.support.display import Display, Section

_MOST_TOLD = 5
_ESTIMATE = ["effect", "se", "low", "high"]


@dataclass(frozen=True, repr=False, eq=False)
class Tuning(MayHaveFaults):
    """What a search found.

    - `bot`: the tuned bot, which goes wherever a bot does. `profile` is another name for it.
    - `parameters`: the tuned values, by name.
    - `changes`: by parameter, its value `before` and `after`, the `change`, and that as a `share_of_range`, the largest
      first. Its `effect`, with `se`, `low` and `high`, is what the tuned bot loses on unseen seeds if it alone is put
      back. It `matters` if that is clearly a loss. If not, its tuned value may be mere drift.
    - `history`: by generation, the tournaments used so far, the candidates' mean score with its `se`, and where the
      search then stood in each parameter. These scores come from the search's own seeds, and prove nothing.
    - `holdout`: the tuned bot against the one that it started from, on seeds that the search never saw. With several
      `fields`, each is taken in its own worst, and `holdouts` has the comparison in each field, by name.
    """

    bot: Any
    parameters: dict[str, Any]
    changes: pd.DataFrame
    history: pd.DataFrame
    holdout: Comparison
    holdouts: dict[str, Comparison] = field(default_factory=dict)

    @property
    def profile(self) -> Any:
        """The same as `bot`."""
        return self.bot

    @property
    def unit(self) -> str:
        """What scores and effects are measured in: "prize share" or "bb/100"."""
        return self.holdout.unit

    @property
    def improved(self) -> bool:
        """Whether the holdout shows a gain, with its interval clear of zero."""
        return self.holdout.settled and self.holdout.difference > 0

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        where = f", in the worst of {len(self.holdouts)} fields" if len(self.holdouts) > 1 else ""
        opening = f"{'A gain' if self.improved else 'No gain was shown'} on unseen seeds{where}."
        lost = [name for name, each in self.holdouts.items() if each.settled and each.difference < 0]
        losses = [f"Tuning made it worse against {', '.join(lost)}."] if lost and where else []
        return " ".join([opening, self.holdout.verdict, *losses, *self._what_matters()])

    def _what_matters(self) -> list[str]:
        if self.changes["effect"].isna().all():
            return ["Which parameters matter was not measured."]
        score, changes = self.holdout._score, self._by_effect()
        losses = [
            f"{row.Index} {_with_margin(score.scale * row.effect, score.scale * (row.high - row.effect))}"
            for row in changes[changes["matters"]].itertuples()
        ]
        sentences = [f"What matters, with the {score.unit} lost if it alone is put back: {', '.join(losses)}."]
        if undetermined := [name for name in self.parameters if not changes["matters"][name]]:
            its = "its tuned value" if len(undetermined) == 1 else "their tuned values"
            sentences.append(f"Undetermined, so {its} may be mere drift: {', '.join(undetermined)}.")
        return sentences[not losses :]

    def _by_effect(self) -> pd.DataFrame:
        """`changes` for people: those that matter come first, and tuned values have only the digits that are known."""
        changes = self.changes.sort_values(["matters", "effect"], ascending=False, kind="stable")
        return changes.assign(after=[_known_value(row) for row in changes.itertuples()])

    def _display(self, for_people: bool) -> Display:
        score, name = self.holdout._score, policy_of(self.bot).name
        changes, formats = self.changes, {"before": "g", "tuned": "g"}
        if for_people:
            changes = self._by_effect().drop(columns=["change", "share_of_range"])
            margins = score.scale * (changes["high"] - changes["effect"])
            spec = f".{_places(margins[margins > 0].median())}{'%' if score.sign == '%' else 'f'}"
            formats |= dict.fromkeys(_ESTIMATE, f"+z{spec}") | {"se": spec}
        title = f"The parameters of {name}. An effect is what it loses if that one alone is put back"
        sections = [
            self.holdout._section("holdout", f"{score.title} on seeds that the search never saw", for_people),
            Section("parameters", title, changes.rename(columns={"after": "tuned"}), formats),
        ]
        if len(self.holdouts) > 1:
            parts = {field: each._section("fields", "", for_people) for field, each in self.holdouts.items()}
            frame = pd.concat({field: part.frame for field, part in parts.items()}, names=["field"]).droplevel(1)
            sections.insert(1, Section("fields", "In each field", frame, sections[0].formats))
        profile = {"name": name} | {key: each.value for key, each in policy_of(self.bot).parameters().items()}
        facts = {"improved": self.improved, "verdict": self.verdict, "unit": self.unit, "profile": profile}
        return Display(sections, facts, self.verdict)

    def __repr__(self) -> str:
        changes = self._by_effect()
        moved = changes[changes["change"] != 0]
        moves = [
            f"{row.Index} {row.before:g} to {row.after:g}{'' if row.matters else ' (undetermined)'}"
            for row in moved.head(_MOST_TOLD).itertuples()
        ]
        more = f", and {len(moved) - _MOST_TOLD} more in .changes" if len(moved) > _MOST_TOLD else ""
        return f"{self.verdict}\nChanged: {', '.join(moves) or 'nothing'}{more}."


def _known_value(row: Any) -> float:
    """Rounded at the distance from it that could not be told from it, were the score a parabola with its peak there."""
    if not row.change:
        return row.after
    blur = abs(row.change / row.share_of_range) / 2
    if row.matters and row.high > row.effect:
        blur = min(blur, abs(row.change) * math.sqrt(row.high / row.effect - 1))
    return round(row.after, max(-math.floor(math.log10(blur)), 0)) + 0.0


def _places(margin: float) -> int:
    """The decimals that give a margin one figure, or two if the first is a 1."""
    return max(-math.floor(math.log10(margin / 2)), 0) if margin > 0 else 0


def _with_margin(value: float, margin: float) -> str:
    places = _places(margin)
    places += round(value, places) == round(margin, places)  # or it would not look clear of zero
    return f"{value:.{places}f} ± {margin:.{places}f}"
