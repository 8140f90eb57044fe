"""Reads whatever a guest answers, and makes a legal choice of it."""

import json
import math
import re
from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

from holdem_lab.bots.guests.faults import ILLEGAL_RAISE, UNREADABLE, FaultError
from holdem_lab.bots.python.choices import CALL, FOLD, Choice, raise_to
from holdem_lab.support.errors import shown

LONGEST_ANSWER = 100_000  # characters
_LONGEST_QUOTE = 200
_NUMBER = r"-?[0-9]{1,15}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,9})?"
_ALL_IN = r"all[- _]?in|shove|jam"
_MENTION = re.compile(
    rf"""
    (?P<denied>(?:\bnot|n['’]t|\bcannot|\bnever|\bno|\bthan|\binstead\ of)(?:\ \w{{1,12}}){{0,2}}?\ )?
    \b(?:
        (?P<fold>folds?)
      | (?P<check>checks?)
      | (?P<call>calls?)(?:(?:\ \w{{1,12}})?\ (?:{_ALL_IN}|bet|raise))?
      | (?P<all_in>{_ALL_IN})
      | (?:re)?(?:raises?|bets?)(?:\ it)?(?:[ _]to|(?P<by>\ by))?
        (?:[ :=($*]{{0,4}}(?P<amount>(?>{_NUMBER}))
           (?:\ ?(?P<blinds>bbs?|big\ blinds?)|\ ?chips|(?P<other_unit>\ ?%|\ ?(?:x|k|times|pot)\b|[\w/]|[,.][0-9]))?
        )?
    )(?(amount)|\b)
    """,
    re.VERBOSE,
)
_VERBS = {"folding": "fold", "checking": "check", "calling": "call", "raising": "raise", "betting": "bet"}
_DOINGS = "|".join(_VERBS)
# Only after "I am", or as a whole sentence: "Calling is too dear" is no call.
_DOING = re.compile(
    rf"(?:(?<=\bi['’]m )|(?<=\bi am ))(?:{_DOINGS})\b"
    rf"|(?:^|(?<=[.!:*] )|(?<=\*))(?:{_DOINGS})(?=(?: to| by)?(?: \$?(?>{_NUMBER}))?(?:[.!*]|$))"
)
_CHECK_OR_ELSE = re.compile(r"\bcheck ?[/-] ?(fold|call)\b")
_PLAIN = {"fold": FOLD, "call": CALL}
_SPELLINGS = {"bet": "raise", "allin": "all-in", "all in": "all-in", "all_in": "all-in"}


class Wish(NamedTuple):
    """What was asked for, legal or not. `amount` is None for a raise of no stated size."""

    action: str
    amount: float | None = None
    note: str = ""


def legal_choice(answer: object, view: Any) -> tuple[Choice, FaultError | None]:
    """The choice to play for any answer at all, and the fault if it had to be repaired."""
    if type(answer) is dict and len(answer) == 1 and type(word := answer.get("action")) is str and word in _PLAIN:
        return _PLAIN[word], None  # most answers, and a quick program is slowed by the rest of this
    try:
        action, amount, note = _wish(answer, view)
    except ValueError as error:
        return safest_choice(view), FaultError(UNREADABLE, f"answered {_quoted(answer)}, which {error}")
    fault = None
    if action == "all-in":
        choice = raise_to(view.max_raise_to) if view.can_raise else CALL
    elif action == "raise":
        choice, fault = _nearest_raise(amount, view)
    elif action == "check" and view.to_call:
        choice, fault = FOLD, FaultError(UNREADABLE, f"answered {_quoted(answer)}, with {view.to_call:,} to call")
    else:
        choice = FOLD if action == "fold" else CALL
    return choice.because(note) if note else choice, fault


def safest_choice(view: Any) -> Choice:
    return FOLD if view.to_call else CALL


def _nearest_raise(amount: float | None, view: Any) -> tuple[Choice, FaultError | None]:
    least, most = view.min_raise_to, view.max_raise_to
    size = least if amount is None else round(min(max(amount, least), most))
    if view.can_raise and size == amount:
        return raise_to(size), None
    asked = "raised by no stated amount" if amount is None else f"raised to {_quoted(amount)}"
    if not view.can_raise:
        return CALL, FaultError(ILLEGAL_RAISE, f"{asked}, where no raise is legal")
    legal = f"{least:,} to {most:,}" if least < most else f"only {most:,}"
    return raise_to(size), FaultError(ILLEGAL_RAISE, f"{asked}, where {legal} is legal")


