"""What the stacks at a table are worth in prizes, by the independent chip model."""

import numpy as np

from holdem_lab.game.table import MAX_SEATS, Table
from holdem_lab.odds.icm import icm_shares
from holdem_lab.support.compiling.kernel import Record, compiled, inlined, shared

ICM_SCRATCH = np.dtype(
    [("chips", np.float64, MAX_SEATS), ("shares", np.float64, MAX_SEATS), ("chance_placed", np.float64, 1 << MAX_SEATS)]
)


@inlined
def paid_places(table: Table) -> int:
    """Of those that the players dealt in can still take."""
    places = table["dealt_in"]
    while places > 1 and table["prizes"][places - 1] == 0:
        places -= 1
    return places


@shared
def worth_of_stacks(table: Table, seat: int, skill: float, all_chips: int, icm: Record) -> float:
    """The player's share of the prizes once the pots are paid, with their chips counted `skill` times over."""
    own = table["players"][seat]["stack"]
    if paid_places(table) == 1:
        return table["prizes"][0] * skill * own / (skill * own + all_chips - own)
    icm["chips"][0], players = skill * own, 1
    for other in range(table["seats"]):
        if other != seat and table["players"][other]["stack_before"] > 0:
            icm["chips"][players] = table["players"][other]["stack"]
            players += 1
    return _first_share(table, icm)


@shared
def risk_premium(table: Table, seat: int, rival: int, icm: Record) -> float:
    """The equity beyond a half at which an all-in against `rival` breaks even, by the stacks before the hand."""
    if paid_places(table) == 1 or table["dealt_in"] == 2:
        return 0.0
    players = 2
    for other in range(table["seats"]):
        if other not in (seat, rival) and table["players"][other]["stack_before"] > 0:
            icm["chips"][players] = table["players"][other]["stack_before"]
            players += 1
    own, theirs = table["players"][seat]["stack_before"], table["players"][rival]["stack_before"]
    risked = min(own, theirs)
    lost, level = _share_with(table, own - risked, theirs + risked, icm), _share_with(table, own, theirs, icm)
    won = _share_with(table, own + risked, theirs - risked, icm)
    return min(max((level - lost) / (won - lost), 0.0), 1.0) - 0.5 if won - lost > 1e-12 else 0.0


@inlined
def _share_with(table: Table, own: int, theirs: int, icm: Record) -> float:
    icm["chips"][0], icm["chips"][1] = own, theirs
    return _first_share(table, icm)


@compiled
def _first_share(table: Table, icm: Record) -> float:
    prizes = table["prizes"][: paid_places(table)]
    icm_shares(icm["chips"][: table["dealt_in"]], prizes, icm["chance_placed"], icm["shares"])
    return icm["shares"][0]
