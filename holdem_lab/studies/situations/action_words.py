"""Reads actions as people type them: `f, r 800`, `BTN raises to 2.5bb`, `limp`, `x`, `half pot`, `shove`.

It also reads a hand's lines as a replay prints them.
"""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile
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
# Words that are no decision, and only state what the table must show: a seat's stack, a forced bet, the hand's ante.
STATEMENTS = ("sits", "post", "ante", "stakes")
_LONGEST = 50_000
_ALL_IN = r"all[- ]?in"
_VERBS = {
    "all-in": rf"(?:(?:goes|go|is|moves|raises?|bets?) )?{_ALL_IN}|all|shoves?|jams?|push(?:es)?|ai|a",
    "min-raise": r"min(?:imum)?(?:[- ]?(?:raise|bet)s?)?",
    "fold": r"folds?|folded|f",
    "check": r"checks?|checked|x|k",
    "limp": r"limps?|limped|completes?",
    "call": r"calls?|called|flats?|c",
    "post": r"posts?",
    "ante": r"antes?",
    "raise": r"(?:re-?)?raise[sd]?|[345]-?bets?|(?:c-?)?bets?|opens?|r|b",
}
_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,3}(?!\d)|\d{1,12}(?:\.\d{1,6})?|\.\d{1,6})(?![\d.]\d|\d)"
_POTS = r"(?:half|1/2|1/3|2/3|1/4|3/4)(?=[- ]?pot)"
_SIZE = rf"""(?: (?P<pots>{_POTS})[- ]?pot | (?P<pot>pot)
               | (?:(?<=[ ]){_NUMBER}[ ]to[ ])?  # as in "raises 400 to 800"
                 (?P<number>{_NUMBER}) (?P<unit>[ ]?(?:bbs?|big[ ]blinds?|%(?:[ ]?pot)?|x?[ ]?pots?|chips)|x|k)? )
             (?![a-z\d])""".replace("[- ]", r"[-\ ]")
_GAP = re.compile(r"(?:[ ,;:/|>]|-+(?!\d|\.\d)|\.(?!\d)|(?:then|and)\b)*")
_CARDS = r"(?: [2-9tjqka][cdhs♣♦♥♠](?![a-z\d]))*"
_STREET = re.compile(rf"(?P<street>pre-?flop|flop|turn|river)\b(?:, pot (?P<pot>{_NUMBER})(?P<board>{_CARDS}))?")
_WHO = re.compile(rf"({'|'.join(POSITION_WORDS)})(?::? |:)")
_VERB = re.compile("|".join(rf"(?P<{verb.replace('-', '_')}>{words})(?![a-z])" for verb, words in _VERBS.items()))
_AMOUNT = re.compile(rf"[ ]?(?:(?:to|for)[ ]?)?{_SIZE}", re.VERBOSE | re.ASCII)
_BB_OR_WHO = re.compile(r" (?:bb|big blind)$")
_THEN_A_VERB = re.compile(rf"(?::? |:)(?:{_VERB.pattern})")
_AND_ALL_IN = re.compile(rf" (?:and is {_ALL_IN}|\({_ALL_IN}\))")
_LOOSE_ALL_IN = re.compile(rf"(?: ?, ?| ){_ALL_IN}")
# A replay's lines. After a player's name come a seat or an action, and then cards or reasons, which are passed over.
_SEATED = rf"(?P<position>(?i:{'|'.join(POSITION_WORDS)})) +(?P<stack>{_NUMBER}|unknown)"
_PRINTED = rf"folds|checks|(?:calls|bets|raises to|posts|antes|straddles) {_NUMBER}"
_PLAYERS_LINE = re.compile(
    rf"(?P<name>.+?)(?:\t| \s)\s*(?:{_SEATED}|(?P<words>{_PRINTED})(?P<all_in>, all-in)?)(?:\s.*)?"
)
_HAND_TITLE = re.compile(rf"Hand \d+\b.*: level \d+, .*?(?:, ante (?P<ante>{_NUMBER}))?(?:, a chip is .*)?")
_ASIDE = re.compile(
    r"(?:Imported hands, tournament|Tournament|Session) \d+|its chances: |chips against its best: |» |$"
)
_AFTER_THE_BETTING = re.compile(r"(?:Showdown|Result), pot |.*\stakes back \d")
_EXAMPLES = "write fold, check, call, raise 800, 2.5bb, half pot or all-in"


class Said(NamedTuple):
    """One action, or a street's name, before the table gives it a meaning."""

    text: str
    verb: str  # a key of _VERBS, one of STATEMENTS, or a street
    size: Fraction | None = None  # of a street, its pot
    unit: str = "chips"  # or "big blinds", "pots", or "times" the bet to match
    who: str | None = None
    name: str | None = None  # in a replay
    board: str = ""  # of a street
    is_all_in: bool = False  # as in "raises to 300 and is all-in"
    follows_an_amount: bool = False  # as the end of "raises to 300, all-in" does, which may be no action of its own

    @property
    def is_in_a_replays_words(self) -> bool:
        return bool(re.search(rf"(?:{_PRINTED})$", self.text))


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
    try:
        return _read_words(text)
    except InputError:
        if not any(map(_PLAYERS_LINE.fullmatch, lines := [line.strip() for line in text.splitlines()])):
            raise
    return list(_read_replay(lines))


