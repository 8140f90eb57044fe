"""The questions that a run answers from its frames."""

from collections.abc import Iterator, Sequence

import pandas as pd

from holdem_lab.analysis import chips, groups, results, styles, winnings
from holdem_lab.analysis.groups import HandFilter
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError, one_of, yes_or_no
from holdem_lab.support.notices import notify

_OLD_COUNT = (
    "this run was begun by release 0.2 or 0.3, so its bluff_rate and kinds of bet take a pair on the board for a made "
    "hand; for today's count, simulate or import it again into a new folder"
)


class Statistics:
    """The part of `Run` that its report is made from. Each method reads the source part by part."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def win_rates(self, adjust: bool = False) -> pd.DataFrame:
        """By bot: entries, win_rate, its standard error se, and a 95% interval from low to high.

        `adjust=True` takes card luck out, for a narrower interval around the same true value. It needs `luck=True`.
        """
        return results.win_rates(self._standings_parts(adjust), adjust)

    def prizes(self, adjust: bool = False) -> pd.DataFrame:
        """By bot: entries, its mean share of the prizes (prize, se, low, high), and its return on the buy-in.

        The return (roi, roi_se, roi_low, roi_high) is 0 for breaking even, with no rake. `adjust` is as in `win_rates`.
        """
        return results.prizes(self._standings_parts(adjust), adjust, self._seats())

    def places(self) -> pd.DataFrame:
        """By bot and place: count, entries, share, se, low and high. Players who tie both have the better place."""
        return results.places(self._standings_parts(False), self._seats())

    def winnings(self, adjust: bool = False, by: str | None = None) -> pd.DataFrame:
        """In a match, by bot: hands, bb_per_100 (se, low, high) and the same as mbb_per_hand (mbb_per_hand_se...).

        `adjust` is as in `win_rates`, and `by="position"` splits the rows.
        """
        if not self._source.score.is_match:
            raise InputError("winnings: is for a match, played with reset_stacks; for this run see chips_won()")
        split = _groups(by, ["position"])
        return winnings.winnings(self._won(by_hand=bool(split)), split, self._checked_adjust(adjust))

    def styles(
        self,
        min_players: int = 2,
        min_depth: float = 0,
        by: str | Sequence[str] | None = None,
        detail: bool = False,
        *,
        max_players: int | None = None,
        max_depth: float | None = None,
    ) -> pd.DataFrame:
        """By bot, a column for each style statistic: vpip, pfr, three_bet, steal, af, cbet and so on.

        Only hands count in which `min_players` to `max_players` were dealt in and the bot had `min_depth` to
        `max_depth` big blinds. `by` splits the rows by "position", "level", "players" or "depth". `detail=True` gives a
        row for each statistic instead, with count, chances, value, se, low and high.
        """
        kept, split = HandFilter(min_players, max_players, min_depth, max_depth), _groups(by, groups.GROUPINGS)
        self._note_an_old_count_of_bluffs()
        details = styles.style_details(self._player_hands(styles.COLUMNS, kept, split), split, self._source.unit)
        return details if yes_or_no("detail", detail) else styles.one_column_each(details)

    def chips_won(
        self,
        min_players: int = 2,
        min_depth: float = 0,
        by: str | Sequence[str] | None = None,
        *,
        max_players: int | None = None,
        max_depth: float | None = None,
    ) -> pd.DataFrame:
        """By bot: hands, and its mean gain in one, in chips (chips, se, low, high) and big blinds (big_blinds...).

        The arguments are those of `styles`. `by` may also be "starting_hand", or "street": the one on which the bot
        folded or was folded to, or else "showdown". That one needs `log="actions"`.
        """
        kept = HandFilter(min_players, max_players, min_depth, max_depth)
        split = _groups(by, (*groups.GROUPINGS, "street", "starting_hand"))
        return chips.chips_won(self._player_hands(chips.WON_COLUMNS, kept, split), split, self._source.unit)

    def played_hands(
        self,
        min_players: int = 2,
        min_depth: float = 0,
        by: str | Sequence[str] | None = None,
        *,
        max_players: int | None = None,
        max_depth: float | None = None,
    ) -> pd.DataFrame:
        """By bot and starting hand: hands, the share played (played, se, low, high) and the share raised (raised...).

        These are `vpip` and `pfr`, over the hands whose cards are known. The arguments are those of `styles`.
        """
        kept, split = HandFilter(min_players, max_players, min_depth, max_depth), _groups(by, groups.GROUPINGS)
        parts = self._player_hands(styles.PLAYED_COLUMNS, kept, split)
        return styles.played_hands(parts, split, self._source.unit)

    def bluffs(self, by: str | Sequence[str] | None = None) -> pd.DataFrame:
        """Bets and raises after the flop, by bot and kind of hand held. It needs `log="actions"`.

        The kind is "made hand" (a better class of hand than the board alone makes), "semi-bluff" (only a draw) or
        "bluff" (neither). The columns are bets, the share to which everyone folded (worked, se, low, high), and the
        big blinds gained from just before the bet to the end of the hand (earned, earned_se...). `by` splits the rows
        by "street", "action" or "reason".
        """
        from holdem_lab.analysis import bluffs

        self._note_an_old_count_of_bluffs()
        return bluffs.bluffs(
            self._by_session(self._parts("actions", bluffs.ACTION_COLUMNS)),
            self._by_session(self._parts("player_hands", bluffs.PLAYER_COLUMNS)),
            self._by_session(self._parts("hands", bluffs.HAND_COLUMNS)),
            _groups(by, bluffs.GROUPINGS),
            self._source.unit,
            self._source.board_makes_a_hand,
        )

    def chip_flow(self) -> pd.DataFrame:
        """By bot and opponent: meetings, and the net chips that the bot takes from them in one (chips, se, low, high).

        A meeting is a tournament in which both played, or for imported hands a hand.
        """
        players, hands = self._parts("player_hands", chips.FLOW_COLUMNS), self._parts("hands", chips.FLOW_HAND_COLUMNS)
        return chips.chip_flow(self._by_session(players), self._by_session(hands), self._source.unit)

    def _note_an_old_count_of_bluffs(self) -> None:
        if self._source.board_makes_a_hand and self._source.has("player_hands"):
            notify(_OLD_COUNT)

    def _parts(self, name: str, columns: Sequence[str] | None = None) -> Iterator[pd.DataFrame]:
        self._source.require(name)
        return self._source.parts(name, columns)

    def _seats(self) -> int:
        assert self._source.rules is not None and self._source.rules.seats is not None, "a run with standings has rules"
        return self._source.rules.seats

    def _standings_parts(self, adjust: bool) -> Iterator[pd.DataFrame]:
        if self._source.score.is_match:
            raise InputError("this run is a match (reset_stacks), where nobody is placed; see winnings()")
        parts = self._parts("standings")
        self._checked_adjust(adjust)
        return parts

    def _checked_adjust(self, adjust: object) -> bool:
        if (asked := yes_or_no("adjust", adjust)) and not self._source.luck:
            raise InputError("adjust: this run did not measure luck; simulate with luck=True")
        return asked

    def _won(self, by_hand: bool) -> Iterator[pd.DataFrame]:
        if not by_hand:
            return map(winnings.won_in_sessions, self._by_session(self._parts("standings")))
        columns = [*winnings.HAND_COLUMNS, *["luck"] * self._source.luck]
        return map(winnings.won_in_hands, self._by_session(self._parts("player_hands", columns)))

    def _curve(self) -> pd.DataFrame:
        source = self._source
        assert source.rules is not None
        sessions = source.numbers[-1] // source.rotations + 1
        won = self._won(by_hand=source.has("player_hands"))
        return winnings.curve(won, sessions, source.rules.max_hands * source.rotations, source.rotations)

    def _by_session(self, parts: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        """A duplicate session's rotations share their cards, so together they are one observation."""
        return parts if self._source.rotations == 1 else winnings.by_session(parts, self._source.rotations)

    def _player_hands(self, columns: Sequence[str], kept: HandFilter, by: Sequence[str]) -> Iterator[pd.DataFrame]:
        """The rows that count, with `columns` and those that `by` names."""
        columns = (*groups.COLUMNS, *columns)
        if "street" not in by:
            parts = self._parts("player_hands", columns)
        elif self._source.has("actions"):
            players = self._parts("player_hands", (*columns, *groups.STREET_COLUMNS))
            parts = groups.with_street(players, self._parts("actions", groups.STREET_ACTION_COLUMNS))
        else:
            raise InputError(
                f'by: "street" needs the actions, which tell when each player folded, and this run has '
                f'log="{self._source.log}"; simulate with log="actions"'
            )
        parts = map(kept, self._by_session(parts))
        return map(groups.with_depth, parts) if "depth" in by else parts


def _groups(by: object, choices: Sequence[str]) -> list[str]:
    asked = by if isinstance(by, list | tuple) else [by]
    return list(dict.fromkeys(one_of("by", group, choices) for group in asked if group is not None))
