"""Lends the compiled bots' judgement to Python."""

from collections.abc import Hashable

from holdem_lab.bots.heuristic.profile import Profile
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.reasons import Decision
from holdem_lab.bots.seated import decide, seated
from holdem_lab.reading.ranges import forget_ranges, new_mind, read_equity
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.errors import InputError, shown

_MOST_REMEMBERED = 1_000  # a bot may make a new profile for every decision


@kernel
def decision_in(spot: One, mind: One, bot: One, holding: int, key: int) -> Decision:
    """The decision that the bot would have made in play."""
    forget_ranges(mind[0])
    return decide(spot[0], mind[0], bot[0], holding, key)


@kernel
def _equity_in(spot: One, mind: One, bot: One, holding: int, key: int) -> float:
    forget_ranges(mind[0])
    return read_equity(spot[0], mind[0], bot[0]["reader"], holding, key)


class Adviser:
    """For one thread."""

    def __init__(self, charts: One) -> None:
        self._mind, self._default = new_mind(charts), seated([policy_of(Profile())])
        self._records: dict[object, One] = {}

    def equity(self, spot: One, holding: int, key: int) -> float:
        """What the default profile would have estimated in play, from the same rollouts."""
        return call_in_turn(_equity_in, spot, self._mind, self._default, holding, key)

    def decision(self, bot: object, spot: One, holding: int, key: int) -> Decision:
        return call_in_turn(decision_in, spot, self._mind, self._record(bot), holding, key)

    def _record(self, bot: object) -> One:
        record = self._records.get(bot) if isinstance(bot, Hashable) else None
        if record is None:
            asked = policy_of(bot)
            if asked.runs_python:
                raise InputError(f"ask: takes a profile or a baseline, not {shown(bot)}; call a Python bot directly")
            if len(self._records) == _MOST_REMEMBERED:
                self._records.clear()
            record = self._records[bot] = seated([asked])
        return record
