"""How far the profiles' short-stack play heads-up is from the push/fold equilibrium."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from holdem_lab.bots.heuristic.profile import PERSONALITIES, Profile, profile
from holdem_lab.engine.push_ranges import heads_up_ranges
from holdem_lab.odds.push_fold import push_fold, range_losses, share_played
from holdem_lab.support.errors import InputError, is_listed
from holdem_lab.support.files import PathLike

Bot = Profile | PathLike


def push_fold_losses(depth: float, ante: float = 0.0, bots: Bot | Iterable[Bot] = PERSONALITIES) -> pd.DataFrame:
    """What each profile's own heads-up pushing and calling ranges lose against a best response, in big blinds a hand.

    A row for each profile: `pushed` and `called` (shares of all holdings), `push_loss` and `call_loss` (in the small
    and the big blind, beyond what the equilibrium wins or loses there) and `loss`, the mean of the two.
    """
    equilibrium = push_fold(depth, ante)
    listed: Iterable[Any] = bots if is_listed(bots) and not isinstance(bots, Profile) else [bots]
    profiles = [profile(bot) for bot in listed]
    if not profiles:
        raise InputError("bots: is empty; name at least one profile")
    rows = []
    for player in profiles:
        ranges = heads_up_ranges(player, equilibrium.depth, equilibrium.ante)
        losses = range_losses(ranges["push"], ranges["call"], equilibrium)
        rows.append((share_played(ranges["push"]), share_played(ranges["call"]), *losses, sum(losses) / 2))
    names = pd.Index([player.name for player in profiles], name="bot")
    return pd.DataFrame(rows, index=names, columns=["pushed", "called", "push_loss", "call_loss", "loss"])
