"""Seeded games that between them use every rule, every kind of bot and every way of seating them.

Each takes the release whose bots it plays, and works in a copy of that release's files.
"""

from functools import partial

import holdem_lab as hl

from .facts import checksum, figures, run_checksums

FIVE = ("ada", "bruno", "cleo", "dara", "emil")
BASELINES = ("caller", "folder", "maniac", "random")
ACTION_FIELDS = ("street", "seat", "bot", "action", "amount", "to_call", "pot")
HAND_FIELDS = "hand button small_blind big_blind ante board pot stacks_before stacks_after won shown".split()  # noqa: SIM905
VIEW_FIELDS = (  # noqa: SIM905
    "cards starting_hand board hand street seat position button names stacks bets live stack pot small_blind "
    "big_blind ante to_call price can_raise"
).split()


def watcher_of(release):
    advisers = [release.named(name) for name in FIVE]

    def watcher(view, rng):
        """Chooses by a checksum of all that it sees, so that any change to the view changes its play."""

        def fields(thing, names):
            return [getattr(thing, name) for name in names]

        seen = [fields(view, VIEW_FIELDS), view.equity(), len(view.history), int(rng.integers(1_000))]
        seen += [fields(action, ACTION_FIELDS) for action in view.actions]
        for hand in view.history[-2:]:
            seen += [fields(hand, HAND_FIELDS), *(fields(action, ACTION_FIELDS) for action in hand.actions)]
        draw = checksum(seen)
        if draw % 8 == 0 and view.can_raise:
            return hl.raise_to(min(view.min_raise_to + draw % 97, view.max_raise_to))
        if draw % 8 == 1:
            return hl.CALL if view.equity() > view.price else hl.FOLD
        return view.ask("random" if draw % 32 == 2 else advisers[draw % len(FIVE)])

    return watcher


def played(players, seed, tournaments=40, **rules):
    game = {"tournaments": tournaments, "seed": seed, "rules": hl.Rules(**rules)}
    return run_checksums(hl.simulate(players, **game, log="actions", luck=True, jobs=1))


def simulation(names, seed, release, **rules):
    return played(release.bots(*names), seed, **rules)


def _changed_profiles(release):
    profile = release.profile
    reader = profile("ada", name="reader", read_open=0.6, read_bet=0.2, read_blur=0.2, rollouts=37)
    wild = profile("bruno", name="wild", bluff=0.7, bluff_opponents=5, trap=0.6, push_fold_depth=3, bet_size=1.7)
    return played([reader, wild, hl.Profile(), profile("dara")], 13)


def _python_bots(release):
    watcher = watcher_of(release)
    players = release.bots("ada", "dara") | {"watcher": watcher, "twin": watcher}
    return played(players, 14, tournaments=8, ante=2, payouts=(65, 35))


def comparison(first, release, **settings):
    game = {"field": release.bots(*FIVE), "tournaments": 36, "seed": 15, "jobs": 1} | settings
    return figures(hl.compare(first, release.profile("emil"), **game).to_frame())


def _objective(release):
    game = {"field": release.bots(*FIVE), "rules": hl.Rules(seats=4, payouts=(2, 1))}
    return {"prize": hl.objective(release.profile("cleo"), **game, tournaments=40, seed=16, jobs=1)}


def _sweep(release):
    grid, field = {"bluff": [0, 0.5], "push_width": [0.3]}, release.bots("bruno", "dara")
    return figures(hl.sweep(release.profile("ada"), grid, field=field, tournaments=20, seed=17, jobs=1))


def _matchups(kind, release):
    return figures(hl.matchups(release.bots("ada", "dara", "maniac"), kind=kind, tournaments=12, seed=18, jobs=1))


def _push_fold_losses(depth, ante, release):
    return figures(hl.push_fold_losses(depth, ante, [release.profile(name) for name in (*FIVE, "champion")]))


GAMES = {
    "default": partial(simulation, FIVE, 1),
    "antes": partial(simulation, FIVE, 2, ante=5),
    "big-blind ante": partial(simulation, FIVE, 3, ante=20, big_blind_ante=True),
    "payouts": partial(simulation, FIVE, 4, seats=6, payouts=(50, 30, 20)),
    "ten seats": partial(simulation, FIVE, 5, seats=10, ante=2, payouts=(4, 3, 2, 1)),
    "fewer seats than bots": partial(simulation, FIVE, 6, seats=3, stack=6_000, blind_growth=1.5),
    "heads-up": partial(simulation, FIVE, 7, seats=2),
    "heads-up with a big-blind ante": partial(simulation, FIVE, 8, seats=2, stack=150, ante=20, big_blind_ante=True),
    "baselines": partial(simulation, (*BASELINES, "emil"), 9),
    "champion": partial(simulation, (*FIVE, "champion"), 10),
    "own levels": partial(
        simulation, FIVE, 11, stack=333, levels=[(3, 7), (10, 10, 1), (35, 75, 9)], hands_per_level=4
    ),
    "capped": partial(simulation, (*FIVE, "folder"), 12, max_hands=6, payouts=(3, 2, 1)),
    "changed profiles": _changed_profiles,
    "Python bots": _python_bots,
    "compare": lambda release: comparison(release.profile("ada"), release),
    "compare without luck": partial(comparison, "maniac", luck=False, rules=hl.Rules(seats=3, payouts=(2, 1))),
    "compare a Python bot": lambda release: comparison(watcher_of(release), release, tournaments=6),
    "objective": _objective,
    "sweep": _sweep,
    "matchups heads-up": partial(_matchups, "heads-up"),
    "matchups at a table": partial(_matchups, "table"),
    "push/fold losses": partial(_push_fold_losses, 10, 0),
    "push/fold losses with an ante": partial(_push_fold_losses, 4, 0.125),
}
