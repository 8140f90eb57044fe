"""Checks `fit`: whether it recovers profiles that are not shipped, and how well it agrees with Pluribus.

Run: python -m experiments.scripts.fitted_profiles [PLURIBUS.phhs]

The file is the 10,000 hands of Brown and Sandholm (Science, 2019) in the PHH format, with the bot named "Pluribus".
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.heuristic.profile import PERSONALITIES

HIDDEN = {
    "loose passive": hl.profile("dara", looseness=0.6, aggression=0.15, call_margin=-0.15, bet_size=0.4, defence=1.6),
    "tight folder": hl.profile("ada", looseness=0.09, push_width=0.3, call_margin=0.15, bluff=0.02, heads_up=0.1),
    "wild": hl.profile("emil", looseness=0.55, aggression=0.92, bluff=0.55, bluff_raise=0.7, bet_size=1.2, open_size=4),
}
STYLES = ["vpip", "pfr", "fold_to_bet"]


def table_with(player: hl.Profile, tournaments: int, seed: int) -> hl.Run:
    bots = {name: name for name in PERSONALITIES} | {"Hero": player}
    return hl.simulate(bots, tournaments=tournaments, seed=seed, progress=False)


def exported_hands(player: hl.Profile, hands: int) -> hl.Run:
    """The first tournaments in which Hero is dealt that many hands, written out and read again."""
    run = table_with(player, hands // 10 + 1, seed=1)
    played = run.standings.query("bot == 'Hero'")["hands_played"].cumsum()
    with TemporaryDirectory() as folder:
        run.to_phh(Path(folder, "hands.phhs"), tournaments=range(int(played.searchsorted(hands)) + 1))
        return hl.read_hands(folder)


def main() -> None:
    if sys.argv[1:]:
        # Agreement was defined after a look at the hands that seed 0 keeps out, so another seed splits them.
        found = hl.fit(hl.read_hands(sys.argv[1]), "Pluribus", seed=1)
        print(found)
        columns = ["agreement", "se", "difference", "difference_se", "chance", "brier"]
        publish("fitted-pluribus", found.agreement[columns].reset_index())
    rows = []
    for name, hidden in HIDDEN.items():
        found = hl.fit(exported_hands(hidden, 10_000), "Hero")
        own, fitted = (table_with(each, 3_000, seed=2).styles().loc["Hero", STYLES] for each in (hidden, found.bot))
        agreement = found.agreement["agreement"]
        row = {"player": name, "hands": found.hands, "nearest": found.nearest}
        row |= {"nearest_agreement": agreement[found.nearest], "fitted_agreement": agreement["fitted"]}
        rows.append(row | {**own, **fitted.add_prefix("fitted_")})
    publish("fitted-profiles", pd.DataFrame(rows))


if __name__ == "__main__":
    main()
