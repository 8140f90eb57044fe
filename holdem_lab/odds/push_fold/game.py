"""The game to be solved: the stacks, the forced bets, and who has a decision after whom.

Players are numbered in the order of acting. A set of them is a mask with a bit for each. A *line* is one player's turn
after one set of all-ins, numbered `1 << player | all_ins`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.odds.icm import icm
from holdem_lab.odds.push_fold.in_chips import MAX_DEPTH
from holdem_lab.support.errors import InputError, is_flat_list, real_number, shown, yes_or_no

NO_CHIPS = 1e-9  # anything less is an error of rounding, and keeps nobody in the tournament
_LEAST_STACK = 1e-6
_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class PushFoldGame:
    """Amounts are in big blinds, and `payouts` has each place's share."""

    stacks: tuple[float, ...]
    payouts: tuple[float, ...]
    ante: float
    big_blind_ante: bool
    small_blind: float

    @property
    def players(self) -> int:
        return len(self.stacks)

    @cached_property
    def positions(self) -> tuple[str, ...]:
        """As at any table, but several in early position are numbered."""
        if self.players == 2:
            return "BTN", "BB"
        early = self.players - len(_LATE_POSITIONS)
        names = ["EP"] if early == 1 else [f"EP{number + 1}" for number in range(early)]
        return *names, *_LATE_POSITIONS[-self.players :]

    @cached_property
    def worth_before(self) -> Floats:
        return icm(self.stacks, self.payouts)

    @cached_property
    def antes(self) -> Floats:
        """What each really pays: before the blind, or as a big-blind ante from what the blind leaves."""
        if not self.big_blind_ante:
            return np.minimum(self.stacks, self.ante)
        return np.append(np.zeros(self.players - 1), np.clip(self.stacks[-1] - 1, 0, self.ante))

    @cached_property
    def blinds(self) -> Floats:
        return np.minimum(self.stacks - self.antes, [0] * (self.players - 2) + [self.small_blind, 1])

    @cached_property
    def decisions(self) -> list[int]:
        """The lines on which a player is asked: by player, then by how many are all-in. On any other they stay in."""
        largest_bets = self.stacks - self.antes
        has_chips = largest_bets - self.blinds > NO_CHIPS
        lines, reached = [], [0]
        for player in range(self.players):
            following = []
            for all_ins in sorted(reached, key=lambda mask: (mask.bit_count(), members(mask))):
                rivals = [*members(all_ins), *range(player + 1, self.players)]
                is_outbid = (largest_bets[rivals] > self.blinds[player] + NO_CHIPS).any()
                # The last player with chips is asked only while someone has bet more.
                if has_chips[player] and (has_chips[player + 1 :].any() or is_outbid):
                    lines.append(1 << player | all_ins)
                    following.append(all_ins)
                following.append(all_ins | 1 << player)
            reached = following
        return lines

    def label(self, line: int) -> tuple[str, str]:
        """The position to act, and those that are all-in before it."""
        *earlier, player = (self.positions[each] for each in members(line))
        return player, ", ".join(earlier)


def members(mask: int) -> list[int]:
    return [player for player in range(mask.bit_length()) if mask >> player & 1]


def player_of(line: int) -> int:
    return line.bit_length() - 1


def checked_game(stacks: Any, payouts: Any, ante: object, big_blind_ante: object, small_blind: object) -> PushFoldGame:
    if not is_flat_list(stacks) or isinstance(stacks, set | frozenset):
        raise InputError(f"stacks: must list each player's big blinds, such as [10, 20, 30], not {shown(stacks)}")
    if not 2 <= len(listed := list(stacks)) <= MAX_PLAYERS:
        raise InputError(f"stacks: give 2 to {MAX_PLAYERS}, not {len(listed)}")
    depths = tuple(_checked_stack(f"stacks[{player}]", stack) for player, stack in enumerate(listed))
    prizes = list(payouts) if is_flat_list(payouts) and not isinstance(payouts, set | frozenset) else payouts
    icm(depths, prizes)  # it refuses any payouts that cannot be used
    total = sum(map(float, prizes))
    shares = tuple(float(prize) / total for prize in [*prizes, *[0] * len(depths)][: len(depths)])
    ante, is_dead = real_number("ante", ante, 0, MAX_DEPTH), yes_or_no("big_blind_ante", big_blind_ante)
    if is_dead and not ante:
        raise InputError("big_blind_ante: there is no ante to pay; set ante as well")
    return PushFoldGame(depths, shares, ante, is_dead, real_number("small_blind", small_blind, 0, 1))


def _checked_stack(name: str, stack: object) -> float:
    try:
        depth = real_number(name, stack, 0, MAX_DEPTH)
    except InputError as error:
        raise InputError(f"{error}; stacks are in big blinds") from None
    if depth < _LEAST_STACK:
        raise InputError(f"{name}: is empty; leave out a player who has no chips, and the prize that they took")
    return depth
