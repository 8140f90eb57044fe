"""Reads a hand's first line: its tournament, game, level and time."""

import calendar
import re
from functools import lru_cache
from typing import NamedTuple

from holdem_lab.game.rules import MAX_HANDS
from holdem_lab.histories.sites.lines import CHIPS, chips
from holdem_lab.support.errors import InputError, shown

_TOURNAMENT = re.compile(r"Tournament +#([0-9]+)")
_TIME = re.compile(r"([0-9]{4})[/-]([0-9]{1,2})[/-]([0-9]{1,2})[ T-]+([0-9]{1,2}):([0-9]{2}):([0-9]{2})")
_STAKES = re.compile(rf"(?:Level *([IVXLC]+|[0-9]{{1,9}}) *)?\( *({CHIPS}) */ *({CHIPS}) *[(/)]")
_HOLDEM = re.compile(r"(?<!6\+ )(?:(?:Hold['’]?em|\bNLH) +No +Limit|\bNLH)\)?[ -]*(?:Match +Round +\w+,? *)?$")
_OTHER_GAME = re.compile(
    r"(?:6\+ |[56] Card )?(?:Hold['’]?em|Omaha|PLO|Courchevel|7 Card Stud|Razz|Badugi|Short ?Deck|\w+ Draw)"
    r"(?!.*(?:Hold['’]?em|Omaha|Stud))[\w/ -]*?Limit"
)
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class Stakes(NamedTuple):
    level: int
    small_blind: int
    big_blind: int


def tournament_of(heading: str) -> str | None:
    found = _TOURNAMENT.search(heading)
    return found[1] if found else None


def time_of(heading: str) -> int:
    """As one number that sorts; 0 if there is none. Where two are given, the last is the site's own clock."""
    if not (found := _TIME.findall(heading)):
        return 0
    year, month, day, hour, minute, second = map(int, found[-1])
    if (month, hour) == (11, 1) and 1 <= day <= 7 and calendar.weekday(year, month, day) == calendar.SUNDAY:
        # Eastern clocks go back and repeat this hour, so within it the hands' numbers decide.
        minute, second = (0, 0) if heading.rstrip("] ").endswith("ET") else (minute, second)
    time = year
    for part in (month, day, hour, minute, second):
        time = 100 * time + part
    return time


def stakes_of(heading: str) -> Stakes:
    """Any game but no-limit hold'em in a tournament is refused."""
    if not (tournament := _TOURNAMENT.search(heading)):
        if "/" in heading.partition(")")[0].partition("(")[2]:
            raise InputError("is a cash game, and only tournaments are read from a site's text")
        raise InputError(f"its first line names no tournament, or is not in English: {shown(heading)}")
    return _stakes(heading[tournament.end() : heading.rfind(")", 0, _start_of_time(heading)) + 1])


def _start_of_time(heading: str) -> int:
    found = _TIME.search(heading)
    return found.start() if found else len(heading)


@lru_cache(maxsize=1_000)
def _stakes(words: str) -> Stakes:
    """A tournament's title may name any game, so it is the one just before the level that counts."""
    if not (found := list(_STAKES.finditer(words))):
        raise InputError("its first line gives no blinds, such as Level II (15/30)")
    game, (level, small, big) = words[: found[-1].start()], found[-1].groups()
    if not _HOLDEM.search(game):
        named = _OTHER_GAME.search(game)
        raise InputError(
            f"{shown(named[0] if named else game.strip(' ,-'))} is not supported; only no-limit hold'em is"
        )
    return Stakes(min(max(_level(level or "1"), 1), MAX_HANDS), chips(small), chips(big))


def _level(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    values = [_ROMAN[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
