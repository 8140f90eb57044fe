"""`SitAndGo-v0` at many tables, which one compiled call advances."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from joblib import cpu_count
from numpy.typing import NDArray

from holdem_lab.bots.batched import is_an_item
from holdem_lab.bots.policy import Bots
from holdem_lab.engine.machine import OVER
from holdem_lab.engine.state import STATE
from holdem_lab.envs.episodes import NO_SEED, Episodes, seed_if_given, seed_to_play, table_seed
from holdem_lab.envs.making import checked_render_mode, game_for_one
from holdem_lab.envs.single import Observation, SitAndGo, spaces_of
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.game.rules import Rules
from holdem_lab.runs.replay.tournament import Replay
from holdem_lab.support import memory
from holdem_lab.support.errors import MAX_SEED, InputError, is_flat_list, one_of, shown, whole_number
from holdem_lab.support.parallel.workers import checked_jobs

Flags = NDArray[np.bool_]
_MOST_TABLES = 1_000_000


class SitAndGoVector(VectorEnv):
    """Each table plays what a `SitAndGo` would, from the same seed. `jobs` is how many threads share them out."""

    def __init__(
        self,
        num_envs: int = 1,
        field: Bots | None = None,
        *,
        rules: Rules | None = None,
        reward: str = "prize",
        adjust: bool = False,
        equity: bool = True,
        jobs: int | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        is_endless = max_episode_steps in (None, -1)  # as `gymnasium.make` takes it
        self._most_steps = MAX_SEED if is_endless else whole_number("max_episode_steps", max_episode_steps, 1, MAX_SEED)
        self.num_envs = whole_number("num_envs", num_envs, 1, _MOST_TABLES)
        if lack := memory.shortage(2 * self.num_envs * STATE.itemsize):
            raise InputError(f"num_envs: {self.num_envs:,} tables need {lack}; ask for fewer")
        modes = [mode.value for mode in AutoresetMode]
        self._mode = AutoresetMode(one_of("autoreset_mode", getattr(autoreset_mode, "value", autoreset_mode), modes))
        self.metadata = SitAndGo.metadata | {"autoreset_mode": self._mode}
        self.render_mode, threads = checked_render_mode(render_mode), checked_jobs(jobs) or cpu_count()
        self._episodes = Episodes(*game_for_one(field, rules, reward, adjust, equity), self.num_envs, threads)
        self.single_observation_space, self.single_action_space = spaces_of(self._episodes)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.unit = self._episodes.unit
        self.observation_names, self._has_ended = self._episodes.names, np.zeros(self.num_envs, dtype=np.bool_)
        self._steps = np.zeros(self.num_envs, dtype=np.int64)

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict]:
        """Table i takes `seed` + i, or the ith of a list. `options={"reset_mask": flags}` resets only some."""
        (first, seeds), which = self._seeds(seed), np.ones(self.num_envs, dtype=np.bool_)
        if isinstance(options, Mapping) and "reset_mask" in options:
            self._episodes.require_a_reset()
            which = np.asarray(options["reset_mask"])
            if which.shape != (self.num_envs,) or which.dtype != np.bool_:
                raise InputError(f"options: reset_mask must be an array of {self.num_envs:,} bools, not {shown(which)}")
        super().reset(seed=first)
        self._episodes.reset(seeds[which], options, self.np_random, which)
        self._has_ended[which], self._steps[which] = False, 0
        return self._seen(self._info(which))

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict]:
        """Plays every table on to its agent's next decision."""
        episodes, restarting, items = self._episodes, self._has_ended, self._checked(actions)
        if self._mode == AutoresetMode.DISABLED and restarting.any():
            raise InputError(f'table {restarting.argmax()} is over; call reset(options={{"reset_mask": terminated}})')
        episodes.step(items, restarting)
        # A table that has just begun keeps any reward, or its end, for its first step.
        rewards, terminated = episodes.collect_rewards(restarting)[:, 0], (episodes.desk.status == OVER) & ~restarting
        self._steps += ~restarting
        truncated = self._steps >= self._most_steps
        self._steps[ended := terminated | truncated] = 0
        final: dict[str, Any] = {}
        if self._mode != AutoresetMode.SAME_STEP:
            self._has_ended = ended
        elif ended.any():
            final = self._final(ended, terminated)
            episodes.reset(NO_SEED, None, self.np_random, ended)
        observations, info = self._seen(self._info(np.ones_like(ended), self._has_ended & terminated) | final)
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Whether each action is on offer, by table."""
        self._episodes.require_a_reset()
        return self._episodes.desk.masks.copy()

    def render(self) -> Any:
        """Each table's text. It takes as long as playing their episodes again."""
        return tuple(self._episodes.rendered(self.render_mode, table) for table in range(self.num_envs))

    def replay(self, table: int = 0) -> Replay:
        """One table's latest finished episode, with every card face up."""
        return self._episodes.replay(whole_number("table", table, 0, self.num_envs - 1))

    def close_extras(self, **options: Any) -> None:
        """Ends its threads, and closes the field's players."""
        if hasattr(self, "_episodes"):  # Gymnasium closes one that failed to be made, too
            self._episodes.close()

    def _seen(self, info: dict[str, Any]) -> tuple[Observation, dict]:
        if self.render_mode == "human":
            self.render()
        return self._episodes.observations(), info

    def _info(self, which: Flags, ended: Flags | None = None) -> dict[str, Any]:
        """By Gymnasium's convention, "_name" says which tables have a "name"."""
        info = self._episodes.facts()
        info |= {f"_{name}": which.copy() for name in info}
        if ended is not None and len(tables := np.flatnonzero(ended)):
            for name, values in self._episodes.results(tables).items():
                info[name], info[f"_{name}"] = np.zeros(self.num_envs, dtype=values.dtype), ended.copy()
                info[name][tables] = values
        return info

    def _final(self, ended: Flags, terminated: Flags) -> dict[str, Any]:
        observations = np.full(self.num_envs, None, dtype=object)
        observations[ended] = np.fromiter(self._episodes.observations(ended), dtype=object)
        final = {"final_obs": observations, "final_info": self._info(ended, terminated)}
        return final | {f"_{name}": ended.copy() for name in final}

    def _seeds(self, seed: object) -> tuple[int | None, NDArray[np.int64]]:
        """For the environment's own generator, and for each table."""
        if not is_flat_list(seed):
            if (first := seed_to_play(seed, self._episodes, self)) is None:
                return None, np.full(self.num_envs, NO_SEED)
            return first, (table_seed(first) + np.arange(self.num_envs)) & MAX_SEED
        if len(seeds := [seed_if_given(each) for each in seed]) != self.num_envs:
            raise InputError(f"seed: give one number, or one for each of {self.num_envs:,} tables, not {len(seeds):,}")
        return seeds[0], np.array([table_seed(each) for each in seeds])

    def _checked(self, actions: object) -> NDArray[np.intp]:
        try:
            items = np.asarray(actions)
        except ValueError:  # rows of unequal lengths
            items = np.asarray(None)
        if items.shape != (self.num_envs,) or items.dtype.kind not in "iuf":
            given = f"{items.dtype} values of shape {items.shape}"
            raise InputError(
                f"actions: must be a whole number for each table, of shape ({self.num_envs},), not {given}"
            )
        if not (is_action := is_an_item(items)).all():
            table = int(is_action.argmin())
            whole_number(f"actions[{table}]", items[table].item(), 0, MENU_SIZE - 1)
        return items.astype(np.intp, copy=False)
