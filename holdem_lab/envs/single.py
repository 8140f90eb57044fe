"""`SitAndGo-v0`: one seat at one table."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.policy import Bots
from holdem_lab.engine.machine import OVER
from holdem_lab.envs.episodes import Episodes, checked_item, seed_to_play, table_seed
from holdem_lab.envs.making import RENDER_MODES, checked_render_mode, game_for_one
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.game.rules import Rules
from holdem_lab.runs.replay.tournament import Replay
from holdem_lab.support.errors import InputError

Observation = NDArray[np.float32]


def spaces_of(episodes: Episodes) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    """Of one agent's observations and actions."""
    return gymnasium.spaces.Box(-1, 1, (len(episodes.names),), np.float32), gymnasium.spaces.Discrete(MENU_SIZE)


class SitAndGo(gymnasium.Env[Observation, Any]):
    """The agent has one seat against `field`, and an episode is a tournament, until the agent is out or has won.

    - `reward`: "prize" is its share of the prizes, at the end. "chips" is each hand's change in its share of all the
      chips, and "icm" each hand's change in what its stack is worth in prizes. In a match (`reset_stacks`) an
      episode is a session, and each hand pays what it adds to the session's bb/100. `unit` says which it is.
    - `adjust`: take card luck off the rewards. Their mean stays the same, and their noise falls.
    - `equity`: whether observations have the eight costly features.

    A masked action is played as the nearest on offer, and counted in `info["masked_actions"]`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        field: Bots | None = None,
        *,
        rules: Rules | None = None,
        reward: str = "prize",
        adjust: bool = False,
        equity: bool = True,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._episodes, self._has_ended = Episodes(*game_for_one(field, rules, reward, adjust, equity)), False
        self.observation_space, self.action_space = spaces_of(self._episodes)
        self.observation_names, self.unit = self._episodes.names, self._episodes.unit

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict]:
        """Begins tournament 0 of `seed`, or with none, the next one. `options={"tournament": 7}` picks another."""
        super().reset(seed=(seed := seed_to_play(seed, self._episodes, self)))
        self._episodes.reset(table_seed(seed), options, self.np_random)
        self._has_ended = False
        return self._seen()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict]:
        """Plays on to the agent's next decision."""
        if self._has_ended:
            raise InputError("the episode is over; call reset() to begin the next")
        self._episodes.step(checked_item(action))
        self._has_ended = bool(self._episodes.desk.status[0] == OVER)
        observation, info = self._seen()
        return observation, self._episodes.collect_rewards().item(), self._has_ended, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is on offer."""
        self._episodes.require_a_reset()
        return self._episodes.desk.masks[0].copy()

    def render(self) -> Any:
        """The hands since the agent's last action, as it saw them, and the actions on offer."""
        return self._episodes.rendered(self.render_mode)

    def replay(self) -> Replay:
        """The latest finished episode, with every card face up, as `Run.replay` gives a tournament."""
        return self._episodes.replay()

    def close(self) -> None:
        """Closes the field's players."""
        self._episodes.close()

    def _seen(self) -> tuple[Observation, dict]:
        if self.render_mode == "human":
            self.render()
        return self._episodes.observations()[0], self._episodes.info(0, self._has_ended)
