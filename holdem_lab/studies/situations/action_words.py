"""Reads actions as people type them: `f, r 800`, `BTN raises to 2.5bb`, `limp`, `x`, `half pot`, `shove`."""

import re
import unicodedata
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from holdem_lab.bots.python.choices import Choice
from holdem_lab.game.betting import CALL, FOLD, max_raise_to, min_raise_to, to_call
from holdem_lab.game.table import MAX_CHIPS, PREFLOP, STREETS, Table
from holdem_lab.support.errors import InputError, is_flat_list, shown, whole_number
from holdem_lab.support.numerals import typed_whole_number

POSITION_WORDS = {
    **{"utg": "UTG", "ep": "EP", "lj": "LJ", "lojack": "LJ", "hj": "HJ", "hijack": "HJ", "co": "CO", "cutoff": "CO"},
    **{"btn": "BTN", "button": "BTN", "sb": "SB", "small blind": "SB", "bb": "BB", "big blind": "BB"},
}
_LONGEST = 50_000
_ALL_IN = r"all[- ]?in"
_VERBS = {
    "all-in": rf"(?:(?:goes|go|is|moves|raises?|bets?) )?{_ALL_IN}|all|shoves?|jams?|push(?:es)?|ai|a",
    "min-raise": r"min(?:imum)?(?:[- ]?(?:raise|bet)s?)?",
    "fold": r"folds?|folded|f",
    "check": r"checks?|checked|x|k",
    "limp": r"limps?|limped|completes?",
    "call": r"calls?|called|flats?|c",
    "raise": r"(?:re-?)?raise[sd]?|[345]-?bets?|(?:c-?)?bets?|opens?|r|b",
}
_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,3}(?!\d)|\d{1,12}(?:\.\d{1,6})?|\.\d{1,6})(?![\d.]\d|\d)"
_POTS = r"(?:half|1/2|1/3|2/3|1/4|3/4)(?=[- ]?pot)"
_SIZE = rf"""(?: (?P<pots>{_POTS})[- ]?pot | (?P<pot>pot)
               | (?:(?<=[ ]){_NUMBER}[ ]to[ ])?  # as in "raises 400 to 800"
                 (?P<number>{_NUMBER}) (?P<unit>[ ]?(?:bbs?|big[ ]blinds?|%(?:[ ]?pot)?|x?[ ]?pots?|chips)|x|k)? )
             (?![a-z\d])""".replace("[- ]", r"[-\ ]")
_GAP = re.compile(r"(?:[ ,;:/|>]|-+(?!\d|\.\d)|\.(?!\d)|(?:then|and)\b)*")
_STREET = re.compile(r"(pre-?flop|flop|turn|river)\b")
_WHO = re.compile(rf"({'|'.join(POSITION_WORDS)})(?::? |:)")
_VERB = re.compile("|".join(rf"(?P<{verb.replace('-', '_')}>{words})(?![a-z])" for verb, words in _VERBS.items()))
_AMOUNT = re.compile(rf"[ ]?(?:(?:to|for)[ ]?)?{_SIZE}", re.VERBOSE | re.ASCII)
_BB_OR_WHO = re.compile(r" (?:bb|big blind)$")
_THEN_A_VERB = re.compile(rf"(?::? |:)(?:{_VERB.pattern})")
_AND_ALL_IN = re.compile(rf" (?:and is {_ALL_IN}|\({_ALL_IN}\))")
_EXAMPLES = "write fold, check, call, raise 800, 2.5bb, half pot or all-in"


class Said(NamedTuple):
    """One action, or a street's name, before the table gives it a meaning."""

    text: str
    verb: str  # a key of _VERBS, or a street
    size: Fraction | None = None
    unit: str = "chips"  # or "big blinds", "pots", or "times" the bet to match
    who: str | None = None


def read_actions(name: str, actions: object) -> list[Said]:
    """From text, or from a list of texts, choices and amounts."""
    items = [actions] if isinstance(actions, str | Choice | Real) else actions
    if not is_flat_list(items) or isinstance(items, set | frozenset):
        raise InputError(f'{name}: must be text such as "fold, raise 800", or a list of choices, not {shown(actions)}')
    try:
        return [said for item in items for said in _read_item(item)]
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _read_item(item: object) -> list[Said]:
    if isinstance(item, str):
        return read_text(item)
    if isinstance(item, Choice):
        return [Said(repr(item), item.action, Fraction(item.amount) if item.amount else None)]
    amount = whole_number("an amount to raise to", item, 1, MAX_CHIPS)
    return [Said(str(amount), "raise", Fraction(amount))]


