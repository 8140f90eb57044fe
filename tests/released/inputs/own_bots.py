"""Stored runs hold a hash of this text, so any edit to it means recording them again."""

import holdem_lab as hl

BOLD = hl.profile("emil", bluff=0.3)


def two_minds(view, rng):
    return view.ask("ada") if rng.random() < 0.5 else view.ask(BOLD)


class Tilts:
    def __init__(self, patience):
        self.patience, self.most_chips = patience, 0

    def __call__(self, view, rng):
        self.most_chips = max(self.most_chips, view.stack)
        if view.to_call and rng.random() < 0.05:
            return hl.CALL
        return view.ask(BOLD) if view.stack < self.patience * self.most_chips else view.ask("ada")
