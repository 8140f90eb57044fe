"""`preflop_charts`: a solved bot's ranges before the flop, read from its book."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot
from holdem_lab.bots.python.choices import FOLD, Choice, raise_to
from holdem_lab.bots.solved.policy import Solved
from holdem_lab.cards.holdings import COMBINATIONS
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, MENU_SIZE, MIN_RAISE_ITEM
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.odds.notation import range_text
from holdem_lab.studies.situations.typed import typed_scene
from holdem_lab.studies.solving.openings import USUAL_SEATS
from holdem_lab.support.display import Display, Section
from holdem_lab.support.errors import InputError, is_flat_list, one_of, real_number, shown

USUAL_DEPTHS = (10, 15, 25, 50, 100)
FACING = ("nothing", "raise", "re-raise", "push")
CHOICES = {
    "call": slice(CALL_ITEM, MIN_RAISE_ITEM),
    "raise": slice(MIN_RAISE_ITEM, ALL_IN_ITEM),
    "push": slice(ALL_IN_ITEM, None),
}
_BIG_BLIND, _DEEPEST, _MOST_DEPTHS = 1_000, 1_000, 50
_NEVER_MET = np.full((len(COMBINATIONS), MENU_SIZE), np.nan)
_CLOSE_LEVELS = 4  # of a spot's facts; these hold the positions, the depth and the pressure of the payouts
_RAREST_RAISE = 0.01  # of all hands; there is no chart of the answer to a rarer one
_ROUGH = "A rough chart is shared with other positions, depths or payouts, as training seldom met its spot."


class _Chart(NamedTuple):
    line: list[Choice]  # the choices before it
    menu: NDArray[np.int64]
    chances: NDArray[np.float64]  # by starting hand and item: that the hand gets here, and then makes the choice
    levels: int

    def shares(self) -> NDArray[np.float64]:
        return COMBINATIONS @ self.chances / COMBINATIONS.sum()

    def text(self, items: slice) -> str:
        return range_text(np.nansum(self.chances[:, items], axis=1).round(2))

    def usual_item(self, items: slice) -> int | None:
        shares = self.shares()[items]
        return items.start + int(shares.argmax()) if shares.sum() >= _RAREST_RAISE else None

    def usual_raise_or_push(self) -> int | None:
        raises, pushes = (self.shares()[CHOICES[choice]].sum() for choice in ("raise", "push"))
        return self.usual_item(CHOICES["raise" if raises >= pushes else "push"])

    def after(self, item: int, folds: int) -> list[Choice]:
        return [*self.line, raise_to(int(self.menu[item])), *[FOLD] * folds]


def preflop_charts(
    bot: Bot = "blueprint",
    *,
    depths: Iterable[float] | float = USUAL_DEPTHS,
    facing: Iterable[str] | str = "nothing",
    rules: Rules | None = None,
) -> pd.DataFrame:
    """A solved bot's exact ranges: a row for each `depth`, `facing`, `position` and the position that it is `against`.

    `call`, `raise` and `push` are shares of all hands, and `call_range` and so on are the same as range text. `bet` is
    what it faces, and `raise_to` its usual raise, both in big blinds. Against a re-raise, `held_range` has the hands
    that raised. A `rough` chart is shared with other positions, depths or payouts, as training seldom met this spot.

    - `depths`: everyone's stack in big blinds, before posting.
    - `facing`: any of "nothing" (first in), "raise", "re-raise" (of its own raise) and "push"; or "all".
    - `rules`: the seats (by default six), the payouts, and the first level's small blind and ante.
    """
    solved, table = policy_of(bot), seated_rules(rules, USUAL_SEATS)
    if not isinstance(solved, Solved):
        raise InputError(f"bot: {shown(solved.name)} is not a solved bot; for any other, use Situation.strategy")
    stacks = dict.fromkeys(real_number("depths", each, 2, _DEEPEST) for each in _listed("depths", depths))
    kinds = [one_of("facing", each, (*FACING, "all")) for each in _listed("facing", facing)]
    rows = [
        {"depth": depth} | row
        for depth in stacks
        for row in _Table(solved, table, depth).rows(FACING if "all" in kinds else kinds)
        if not np.isnan(row["call"])
    ]
    if not rows:
        raise InputError(
            f"depths: {shown(solved.name)} never met such spots in its training, so it has no charts of them"
        )
    frame = pd.DataFrame(rows).set_index(["depth", "facing", "position", "against"])
    frame.attrs = {"bot": solved.name}
    return frame


def charts_display(frame: pd.DataFrame, seats: int, for_people: bool) -> Display:
    formats = dict.fromkeys(CHOICES, ".1%") | dict.fromkeys(("depth", "bet", "raise_to"), ".3g")
    shares = Section("charts", f"Shares of all hands at {seats} seats, with bets in big blinds", frame, formats)
    if not for_people:
        return Display([shares])
    texts = (
        frame[[f"{choice}_range" for choice in CHOICES]].set_axis(list(CHOICES), axis=1).rename_axis(columns="choice")
    )
    ranges = texts.stack().rename("range").to_frame().query("range != ''")
    shares = Section(shares.key, shares.title, frame[["bet", *CHOICES, "raise_to", "rough"]], formats)
    note = _ROUGH if frame["rough"].any() else ""
    return Display([shares, Section("ranges", "Ranges", ranges, formats)], note=note)


def _listed(argument: str, given: Any) -> list[Any]:
    values = list(given) if is_flat_list(given) else [given]
    if not 1 <= len(values) <= _MOST_DEPTHS:
        raise InputError(f"{argument}: list 1 to {_MOST_DEPTHS}, not {len(values)}")
    return values


class _Table:
    """Seats are in the order of acting."""

    def __init__(self, bot: Solved, rules: Rules, depth: float) -> None:
        small, big, ante = rules._first_levels()[0]
        self._bot, self._seats = bot, rules.seats or USUAL_SEATS
        self._stacks = [round(depth * _BIG_BLIND)] * self._seats
        stakes = {"big_blind": _BIG_BLIND, "small_blind": max(_BIG_BLIND * small // big, 1)}
        stakes["ante"] = -(-_BIG_BLIND * ante // big)
        self._rules = Rules.model_validate(stakes | {"big_blind_ante": rules.big_blind_ante, "payouts": rules.payouts})
        stage = typed_scene(self._stacks, {}, [], "", self._rules).stage
        # The ante may leave nobody, or only the big blind, with chips to play for.
        self._choosers = sum(player["stack"] > 0 for player in stage.states[0]["spot"]["table"]["players"])
        self._positions = [stage.position(seat) for seat in range(self._seats)]
        if (early := self._positions.count("EP")) > 1:
            self._positions[:early] = [f"EP{number + 1}" for number in range(early)]

    def rows(self, facing: Collection[str]) -> Iterator[dict[str, Any]]:
        opens = [self._chart([FOLD] * seat) for seat in range(min(self._seats - 1, self._choosers))]
        pairs = sorted(combinations(range(self._choosers), 2), key=lambda pair: pair[::-1])
        if "nothing" in facing:
            yield from (self._row("nothing", seat, None, chart) for seat, chart in enumerate(opens))
        if "raise" in facing:
            for opener, seat, answer in self._answers_to_raises(opens, pairs):
                yield self._row("raise", seat, opener, answer)
        if "re-raise" in facing:
            for opener, seat, answer in self._answers_to_raises(opens, sorted(pairs)):
                if size := answer.usual_raise_or_push():
                    opened = opens[opener].chances[:, CHOICES["raise"]].sum(axis=1, keepdims=True)
                    line = answer.after(size, self._choosers - seat - 1)
                    yield self._row("re-raise", opener, seat, self._chart(line, opened))
        if "push" in facing:
            for opener, seat in pairs:
                if opens[opener].menu[ALL_IN_ITEM] > _BIG_BLIND:
                    line = opens[opener].after(ALL_IN_ITEM, seat - opener - 1)
                    yield self._row("push", seat, opener, self._chart(line))

    def _answers_to_raises(
        self, opens: list[_Chart], pairs: list[tuple[int, int]]
    ) -> Iterator[tuple[int, int, _Chart]]:
        """The opener, the later seat, and that seat's chart against the usual raise."""
        for opener, seat in pairs:
            if size := opens[opener].usual_item(CHOICES["raise"]):
                yield opener, seat, self._chart(opens[opener].after(size, seat - opener - 1))

    def _chart(self, line: list[Choice], reach: Any = 1.0) -> _Chart:
        states = typed_scene(self._stacks, {}, line, "", self._rules).stage.states
        menu, chances, levels = self._bot.book.before_the_flop(states) or (np.zeros(MENU_SIZE, np.int64), _NEVER_MET, 0)
        return _Chart(line, menu, chances * reach, levels)

    def _row(self, facing: str, seat: int, against: int | None, chart: _Chart) -> dict[str, Any]:
        size, shares = chart.usual_item(CHOICES["raise"]), chart.shares()
        return {
            "facing": facing,
            "position": self._positions[seat],
            "against": "" if against is None else self._positions[against],
            "bet": max([_BIG_BLIND, *(choice.amount for choice in chart.line if choice.amount)]) / _BIG_BLIND,
            **{choice: shares[items].sum() for choice, items in CHOICES.items()},
            "raise_to": chart.menu[size] / _BIG_BLIND if size else np.nan,
            "rough": chart.levels < _CLOSE_LEVELS,
            **{f"{choice}_range": chart.text(items) for choice, items in CHOICES.items()},
            "held_range": chart.text(slice(None)) if facing == "re-raise" else "",
        }