def read_text(text: str) -> list[Said]:
    if len(text) > _LONGEST:
        raise InputError(f"may have at most {_LONGEST:,} characters")
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().replace("\n", " ; ").split())
    plain = plain.translate(str.maketrans("‐‑–—−⁄", "-----/"))
    found, place = [], _past(_GAP, plain, 0)
    while place < len(plain):
        said, place = _read_one(plain, place)
        found.append(said)
        place = _past(_GAP, plain, place)
    return found


def _past(pattern: re.Pattern[str], text: str, place: int) -> int:
    return found.end() if (found := pattern.match(text, place)) else place


def _read_one(text: str, start: int) -> tuple[Said, int]:
    if street := _STREET.match(text, start):
        return Said(street[0], street[0].replace("-", "")), street.end()
    who, place = _WHO.match(text, start), _past(_WHO, text, start)
    word, place = _VERB.match(text, place), _past(_VERB, text, place)
    verb = str(word.lastgroup).replace("_", "-") if word else "raise"
    amount = None if verb in ("fold", "check") else _AMOUNT.match(text, place)
    if not word and not amount:
        raise InputError(f"{shown(re.split('[,;]', text[start:])[0].strip())} is not an action; {_EXAMPLES}")
    end = _past(_AND_ALL_IN, text, amount.end() if amount else place)
    if verb == "raise" and not amount:
        phrase = shown(re.split("[,;]", text[start:])[0].strip())
        raise InputError(f"{phrase} does not say how much; give the total, as in raise 800 or raise 2.5bb")
    if amount and _BB_OR_WHO.search(amount[0]) and _THEN_A_VERB.match(text, amount.end()):
        raise InputError(
            f"{shown(text[start:end])} could be in big blinds, or be followed by the big blind's action; put a comma "
            "before or after its last word"
        )
    size, unit = _size(amount) if amount else (None, "chips")
    return Said(text[start:end], verb, size, unit, POSITION_WORDS[who[1]] if who else None), end


def _size(amount: re.Match[str]) -> tuple[Fraction, str]:
    if not amount["number"]:
        return Fraction((amount["pots"] or "1").replace("half", "1/2")), "pots"
    unit = (amount["unit"] or "chips").strip()
    if unit == "chips":
        return Fraction(typed_whole_number(amount["number"])), unit
    number = Fraction(amount["number"].replace(",", ""))
    if unit == "k":
        return 1_000 * number, "chips"
    if unit.startswith("%"):
        return number / 100, "pots"
    return number, "pots" if "pot" in unit else "times" if unit == "x" else "big blinds"


def choice_meant(said: Said, table: Table) -> int:
    """For the player to act. Whether a raise is legal is left to the rules."""
    seat, top_bet = int(table["to_act"]), int(table["top_bet"])
    owed, most = int(to_call(table, seat)), int(max_raise_to(table, seat))
    if said.verb in STREETS:
        raise InputError("that is a street, not an action")
    if said.verb == "check" and owed:
        raise InputError(f"there is no checking, as it is {owed:,} to call")
    if said.verb == "limp" and (table["street"] != PREFLOP or table["raises"]):
        raise InputError("a limp is a call before the flop when nobody has raised; write call")
    chips = None if said.size is None else _chips(said.size, said.unit, table, owed)
    if said.verb == "raise":
        assert chips is not None
        if chips < 1:
            raise InputError("a bet is at least one chip")
        return chips
    total = {"all-in": most, "min-raise": int(min_raise_to(table, seat))}.get(said.verb, min(top_bet, most))
    if chips not in (None, total, total - table["players"][seat]["bet"]):
        raise InputError(f"here that comes to {total:,}; leave the amount out")
    return FOLD if said.verb == "fold" else total if total > top_bet else CALL


def _chips(size: Fraction, unit: str, table: Table, owed: int) -> int:
    """A raise of a pot adds what the pot would hold after calling."""
    top_bet = int(table["top_bet"])
    if unit == "times" and not top_bet:
        raise InputError("there is no bet to multiply; give chips, big blinds or a share of the pot")
    worth = {"chips": 1, "big blinds": table["big_blind"], "times": top_bet, "pots": table["pot"] + owed}[unit]
    return min(int(size * int(worth) + Fraction(1, 2)) + top_bet * (unit == "pots"), MAX_CHIPS + 1)
