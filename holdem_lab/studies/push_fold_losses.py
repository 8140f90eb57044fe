"""How far the bots' short-stack play is from the push/fold equilibrium."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from holdem_lab.analysis.estimates import CONFIDENCE
from holdem_lab.bots.guests.policy import refuse_to_copy
from holdem_lab.bots.heuristic.policy import Heuristic
from holdem_lab.bots.heuristic.profile import PERSONALITIES, Profile
from holdem_lab.bots.lineup import is_one_bot, lineup, policy_of
from holdem_lab.bots.policy import Bot, Bots, Policy
from holdem_lab.bots.python.adviser import decision_in
from holdem_lab.bots.seated import new_thinking, seated
from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_COUNT, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.game.betting import FOLD, apply_choice, max_raise_to, may_raise
from holdem_lab.game.hand import seat_players, start_hand
from holdem_lab.game.table import NOBODY, STAKES
from holdem_lab.odds.push_fold.evidence import GROUPS
from holdem_lab.odds.push_fold.game import Floats, PushFoldGame, checked_game
from holdem_lab.odds.push_fold.heads_up import CALLING, OPENING
from holdem_lab.odds.push_fold.in_chips import PushFold, push_fold, range_losses, share_played
from holdem_lab.odds.push_fold.result import PushFoldIcm, caption
from holdem_lab.odds.push_fold.solving import USUAL_EXPLOITABILITY, push_fold_icm
from holdem_lab.odds.push_fold.tally import HAND_CHANCES
from holdem_lab.odds.tables.preflop_table import hand_index, preflop_table
from holdem_lab.reading.charts import make_charts
from holdem_lab.reading.spot import SPOT, note_tell
from holdem_lab.studies.guest_faults import counts_faults
from holdem_lab.studies.situations.push_fold import scene_of
from holdem_lab.studies.situations.strategy import strategy_frame
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.compiling.streams import root_stream
from holdem_lab.support.errors import InputError, is_listed
from holdem_lab.support.progress import Advance, progress_bar

_BIG_BLIND = 10_000
_CALLS_ASKED = 16  # times for each holding, since a call depends on rollouts
_LEAST_CHANCE = 1e-5  # on a rarer line a bot is taken to play the equilibrium
_PYTHON_ASKED, _LEAST_PYTHON_CHANCE = 2, 1e-3  # the same for a bot in Python, which is far slower to ask


@counts_faults
def push_fold_losses(
    depth: float | Iterable[float] | None = None,
    ante: float = 0.0,
    bots: Bot | Bots = PERSONALITIES,
    *,
    stacks: Iterable[float] | None = None,
    payouts: Iterable[float] | None = None,
    big_blind_ante: bool = False,
    exploitability: float = USUAL_EXPLOITABILITY,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """What each bot's own pushing and calling ranges lose. Any hand that it does not fold counts as all-in.

    With `stacks` and `payouts`, as for `push_fold_icm`, the others play the equilibrium. There is a row for each bot
    and position: `pushed` and `called` (shares of all holdings), and the share of the prizes that it gives up in one
    hand: `push_loss`, `call_loss`, and their sum, `loss`, with its `se`, `low` and `high`. The stacks may also come
    first, in place of `depth`.

    With one `depth`, it is heads-up against a best response, in big blinds a hand. A row for each bot has `pushed`,
    `called`, `push_loss` and `call_loss` (in the small and the big blind), and `loss`, the mean of the two.
    """
    if (depth is None) == (stacks is None):
        raise InputError("give either a depth for heads-up in chips, such as 10, or stacks, such as [10, 20, 30]")
    given: Any = depth if stacks is None else stacks
    if stacks is None and not is_listed(depth):
        if payouts is not None or big_blind_ante:
            raise InputError("payouts and big_blind_ante need stacks, such as [10, 20, 30], instead of a depth")
        return _heads_up_losses(push_fold(given, ante), _heads_up_bots(bots), seed)
    policies, prizes = lineup(bots), (1,) if payouts is None else payouts
    refuse_to_copy(policies)
    effort: dict[str, Any] = {"exploitability": exploitability, "seed": seed, "jobs": jobs, "progress": progress}
    return losses_in(
        push_fold_icm(given, prizes, ante, big_blind_ante=big_blind_ante, **effort), policies, seed, progress
    )


def _heads_up_bots(bots: Any) -> list[Policy]:
    """Each has one row, in the order given, so they may share a name."""
    if isinstance(bots, Mapping) or is_one_bot(bots) or not is_listed(bots):
        return list(lineup(bots))
    if not (policies := [policy_of(bot) for bot in bots]):
        raise InputError("bots: is empty; name at least one")
    return policies


@counts_faults
def losses_in(solved: PushFoldIcm, bots: Sequence[Policy], seed: int, progress: bool) -> pd.DataFrame:
    with progress_bar("Asking the bots", len(bots) * len(solved.summary), progress) as advance:
        frames = [_by_position(solved, bot, seed, advance) for bot in bots]
    frame = pd.concat(frames, keys=[bot.name for bot in bots], names=["bot"])
    frame.attrs = {"push_fold": caption(solved)}
    return frame


def _by_position(solved: PushFoldIcm, bot: Policy, seed: int, advance: Advance) -> pd.DataFrame:
    from scipy.special import stdtrit

    evidence, lines = solved._evidence, solved.summary
    chances, is_push = lines["chance"].to_numpy(), (lines["action"] == "push").to_numpy()
    repeats, played = np.ceil(_times_asked(bot) * chances).clip(1), evidence.shares.copy()
    least_chance = _LEAST_PYTHON_CHANCE if bot.runs_python else _LEAST_CHANCE
    for row, line in enumerate(evidence.game.decisions):
        if chances[row] >= least_chance or is_push[row]:
            played[row] = _played(bot, evidence.game, line, int(repeats[row]), seed)
        advance(1)

    def by_position(values: Floats) -> pd.Series:
        return pd.Series(values).groupby(lines["position"]).sum().reindex(solved.players.index, fill_value=0.0)

    widths, departures = played @ HAND_CHANCES, evidence.shares - played
    frame = pd.DataFrame({"pushed": by_position(widths * is_push) / by_position(is_push)})
    frame["called"] = by_position(widths * chances * ~is_push) / by_position(chances * ~is_push)
    for column, counts in (("push_loss", is_push), ("call_loss", ~is_push)):
        frame[column] = evidence.gain_by(departures * counts[:, None])[0]
    frame["loss"], by_dealing = evidence.gain_by(departures)
    # A bot that mixes its choices was asked only so many times.
    at_stake = np.nan_to_num(solved.gains.to_numpy().T) * chances[:, None] * HAND_CHANCES
    by_asking = (at_stake**2 * played * (1 - played) / (COMBINATIONS * repeats[:, None] - 1)).sum(axis=1)
    frame["se"] = np.sqrt(by_dealing**2 + by_position(by_asking))
    reach = stdtrit(GROUPS - 1, (1 + CONFIDENCE) / 2) * frame["se"]
    return frame.assign(low=frame["loss"] - reach, high=frame["loss"] + reach)


def _times_asked(bot: Policy) -> int:
    return _PYTHON_ASKED if bot.runs_python else _CALLS_ASKED


def _played(bot: Policy, game: PushFoldGame, line: int, repeats: int, seed: int) -> Floats:
    """By starting hand. A bot with a `push_fold_depth` is asked as if it had to push or fold."""
    if line not in game.decisions:
        return np.ones(len(STARTING_HANDS))
    if (depth := bot.parameters().get("push_fold_depth")) and depth.bounds:
        bot = bot.changed({"push_fold_depth": depth.bounds[1]})
    return 1 - strategy_frame(scene_of(game, line), bot, repeats, seed)["fold"].to_numpy()


def _heads_up_losses(equilibrium: PushFold, bots: list[Policy], seed: int) -> pd.DataFrame:
    rows, depth, ante = [], equilibrium.depth, equilibrium.ante
    game = checked_game([depth, depth], (1,), ante, False, 0.5)
    for bot in bots:
        if isinstance(bot, Heuristic):
            ranges = heads_up_ranges(bot.profile, depth, ante)
        else:
            lines = {"push": OPENING, "call": CALLING}.items()
            ranges = pd.DataFrame(
                {name: _played(bot, game, line, _times_asked(bot), seed) for name, line in lines}, hand_index()
            )
        losses = range_losses(ranges["push"], ranges["call"], equilibrium)
        rows.append((share_played(ranges["push"]), share_played(ranges["call"]), *losses, sum(losses) / 2))
    names = pd.Index([bot.name for bot in bots], name="bot")
    return pd.DataFrame(rows, index=names, columns=["pushed", "called", "push_loss", "call_loss", "loss"])


def heads_up_ranges(profile: Profile, depth: float, ante: float) -> pd.DataFrame:
    """By starting hand, how often the profile pushes from the small blind, and calls a push in the big blind.

    `depth` is each stack before posting, and `ante` is each player's, in big blinds. Above its `push_fold_depth` a
    profile would make small raises instead; these are the hands that it would push if it had to push or fold.
    """
    spot, thinking = np.zeros(1, dtype=SPOT), new_thinking(make_charts(preflop_table()))
    pusher, table = seated([policy_of(profile)]), spot[0]["table"]
    pusher["profile"]["push_fold_depth"] = np.inf  # more than a Profile allows
    stakes = _BIG_BLIND // 2, _BIG_BLIND, round(ante * _BIG_BLIND), _BIG_BLIND, False
    seat_players(table, np.full(2, round(depth * _BIG_BLIND)))
    start_hand(table, np.array([stakes], dtype=STAKES)[0], 0, None)

    def played_by_hand(times: int) -> np.ndarray:
        if table["to_act"] == NOBODY:  # the blinds and antes have put the player all-in
            return np.ones(len(STARTING_HANDS))
        holdings = np.arange(times * HOLDING_COUNT) % HOLDING_COUNT
        played = [
            call_in_turn(decision_in, spot, thinking, pusher, None, holding, root_stream(number))[0] != FOLD
            for number, holding in enumerate(holdings.tolist())
        ]
        return np.bincount(STARTING_HAND_OF[holdings], played) / (times * COMBINATIONS)

    push = played_by_hand(1)
    if table["to_act"] != NOBODY and may_raise(table, 0):
        note_tell(spot[0], max_raise_to(table, 0))
        apply_choice(table, max_raise_to(table, 0))
    else:
        table["to_act"] = NOBODY
    return pd.DataFrame({"push": push, "call": played_by_hand(_CALLS_ASKED)}, index=hand_index())
