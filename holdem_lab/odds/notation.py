"""Reads ranges in the usual notation, such as `QQ+, A2s-A5s, AKo:0.5, AhKh, 20%`, and as other tools write them."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import RANKS, SUITS, mask_of, parse_cards, plain_spelling
from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_CARDS, HOLDING_COUNT, HOLDING_OF, STARTING_HAND_OF
from holdem_lab.odds.tables.preflop_table import preflop_table
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.notices import notify

Weights = NDArray[np.float64]  # by holding, from 0 to 1
MAX_RANGE_LENGTH = 50_000
_WEIGHT_DECIMALS = 12  # so that the product of ten weights cannot underflow
_LABEL_ROUNDING = 0.5  # of a width that is printed in whole per cent

_RANK = rf"(?:10|[{RANKS.lower()}])"
_HAND = rf"{_RANK}{_RANK}[so]?"
_DECIMAL = r"(?:\d{1,3}(?:\.\d*)?|\.\d+)(?:e-\d+)?"
_TERM = re.compile(
    rf"""(?: (?:top\ ?)?(?P<percent>{_DECIMAL}|\d\d?,\d)\ ?%
          | (?P<everything>random|any(?:\ ?two(?:\ cards)?|\ ?2(?:\ cards)?(?![^ ,;:@[]))?|atc|xx)
          | (?P<top>{_RANK})x(?P<kind>[so]?) (?:\ ?(?P<upwards>\+) | \ ?-\ ?(?P<last_top>{_RANK})x(?P=kind))?
          | (?P<cards>{_RANK}[{SUITS}][ ,]*{_RANK}[{SUITS}])
          | (?P<hand>{_HAND}) (?:\ ?(?P<plus>\+) | \ ?-\ ?(?P<last>{_HAND}))? )
        (?: \ ?[:@]\ ? (?P<weight>0,\d+(?=[ ,;]|$)|{_DECIMAL}) (?P<weight_percent>\ ?%)? )?
        (?:[ ,;]+|$|(?=\[))""",
    re.VERBOSE | re.ASCII,
)
_BRACKET = re.compile(r"\[ ?(?P<closes>/?) ?(?P<percent>\d{1,3}(?:[.,]\d+)?) ?%? ?\][ ,;]*", re.ASCII)
_LEADING_PERCENT = re.compile(rf"(?P<percent>{_DECIMAL}) ?%[ ,;]+(?=[\w[])", re.ASCII)
_HANDS_IN_DIGITS = {f"{high}{low}" for high in range(2, 10) for low in range(2, high + 1)}
_DASHES = str.maketrans("‐‑–—−", "-----")
_HIGH_RANK, _LOW_RANK = (HOLDING_CARDS // 4).T
_SUITED = HOLDING_CARDS[:, 0] % 4 == HOLDING_CARDS[:, 1] % 4
_OF_KIND = {"s": _SUITED, "o": ~_SUITED, "": np.ones(HOLDING_COUNT, dtype=bool)}


def parse_range(text: object) -> Weights:
    """The weight of each holding in a range. Where terms overlap, the later one sets the weight."""
    if not isinstance(text, str):
        raise InputError(f'a hand or range must be text such as "AhKh" or "QQ+,AKs", not {shown(text)}')
    if len(text) > MAX_RANGE_LENGTH:
        raise InputError(f"a range may have at most {MAX_RANGE_LENGTH:,} characters")
    spelt = " ".join(plain_spelling(text).translate(_DASHES).split()).strip(" ,;")
    spelt = spelt[1:-1].strip(" ,;") if spelt.startswith("{") and spelt.endswith("}") else spelt
    if not (weights := _read(spelt, text)).any():
        raise InputError(f"{shown(text)} holds no hand; write one such as AhKh, or random")
    if label := _LEADING_PERCENT.match(spelt):  # other tools print a range's width before it
        rest = _read(spelt[label.end() :], text)
        if abs(100 * rest.mean() - float(label["percent"])) <= _LABEL_ROUNDING and (weights != rest).any():
            notify(
                f"In {shown(text)}, {label['percent']}% adds the best {label['percent']}% of hands to those listed; "
                "leave it out if it only gives their width"
            )
    if swallowed := _swallowed(spelt):
        notify(
            f"In {shown(text)}, {swallowed[0]} is every such hand with that top card or a higher one, so it swallows "
            f"{swallowed[1]} before it; leave out its + for that top card alone"
        )
    return weights


def _swallowed(spelt: str) -> tuple[str, str] | None:
    """A term such as 7x+, and one before it that lists only part of a row that it covers. Some tools mean 7x by it."""
    terms = list(_TERM.finditer(spelt))
    wide = {term[0]: place for place, term in enumerate(terms) if term["upwards"]}
    parts = {term[0]: place for place, term in reversed(list(enumerate(terms))) if term["hand"] and not term["weight"]}
    for later in wide.values():
        upwards = _holdings(terms[later]) * (RANKS.index(terms[later]["top"].replace("10", "t").upper()) < _HIGH_RANK)
        for place in sorted(parts.values()) if not terms[later]["weight"] else ():
            if place < later and not (_holdings(terms[place]) > upwards).any():
                return _as_typed(terms[later]), _as_typed(terms[place])
    return None


def _as_typed(term: re.Match[str]) -> str:
    return term[0].rstrip(" ,;").translate(str.maketrans(RANKS.lower(), RANKS))


def _read(spelt: str, text: str) -> Weights:
    """`spelt` is in plain lower case, and errors quote the `text` as it was typed."""
    weights, position, bracket = np.zeros(HOLDING_COUNT), 0, None
    while position < len(spelt):
        if not (term := _TERM.match(spelt, position) or _BRACKET.match(spelt, position)):
            word = re.split(r"[ ,;]", spelt[position:])[0]
            raise InputError(
                f"{shown(word)} in {shown(text)} is not a hand or a range; "
                "write AhKh, AKs, QQ+, A2s-A5s, Kx+, AKo:0.5, 20% or random"
            )
        try:
            if term.re is _BRACKET:
                bracket = _bracket_after(term, bracket)
            else:
                weights += _holdings(term) * (_weight(term, bracket) - weights)
        except InputError as error:
            raise InputError(f"{shown(text)}: {error}") from None
        position = term.end()
    if bracket is not None:
        raise InputError(f"{shown(text)}: [{bracket:g}] is never closed; end its hands with [/{bracket:g}]")
    return weights.round(_WEIGHT_DECIMALS)


def _number(text: str) -> float:
    if "," in text and _HANDS_IN_DIGITS & set(text.split(",")):
        raise InputError(f"{text} may be one number or hold a hand; write a decimal point, or a space after the comma")
    return float(text.replace(",", "."))


def _bracket_after(tag: re.Match[str], bracket: float | None) -> float | None:
    """The percentage of the bracket that is open after this tag, given that of the one before."""
    percent = float(tag["percent"].replace(",", "."))
    if bracket != (percent if tag["closes"] else None):
        raise InputError(f"{tag[0].rstrip(' ,;')} is out of place; brackets come in pairs, as in [50]AQo, TT[/50]")
    return None if tag["closes"] else percent


def _weight(term: re.Match[str], bracket: float | None) -> float:
    if term["weight"] and bracket is not None:
        raise InputError(f"{term[0].rstrip(' ,;')} has a weight, and is inside [{bracket:g}] too; give it only one")
    weight = (
        _number(term["weight"] or "1") / (100 if term["weight_percent"] else 1) if bracket is None else bracket / 100
    )
    if weight > 1:
        raise InputError(f"a weight lies from 0 to 1 (or 0% to 100%), not {weight:g}")
    return weight


def _holdings(term: re.Match[str]) -> NDArray[np.bool_] | Weights:
    if term["percent"]:
        return _best_share(_number(term["percent"]) / 100)
    if term["everything"]:
        return _OF_KIND[""]
    if term["cards"]:
        cards = parse_cards(term["cards"])
        mask_of(cards)
        return np.arange(HOLDING_COUNT) == HOLDING_OF[cards[0], cards[1]]
    if term["top"]:
        ends = term["top"], "a" if term["upwards"] else term["last_top"] or term["top"]
        lowest, highest = sorted(RANKS.index(end.replace("10", "t").upper()) for end in ends)
        return (lowest <= _HIGH_RANK) & (highest >= _HIGH_RANK) & (_LOW_RANK < _HIGH_RANK) & _OF_KIND[term["kind"]]
    high, low, kind = _ranks_and_kind(term["hand"])
    last_high, last_low = high, low
    if term["plus"]:
        last_high, last_low = (len(RANKS) - 1, len(RANKS) - 1) if high == low else (high, high - 1)
    elif term["last"]:
        last_high, last_low, last_kind = _ranks_and_kind(term["last"])
        if not (kind and last_kind):  # KQ-T9s has one suffix for both ends
            kind = last_kind = kind or last_kind
        shares_top_card = high == last_high and high not in (low, last_low)
        if kind != last_kind or not (shares_top_card or high - low == last_high - last_low):
            raise InputError("the two ends of a span must be alike, as in 22-66, A2s-A5s or 65s-T9s")
    in_line = high == _HIGH_RANK if high == last_high else high - low == _HIGH_RANK - _LOW_RANK
    return in_line & (min(low, last_low) <= _LOW_RANK) & (max(low, last_low) >= _LOW_RANK) & _OF_KIND[kind]


def _ranks_and_kind(hand: str) -> tuple[int, int, str]:
    letters = hand.replace("10", "t")
    low, high = sorted(RANKS.index(letter) for letter in letters[:2].upper())
    if high == low and letters[2:]:
        raise InputError(f"a pair is neither suited nor offsuit; write {RANKS[high] * 2}")
    return high, low, letters[2:]


def _best_share(share: float) -> Weights:
    """The best `share` of all holdings. The starting hand on the border counts in part."""
    if share > 1:
        raise InputError(f"a share of hands lies from 0% to 100%, not {share * 100:g}%")
    return np.clip((share * HOLDING_COUNT - _better_holdings()) / COMBINATIONS, 0, 1)[STARTING_HAND_OF]


@cache
def _better_holdings() -> NDArray[np.int64]:
    ranks = preflop_table()["rank_1"].to_numpy()
    return ((ranks[:, None] > ranks) * COMBINATIONS).sum(axis=1)


def range_text(frequencies: NDArray[np.float64]) -> str:
    """Frequencies by starting hand in the notation that `parse_range` reads, with weights to three places."""
    by_holding = np.round(frequencies, 3)[STARTING_HAND_OF]
    lines = [[(rank, rank, "") for rank in range(len(RANKS))]]
    lines += [[(high, low, kind) for low in range(high)] for kind in "so" for high in range(len(RANKS) - 1, 0, -1)]
    terms = []
    for line in lines:
        names = [RANKS[high] + RANKS[low] + kind for high, low, kind in line]
        weights = [by_holding[HOLDING_OF[4 * high, 4 * low + (kind != "s")]] for high, low, kind in line]
        top = len(line) - 1
        for bottom in range(top, -1, -1):
            if bottom == 0 or weights[bottom - 1] != weights[top]:
                span = "" if bottom == top else "+" if top == len(line) - 1 else f"-{names[top]}"
                if weights[top]:
                    terms.append(names[bottom] + span + ("" if weights[top] == 1 else f":{weights[top]:g}"))
                top = bottom - 1
    return ", ".join(terms)