def _wish(answer: object, view: Any) -> Wish:
    """Raises `ValueError`, with the cause."""
    if isinstance(answer, Choice):
        return Wish(answer.action, answer.amount, answer.note)
    if isinstance(answer, Mapping):
        return _stated(answer.get("action"), answer.get("amount"), answer.get("note"))
    if isinstance(answer, tuple | list) and len(answer) == 2:
        return _stated(*answer)
    if not isinstance(answer, str):
        raise ValueError("is no choice")
    if len(answer) > LONGEST_ANSWER:
        raise ValueError(f"is longer than {LONGEST_ANSWER:,} characters")
    if "<think>" in (answer := answer.rpartition("</think>")[2]):  # a model's reasoning names every choice
        raise ValueError("ends before its <think> does")
    if "action" in (inner := json_object(answer[answer.find("{") : answer.rfind("}") + 1])):
        return _wish(inner, view)
    return _in_words(answer, view)


def json_object(text: str) -> dict[str, Any]:
    """Empty for any other text."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def _stated(action: object, amount: object, note: object = None) -> Wish:
    word = action.strip().lower() if isinstance(action, str) else ""
    if (word := _SPELLINGS.get(word, word)) not in ("fold", "call", "raise", "check", "all-in"):
        raise ValueError('has no action of "fold", "call" or "raise"')
    size = _number(amount) if word == "raise" and amount is not None else None
    return Wish(word, size, "" if note is None else note if isinstance(note, str) else _quoted(note))


def _number(amount: Any) -> float:
    if isinstance(amount, str) and re.fullmatch(_NUMBER, amount.strip()):
        amount = float(amount.replace(",", ""))
    is_number = isinstance(amount, Real) and not isinstance(amount, bool)
    if not is_number or not abs(amount) < math.inf:
        raise ValueError("has an amount that is no number")
    return int(amount) if amount == int(amount) else amount


def _in_words(text: str, view: Any) -> Wish:
    """The one choice that its last line names, or else the one that all of it does."""
    lines = [_plainly(line, view) for line in text.strip().splitlines()]
    wishes = _mentioned(lines[-1] if lines else "", view)
    if not wishes or _MENTION.fullmatch(lines[0].strip("*`\"'.! ")):  # a bare first line is the answer, then explained
        wishes = _mentioned(lines[0], view) if wishes else _mentioned("\n".join(lines), view)
    if len(wishes) != 1:
        raise ValueError("names more than one choice" if wishes else "names no choice")
    is_bare = _MENTION.fullmatch(text.strip().lower())
    return wishes.pop()._replace(note="" if is_bare else " ".join(text.split()))


def _plainly(line: str, view: Any) -> str:
    line = _DOING.sub(lambda found: _VERBS[found[0]], " ".join(line.lower().split()))
    return _CHECK_OR_ELSE.sub(r"\1" if view.to_call else "check", line)


def _mentioned(text: str, view: Any) -> set[Wish]:
    wishes = {_meant(mention, view) for mention in _MENTION.finditer(text) if not mention["denied"]}
    return wishes - {Wish("raise")} or wishes  # "raise all-in", or "fold to that bet"


def _meant(mention: re.Match[str], view: Any) -> Wish:
    if mention["fold"]:
        return Wish("fold")
    if mention["check"] or mention["call"]:
        return Wish("check" if mention["check"] and view.to_call else "call")
    if mention["all_in"]:
        return Wish("raise", view.max_raise_to) if view.can_raise else Wish("call")
    if mention["other_unit"]:
        raise ValueError("gives a size that is not in chips or big blinds")
    if not mention["amount"]:
        return Wish("raise")
    chips = _number(mention["amount"])
    chips = round(chips * view.big_blind) if mention["blinds"] else chips
    return Wish("raise", chips + (max(view.bets) if mention["by"] else 0))


def _quoted(value: object) -> str:
    try:
        return shown(value, _LONGEST_QUOTE)
    except Exception:  # such as a number of 5,000 digits
        return f"a {type(value).__name__} that cannot be shown"
