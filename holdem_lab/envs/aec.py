"""A sit-and-go as a PettingZoo environment, in which several agents take turns."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.seeding import np_random
from numpy.typing import NDArray
from pettingzoo import AECEnv

from holdem_lab.engine.machine import WAITING
from holdem_lab.engine.rewards import Agents
from holdem_lab.engine.setup import Setup
from holdem_lab.envs.episodes import Episodes, checked_item, seed_if_given, table_seed
from holdem_lab.envs.single import Observation, SitAndGo, spaces_of
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.runs.replay.tournament import Replay
from holdem_lab.support.errors import InputError, one_of, yes_or_no


class SitAndGoAEC(AECEnv):
    """What `aec_env` makes. Only the agent to act sees anything."""

    metadata = SitAndGo.metadata | {"name": "sit_and_go_v0", "is_parallelizable": False}

    def __init__(
        self, setup: Setup, agents: Agents, render_mode: str | None, dict_observations: bool, end_together: bool
    ) -> None:
        super().__init__()
        self._gives_dicts = yes_or_no("dict_observations", dict_observations)
        self._ends_together = yes_or_no("end_together", end_together)
        self._episodes, self.render_mode = Episodes(setup, agents), render_mode
        self.possible_agents = [bot.name for bot in setup.bots[-agents.number :]]
        self.agents: list[str] = []
        spaces = {agent: spaces_of(self._episodes) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._space_of(each[0]) for agent, each in spaces.items()}
        self.action_spaces = {agent: each[1] for agent, each in spaces.items()}
        self.unit = self._episodes.unit
        self.observation_names, self._generator = self._episodes.names, np_random()[0]
        self._to_act: str | None = None

    def observation_space(self, agent: str) -> gymnasium.Space:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space:
        """The same for every agent."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins tournament 0 of `seed`, or with none, the next one. `options={"tournament": 7}` picks another."""
        self._episodes.reset(table_seed(seed_if_given(seed)), options, self._generator)
        self.agents, self._skip_agent_selection = list(self.possible_agents), None
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._take_stock()

    def step(self, action: Any) -> None:
        """Plays the selected agent's action, and on to the next agent's decision. A terminated agent takes None."""
        self._episodes.require_a_reset()
        if not self.agents:
            raise InputError("the episode is over; call reset() to begin the next")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._episodes.step(checked_item(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._take_stock()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """The selected agent, again and again until the episode is over."""
        self._episodes.require_a_reset()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        """The selected agent's observation, reward since its last action, termination, truncation and info."""
        self._episodes.require_a_reset()
        return super().last(observe)

    def observe(self, agent: str) -> Observation | dict[str, NDArray[Any]]:
        """Zeros, unless the agent is to act."""
        self._episodes.require_a_reset()
        is_to_act = one_of("agent", agent, self.possible_agents) == self._to_act
        seen = self._episodes.observations()[0] if is_to_act else np.zeros(len(self.observation_names), np.float32)
        if not self._gives_dicts:
            return seen
        return {"observation": seen, "action_mask": (self._episodes.desk.masks[0] & is_to_act).astype(np.int8)}

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is on offer to the selected agent."""
        self._episodes.require_a_reset()
        return self._episodes.desk.masks[0] & (self.agent_selection == self._to_act)

    def render(self) -> str | None:
        """The hands since the last action, as the selected agent saw them, and its actions on offer."""
        self._episodes.require_a_reset()
        return self._episodes.rendered(self.render_mode, 0, self.possible_agents.index(self.agent_selection))

    def replay(self) -> Replay:
        """The latest finished episode, with every card face up, as `Run.replay` gives a tournament."""
        return self._episodes.replay()

    def close(self) -> None:
        """Closes the field's players."""
        self._episodes.close()

    def _space_of(self, observations: gymnasium.Space) -> gymnasium.Space:
        if not self._gives_dicts:
            return observations
        masks = gymnasium.spaces.Box(0, 1, (MENU_SIZE,), np.int8)
        return gymnasium.spaces.Dict({"observation": observations, "action_mask": masks})

    def _take_stock(self) -> None:
        episodes, numbers = self._episodes, {agent: self.possible_agents.index(agent) for agent in self.agents}
        slip, is_in = episodes.desk.slips[0], episodes.desk.accounts[0]["is_in"].tolist()
        self._to_act = episodes.tables.setup.bots[slip["bot"]].name if slip["status"] == WAITING else None
        rewards = episodes.collect_rewards()[0].tolist()
        self.rewards = {agent: rewards[number] for agent, number in numbers.items()}
        all_stay = self._ends_together and any(is_in)
        self.terminations = {agent: not (is_in[number] or all_stay) for agent, number in numbers.items()}
        self.infos = {agent: episodes.info(number, not is_in[number]) for agent, number in numbers.items()}
        for agent in numbers.keys() - {self._to_act}:
            self.infos[agent] |= {"action_mask": np.zeros(MENU_SIZE, dtype=np.int8), "random": 0.0}
        self._accumulate_rewards()
        self.agent_selection = self._to_act or self.agents[0]
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()
