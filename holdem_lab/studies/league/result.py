"""`League`: the result of a league, in frames and in words."""

from dataclasses import dataclass
from html import escape

import pandas as pd

from holdem_lab.analysis.scores import number_format, score_in, seats_in
from holdem_lab.bots.policy import Bot
from holdem_lab.studies.guest_faults import MayHaveFaults
from holdem_lab.studies.league.beating import FEWEST_TO_CALL, MOST_CYCLES
from holdem_lab.support.display import Display, Section
from holdem_lab.support.text import NO_TYPESETTING

_MOST_TOLD = 5
_WIDEST_MATRIX = 12


@dataclass(frozen=True, repr=False, eq=False)
class League(MayHaveFaults):
    """Every bot's results, as shares of the prizes with luck taken out. `plots.league` draws them.

    - `table`: a row for each bot, the strongest first. `prize` is its share in mixed company (with `se`, `low`,
      `high`), and `worst` its share against its `worst_opponent` (with `worst_se` and so on). Heads-up, `weight` is
      its part in the mixture that nothing in the league beats. With `exploit=True`, `learner` is what a fresh learner
      takes from it, and `exploitability` is that less the `fair_share`.
    - `matrix`: the frame of `matchups`, and whether the bot `beats` the opponent, allowing for the number of pairs.
    - `cycles`: lists of three or more names, in which each beats the next and the last beats the first.
    - `learners`: with `exploit=True`, the bot that was learned against each name.

    In a match every share is a rate in bb/100, and `prize` is called `bb_per_100`.
    """

    table: pd.DataFrame
    matrix: pd.DataFrame
    cycles: list[list[str]]
    learners: dict[str, Bot]
    _caveat: str = ""

    @property
    def unit(self) -> str:
        """That of its results: "prize share", or in a match "bb/100"."""
        return score_in(self.table).measure

    @property
    def verdict(self) -> str:
        """Who beats whom, in plain words."""
        return self._finding() + self._caveat + self._fault_caveat()

    def _finding(self) -> str:
        game = score_in(self.table).game
        if self.table["tournaments"].iloc[0] < FEWEST_TO_CALL:
            return f"Too few to say who beats whom: play at least {FEWEST_TO_CALL} {game}s."
        links = list(self.matrix.index[self.matrix["beats"]])
        if not links:
            return f"No bot clearly beats another. More {game}s would show smaller edges."
        return "\n".join([self._unbeaten(links), *self._cycles(), *_both_ways(links)])

    def _unbeaten(self, links: list[tuple[str, str]]) -> str:
        beaten = {opponent for _, opponent in links}
        if not (unbeaten := [name for name in self.table.index if name not in beaten]):
            return "Every bot is beaten by another."
        if sum(bot == unbeaten[0] for bot, _ in links) == len(self.table) - 1:
            return f"{unbeaten[0]} beats every other bot."
        return f"Not clearly beaten by any bot: {_some(unbeaten)}."

    def _cycles(self) -> list[str]:
        lines = [f"Cycle: {' beats '.join([*cycle, cycle[0]])}." for cycle in self.cycles[:_MOST_TOLD]]
        if (untold := len(self.cycles) - len(lines)) > 0:
            lines.append(f"And {'at least ' * (len(self.cycles) == MOST_CYCLES)}{untold} more.")
        return lines or ["There is no clear cycle, in which A beats B, B beats C and C beats A."]

    def _display(self, for_people: bool) -> Display:
        table, matrix, names = self.table, self.matrix, list(self.table.index)
        if not for_people:
            facts = {"verdict": self.verdict, "cycles": self.cycles, "unit": self.unit}
            return Display([Section("table", "", table), Section("matrix", "", matrix)], facts)
        sections = [Section("table", caption(table), readable(table))]
        if len(names) <= _WIDEST_MATRIX:
            score = score_in(table)
            cells = matrix[score.column].map(f"{{:{number_format(score)}}}".format) + matrix["beats"].map(
                {True: "*", False: ""}
            )
            square = cells.unstack(fill_value="-").loc[names, names].set_axis(names, axis=1)
            par = "winning" if score.is_match else "above a fair share"
            sections.append(Section("matrix", f"Against each opponent (* clearly {par})", square))
        return Display(sections, note=self.verdict)

    def __repr__(self) -> str:
        return f"{caption(self.table)}\n{readable(self.table).to_string(index_names=False)}\n{self.verdict}"

    def _repr_html_(self) -> str:
        table = readable(self.table).to_html(border=0, index_names=False)
        lines = "<br>".join(map(escape, self.verdict.splitlines()))
        return f'<div class="{NO_TYPESETTING}"><p>{caption(self.table)}</p>{table}<p>{lines}</p></div>'


def caption(table: pd.DataFrame) -> str:
    tournaments, fair_share = table["tournaments"].iloc[0], table["fair_share"].iloc[0]
    game = "Heads-up" if "weight" in table else f"At tables of {seats_in(table)}"
    if score_in(table).is_match:
        return f"{game}: winnings in bb/100 over {tournaments:,} sessions (95% intervals)"
    return f"{game}: shares of the prizes in {tournaments:,} tournaments (fair: {fair_share:.1%}; 95% intervals)"


def readable(table: pd.DataFrame) -> pd.DataFrame:
    """A league's table as text, with each interval beside its estimate."""
    score = score_in(table)

    def cells(column: str, prefix: str, form: str = ".1f") -> list[str]:
        scale, sign = (1, "") if score.is_match and column != "weight" else (100, "%")
        rows = scale * table[[column, f"{prefix}low", f"{prefix}high"]].to_numpy()
        return [f"{value:{form}}{sign} ({low:{form}} to {high:{form}})" for value, low, high in rows]

    columns = {
        "in mixed company": cells(score.column, ""),
        "worst opponent": list(table["worst_opponent"]),
        "against it": cells("worst", "worst_"),
    }
    if "weight" in table:
        columns["unbeaten mixture"] = cells("weight", "weight_", ".0f")
    if "learner" in table:
        columns["a learner takes"] = cells("learner", "learner_")
        columns["exploitability"] = [f"{value:+{number_format(score)}}" for value in table["exploitability"]]
    return pd.DataFrame(columns, index=table.index)


def _both_ways(links: list[tuple[str, str]]) -> list[str]:
    known = set(links)
    pairs = [f"{bot} and {opponent}" for bot, opponent in links if bot < opponent and (opponent, bot) in known]
    return [f"Each beats a table of the other: {_some(pairs)}."] if pairs else []


def _some(items: list[str]) -> str:
    untold = len(items) - _MOST_TOLD
    return ", ".join(items[:_MOST_TOLD]) + (f" and {untold} more" if untold > 0 else "")
