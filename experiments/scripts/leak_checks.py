"""Checks the leak finder: its predictions against real comparisons, and whether it finds planted leaks.

Run: python -m experiments.scripts.leak_checks
"""

import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.heuristic.profile import PERSONALITIES
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.mended.mend import Mend
from holdem_lab.bots.mended.policy import Mended

PLANTED = {
    "folds to every turn bet": [Mend(street="turn", price=(1e-9, 1), better="fold")],
    "never bets the river": [Mend(street="river", facing="nothing", better="call")],
    "limps aces": [
        Mend(street="preflop", facing=faced, rank=(0, 0.005), better="call") for faced in ("nothing", "limpers")
    ],
}
_COLUMNS = ["spot", "took", "better", "gain", "se"]


def _top_leaks() -> None:
    rows = []
    for bot in ("dara@0.2", *PERSONALITIES):
        found = hl.leaks(bot)
        real = hl.compare(Mended.of(policy_of(bot), found.bot.mends[:1], "one mend"), bot, seed=1)
        checks = {"real_gain": real.difference, "real_se": real.se, "leaks": len(found.bot.mends)}
        checks |= {"mended_gain": found.holdout.difference, "mended_se": found.holdout.se}
        rows.append({"bot": bot, **found.table.loc[1, _COLUMNS], **checks})
    publish("leaks", pd.DataFrame(rows))


def _planted_leaks() -> None:
    rows = []
    for fault, mends in PLANTED.items():
        # Shark has few leaks of its own, but it limps aces already.
        base = "ada" if fault == "limps aces" else "shark"
        spoilt = Mended.of(policy_of(base), mends, "spoilt")
        cost, found = hl.compare(base, spoilt, tournaments=3_000), hl.leaks(spoilt, tournaments=3_000)
        rows.append(
            {"bot": base, "planted": fault, "cost": cost.difference, "cost_se": cost.se, **found.table.loc[1, _COLUMNS]}
        )
    publish("planted-leaks", pd.DataFrame(rows))


def main() -> None:
    _top_leaks()
    _planted_leaks()


if __name__ == "__main__":
    main()
