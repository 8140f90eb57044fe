"""The review with which the report on imported hands opens."""

import warnings
from typing import Any

from holdem_lab.analysis import plots
from holdem_lab.analysis.groups import fairly_known
from holdem_lab.analysis.report.blocks import Section, Table, picture
from holdem_lab.runs.replay.page import script
from holdem_lab.studies.review.result import NO_HABIT, REACH
from holdem_lab.studies.review.review import review
from holdem_lab.support.notices import Notice
from holdem_lab.support.text import printable

_MOST_HANDS = 1_000
_HEADINGS = "Cost", "Took", "Better", "Cards", "Spot", "Hand"
_MEANING = (
    "A cost is what a choice loses at a table of that bot, which has faults of its own. It allows neither for weak "
    "opponents nor for prizes."
)
_CAPTION = "The costliest decisions, in big blinds; doubtful grades come last. Each opens beneath"


def review_section(run: Any) -> Section | None:
    """Of the player of a `Run` whose histories these are, if there is one."""
    if not (players := fairly_known(run.player_hands)):
        return None
    with warnings.catch_warnings(action="ignore", category=Notice):  # the page gives them
        found = review(run, players[0], hands=_MOST_HANDS)
    worst = found._worst()
    rows = {f"Decision {rank}": _cells(row) for rank, row in worst.iterrows()}
    hands = {label: each._element() for label, each in zip(rows, found._replays(worst.index), strict=True)}
    return Section(
        f"Review of {printable(found.player)}",
        f"{found.verdict} {_MEANING}",
        [Table(_CAPTION, _HEADINGS, rows, "Rank", hands)],
        [picture(plots.review, found.summary, 1.8 + 0.2 * len(found.summary))],
        points=found._sentences() or [NO_HABIT],
        notes=[printable(caution) for caution in found.cautions],
        script=script().code,
    )


def _cells(row: Any) -> list[tuple[str, str]]:
    spot = f"{row.street}, {row.position}", f"pot {row.pot:,}; {row.depth:.0f} big blinds deep"
    return [
        (f"{row.cost:z.1f}", f"± {REACH * row.se:.1f}"),
        (row.took, ""),
        (row.better, row.caution),
        (row.cards, row.board and f"on {row.board}"),
        spot,
        (f"tournament {row.tournament}, hand {row.hand}", printable(row.hand_id or "")),
    ]
