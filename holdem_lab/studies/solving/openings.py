"""The hands that the solver deals: stacks, blinds and prizes as they come up in real tournaments."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.heuristic.profile import PERSONALITIES
from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.driver import play_batch
from holdem_lab.engine.setup import checked_setup
from holdem_lab.game.rules import Rules, prize_shares, seated_rules
from holdem_lab.studies.mixtures import GameSettings, each_game
from holdem_lab.studies.solving.deal import OPENING

_HANDS, _TOURNAMENTS_AT_A_TIME, _MOST_TOURNAMENTS, _DRAWS = 16_000, 20, 2_000, 1 << 20
USUAL_SEATS = 6
_LONGEST = 400  # hands of one tournament, so that a slow one does not stand for all
# They only move chips about, and the solver never meets them. These editions never change, so folders always resume.
_CHIP_MOVERS = tuple(f"{name}@0.2" for name in PERSONALITIES)


def checked_mixture(games: object, rules: object) -> list[tuple[Rules, float]]:
    """Each table's rules, with its share of the deals."""

    def tables_of(game: GameSettings) -> list[tuple[Rules, float]]:
        tables = [seated_rules(table, USUAL_SEATS) for table in game.tables(rules)]
        return [(table, game.share / len(tables)) for table in tables]

    return each_game(games, GameSettings, tables_of)


def openings_of(games: Sequence[tuple[Rules, float]], seed: int) -> tuple[NDArray[np.void], NDArray[np.int32]]:
    """For rules with their shares of the deals: the openings, and a list to draw from that has each in proportion."""
    parts = [_from_tournaments(rules, seed) for rules, _ in games]
    ends = np.cumsum(
        np.concatenate([np.full(len(part), share / len(part)) for part, (_, share) in zip(parts, games, strict=True)])
    )
    return np.concatenate(parts), ends.searchsorted((np.arange(_DRAWS) + 0.5) * (ends[-1] / _DRAWS)).astype(np.int32)


def _from_tournaments(rules: Rules, seed: int) -> NDArray[np.void]:
    if rules.reset_stacks:  # its hands differ only by the button
        rules = rules.model_copy(update={"max_hands": min(rules.max_hands, rules.seats or USUAL_SEATS)})
    setup, parts = checked_setup(lineup(_CHIP_MOVERS), rules=rules, seed=seed, log="hands"), []
    for start in range(0, _MOST_TOURNAMENTS, _TOURNAMENTS_AT_A_TIME):
        _, hands, players, _ = play_batch(setup, range(start, start + _TOURNAMENTS_AT_A_TIME))
        openings = np.zeros(len(hands), dtype=OPENING)
        openings["stacks"][np.arange(len(hands)).repeat(hands["players"]), players["seat"]] = players["stack_before"]
        openings["prizes"], openings["seats"], openings["button"] = prize_shares(rules), setup.seats, hands["button"]
        for name in ("small_blind", "big_blind", "ante", "dead_antes"):
            openings["stakes"][name] = hands[name]
        openings["stakes"]["min_bet"] = hands["big_blind"]
        parts.append(openings[:: len(hands) // (_LONGEST * _TOURNAMENTS_AT_A_TIME) + 1])
        if sum(map(len, parts)) >= _HANDS:
            break
    return np.concatenate(parts)
