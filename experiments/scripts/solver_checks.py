"""Holds the solver, restricted to pushing and folding, to answers that were found in other ways.

Run: python -m experiments.scripts.solver_checks
"""

from collections.abc import Sequence
from contextlib import closing

import numpy as np
import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.game.menu import FOLD_ITEM
from holdem_lab.odds.push_fold.evidence import GROUPS, Evidence
from holdem_lab.odds.push_fold.game import Floats, PushFoldGame, checked_game
from holdem_lab.odds.push_fold.heads_up import CALLING, OPENING
from holdem_lab.odds.push_fold.in_chips import range_losses
from holdem_lab.odds.push_fold.tally import HANDS, sampled
from holdem_lab.studies.situations.push_fold import scene_of
from holdem_lab.studies.solving import deal
from holdem_lab.studies.solving.settling import book_of
from holdem_lab.studies.solving.solver import Solver, blocks_within, threads_for
from holdem_lab.support.parallel.workers import Workers

# HoldemResources' prizes for the first, in percent; those of the second were computed for its ranges.
PUBLISHED = (
    ((10, 20, 30, 23, 12), (6, 4, 3, 2, 1), 0.25, (15.52, 21.20, 24.83, 22.23, 16.22)),
    ((17, 25, 6, 14), (50, 30, 20), 0, (28.59, 34.02, 12.52, 24.86)),
)
_DEALS, _DEALS_IN_A_GROUP = 1_000_000, 20_000


def solved_ranges(game: PushFoldGame, deals: int) -> Floats:
    """By line, as the saved bot plays them."""
    table, opening = scene_of(game, game.decisions[0]).stage.table, np.zeros(1, dtype=deal.OPENING)
    opening["stacks"], opening["prizes"] = table["players"]["stack_before"], table["prizes"]
    opening["seats"], opening["button"] = table["seats"], table["button"]
    for name in ("small_blind", "big_blind", "ante", "min_bet"):
        opening["stakes"][name] = table[name]
    with closing(Solver(opening, np.zeros(1, dtype=np.int32), 1, threads_for(None), push_or_fold=True)) as solver:
        for _ in range(blocks_within(deals)):
            solver.walk_block()
    book, ranges = book_of(solver), np.ones((1 << game.players, HANDS))
    for line in game.decisions:
        if known := book.before_the_flop(scene_of(game, line).stage.states):
            ranges[line] = 1 - known[1][:, FOLD_ITEM]
    return ranges


def heads_up_losses(depth: int, deals: int = _DEALS) -> tuple[float, float]:
    """How far below the exact value each seat falls against its best response, in big blinds."""
    ranges = solved_ranges(checked_game([depth] * 2, [1], 0, False, 0.5), deals)
    return range_losses(ranges[OPENING], ranges[CALLING], hl.push_fold(depth))


def evidence_of(stacks: Sequence[int], payouts: Sequence[int], ante: float, deals: int = _DEALS) -> Evidence:
    game = checked_game(stacks, payouts, ante, False, 0.5)
    ranges = solved_ranges(game, deals)
    with Workers(None) as workers:
        groups = sampled(game, ranges, _DEALS_IN_A_GROUP, GROUPS, 2, workers, lambda amount: None)
        return Evidence(game, ranges, groups, _DEALS_IN_A_GROUP)


def main() -> None:
    rows = [
        (f"heads-up, {depth} big blinds", seat, "big blinds lost to a best response", loss, 0.0, 0.0)
        for depth in (5, 10, 15)
        for seat, loss in enumerate(heads_up_losses(depth))
    ]
    for stacks, payouts, ante, published in PUBLISHED:
        prizes, errors = evidence_of(stacks, payouts, ante).prizes()
        game = f"stacks {'/'.join(map(str, stacks))}"
        rows += [
            (game, seat, "prize, %", 100 * prizes[seat], 100 * errors[seat], known)
            for seat, known in enumerate(published)
        ]
    publish("solver-checks", pd.DataFrame(rows, columns=["game", "seat", "measure", "solver", "se", "known"]))


if __name__ == "__main__":
    main()
