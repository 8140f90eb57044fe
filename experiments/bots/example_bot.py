"""Three bots to start from. Try one with: holdem-lab simulate ada bruno experiments/bots/example_bot.py:pot_odds"""

from collections import Counter

import numpy as np

import holdem_lab as hl


def pot_odds(view: hl.View, rng: np.random.Generator) -> hl.Choice:
    """Bets the pot with a strong hand, now and then with any other, and calls when the price is right."""
    equity = view.equity()
    if view.can_raise and (equity > 0.7 or (view.to_call == 0 and rng.random() < 0.1)):
        pot_sized = max(view.bets) + view.pot + view.to_call
        return hl.raise_to(min(max(pot_sized, view.min_raise_to), view.max_raise_to))
    return hl.CALL if equity >= view.price else hl.FOLD


def button_thief(view: hl.View, rng: np.random.Generator) -> hl.Choice:
    """Ada, except that it raises any two cards when everyone folds to its button."""
    is_folded_to = view.street == "preflop" and all(action.action == "fold" for action in view.actions)
    if view.position == "BTN" and is_folded_to and view.can_raise and view.stack > 15 * view.big_blind:
        return hl.raise_to(view.min_raise_to)
    return view.ask("ada")


class Watcher:
    """Emil, except that it bets whenever it can against one opponent who has mostly folded to bets."""

    def __init__(self) -> None:
        self.hands_read = 0
        self.bets_faced: Counter[int] = Counter()
        self.folds: Counter[int] = Counter()

    def __call__(self, view: hl.View, rng: np.random.Generator) -> hl.Choice:
        for hand in view.history[self.hands_read :]:
            for action in hand.actions:
                if action.street != "preflop" and action.to_call:
                    self.bets_faced[action.seat] += 1
                    self.folds[action.seat] += action.action == "fold"
        self.hands_read = view.hand

        opponent, *others = (seat for seat, live in enumerate(view.live) if live and seat != view.seat)
        gives_up = self.folds[opponent] > 1 + self.bets_faced[opponent] / 2
        if gives_up and not others and view.street != "preflop" and view.to_call == 0 and view.can_raise:
            return hl.raise_to(min(max(view.pot // 2, view.min_raise_to), view.max_raise_to))
        return view.ask("emil")