def _read_replay(lines: list[str]) -> Iterator[Said]:
    for line in takewhile(lambda line: not _AFTER_THE_BETTING.match(line), lines):
        if title := _HAND_TITLE.fullmatch(line):
            yield Said(line, "stakes", _whole(title["ante"] or "0"))
        elif not (found := _PLAYERS_LINE.fullmatch(line)):
            yield from () if _ASIDE.match(line) else _read_words(line)
        elif found["position"]:
            stack = None if found["stack"] == "unknown" else _whole(found["stack"])
            who, text = POSITION_WORDS[found["position"].lower()], " ".join(line[: found.end("stack")].split())
            yield Said(text, "sits", stack, who=who, name=found["name"])
        elif found["words"].startswith("straddles"):
            raise InputError("a typed situation has no straddle; take this one from its run, with run.situation")
        else:
            (said,), text = _read_words(found["words"]), f"{found['name']} {found['words']}{found['all_in'] or ''}"
            yield said._replace(text=text, name=found["name"], is_all_in=bool(found["all_in"]))


def _whole(number: str) -> Fraction:
    return Fraction(typed_whole_number(number))


def _read_words(text: str) -> list[Said]:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().replace("\n", " ; ").split())
    plain = plain.translate(str.maketrans("‐‑–—−⁄", "-----/"))
    found: list[Said] = []
    end = 0
    while (start := _past(_GAP, plain, end)) < len(plain):
        gap, (said, end) = end, _read_one(plain, start)
        if found and found[-1].size and found[-1].verb not in ("all-in", *STREETS) and not found[-1].is_all_in:
            said = said._replace(follows_an_amount=bool(_LOOSE_ALL_IN.fullmatch(plain, gap, end)))
        found.append(said)
    return found


def _past(pattern: re.Pattern[str], text: str, place: int) -> int:
    return found.end() if (found := pattern.match(text, place)) else place


def _read_one(text: str, start: int) -> tuple[Said, int]:
    if street := _STREET.match(text, start):
        pot = _whole(street["pot"]) if street["pot"] else None
        return Said(street[0], street["street"].replace("-", ""), pot, board=street["board"] or ""), street.end()
    who, place = _WHO.match(text, start), _past(_WHO, text, start)
    word, place = _VERB.match(text, place), _past(_VERB, text, place)
    verb = str(word.lastgroup).replace("_", "-") if word else "raise"
    amount = None if verb in ("fold", "check") else _AMOUNT.match(text, place)
    if not word and not amount:
        raise InputError(f"{shown(re.split('[,;]', text[start:])[0].strip())} is not an action; {_EXAMPLES}")
    end = _past(_AND_ALL_IN, text, place := amount.end() if amount else place)
    if verb == "raise" and not amount:
        phrase = shown(re.split("[,;]", text[start:])[0].strip())
        raise InputError(f"{phrase} does not say how much; give the total, as in raise 800 or raise 2.5bb")
    if amount and _BB_OR_WHO.search(amount[0]) and _THEN_A_VERB.match(text, amount.end()):
        raise InputError(
            f"{shown(text[start:end])} could be in big blinds, or be followed by the big blind's action; put a comma "
            "before or after its last word"
        )
    size, unit = _size(amount) if amount else (None, "chips")
    return Said(text[start:end], verb, size, unit, POSITION_WORDS[who[1]] if who else None, is_all_in=end > place), end


def _size(amount: re.Match[str]) -> tuple[Fraction, str]:
    if not amount["number"]:
        return Fraction((amount["pots"] or "1").replace("half", "1/2")), "pots"
    unit = (amount["unit"] or "chips").strip()
    if unit == "chips":
        return _whole(amount["number"]), unit
    number = Fraction(amount["number"].replace(",", ""))
    if unit == "k":
        return 1_000 * number, "chips"
    if unit.startswith("%"):
        return number / 100, "pots"
    return number, "pots" if "pot" in unit else "times" if unit == "x" else "big blinds"


def choice_meant(said: Said, table: Table) -> int:
    """For the player to act. Whether a raise is legal is left to the rules."""
    choice, seat = _choice(said, table), int(table["to_act"])
    most = int(max_raise_to(table, seat))
    if said.is_all_in and (choice == FOLD or max(choice, table["top_bet"]) < most):
        raise InputError(f"that is not all-in, which here comes to {most:,}; mend the amount or the stack")
    return choice


def _choice(said: Said, table: Table) -> int:
    seat, top_bet = int(table["to_act"]), int(table["top_bet"])
    owed, most = int(to_call(table, seat)), int(max_raise_to(table, seat))
    if said.verb in STREETS:
        raise InputError("that is a street, not an action")
    if said.verb in STATEMENTS:
        raise InputError("the blinds and antes are posted already")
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
