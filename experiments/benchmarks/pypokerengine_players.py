"""Times six PyPokerEngine players here and on their own engine, by processor time, on one core."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import process_time
from typing import Any

from examples.players.fish_player import FishPlayer  # installed with PyPokerEngine
from pypokerengine.api.game import setup_config, start_poker

import holdem_lab as hl
from experiments.benchmarks.timing import Measure

_SEATS, _HANDS, _STACK, _SMALL_BLIND = 6, 50, 1_500, 10
_GAMES, _REPEATS = 4, 5


class Caller(FishPlayer):
    decisions = 0

    def declare_action(self, valid_actions: Any, hole_card: Any, round_state: Any) -> tuple[str, int]:
        Caller.decisions += 1
        return self.choose(valid_actions[1]["amount"], valid_actions[2]["amount"]["min"])

    def choose(self, call: int, least_raise: int) -> tuple[str, int]:
        return "call", call


class Mixer(Caller):
    """Its hands are shorter, so it hears more messages for each decision."""

    def choose(self, call: int, least_raise: int) -> tuple[str, int]:
        luck = random.random()
        if luck < 0.1 and least_raise > 0:
            return "raise", least_raise
        return ("fold", 0) if luck > 0.6 and call else ("call", call)


def _here(player: type) -> None:
    rules = hl.Rules(seats=_SEATS, stack=_STACK, small_blind=_SMALL_BLIND, blind_growth=1, max_hands=_HANDS)
    hl.simulate([hl.guest(player)], rules=rules, tournaments=_GAMES, log="standings", jobs=1, progress=False)


def _there(player: type) -> None:
    random.seed(0)
    for _ in range(_GAMES):
        config = setup_config(_HANDS, _STACK, _SMALL_BLIND)
        for seat in range(_SEATS):
            config.register_player(f"seat {seat}", player())
        start_poker(config, verbose=0)


def _rate(play: Callable[[], None]) -> float:
    Caller.decisions, start = 0, process_time()
    play()
    return Caller.decisions / (process_time() - start)


def measures() -> Iterator[Measure]:
    _here(Caller)
    for player, words in (Caller, "that always call"), (Mixer, "that fold, call and raise"):
        rounds = [[_rate(partial(engine, player)) for engine in (_here, _there)] for _ in range(_REPEATS)]
        here, there = map(median, zip(*rounds, strict=True))
        yield Measure(f"Six PyPokerEngine players {words}, one core", here, "decisions/s")
        yield Measure("The same on their own engine", there, "decisions/s")
        yield Measure("The lab against their own engine", here / there, "times as fast", "at least 2")
