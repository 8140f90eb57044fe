"""`push_fold_icm`: learns ranges on some deals and measures them on others, until they are good enough."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np

from holdem_lab.odds.push_fold.evidence import GROUPS, Evidence
from holdem_lab.odds.push_fold.game import Floats, PushFoldGame, checked_game, player_of
from holdem_lab.odds.push_fold.heads_up import HeadsUp
from holdem_lab.odds.push_fold.result import PushFoldIcm
from holdem_lab.odds.push_fold.tally import HANDS, Tally, free_share, sampled
from holdem_lab.odds.tables.preflop_table import preflop_table
from holdem_lab.support.compiling.streams import root_stream, substream
from holdem_lab.support.errors import checked_seed, real_number, yes_or_no
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar

USUAL_EXPLOITABILITY, _LEAST_EXPLOITABILITY = 1e-4, 1e-6
# The first attempt at the usual exploitability: its rounds, and the deals behind each hand for each player at the
# table. Fewer would often do, but ranges settle more slowly than their exploitability falls.
_ROUNDS, _DEALS_A_HAND = 80, 200_000
_LEAST_EFFORT, _ATTEMPTS, _MORE_ROUNDS = 0.02, 5, 1.5
_EXACT_ROUNDS, _EXACT_DEALS = 1_000, 10**12
_LEARNING, _MEASURING = range(2)
# Until deals say otherwise, a hand is played if it has this equity against a random one: first in, after one all-in,
# and after more. The guess counts as a few deals, so it settles only lines that are hardly ever seen.
_GUESSED_EQUITY, _GUESS_IN_DEALS = (0.55, 0.65, 0.79), 0.5
_TRACE, _DECIMALS = 0.04, 2


def push_fold_icm(
    stacks: Iterable[float],
    payouts: Iterable[float] = (1,),
    ante: float = 0.0,
    *,
    big_blind_ante: bool = False,
    small_blind: float = 0.5,
    exploitability: float = USUAL_EXPLOITABILITY,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = True,
) -> PushFoldIcm:
    """An equilibrium of the hand in which 2 to 10 players each fold or move all-in, with what is left valued by ICM.

    - `stacks`: in big blinds before posting, in the order of acting, so with the blinds last.
    - `payouts`: the prizes still to be won, from first place down, on any scale.
    - `ante`: in big blinds, from each player; with `big_blind_ante`, from the big blind for the table.
    - `exploitability`: the most that any player may be left to gain, as a share of the prizes. A tenth of it takes ten
      times as long.

    >>> push_fold_icm([10, 10]).summary["share"].round(2).tolist()
    [0.58, 0.37]
    """
    return solve(checked_game(stacks, payouts, ante, big_blind_ante, small_blind), exploitability, seed, jobs, progress)


def solve(game: PushFoldGame, exploitability: object, seed: object, jobs: object, progress: object) -> PushFoldIcm:
    target = real_number("exploitability", exploitability, _LEAST_EXPLOITABILITY, 1)
    key, has_bar = root_stream(checked_seed(seed)), yes_or_no("progress", progress) and game.players > 2
    if len(set(game.payouts)) == 1:
        notify("Every place that is left pays the same, so no choice gains anything and the ranges are arbitrary")
    effort = max(USUAL_EXPLOITABILITY / target, _LEAST_EFFORT)
    rounds = ceil((_EXACT_ROUNDS if game.players == 2 else _ROUNDS) * sqrt(max(effort, 1)))
    deals = _EXACT_DEALS if game.players == 2 else effort * _DEALS_A_HAND * game.players / free_share(game)
    # Each round has this many more deals than the last.
    growth, regrets = ceil(2 * deals / rounds**2), Regrets(game)
    with Workers(jobs) as workers:
        for attempt in range(_ATTEMPTS):
            sizes = [growth * number for number in range(regrets.rounds + 1, rounds + 1)]
            in_a_group = growth * rounds**2 // (2 * GROUPS)
            title, total = "Solving further" if attempt else "Solving", sum(sizes) + GROUPS * in_a_group
            with progress_bar(title, total, has_bar) as advance:
                dealer = _Dealer(game, HeadsUp(game) if game.players == 2 else None, workers, advance)
                for size in sizes:
                    (tally,) = dealer.tallies(regrets.ranges, size, 1, _stream(key, _LEARNING, regrets.rounds))
                    regrets.learn(tally.gained)
                ranges = regrets.answer()
                groups = dealer.tallies(ranges, in_a_group, GROUPS, _stream(key, _MEASURING, attempt))
                evidence = Evidence(game, ranges, groups, in_a_group)
            gains, se = evidence.exploitability()
            if (gains + 2 * se <= target).all():
                break
            rounds = ceil(rounds * _MORE_ROUNDS)
        else:
            notify(
                f"The ranges did not settle: a player can still gain {gains.max():.4%} of the prizes, where "
                f"{target:.4%} was asked for. Another seed may do better"
            )
    return PushFoldIcm.of(evidence)


def _stream(key: int, purpose: int, number: int) -> int:
    return substream(substream(key, purpose), number)


@dataclass(frozen=True)
class _Dealer:
    game: PushFoldGame
    exact: HeadsUp | None
    workers: Workers
    advance: Advance

    def tallies(self, ranges: Floats, deals: int, groups: int, key: int) -> Iterator[Tally]:
        """One for each of several groups of that many `deals`."""
        if self.exact:
            return iter([self.exact.tally(ranges, deals)] * groups)
        return sampled(self.game, ranges, deals, groups, key, self.workers, self.advance)


class Regrets:
    """Each hand leans to the choice that did better so far. Later rounds meet better ranges, so count more."""

    def __init__(self, game: PushFoldGame) -> None:
        self._lines, self.rounds = game.decisions, 0
        needed = np.take(_GUESSED_EQUITY, [line.bit_count() - 1 for line in self._lines], mode="clip")
        at_stake = game.worth_before[[player_of(line) for line in self._lines]]
        self._guess = _GUESS_IN_DEALS * at_stake[:, None] * (preflop_table()["equity_1"].to_numpy() - needed[:, None])
        self.ranges = np.ones((1 << game.players, HANDS))  # for the next round, by line
        self.ranges[self._lines] = self._guess > 0
        self._regrets = np.zeros((2, *self._guess.shape))  # for not always playing, and for not always folding
        self._played, self._weight = np.zeros(self._guess.shape), 0.0

    def learn(self, gained: Floats) -> None:
        """`gained` is from a tally of `ranges`."""
        self.rounds += 1
        shares, gains = self.ranges[self._lines], self.rounds * (gained[self._lines] + self._guess)
        self._played += self.rounds**3 * shares
        self._weight += self.rounds**3
        latest = np.array([(1 - shares) * gains, -shares * gains])
        self._regrets += latest
        # The latest are counted again, as a forecast. Without it pushers and callers chase each other in circles.
        play, fold = np.maximum(self._regrets + latest, 0)
        self.ranges[self._lines] = np.divide(play, play + fold, out=shares, where=play + fold > 0)

    def answer(self) -> Floats:
        """The mean of the rounds' ranges, without the traces that early rounds leave."""
        ranges, mean = np.ones_like(self.ranges), self._played / self._weight
        ranges[self._lines] = np.where(abs(mean - 0.5) > 0.5 - _TRACE, mean.round(), mean.round(_DECIMALS))
        return ranges
