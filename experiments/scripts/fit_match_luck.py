"""Fits holdem_lab/engine/match_luck/losses.npz: what a hand that would lose a showdown goes on to pay the winner.

Run: python -m experiments.scripts.fit_match_luck
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

import holdem_lab as hl
from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.driver import play_batch
from holdem_lab.engine.match_luck.grades import GRADES, board_patterns
from holdem_lab.engine.match_luck.moments import LOSSES_SHAPE, MOMENT, end_the_street, note_moment
from holdem_lab.engine.match_luck.trail import choice_in, set_up, solved_seats
from holdem_lab.engine.match_luck.values import DEAL, LOSSES_FILE, STEPS_IN_A_POT, lay_out, run_out, share_among
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.game.betting import apply_choice
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, NOBODY, TABLE
from holdem_lab.odds.rollouts import WHOLE_POT
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, compiled, kernel
from holdem_lab.support.compiling.layout import lined_up_zeros
from holdem_lab.support.compiling.streams import root_stream

SEED = 9_002  # no published figure uses it, or any of these bots but `blueprint`, whose own values are wanted
LINEUPS, SESSIONS = 560, 80
SEATS, DEPTHS = (2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 6), (15, 40, 75, 100, 100, 100, 100, 200)
SOLVED_SHARE = 0.65
VARIED = {
    "looseness": (0.15, 0.5),
    "aggression": (0.4, 0.95),
    "bluff": (0.03, 0.4),
    "semi_bluff": (0.2, 0.7),
    "trap": (0.0, 0.4),
    "call_margin": (-0.05, 0.06),
    "open_size": (2, 3.5),
    "bet_size": (0.3, 1.4),
    "raise_size": (0.5, 1.5),
}
# From rough to fine: how far each pass blurs the axes of LOSSES_SHAPE.
BLURS = (
    (0, 3, 0, 3, 1, 4, 6, 6),
    (0, 3, 0, 3, 0.7, 1, 2, 2),
    (0, 3, 0, 3, 0.5, 0.6, 0.8, 0.8),
    (0, 3, 0, 1, 0.4, 0.5, 0.6, 0.6),
    (0, 0, 0, 0, 0, 0, 3, 3),
    (0, 0, 0, 1, 0.5, 1, 1.5, 1.5),
    (0, 0, 0, 0, 0, 0.5, 0.8, 0.8),
    (0, 0, 0, 0, 0, 0, 0, 0),
)
DOUBT = 40  # a cell moves half way to its own mean with so many hands


def setups() -> Iterator[Setup]:
    random = np.random.default_rng(SEED)
    for number in range(LINEUPS):
        seats, depth = random.choice(SEATS).item(), random.choice(DEPTHS).item()
        bots = {f"bot{seat}": random_bot(random) for seat in range(seats)}
        bots |= {"bot0": "blueprint"} if random.random() < SOLVED_SHARE else {}
        rules = hl.Rules(reset_stacks=True, stack=20 * depth)
        yield checked_setup(lineup(bots), rules=rules, seed=SEED + number, log="actions")


def random_bot(random: np.random.Generator) -> object:
    base = random.choice(["dara", "emil", "dara", "emil", "champion", "fortress"]).item()
    changes: dict[str, Any] = {name: random.uniform(*ends) for name, ends in VARIED.items() if random.random() < 0.7}
    return base if base == "fortress" else hl.profile(base, rollouts=96, **changes)


@kernel
def add_losses(
    work: tuple, known: tuple, logged: tuple, sums: NDArray[np.float64], counts: NDArray[np.float64]
) -> None:
    (deals, tables, moments), (patterns, charts, levels, bots), (hands, players, actions) = work, known, logged
    now, last, table, step = deals[0], deals[1], tables[0], 0
    for number in range(len(hands)):
        hand, seated, street = hands[number], players[number], 0
        lay_out(now, hand, seated)
        lay_out(last, hand, seated)
        while street < 3 and hand["board"][BOARD_CARDS_BY_STREET[street]] >= 0:
            street += 1
        everyone = (1 << len(seated)) - 1
        run_out(last, patterns[0], charts[0], street, everyone, 1, root_stream(number))
        set_up(table, levels, hand, seated)
        while True:
            run_out(now, patterns[0], charts[0], table["street"], everyone, 0, 0)
            while table["to_act"] != NOBODY:
                note_moment(moments[0], table, solved_seats(bots, seated))
                add_moment(moments[0], now["grades"], last, seated, sums, counts)
                apply_choice(table, choice_in(actions[step]))
                step += 1
            if not end_the_street(table):
                break


@compiled
def add_moment(
    moment: Record,
    grades: NDArray[np.int64],
    last: Record,
    players: NDArray[np.void],
    sums: NDArray[np.float64],
    counts: NDArray[np.float64],
) -> None:
    """Each hand counts as the winner by its chance of winning outright, from where the board stopped."""
    share_among(last, moment["live"])
    for winner in range(len(players)):
        wins = 0
        for at in range(last["count"] * (moment["live"] >> winner & 1)):
            wins += last["shares"][winner, at] == WHOLE_POT
        for loser in range(len(players) if wins else 0):
            if loser != winner and moment["live"] >> loser & 1:
                loss = moment["stacks"][loser] - players[loser]["stack_after"]
                for pot in range(moment["pots"]):
                    seats = moment["pot_seats"][pot]
                    loss += (seats >> loser & ~seats >> winner & 1) * moment["pot_chips"][pot] / count_bits(seats)
                cell = moment["cells"][winner, loser] + grades[winner] * GRADES + grades[loser]
                sums[cell] += wins / last["count"] * loss / moment["stakes"]
                counts[cell] += wins / last["count"]


def tallied(games: Iterator[Setup]) -> NDArray[np.float64]:
    sums, counts = tallies = np.zeros((2, np.prod(LOSSES_SHAPE)))
    work = lined_up_zeros(2, DEAL), np.zeros(1, dtype=TABLE), np.zeros(1, dtype=MOMENT)
    for setup in games:
        rows = play_batch(setup, range(SESSIONS))
        logged = rows.hands, rows.player_hands.reshape(-1, setup.seats), rows.actions
        add_losses(work, (board_patterns(), setup.charts, setup.levels, setup.seated[0]), logged, sums, counts)
    return tallies.reshape(2, *LOSSES_SHAPE)


def smoothed(sums: NDArray[np.float64], counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each pass adds the mean of what is left over near a cell, so a rare cell leans on its neighbours."""
    losses = np.zeros(LOSSES_SHAPE)
    for blur in BLURS:
        left, near = (gaussian_filter(each, blur, mode="constant") for each in (sums - counts * losses, counts))
        own_weight = np.prod([gaussian_filter(np.ones(1), width, mode="constant") for width in blur])
        losses += left / (near + DOUBT * own_weight)
    return losses


def main() -> None:
    losses = smoothed(*tallied(setups()))
    np.savez_compressed(LOSSES_FILE, losses=np.round(losses * STEPS_IN_A_POT).astype(np.int16))


if __name__ == "__main__":
    main()
