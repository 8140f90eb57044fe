"""`match`: bots at fixed stacks on duplicate deals, as papers measure them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import Bots
from holdem_lab.engine.setup import MAX_TOURNAMENTS, checked_setup
from holdem_lab.game.rules import Rules
from holdem_lab.game.table import MAX_CHIPS, MAX_SEATS
from holdem_lab.runs.simulate import played
from holdem_lab.studies.keeping.study import begin_in_own_folder, study
from holdem_lab.studies.match.result import Match, match_of
from holdem_lab.studies.stopping import AT_THE_LIMIT, checked_until, looks
from holdem_lab.support.errors import InputError, real_number, shown, whole_number, yes_or_no
from holdem_lab.support.files import PathLike, as_path

USUAL_HANDS, MOST_UNTIL_SETTLED, USUAL_DEPTH = 100_000, 10_000_000, 100


@study
def match(
    bots: Bots | None = None,
    *,
    hands: int | None = None,
    depth: float | None = None,
    until: str | None = None,
    margin: float | None = None,
    duplicate: bool = True,
    luck: bool = True,
    seed: int = 0,
    rules: Rules | None = None,
    log: str = "hands",
    preflop_table: pd.DataFrame | PathLike | None = None,
    jobs: int | None = None,
    out: PathLike | None = None,
    progress: bool = True,
) -> Match:
    """Plays bots at stacks that are reset for every hand, and gives what each wins in bb/100.

    - `hands`: how many to play, every rotation counted; 100,000 by default. It is rounded up to whole sessions.
    - `depth`: each stack in big blinds; 100 unless `rules` gives the `stack`.
    - `until="settled"`: stop once each bot surely wins, surely loses, or is within `margin` bb/100 of level (by default
      1). The table's intervals are then wider, to allow for the looking. `hands` is the limit, by default 10,000,000.
    - `duplicate`: play each session's cards once for each rotation of the bots round the seats.
    - `luck`: take luck out of the results.
    - `rules`: seats, blinds, antes, stacks, and a session's length (`max_hands`, 100). `reset_stacks` is implied.

    The other arguments are those of `simulate`, so `out` stores, resumes and extends it. `load` opens it.

    >>> float(match(["folder", "maniac"], hands=200, luck=False).table.loc["folder", "bb_per_100"])
    -75.0
    """
    rules = _rules_of_a_match(rules, depth)
    setup = checked_setup(lineup(bots), rules=rules, seed=seed, log=log, luck=luck, preflop_table=preflop_table)
    setup = replace(setup, rotations=setup.seats if yes_or_no("duplicate", duplicate) else 1)
    rule = checked_until(until, margin, setup.score)
    usual = MOST_UNTIL_SETTLED if rule else USUAL_HANDS
    most = whole_number("hands", usual if hands is None else hands, 1, MAX_TOURNAMENTS - MAX_SEATS)
    sessions = -(-most // (setup.rotations * rules.max_hands))
    is_file = preflop_table is not None and not isinstance(preflop_table, pd.DataFrame)
    table = as_path("preflop_table", preflop_table).absolute() if is_file else preflop_table
    game = {"bots": setup.bots, "rules": setup.rules, "seed": setup.seed, "log": setup.log, "luck": setup.luck}
    stopping = {"hands": most, "until": until, "margin": rule and rule.margin}
    begin_in_own_folder("match", out, **game, **stopping, duplicate=setup.rotations > 1, preflop_table=table)
    run = None
    for numbers in looks(sessions) if rule else [range(sessions)]:
        run = played(setup, numbers.stop * setup.rotations, jobs, out, progress, so_far=run)
        result = match_of(run, rule)
        if result.stopped != AT_THE_LIMIT:
            break
    return result


def _rules_of_a_match(rules: object, depth: object) -> Rules:
    """Only what the caller set is kept, as a sit-and-go's defaults have rising blinds."""
    if rules is not None and not isinstance(rules, Rules | Mapping):
        raise InputError(f"rules: must be a Rules, such as Rules(ante=2), not {shown(rules)}")
    given = rules.model_dump(exclude_unset=True) if isinstance(rules, Rules) else dict(rules or {})
    values: dict[str, Any] = {str(key): value for key, value in given.items()} | {"reset_stacks": True}
    if "stack" not in values:
        big_blind = Rules(**values).big_blind
        deepest = MAX_CHIPS // MAX_SEATS // big_blind
        values["stack"] = round(big_blind * real_number("depth", USUAL_DEPTH if depth is None else depth, 1, deepest))
    elif depth is not None:
        raise InputError("depth: the rules give the stack as well; leave one of them out")
    return Rules(**values)
