"""Sit-and-gos for learning agents: `SitAndGo-v0` for Gymnasium, and `aec_env` for PettingZoo.

Importing this registers `SitAndGo-v0`, if Gymnasium is installed. `ACTIONS` names the eight actions, and
`observation_names` the entries of an observation.
"""

from contextlib import suppress

from holdem_lab.envs.making import aec_env
from holdem_lab.game.menu import MENU as ACTIONS
from holdem_lab.reading.observation import observation_names

__all__ = ["ACTIONS", "aec_env", "observation_names"]

with suppress(ImportError):
    import gymnasium

    gymnasium.register(
        "SitAndGo-v0",
        entry_point="holdem_lab.envs.single:SitAndGo",
        vector_entry_point="holdem_lab.envs.vector:SitAndGoVector",
    )
