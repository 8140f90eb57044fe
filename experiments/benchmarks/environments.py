"""Times the environments beside PettingZoo's and OpenSpiel's six-player hold'em, with random play on one core.

The peers have no vector of their own, so each steps one table from Python, and the ratios set that against many tables.
A step and a peer's decision are both one observation, one mask and one action. A step also plays the bots' turns.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Any

import gymnasium
import numpy as np
import pyspiel
from pettingzoo.classic import texas_holdem_no_limit_v6
from threadpoolctl import threadpool_limits

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds
from experiments.bots.any_action import any_on_offer

_ID, _FIVE = "holdem_lab.envs:SitAndGo-v0", ["ada", "bruno", "cleo", "dara", "emil"]
_RANDOM = ["random"] * 5
_TABLES, _STEPS, _DECISIONS, _PLAYED = 1_024, 100, 3_000, 2_048
_REPEATS = 9  # in turns, after a round to warm up
OPEN_SPIEL = {
    "betting": "nolimit",
    "numPlayers": 6,
    "numRounds": 4,
    "blind": "10 20 0 0 0 0",
    "firstPlayer": "3 1 1 1",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
    "stack": " ".join(["1500"] * 6),
    "bettingAbstraction": "fcpa",
}
Work = Callable[[], int]  # it plays new hands each time, and says how many decisions it was asked for


def _vector(steps: int, **game: Any) -> Work:
    envs, rng = gymnasium.make_vec(_ID, _TABLES, jobs=1, **game), np.random.default_rng(0)
    masks = envs.reset(seed=0)[1]["action_mask"]

    def work() -> int:
        nonlocal masks
        made = steps * _TABLES
        for _ in range(steps):
            _, _, terminated, _, info = envs.step(
                (masks * rng.integers(1, 2**15, masks.shape, np.int16)).argmax(axis=1)
            )
            masks, made = info["action_mask"], made - int(np.count_nonzero(terminated))  # a reset is no decision
        return made

    return work


def _single(decisions: int) -> Work:
    env, rng = gymnasium.make(_ID), random.Random(0)
    env.reset(seed=0)

    def work() -> int:
        info = env.reset()[1]
        for _ in range(decisions):
            _, _, terminated, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0]))
            info = env.reset()[1] if terminated else info
        return decisions

    return work


def _in_turns(env: Any, decisions: int) -> Work:
    rng = random.Random(0)
    env.reset(seed=0)

    def work() -> int:
        made = 0
        while made < decisions:
            env.reset()
            for _ in env.agent_iter():
                observation, _, terminated, _, info = env.last()
                mask = (observation if isinstance(observation, dict) else info)["action_mask"]
                env.step(None if terminated else rng.choice(mask.nonzero()[0]))
                made += not terminated
        return made

    return work


def _open_spiel(decisions: int) -> Work:
    game, rng = pyspiel.load_game("universal_poker", OPEN_SPIEL), random.Random(0)

    def work() -> int:
        made = 0
        while made < decisions:
            state = game.new_initial_state()
            while not state.is_terminal():
                if not state.is_chance_node():
                    state.observation_tensor()
                    made += 1
                state.apply_action(rng.choice(state.legal_actions()))  # every card is as likely as another
        return made

    return work


def _numpy_net() -> Callable[..., Any]:
    """A hidden layer of 64 units, whose small say is added to a rule that folds, calls or bets the pot by equity."""
    rng = np.random.default_rng(0)
    first = rng.normal(0, 0.03, (len(hl.envs.observation_names()), 64)).astype(np.float32)
    second = rng.normal(0, 0.03, (64, len(hl.envs.ACTIONS))).astype(np.float32)
    spare, edge = map(hl.envs.observation_names().index, ("equity_to_spare", "edge"))

    def net(observations: Any, masks: Any, randoms: Any) -> Any:
        scores = np.maximum(observations @ first, 0) @ second - np.array([0, 0, 1, 1, 1, 0.35, 1, 1], np.float32)
        scores[:, 0] -= observations[:, spare]
        scores[:, 5] += observations[:, edge]
        return np.where(masks, scores, -np.inf).argmax(axis=1)

    return net


def _batched_bot(tournaments: int) -> Iterator[Measure]:
    lineups = [{name: name for name in _FIVE} | {"sixth": bot} for bot in ("ada", hl.batched(_numpy_net()))]
    play = partial(hl.simulate, tournaments=tournaments, jobs=1, progress=False)
    with threadpool_limits(1):
        profile_decisions, batched_decisions = (len(play(bots, log="actions").actions) for bots in lineups)
        profile, batched = median_seconds(*(partial(play, bots, log="standings") for bots in lineups), repeats=3)
    yield Measure(
        "A tournament's time with a batched numpy net in a sixth seat, against Ada", batched / profile, "×", "1.5"
    )
    yield Measure(
        "The same for each decision at the table", batched / batched_decisions / (profile / profile_decisions), "×"
    )


def _decisions_for_each_step(field: list[str]) -> float:
    """By everyone at the table, while an agent that plays at random is still in."""
    agent = hl.batched(any_on_offer, equity=False, name="agent")
    run = hl.simulate([*field, agent], tournaments=_PLAYED, log="actions", jobs=1, progress=False)
    hands = run.standings.query("bot == 'agent'")["hands_played"].to_numpy()
    actions = run.actions[run.actions["hand"] < hands[run.actions["tournament"]]]
    return 1 / (actions["bot"] == "agent").mean()


def _rate(work: Work) -> float:
    started = perf_counter()
    return work() / (perf_counter() - started)


def measures(share: float = 1.0) -> Iterator[Measure]:
    steps, decisions = max(int(share * _STEPS), 1), int(share * _DECISIONS)
    contenders = {
        f"Agent steps against the five, {_TABLES:,} tables": _vector(steps),
        "The same with no equity features, against five of `random`": _vector(5 * steps, field=_RANDOM, equity=False),
        "Agent steps against the five, one table": _single(decisions),
        "Decisions in `aec_env`, six agents": _in_turns(hl.envs.aec_env(), decisions),
        "Decisions in PettingZoo's `texas_holdem_no_limit_v6`": _in_turns(
            texas_holdem_no_limit_v6.env(num_players=6), decisions
        ),
        "Decisions in OpenSpiel's `universal_poker`, with its observation tensor": _open_spiel(20 * decisions),
    }
    rates = np.array([[_rate(work) for work in contenders.values()] for _ in range(1 + _REPEATS)][1:]).T
    for name, rate, target in zip(contenders, rates, ("40,000", "", "", "", "", ""), strict=True):
        yield Measure.of_runs(name, rate, "a second", target)
    full, cheap, _, _, petting_zoo, open_spiel = rates
    yield Measure.of_runs("Agent steps against the five, against PettingZoo's decisions", full / petting_zoo, "×")
    name = "Agent steps with no equity or rollouts, against OpenSpiel's decisions"
    yield Measure.of_runs(name, cheap / open_spiel, "×", "5")
    everyones = cheap * _decisions_for_each_step(_RANDOM)
    name = "The same, counting the bots' decisions too, which need no observation"
    yield Measure.of_runs(name, everyones / open_spiel, "×")
    yield from _batched_bot(int(share * _PLAYED))
