"""Sit-and-gos for learning agents: `SitAndGo-v0` for Gymnasium, and `aec_env` for PettingZoo.

Importing this registers `SitAndGo-v0`, if Gymnasium is installed. `ACTIONS` names the eight actions, and
`observation_names` the entries of an observation.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import Bots
from holdem_lab.envs.making import checked_render_mode, game_of
from holdem_lab.game.menu import MENU as ACTIONS
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.game.table import MAX_SEATS, MIN_SEATS
from holdem_lab.reading.observation import observation_names
from holdem_lab.support.errors import InputError, whole_number

if TYPE_CHECKING:
    from holdem_lab.envs.aec import SitAndGoAEC

__all__ = ["ACTIONS", "aec_env", "observation_names"]

_USUAL_SEATS = 6


def aec_env(
    seats: int | None = None,
    *,
    field: Bots | None = None,
    rules: Rules | None = None,
    reward: str = "prize",
    adjust: bool = False,
    equity: bool = True,
    render_mode: str | None = None,
    dict_observations: bool = False,
    end_together: bool = False,
) -> "SitAndGoAEC":
    """A PettingZoo environment for self-play, in which an episode is a tournament.

    The table has `seats`: six, unless `rules` says. Each bot of `field` takes one, and the agents "player_0",
    "player_1" and so on take the rest. Tianshou needs both of these:

    - `dict_observations`: an observation is a dict of "observation" and "action_mask".
    - `end_together`: no agent is terminated until all are out or the tournament is over.

    The other arguments are those of `SitAndGo-v0`.
    """
    try:
        from holdem_lab.envs.aec import SitAndGoAEC
    except ModuleNotFoundError as error:
        if error.name not in ("gymnasium", "pettingzoo"):
            raise
        needs = f'aec_env needs {error.name}; install it with: pip install "holdem-lab[envs]"'
        raise ModuleNotFoundError(needs, name=error.name) from None
    count = _USUAL_SEATS if seats is None else whole_number("seats", seats, MIN_SEATS, MAX_SEATS)
    rules = seated_rules(rules, count)
    if seats is not None and rules.seats != count:
        raise InputError(f"seats: {count}, but the rules have {rules.seats}; leave one of them out")
    is_empty = field is None or (isinstance(field, list | tuple | Mapping) and not field)
    bots = () if is_empty else lineup(field, "field")
    names = [f"player_{number}" for number in range((rules.seats or count) - len(bots))]
    if not names:
        raise InputError(f"field: its {len(bots)} bots leave none of {rules.seats} seats for an agent; add seats")
    game = game_of(bots, names, rules, reward, adjust, equity)
    return SitAndGoAEC(*game, checked_render_mode(render_mode), dict_observations, end_together)


with suppress(ImportError):
    import gymnasium

    gymnasium.register(
        "SitAndGo-v0",
        entry_point="holdem_lab.envs.single:SitAndGo",
        vector_entry_point="holdem_lab.envs.vector:SitAndGoVector",
    )
